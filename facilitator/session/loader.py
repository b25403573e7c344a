"""Which game an evening opens with: each saved one in turn, and then a new one."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from facilitator.engine import step
from facilitator.engine.core.move import Move
from facilitator.engine.core.services import Services
from facilitator.engine.core.state import Agreement, Limit, State
from facilitator.engine.history.codec import from_save
from facilitator.engine.safety import limits
from facilitator.engine.step import Outcome
from facilitator.engine.table import launch
from facilitator.language.language import Language
from facilitator.session.presenter import Presenter
from facilitator.session.store import Store


class Launch(Struct, frozen=True):
    """Questions answered in advance."""

    game: str | None = None
    players: Sequence[str] = ()
    die: int | None = None
    seed: int | None = None
    safeword: str = ""
    resume: bool = False


class GameLoader:
    def __init__(
        self,
        language: Language,
        services: Callable[[], Services],
        store: Store,
        options: Launch,
        overrides: Mapping[str, Any],
    ) -> None:
        self._language, self._services, self._store, self._options = language, services, store, options
        self._offers = store.saved_games(self._playable, options.game)
        self._blank = State(
            secrets.randbits(63) if options.seed is None else options.seed,
            die=options.die or 0,
            settings=replace(store.settings(), **overrides),
            known_tables=store.known_tables(),
        )
        self._on_offer = Agreement()  # as it was saved

    def first(self) -> Outcome:
        """Raises Refusal if a launch option cannot be honoured."""
        return self._open(afresh=False, given=frozenset())

    def instead_of(self, declined: State, afresh: bool) -> Outcome:
        """What the table has set or agreed since launch comes along."""
        self._blank = replace(self._blank, settings=declined.settings)
        self._blank.transient.question_id = declined.transient.question_id + 1
        if declined.agreement.safeword != self._on_offer.safeword:
            self._options = replace(self._options, safeword=declined.agreement.safeword)
        return self._open(afresh, frozenset(declined.agreement.limits).difference(self._on_offer.limits))

    def to_keep(self, outcome: Outcome) -> Outcome:
        """A game that is only on offer may be another table's, so `--safeword` must not replace its own."""
        state, word = outcome.state, self._on_offer.safeword
        if not (word and launch.is_on_offer(state) and state.agreement.safeword == self._options.safeword):
            return outcome
        return replace(outcome, state=replace(state, agreement=replace(state.agreement, safeword=word)))

    def _playable(self, data: bytes) -> State:
        """A save whose parts do not fit together is as damaged as one that does not parse."""
        saved, services = from_save(data), self._services()
        try:
            Presenter(self._language, services, step.begin(services, saved, launch.recap)).reply()
        except (LookupError, ArithmeticError, TypeError, AssertionError, NotImplementedError) as error:
            raise ValueError("the game does not add up") from error
        return saved

    def _open(self, afresh: bool, given: frozenset[Limit]) -> Outcome:
        options = self._options
        offered = None if afresh or (options.players and not options.resume) else next(self._offers, None)

        def opening(move: Move) -> None:
            limits.carry_over(move, given)
            if word := move.state.settings.address_word:  # The table may have forgotten it.
                move.say("settings.address_word", word=word)
            if offered is None:
                if options.resume:
                    move.say("launch.nothing_saved")
                launch.new_evening(move, options.game, list(options.players), options.safeword)
                return
            launch.adopt_safeword(move, options.safeword)
            launch.recap(move) if options.resume else move.hold(launch.OfferResume())

        state = self._blank
        if offered:
            state = replace(offered, settings=state.settings, known_tables=state.known_tables)
        else:
            self._store.start_afresh()
        self._on_offer = replace(state.agreement, limits=tuple(set(state.agreement.limits) - given))
        return step.begin(self._services(), state, opening)
