"""The command that is being typed: its text, its echo, and the keys that stand apart from it."""

import re
import threading
import unicodedata
from enum import Enum, auto
from typing import TextIO

MOST_LETTERS_READ = 5000
BREAKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")
# Terminal controls, and the marks that reverse the direction of the text around them.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Key(Enum):
    X_CARD = auto()  # Escape
    NEXT = auto()  # Enter on an empty line
    MUTE = auto()  # Ctrl-N
    END = auto()  # Ctrl-D


def harmless(text: str) -> str:
    return CONTROLS.sub("", BREAKS.sub(" ", text))


class TypedLine:
    """Echoes as a terminal does by itself. Callers hold `lock`."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.screen: TextIO | None = None
        self.text = ""
        self._pushed_aside = False

    def add(self, text: str) -> None:
        text = harmless(text)[: MOST_LETTERS_READ - len(self.text)]
        self._echo(text)
        self.text += text

    def keep(self, length: int) -> None:
        """Rub out all but the first `length` characters."""
        self._echo("\b \b" * sum(map(_columns, self.text[length:])))
        self.text = self.text[:length]

    def finish(self) -> str:
        self.make_way()
        text, self.text, self._pushed_aside = self.text, "", False
        return text

    def make_way(self) -> None:
        """End the screen line. The text comes back only if typing goes on, so it is not read out twice."""
        if self.text and not self._pushed_aside:
            self._echo("\n")
            self._pushed_aside = True

    def _echo(self, text: str) -> None:
        if self.screen and text:
            self.screen.write(self.text + text if self._pushed_aside else text)
            self.screen.flush()
            self._pushed_aside = False


def _columns(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


# A process has one terminal, and `show` must know what is on its last line.
half_typed = TypedLine()
