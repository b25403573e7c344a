"""Keys from a terminal as they are pressed. prompt_toolkit decodes them, and draws nothing."""

import _thread
import asyncio
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from facilitator.frontends.typed_line import Key, half_typed

# An arrow key arrives as Escape and more bytes, all at once. Escape with nothing after it is the key.
ESCAPE_SECONDS = 0.03


@contextmanager
def typed_keys() -> Iterator[Iterator[str | Key]]:
    reader = KeyReader(create_input())
    thread = threading.Thread(target=reader.run, name="keyboard", daemon=True)
    # Being told to stop must unwind as Ctrl-C does, or the terminal would be left without echo.
    on_terminate = signal.signal(signal.SIGTERM, signal.default_int_handler)
    half_typed.screen = next((stream for stream in (sys.stderr, sys.stdout) if stream.isatty()), None)
    try:
        with reader.terminal.raw_mode():
            thread.start()
            try:
                yield iter(reader.typed.get, None)
            finally:
                reader.stop()
                thread.join()
    finally:
        signal.signal(signal.SIGTERM, on_terminate)
        with half_typed.lock, suppress(OSError):  # The terminal may have been closed.
            half_typed.finish()


class KeyReader:
    """Has a thread of its own, so that Ctrl-C works however busy the rest of the program is."""

    def __init__(self, terminal: Input) -> None:
        self.terminal = terminal
        self.typed: SimpleQueue[str | Key | None] = SimpleQueue()
        self._loop = asyncio.new_event_loop()
        self._stopped = asyncio.Event()
        self._flush: asyncio.TimerHandle | None = None
        self._last: str = ""

    def run(self) -> None:
        try:
            self._loop.run_until_complete(self._listen())
        finally:
            self.typed.put(None)
            self._loop.close()

    def stop(self) -> None:
        with suppress(RuntimeError):  # It has stopped by itself.
            self._loop.call_soon_threadsafe(self._stopped.set)

    async def _listen(self) -> None:
        with self.terminal.attach(self._read):
            await self._stopped.wait()

    def _read(self) -> None:
        if self._flush:
            self._flush.cancel()
        self._take(self.terminal.read_keys())
        self._flush = self._loop.call_later(ESCAPE_SECONDS, lambda: self._take(self.terminal.flush_keys()))
        if self.terminal.closed:
            self._stopped.set()

    def _take(self, presses: list[KeyPress]) -> None:
        with half_typed.lock:
            for press in _without_alt_chords(presses):
                self._press(press)
                self._last = press.key

    def _press(self, press: KeyPress) -> None:
        match press.key:
            case Keys.Escape:
                self.typed.put(Key.X_CARD)
            case Keys.ControlN:
                self.typed.put(Key.MUTE)
            case Keys.ControlJ if self._last == Keys.Enter:
                pass  # The second half of a pasted Windows line end.
            case Keys.Enter | Keys.ControlJ:
                self.typed.put(half_typed.finish().strip() or Key.NEXT)
            case Keys.Backspace:
                half_typed.keep(len(half_typed.text) - 1)
            case Keys.ControlW:
                half_typed.keep(half_typed.text.rstrip().rfind(" ") + 1)
            case Keys.ControlU:
                half_typed.keep(0)
            case Keys.ControlC:
                _interrupt_main_thread()
            case Keys.ControlD if not half_typed.text:
                self.typed.put(Key.END)
            case Keys.BracketedPaste:
                half_typed.add(press.data)
            case key if not isinstance(key, Keys):
                half_typed.add(key)


def _without_alt_chords(presses: list[KeyPress]) -> list[KeyPress]:
    """An Alt chord arrives as Escape and one key, and an unknown function key as Escape, "[" and more."""
    keys = [press.key for press in presses]
    if Keys.Escape in keys:
        start = keys.index(Keys.Escape)
        after = keys[start + 1 :]
        if after[:1] == ["["] or (len(after) == 1 and after[0] not in (Keys.Escape, Keys.ControlC)):
            return presses[:start]
    return presses


def _interrupt_main_thread() -> None:
    if sys.platform == "win32":
        _thread.interrupt_main()
    else:  # A real signal also wakes a main thread that is waiting on a lock.
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
