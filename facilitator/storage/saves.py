"""Saved games, one slot each, as bytes that mean nothing here.

A slot is NAME.save, the step before it in NAME.previous, and NAME.draft while a step is being
written. NAME.held, which is empty, is there while play is held.
Only the holder of NAME.lock touches them, and the system frees that lock when its holder dies.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from filelock import FileLock, Timeout

from facilitator.problem import Problem
from facilitator.storage.envelope import Damaged, FromNewerVersion, Migrations, seal, unseal
from facilitator.storage.files import (
    OWNER_ONLY_FILE,
    cause_of,
    make_private_folder,
    remove_file,
    replace_file,
    write_draft,
)
from facilitator.storage.folders import home

T = TypeVar("T")


class SaveSlot:
    """Any thread may use it, one at a time."""

    def __init__(self, name: str) -> None:
        self._folder = saves_folder()
        self.path, self._previous, self._draft, self._held, lock = (
            self._folder / f"{name}.{kind}" for kind in ("save", "previous", "draft", "held", "lock")
        )
        self._lock = FileLock(lock, blocking=False, mode=OWNER_ONLY_FILE, thread_local=False)
        self._worth_keeping = False  # Whether the file at `path` may become the fallback.

    @classmethod
    def new(cls) -> "SaveSlot":
        """Nothing is made on disk until the first write."""
        _settle_drafts()
        return cls(f"{time.strftime('%Y-%m-%d-%H%M')}-{os.urandom(4).hex()}")

    def write(self, payload: bytes, forget_previous: bool = False) -> None:
        """With `forget_previous`, the older copies go even if this one cannot be written."""
        if forget_previous:
            self._worth_keeping = False  # Stays so until a write succeeds.
        try:
            self._claim()
            try:
                self._replace(payload, forget_previous)
            except (OSError, Problem):
                remove_file(self._draft)
                if forget_previous:
                    remove_file(self.path)
                raise
        except OSError as error:
            raise Problem("saves.cannot_save", folder=str(self._folder), cause=cause_of(error)) from error

    @property
    def is_held(self) -> bool:
        return os.path.exists(self._held)  # noqa: PTH110 (Path's raises for a folder that cannot be entered)

    def mark_held(self, held: bool) -> None:
        """An empty file needs no room on a full disk, and outlasts damage to the save."""
        try:
            self._claim()
            self._held.touch(OWNER_ONLY_FILE) if held else remove_file(self._held)
        except OSError as error:
            raise Problem("saves.cannot_save", folder=str(self._folder), cause=cause_of(error)) from error

    def delete(self) -> None:
        try:
            if any(map(Path.exists, self._files)):
                self._claim()
                for path in (*self._files, self._held):
                    remove_file(path)
        except OSError as error:
            raise Problem("saves.cannot_delete", file=str(self.path), cause=cause_of(error)) from error
        finally:
            self.close()

    def close(self) -> None:
        """Lets another facilitator resume this game."""
        if self._lock.is_locked:
            self._lock.release()
            with suppress(OSError):
                if not any(map(Path.exists, self._files)):
                    Path(self._lock.lock_file).unlink()

    @property
    def _files(self) -> tuple[Path, ...]:
        # The newest comes last, so that a kill while deleting never uncovers an older step.
        return self._draft, self._previous, self.path

    def _claim(self) -> None:
        make_private_folder(self._folder)
        if not self._lock.is_locked:
            self._lock.acquire()

    def _replace(self, payload: bytes, forget_previous: bool) -> None:
        if forget_previous:
            remove_file(self._previous)
        write_draft(self._draft, seal(payload))
        if self._worth_keeping and self.path.exists():
            replace_file(self.path, self._previous)
        else:
            remove_file(self._previous)
        replace_file(self._draft, self.path)
        self._worth_keeping = True

    def _settle_draft(self) -> None:
        """Finish a write that was killed after its draft was whole; otherwise drop the draft."""
        try:
            unseal(self._draft)
        except Damaged:
            remove_file(self._draft)
        else:
            replace_file(self._draft, self.path)

    def _load(self, parse: Callable[[bytes], T], migrations: Migrations | None) -> "Found[T]":
        for path, problem in (self.path, None), (self._previous, Problem("saves.fell_back")):
            try:
                state = parse(unseal(path, migrations))
            except FromNewerVersion:
                return Found(self, None, Problem("saves.newer"))
            except ValueError:
                continue
            self._worth_keeping = path == self.path
            return Found(self, state, problem)
        return Found(self, None, Problem("saves.damaged", file=str(self.path)))


@dataclass(frozen=True)
class Found(Generic[T]):
    slot: SaveSlot  # Locked until it is closed, if there is a state.
    state: T | None
    problem: Problem | None


def saves_folder() -> Path:
    return home() / "saves"


def unfinished(parse: Callable[[bytes], T], migrations: Migrations | None = None) -> Iterator[Found[T]]:
    """Games that no facilitator is playing, newest first. `parse` raises ValueError on bad data."""
    _settle_drafts()
    for name in _newest_first(".save", ".previous"):
        slot = SaveSlot(name)
        try:
            slot._claim()
        except Timeout:
            continue
        except OSError:
            pass  # A game in a read-only folder can be played on; the first write will say so.
        if not any(map(Path.exists, slot._files)):  # It was finished since the folder was listed.
            slot.close()
            continue
        found = slot._load(parse, migrations)
        if found.state is None:
            slot.close()
        yield found


def _newest_first(*suffixes: str) -> list[str]:
    changed: dict[str, int] = {}
    with suppress(OSError):
        for path in saves_folder().iterdir():
            with suppress(OSError):  # Another facilitator may be renaming it.
                if path.suffix in suffixes:
                    changed[path.stem] = max(changed.get(path.stem, 0), path.stat().st_mtime_ns)
    return sorted(changed, key=changed.__getitem__, reverse=True)


def _settle_drafts() -> None:
    for name in _newest_first(".draft"):
        slot = SaveSlot(name)
        with suppress(OSError, FromNewerVersion):  # OSError includes a slot that is in use.
            slot._claim()
            slot._settle_draft()
        slot.close()
