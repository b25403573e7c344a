"""Typed input from a pipe or a terminal, and output as plain appended lines."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Self, TextIO

from facilitator.frontends.typed_line import MOST_LETTERS_READ, Key, half_typed, harmless

__all__ = ["Key", "Keyboard", "show"]


class Keyboard:
    """Enter it on the main thread; iterate it on any one thread, until the input ends."""

    def __init__(self) -> None:
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        self._cleanup = ExitStack()
        self._input: Iterator[str | Key] = iter(())

    def __enter__(self) -> Self:
        if self.is_terminal:
            from facilitator.frontends.terminal_keys import typed_keys  # Slow, and pipes need none of it.

            self._input = self._cleanup.enter_context(typed_keys())
        elif sys.stdin is not None:
            # Not sys.stdin itself: Python aborts at exit if a daemon thread is still reading that.
            self._input = piped_lines(io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False)))
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def __iter__(self) -> Iterator[str | Key]:
        return self._input


def piped_lines(pipe: io.BufferedReader) -> Iterator[str]:
    """One string for each line, whatever bytes it holds and however long it is."""
    from_powershell = pipe.peek(2)[:2] == codecs.BOM_UTF16_LE
    with io.TextIOWrapper(pipe, "utf-16" if from_powershell else "utf-8-sig", "replace", "\n") as text:
        while line := text.readline(MOST_LETTERS_READ):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(MOST_LETTERS_READ)
            yield line.rstrip("\r\n")


def show(text: str, stream: TextIO) -> None:
    """Append a line. It cannot move the cursor, change colours or land inside a half-typed command."""
    encoding = stream.encoding or "utf-8"
    line = harmless(text).encode(encoding, "replace").decode(encoding)
    with half_typed.lock:
        if stream.isatty():
            half_typed.make_way()
        print(line, file=stream, flush=True)
