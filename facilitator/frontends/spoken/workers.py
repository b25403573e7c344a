"""Threads that outlive their own faults."""

import threading
import time
import traceback
from collections.abc import Callable

from facilitator.audio.samples import TICK
from facilitator.problem import Problem

FIRST_REST, LONGEST_REST = 0.1, 5.0
SECONDS_TO_STOP = 5.0


class Workers:
    def __init__(self) -> None:
        self.stopping = threading.Event()
        self._threads: list[threading.Thread] = []

    def start(self, step: Callable[[], None], failed: Callable[[Exception], object]) -> None:
        """Call `step` over and over. It must return within a second or so, to notice `stop`."""
        thread = threading.Thread(target=self._repeat, args=(step, failed), name=step.__name__, daemon=True)
        self._threads.append(thread)
        thread.start()

    def stop(self) -> None:
        """Waits for them, as a model that is still running while Python exits can crash it."""
        self.stopping.set()
        deadline = time.monotonic() + SECONDS_TO_STOP
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _repeat(self, step: Callable[[], None], failed: Callable[[Exception], object]) -> None:
        rest, last_fault = FIRST_REST, 0.0
        while not self.stopping.is_set():
            try:
                step()
            except Exception as error:
                recurring = time.monotonic() - last_fault < 2 * LONGEST_REST
                if not (recurring or isinstance(error, Problem)):
                    traceback.print_exc()  # for a bug report
                failed(error)
                rest, last_fault = min(2 * rest, LONGEST_REST) if recurring else FIRST_REST, time.monotonic()
                self.stopping.wait(rest)


class Metronome:
    """Gives a recording the pace of a sound card."""

    def __init__(self) -> None:
        self._due: float | None = None

    def wait(self) -> None:
        self._due = (self._due or time.monotonic()) + TICK
        time.sleep(max(0, self._due - time.monotonic()))
