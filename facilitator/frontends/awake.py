"""Keeps the computer awake and unlocked in a game with no key presses, and notices if it slept anyway."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SECONDS_BETWEEN_LOOKS = 0.25
SHORTEST_SLEEP = 5.0


@contextmanager
def kept_awake(after_sleep: Callable[[], object]) -> Iterator[None]:
    """`after_sleep` is called from another thread, once for each sleep. A closed lid still causes one."""
    over = threading.Event()
    # Two threads, so that neither the launch nor the watch waits for a desktop that is slow to answer.
    holder = threading.Thread(target=_hold_awake, args=[over], name="awake", daemon=True)
    watcher = threading.Thread(target=_watch, args=[over, after_sleep, _idle_clock()], daemon=True)
    holder.start()
    watcher.start()
    try:
        yield
    finally:
        over.set()
        watcher.join()
        holder.join(1)  # Every system also lets go when the process ends.


def _hold_awake(over: threading.Event) -> None:
    from wakepy import keep

    # The screen stays on too, as a locked one takes away Escape. With no desktop, nothing needs holding.
    with keep.presenting(on_fail="pass"):
        over.wait()


def _watch(over: threading.Event, after_sleep: Callable[[], object], last_look: float) -> None:
    while not over.wait(SECONDS_BETWEEN_LOOKS):
        now = _idle_clock()
        if now - last_look > SHORTEST_SLEEP:
            after_sleep()
            now = _idle_clock()
        last_look = now


def _idle_clock() -> float:
    """Only the wall clock runs through a sleep on every system. Time spent computing is not sleep."""
    return time.time() - time.process_time()
