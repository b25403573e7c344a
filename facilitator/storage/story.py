"""The files of story sheets."""

import re
import time
from itertools import count
from pathlib import Path

from facilitator.problem import Problem
from facilitator.storage.files import cause_of, write_private
from facilitator.storage.folders import home

MARKUP = re.compile(r"([\\`*_{}\[\]<>#|~&!@$]|^[-+=]|:(?=//)|(?<=www)\.)")
NUMBERED = re.compile(r"^(\d+)([.)])")


def as_text(words: str) -> str:
    """Players' words must not become Markdown's links, HTML, headings or lists."""
    return NUMBERED.sub(r"\1\\\2", MARKUP.sub(r"\\\1", words))


def write_story(game: str, text: str) -> Path:
    folder = home() / "stories"
    try:
        names = (folder / f"{game}-{time.strftime('%Y-%m-%d')}-{number}.md" for number in count(1))
        path = next(name for name in names if not name.exists())
        write_private(path, text.encode())
    except OSError as error:
        raise Problem("story.cannot_write", folder=str(folder), cause=cause_of(error)) from error
    return path


def replace_in_story(path: Path, erased: list[str], replacement: str) -> None:
    """The rest of the file stays as it is, since the table may have added to it."""
    # Any sign may have been escaped, and the first letter made a capital.
    texts = (r"\\?".join(map(re.escape, text)) for text in sorted(erased, key=len, reverse=True))
    pattern = re.compile(rf"(?<!\w)\\?(?:{'|'.join(texts)})(?!\w)", re.IGNORECASE)
    try:
        if path.exists():
            text = path.read_bytes().decode(errors="surrogateescape")
            mended = pattern.sub(lambda _: f"({replacement.lower()})", text)
            write_private(path, mended.encode(errors="surrogateescape"))
    except OSError as error:
        raise Problem("story.cannot_mend", file=str(path), cause=cause_of(error)) from error
