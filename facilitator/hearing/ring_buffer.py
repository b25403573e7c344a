"""The last half minute of sound, in memory only. Moments are counted in frames."""

from collections import deque
from itertools import islice

import numpy as np

from facilitator.audio.samples import HEARING_RATE, Samples, silence

FRAME = 512


def frames(seconds: float) -> int:
    return round(seconds * HEARING_RATE / FRAME)


def seconds(frames: int) -> float:
    return frames * FRAME / HEARING_RATE


class RingBuffer:
    def __init__(self) -> None:
        self.now = 0
        self._frames = deque([silence(FRAME)] * frames(30), maxlen=frames(30))

    def add(self, frame: Samples) -> None:
        self._frames.append(frame)
        self.now += 1

    def between(self, start: int, end: int) -> Samples:
        latest_first = islice(reversed(self._frames), max(0, self.now - end), self.now - start)
        return np.concatenate(list(latest_first)[::-1])

    def since(self, start: int) -> Samples:
        return self.between(start, self.now)
