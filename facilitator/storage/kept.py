"""What tables asked to keep between games, as bytes that mean nothing here."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from facilitator.problem import Problem
from facilitator.storage.envelope import Damaged, FromNewerVersion, seal, unseal
from facilitator.storage.files import cause_of, remove_file, replace_file, sole_writer, write_private
from facilitator.storage.folders import home

ONE_EVENING_S = 12 * 3600


def load_kept() -> bytes | None:
    """Raises Problem if it is there but unusable."""
    path = _file()
    with suppress(OSError):
        if (home() / ".draft").exists():
            with sole_writer(home()):
                pass  # Leaving it clears away what a killed writer left.
    try:
        return _read(path)
    except (Damaged, FromNewerVersion) as error:
        raise Problem("saves.kept_unusable", file=str(path)) from error


def change_kept(change: Callable[[bytes | None], bytes]) -> None:
    """`change` gets the file as it is now, since another facilitator may have added to it."""
    path = _file()
    try:
        with sole_writer(home()):
            try:
                kept = _read(path)
            except Damaged:
                kept = None
                replace_file(path, path.with_suffix(".damaged"))
            write_private(path, seal(change(kept)))
    except FromNewerVersion as error:
        raise Problem("saves.kept_newer", file=str(path)) from error
    except OSError as error:
        raise Problem("saves.cannot_keep", folder=str(home()), cause=cause_of(error)) from error


def load_stray() -> bytes | None:
    """Lines and veils that were given before there was a game. After an evening they may be a stranger's."""
    path = home() / "stray.save"
    with suppress(OSError, Damaged, FromNewerVersion):
        if time.time() - path.stat().st_mtime < ONE_EVENING_S:
            return unseal(path)
        remove_file(path)
    return None


def save_stray(payload: bytes | None) -> None:
    path = home() / "stray.save"
    try:
        write_private(path, seal(payload)) if payload else remove_file(path)
    except OSError as error:
        raise Problem("saves.cannot_save", folder=str(home()), cause=cause_of(error)) from error


def _file() -> Path:
    return home() / "kept.save"


def _read(path: Path) -> bytes | None:
    # Unlike Path.exists, this does not raise for a folder that cannot be entered.
    return unseal(path) if os.path.exists(path) else None  # noqa: PTH110
