"""What a session reads from disk and writes to it. Trouble is reported, and play goes on."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from facilitator.engine.core.state import KnownTable, Limit, State
from facilitator.engine.history.codec import encode, to_save
from facilitator.engine.safety.after import with_table
from facilitator.engine.settings import Settings
from facilitator.games.deck.rules import DeckGame
from facilitator.problem import Problem
from facilitator.storage import kept, story
from facilitator.storage.migrations import MIGRATIONS
from facilitator.storage.saves import SaveSlot, unfinished
from facilitator.storage.settings import load_settings, save_settings
from facilitator.storage.shelf import Shelf


class Store:
    """One that keeps no game or setting; the demo uses it."""

    can_save = True

    def __init__(self) -> None:
        self._problems: list[Problem] = []
        self.shelf = Shelf()

    @property
    def save_name(self) -> str:
        """What tells this game's files from another's. "" until it has been saved or picked up."""
        return ""

    def settings(self, overrides: Mapping[str, Any]) -> Settings:
        return Settings(**overrides)

    def known_tables(self) -> tuple[KnownTable, ...]:
        return ()

    def stray_limits(self) -> tuple[Limit, ...]:
        """Those that were given, earlier this evening, before there was a game to save them with."""
        return ()

    def saved_games(
        self, parse: Callable[[bytes], State], wanted: Callable[[State], bool]
    ) -> Iterator[State]:
        """Newest first. Each is reserved until the next is asked for, or `release`."""
        yield from ()

    def adopt(self) -> bool:
        """Saves into the reserved game's files from now on, and tells whether play was held there."""
        return False

    def release(self) -> None:
        """Lets another facilitator have the saved game."""

    def mark_held(self, held: bool) -> None:
        """Records whether play is held, and never by what."""

    def keep(self, state: State, erased_as: str = "", finished: bool = False) -> bool:
        """Writes whatever has changed, and tells whether all of it is on disk.

        `erased_as` says that something was erased, and gives the words to put in its place in a story sheet.
        """
        return True

    def write_sheet(self, game: str, markdown: str) -> str:
        return str(story.write_story(game, markdown))

    def take_problems(self) -> list[Problem]:
        problems, self._problems = self._problems, []
        return problems


class DiskStore(Store):
    def __init__(self) -> None:
        super().__init__()
        self._reserved: tuple[SaveSlot, State] | None = None
        self._slot: SaveSlot | None = None
        self._failing: set[str] = set()
        # What is on disk. Each is compared with the state at every step, so a failed write is tried again.
        self._settings = Settings()
        self._tables: tuple[KnownTable, ...] = ()
        self._stray: tuple[Limit, ...] = ()
        self._payload = b""
        self._in_sheets: dict[int, str] = {}
        self._erased_as = ""

    @property
    def save_name(self) -> str:
        return self._slot.path.stem if self._slot else ""

    def settings(self, overrides: Mapping[str, Any]) -> Settings:
        self._settings = replace(load_settings(), **overrides)
        return self._settings

    def known_tables(self) -> tuple[KnownTable, ...]:
        try:
            self._tables = _tables(kept.load_kept())
        except Problem as problem:
            self._problems.append(problem)
        return self._tables

    def stray_limits(self) -> tuple[Limit, ...]:
        self._stray = msgspec.json.decode(kept.load_stray() or b"[]", type=tuple[Limit, ...])
        return self._stray

    def saved_games(
        self, parse: Callable[[bytes], State], wanted: Callable[[State], bool]
    ) -> Iterator[State]:
        for found in unfinished(parse, MIGRATIONS):
            if found.state and not wanted(found.state):
                found.slot.close()
                continue
            self._problems += [found.problem] if found.problem else []
            if found.state:
                self.release()
                self._reserved = found.slot, found.state
                yield found.state

    def adopt(self) -> bool:
        assert self._reserved
        (self._slot, state), self._reserved = self._reserved, None
        self._payload, self._in_sheets = to_save(state), _in_sheets(state)
        return self._slot.is_held

    def release(self) -> None:
        for slot in self._slot, self._reserved and self._reserved[0]:
            if slot:
                slot.close()
        self._slot, self._reserved, self._payload = None, None, b""

    def mark_held(self, held: bool) -> None:
        if self._slot and self._slot.is_held != held:
            self._attempt("held", partial(self._slot.mark_held, held))

    def keep(self, state: State, erased_as: str = "", finished: bool = False) -> bool:
        self._erased_as = erased_as or self._erased_as
        has_table = bool(state.play.game and state.play.seats)
        if state.settings != self._settings:
            self._attempt("settings", partial(self._save_settings, state.settings))
        if state.known_tables != self._tables:
            self._attempt("tables", partial(self._save_tables, state.known_tables))
        self._attempt("sheets", partial(self._mend_sheets, state))
        if finished and self._slot:
            self._attempt("game", self._slot.delete)
            self.shelf.sweep()
        elif has_table and not finished:
            self._attempt("game", partial(self._save_game, state, bool(erased_as)))
            self.mark_held(state.is_stopped)
        stray = () if self._slot and "game" not in self._failing else state.every_limit
        if stray != self._stray and not (has_table and "game" in self._failing):
            self._attempt("stray", partial(self._save_stray, () if finished else stray))
        self.can_save = "game" not in self._failing
        return not self._failing - {"settings", "held"}

    def _save_settings(self, settings: Settings) -> None:
        save_settings(settings, self._settings)
        self._settings = settings

    def _save_tables(self, tables: tuple[KnownTable, ...]) -> None:
        def changed(on_disk: bytes | None) -> bytes:
            known = _tables(on_disk)  # Another facilitator may have added to it.
            for table in tables:
                if table not in self._tables or table is tables[-1] is not self._tables[-1]:
                    known = with_table(known, table)
            return encode(known)

        kept.change_kept(changed)
        self._tables = tables

    def _save_stray(self, limits: tuple[Limit, ...]) -> None:
        kept.save_stray(encode(limits) if limits else None)
        self._stray = limits

    def _save_game(self, state: State, erased: bool) -> None:
        payload = to_save(state)
        if not self._slot and not (state.history or state.is_stopped):
            return  # A launch that is abandoned before its first answer must not be what --resume opens.
        if isinstance(game := state.play.game, DeckGame):
            self.shelf.keep(game.edition)
        # An unchanged game is not rewritten, so its file's time tells of no safety call.
        if payload != self._payload:
            self._slot = self._slot or SaveSlot.new()
            self._slot.write(payload, forget_previous=erased)
            self._payload = payload

    def _mend_sheets(self, state: State) -> None:
        for file, ids in state.exported.items():
            if erased := [
                self._in_sheets[id] for id in ids if id in self._in_sheets and id not in state.details
            ]:
                story.replace_in_story(Path(file), erased, self._erased_as)
        self._in_sheets = _in_sheets(state)

    def _attempt(self, what: str, write: Callable[[], None]) -> None:
        """Says that something cannot be written once, not after every step."""
        try:
            write()
        except Problem as problem:
            told = what in self._failing or (what in ("held", "stray") and "game" in self._failing)
            self._problems += [] if told else [problem]
            self._failing.add(what)
        else:
            self._failing.discard(what)


def _tables(on_disk: bytes | None) -> tuple[KnownTable, ...]:
    return msgspec.json.decode(on_disk or b"[]", type=tuple[KnownTable, ...])


def _in_sheets(state: State) -> dict[int, str]:
    return {id: state.details[id] for ids in state.exported.values() for id in ids if id in state.details}
