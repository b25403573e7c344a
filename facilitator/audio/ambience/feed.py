"""Hands the ambience to the mixer in blocks of any size, and keeps its making out of the device callback."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from facilitator.audio.ambience.scene import Scene
from facilitator.audio.ambience.stage import HOP_SECONDS
from facilitator.audio.gain import CUT_SECONDS, Glide, faded_out
from facilitator.audio.samples import Samples
from facilitator.engine.sounds import Mood
from facilitator.problem import Problem

# The worker may stall for this long unheard. A new mood is heard this much later; a stop is not delayed.
SECONDS_AHEAD = 0.4
HOPS_AN_ORDER = 8  # each waking finds the processor's caches cold


class BedFeed:
    """Not thread-safe: the mixer's lock guards it. Only the worker touches a live scene."""

    def __init__(
        self, rate: int, random: np.random.Generator, report: Callable[[Problem], None], *, live: bool
    ) -> None:
        self._rate, self._random, self._report = rate, random, report
        self._reported: set[str] = set()
        self._cut = round(CUT_SECONDS * rate)
        self._worker = ThreadPoolExecutor(1, "ambience") if live else None
        if self._worker:
            self._worker.submit(int)  # starts its thread now, and not in the callback
        self._scene: Scene | None = None
        self._mood = Mood()
        self._swell: str | None = None
        self._ordered: deque[Future[Samples]] = deque()
        self._stock = np.zeros(0, np.float32)
        self._recovery = Glide(rate, 1.0, rise=0.1, fall=0.1)

    def follow(self, mood: Mood) -> None:
        self._mood = mood
        self._scene = self._scene or Scene(self._rate, self._random, self._report_once)

    def swell(self, name: str) -> None:
        """Release and arrival belong to the bed, so without one there are none."""
        self._swell = name if self._scene else None

    def stop(self) -> Samples:
        """Returns the next few milliseconds, to be faded out."""
        last = self._stock[: self._cut] * np.float32(self._recovery.value)
        for order in self._ordered:
            order.cancel()
        self._ordered.clear()
        self._scene, self._swell, self._stock = None, None, self._stock[:0]
        return last

    def take(self, frames: int) -> Samples:
        if not self._scene:
            return np.zeros(frames, np.float32)
        # Enough is always kept back to fade out with.
        self._restock(self._scene, frames + self._cut)
        if len(self._stock) < frames + self._cut:
            return self._run_dry(frames)
        taken, self._stock = self._stock[:frames], self._stock[frames:]
        return taken * self._recovery.towards(1, frames)

    def _restock(self, scene: Scene, frames: int) -> None:
        parts, stocked = [self._stock], len(self._stock)
        while stocked < frames and (not self._worker or (self._ordered and self._ordered[0].done())):
            parts.append(self._ordered.popleft().result() if self._worker else scene.hop(*self._direction()))
            stocked += len(parts[-1])
        if len(parts) > 1:
            self._stock = np.concatenate(parts)
        orders = (SECONDS_AHEAD + frames / self._rate) / (HOPS_AN_ORDER * HOP_SECONDS)
        while self._worker and len(self._ordered) < orders:
            self._ordered.append(self._worker.submit(_fill_order, scene, *self._direction()))

    def _direction(self) -> tuple[Mood, str | None]:
        swell, self._swell = self._swell, None
        return self._mood, swell

    def _run_dry(self, frames: int) -> Samples:
        """The worker is behind: dip out and come back, and never keep the speech waiting."""
        out = np.zeros(frames, np.float32)
        last = faded_out(self._stock[:frames]) * self._recovery.value
        out[: len(last)] = last
        self._stock, self._recovery.value = self._stock[len(last) :], 0.0
        return out

    def _report_once(self, problem: Problem) -> None:
        """A bed starts afresh after every pause, but the table need hear of a bad file only once."""
        if repr(problem) not in self._reported:
            self._reported.add(repr(problem))
            self._report(problem)


def _fill_order(scene: Scene, mood: Mood, swell: str | None) -> Samples:
    return np.concatenate([scene.hop(mood, None if hop else swell) for hop in range(HOPS_AN_ORDER)])
