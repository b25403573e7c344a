"""What lets a saved game's pages back in after a restart, as bytes that mean nothing here."""

import time
from contextlib import suppress
from pathlib import Path

from facilitator.problem import Problem
from facilitator.storage.envelope import Damaged, FromNewerVersion, seal, unseal
from facilitator.storage.files import cause_of, remove_file, write_private
from facilitator.storage.folders import home
from facilitator.storage.kept import ONE_EVENING_S
from facilitator.storage.saves import saves_folder


def load_access(save_name: str) -> bytes | None:
    """None if the game had no page this evening, or its file is unusable: phones then pair afresh."""
    forget_stale()
    with suppress(Damaged, FromNewerVersion):
        return unseal(_file(save_name))
    return None


def save_access(save_name: str, payload: bytes) -> None:
    path = _file(save_name)
    try:
        write_private(path, seal(payload))
    except OSError as error:
        raise Problem("page.cannot_keep", folder=str(path.parent), cause=cause_of(error)) from error


def forget_stale() -> None:
    """Deletes what is left of finished games, and of other evenings, which may have had other company."""
    with suppress(OSError):
        for path in (home() / "pages").glob("*.page"):
            # A save has its older name for an instant in every write, and another facilitator may be writing.
            saves = (saves_folder() / f"{path.stem}.{kind}" for kind in ("save", "previous"))
            if time.time() - path.stat().st_mtime > ONE_EVENING_S or not any(map(Path.exists, saves)):
                remove_file(path)


def _file(save_name: str) -> Path:
    return home() / "pages" / f"{save_name}.page"
