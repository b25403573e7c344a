"""Which game an evening opens with: each saved one in turn, and then a new one."""

import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from facilitator.engine import step
from facilitator.engine.core.game import Game
from facilitator.engine.core.move import Move, Refusal
from facilitator.engine.core.services import Services
from facilitator.engine.core.state import State, Transient
from facilitator.engine.core.view import View
from facilitator.engine.history.codec import from_save
from facilitator.engine.messages import Spoken, message
from facilitator.engine.outcome import Outcome
from facilitator.engine.safety import limits, safeword
from facilitator.engine.table import launch
from facilitator.games import GAMES
from facilitator.games.deck.rules import DeckGame
from facilitator.language.language import Language
from facilitator.language.words import tidy
from facilitator.problem import Problem
from facilitator.session.presenter import Presenter
from facilitator.session.store import Store
from facilitator.storage.shelf import name_of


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
        self._language, self._services, self._store = language, services, store
        *own, companion = GAMES.items()  # The menu ends with "or any other game".
        self.games = dict([*own, *((name, DeckGame(file=name)) for name in store.shelf.names), companion])
        if options.game:
            options = replace(options, game=self._named(options.game, options.resume))
        named = [name for each in options.players for name in language.lexicon.split_names(each)]
        self._options = options = replace(options, players=named)
        self._saved = store.saved_games(self._playable, self._is_wanted)
        self._on_offer: State | None = None
        self._blank = State(
            seed=secrets.randbits(63) if options.seed is None else options.seed,
            die=options.die or 0,
            settings=store.settings(overrides),
            known_tables=store.known_tables(),
            # Ids go on rising from launch to launch, so that a page's tap from before a restart is late.
            transient=Transient(question_id=time.time_ns() // 1_000_000, private_limits=store.stray_limits()),
        )

    def _named(self, given: str, resuming: bool) -> str:
        """As `games` has it. A deck whose file has gone can still be resumed by its name."""
        name = name_of(given)
        known = next((each for each in self.games if self._language.lexicon.same(each, name)), None)
        if not known and not resuming:
            raise self._no_such_game(given)
        return known or name

    def _no_such_game(self, name: str) -> Problem:
        return Problem("launch.no_such_game", name=tidy(name), games=", ".join(self.games))

    def first(self) -> Outcome:
        """Raises Refusal if a launch option cannot be honoured."""
        options = self._options
        self._on_offer = None if options.players and not options.resume else next(self._saved, None)
        return self._open(self._blank, options.resume, 0, first=True)

    def instead_of(self, outcome: Outcome, now_s: float) -> Outcome | None:
        """The game that follows an answer to "Shall we pick it up?". None for any other step."""
        if "new_game" in outcome.requests:
            self._on_offer = None
        elif "older_game" in outcome.requests:
            self._on_offer = next(self._saved, None)
        elif "resume_game" not in outcome.requests:
            return None
        try:
            return self._open(outcome.state, "resume_game" in outcome.requests, now_s)
        except (Refusal, Problem) as trouble:  # The deck that was named cannot be played, but the others can.
            reason = (
                trouble.reason if isinstance(trouble, Refusal) else message(trouble.key, **trouble.values)
            )
            self._options = replace(self._options, game=None)
            menu = self._open(outcome.state, False, now_s)
            return replace(menu, script=(Spoken(reason), *menu.script))

    def _playable(self, data: bytes) -> State:
        """A save whose parts do not fit together is as damaged as one that does not parse."""
        saved, services = from_save(data), self._services()
        try:
            opened = step.begin(services, saved, lambda move: launch.resume(move, was_held=False))
            Presenter(self._language, services, opened).reply()
        except (LookupError, ArithmeticError, TypeError, AssertionError, NotImplementedError) as error:
            raise ValueError("the game does not add up") from error
        return saved

    def _is_wanted(self, saved: State) -> bool:
        view, options = View(self._services(), saved), self._options
        same_game = options.game in (None, view.game(Game).launch_name)
        return same_game and (not options.players or limits.is_this_table(view, options.players))

    def _open(self, so_far: State, resuming: bool, now_s: float, first: bool = False) -> Outcome:
        """What the table has set or agreed since launch comes along, to whichever game is played."""
        options, saved = self._options, self._on_offer
        was_held = self._store.adopt() if saved and resuming else False
        state = replace(
            saved if saved and resuming else self._blank,
            settings=so_far.settings,
            known_tables=so_far.known_tables,
            transient=Transient(
                question_id=so_far.transient.question_id + 1, private_limits=so_far.every_limit
            ),
        )

        if saved is None and options.game and options.game not in self.games:
            raise self._no_such_game(options.game)

        def opening(move: Move) -> None:
            if first and (word := move.state.settings.address_word):  # The table may have forgotten it.
                move.say("settings.address_word", word=word)
            if saved is None:
                self._store.release()
                if resuming:
                    move.say("launch.nothing_saved_for" if options.players else "launch.nothing_saved")
                launch.new_evening(move, options.game, list(options.players))
            elif resuming:
                launch.resume(move, was_held)
            else:
                move.ask(self._offer(saved))
            safeword.adopt(move, so_far.agreement.safeword or options.safeword)

        return step.begin(self._services(), state, opening, now_s)

    def _offer(self, saved: State) -> launch.OfferResume:
        view, play = View(self._services(), saved), saved.play
        progress = view.own("progress", round=play.round) if play.round else message("launch.setting_up")
        game = self._language.render(view.own("title"), saved.details)
        names, progress_words = view.names(view.seats), self._language.render(progress, saved.details)
        progress_words = progress_words[:1].lower() + progress_words[1:]
        return launch.OfferResume(
            prompt=message("launch.offer_resume", game=game, names=names, progress=progress_words)
        )
