"""What a session reads from disk and writes to it. Trouble is reported, and play goes on."""

from collections.abc import Callable, Iterator
from functools import partial

import msgspec

from facilitator.engine.core.state import KnownTable, State
from facilitator.engine.history.codec import encode, to_save
from facilitator.engine.safety.after import with_table
from facilitator.engine.settings import Settings
from facilitator.engine.step import Outcome
from facilitator.engine.table.launch import is_on_offer
from facilitator.problem import Problem
from facilitator.session.reply import erases
from facilitator.storage.kept import change_kept, load_kept
from facilitator.storage.saves import SaveSlot, unfinished
from facilitator.storage.settings import load_settings, save_settings


class Store:
    """One that keeps nothing; the demo uses it."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    @property
    def can_save(self) -> bool:
        return True

    def settings(self) -> Settings:
        return Settings()

    def known_tables(self) -> tuple[KnownTable, ...]:
        return ()

    def saved_games(self, parse: Callable[[bytes], State], game: str | None) -> Iterator[State]:
        yield from ()

    def start_afresh(self) -> None:
        """Lets go of the saved game that was last offered."""

    def keep(self, before: State, outcome: Outcome) -> None:
        """Writes whatever the step changed."""


class DiskStore(Store):
    def __init__(self) -> None:
        super().__init__()
        self._slot: SaveSlot | None = None
        self._saved = b""
        self._failing: set[str] = set()

    @property
    def can_save(self) -> bool:
        return "game" not in self._failing

    def settings(self) -> Settings:
        return load_settings()

    def known_tables(self) -> tuple[KnownTable, ...]:
        try:
            return _tables(load_kept())
        except Problem as problem:
            self.problems.append(problem)
            return ()

    def saved_games(self, parse: Callable[[bytes], State], game: str | None) -> Iterator[State]:
        for found in unfinished(parse):
            if game and found.state and found.state.play.game and found.state.play.game.name != game:
                found.slot.close()
                continue
            self.problems += [found.problem] if found.problem else []
            if found.state:
                self.start_afresh()
                self._slot, self._saved = found.slot, to_save(found.state)
                yield found.state

    def start_afresh(self) -> None:
        if self._slot:
            self._slot.close()
        self._slot, self._saved = None, b""

    def keep(self, before: State, outcome: Outcome) -> None:
        state = outcome.state
        if state.settings != before.settings:
            self._attempt("settings", partial(save_settings, state.settings, before.settings))
        if state.known_tables != before.known_tables:
            self._attempt("tables", partial(_remember, state.known_tables[-1]))
        if "finish" in outcome.requests:
            if self._slot:
                self._attempt("delete", self._slot.delete)
        elif state.play.game and state.play.seats:
            erased = erases(outcome.events)
            if erased or state.transient.over or not is_on_offer(state):  # It may be another table's game.
                self._attempt("game", partial(self._save, to_save(state), erased))

    def _save(self, payload: bytes, erased: bool) -> None:
        # An unchanged game is not rewritten, so not even a file's time tells of a safety call.
        if payload != self._saved:
            self._slot = self._slot or SaveSlot.new()
            self._slot.write(payload, forget_previous=erased)
            self._saved = payload

    def _attempt(self, what: str, write: Callable[[], None]) -> None:
        """Says that something cannot be written once, not after every step."""
        try:
            write()
        except Problem as problem:
            self.problems += [] if what in self._failing else [problem]
            self._failing.add(what)
        else:
            self._failing.discard(what)


def _tables(kept: bytes | None) -> tuple[KnownTable, ...]:
    return msgspec.json.decode(kept or b"[]", type=tuple[KnownTable, ...])


def _remember(table: KnownTable) -> None:
    change_kept(lambda kept: encode(with_table(_tables(kept), table)))
