"""Reading the files that people edit, and writing the ones that only they may read."""

import json
import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from facilitator.problem import Problem
from facilitator.storage.yaml_tree import YamlError, read_tree
from facilitator.storage.yaml_types import typed

T = TypeVar("T")

LARGEST_TEXT_FILE = 1_000_000
OWNER_ONLY_FILE, OWNER_ONLY_FOLDER = 0o600, 0o700
SECONDS_TO_WAIT = 5
HELD_BY_ANOTHER = {5, 32, 33}  # Windows errors: access denied, sharing violation, lock violation
PAUSES_FOR_A_HELD_FILE = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def read_limited(path: Path, limit: int) -> bytes:
    """Raises OSError if it cannot be read, and Problem if it is not a file within the limit."""
    if not stat.S_ISREG(path.stat().st_mode):  # Opening a pipe would wait for ever.
        raise Problem("files.not_a_file", file=str(path))
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise Problem("files.too_large", file=str(path), megabytes=limit // 1_000_000)
    return data


def read_text(path: Path) -> str:
    """A file as any editor saves it, with "\\n" for line ends."""
    try:
        data = read_limited(path, LARGEST_TEXT_FILE)
    except OSError as error:
        raise Problem("files.unreadable", file=str(path), cause=cause_of(error)) from error
    encoding = json.detect_encoding(data)  # UTF-8, 16 or 32, by the same rule as YAML's.
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        # Older code pages cannot be told apart, and a wrong guess would garble names silently.
        line = error.object[: error.start].count(b"\n") + 1
        raise Problem("files.not_unicode", file=str(path), line=line) from error
    # Text pasted from a web page has no-break spaces, which look like indenting but are not.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")


def read_yaml(path: Path, type: type[T]) -> T:
    """Scalars stay text wherever `type` allows text, so that "no" and "007" are words."""
    try:
        return typed(read_tree(read_text(path)), type)
    except YamlError as error:
        raise Problem(error.key, file=str(path), line=error.line, **error.values) from error


def line_of(path: Path, is_it: Callable[[str], object]) -> int | None:
    """The number of the first such line that is not a comment."""
    lines = enumerate(read_text(path).split("\n"), 1)
    return next((number for number, line in lines if not line.lstrip().startswith("#") and is_it(line)), None)


def write_private(path: Path, data: bytes) -> None:
    """Replace a file whole or not at all, readable by its owner only. Raises OSError."""
    with sole_writer(path.parent) as draft:
        write_draft(draft, data)
        replace_file(draft, path)


@contextmanager
def sole_writer(folder: Path) -> Iterator[Path]:
    """Keeps other writers out of a folder, and yields the folder's one scratch file.

    There being only one, whatever a killed writer left in it goes when the next writer is done.
    """
    make_private_folder(folder)
    draft = folder / ".draft"
    with FileLock(folder / ".lock", timeout=SECONDS_TO_WAIT, mode=OWNER_ONLY_FILE, is_singleton=True):
        try:
            yield draft
        finally:
            remove_file(draft)


def write_draft(path: Path, data: bytes) -> None:
    """An owner-only file that is on the disk before it is renamed, in case the power fails."""
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, OWNER_ONLY_FILE)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def replace_file(source: Path, target: Path) -> None:
    """Rename a file or folder, over any file of that name. Raises OSError."""
    _when_released(lambda: source.replace(target))


def remove_file(path: Path) -> None:
    """Delete a file if it is there. Raises OSError."""
    _when_released(lambda: path.unlink(missing_ok=True))


def _when_released(change: Callable[[], object]) -> object:
    """Windows will not rename or delete an open file, and virus scanners open each new one for a moment."""
    for pause in PAUSES_FOR_A_HELD_FILE:
        try:
            return change()
        except PermissionError as error:
            if getattr(error, "winerror", None) not in HELD_BY_ANOTHER:
                raise
        time.sleep(pause)
    return change()


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=OWNER_ONLY_FOLDER, parents=True, exist_ok=True)


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
