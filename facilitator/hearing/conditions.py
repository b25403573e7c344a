"""Why hearing is bad, when it is: judged from the levels of the last half minute."""

from collections import deque
from collections.abc import Sequence
from typing import Literal

import numpy as np

from facilitator.audio.conditioning import Conditioner
from facilitator.audio.samples import Samples
from facilitator.hearing.ring_buffer import FRAME, frames

# Decibels against full scale; and by how much a voice must stand out, and die away once it stops.
QUIETEST_VOICE, LEAST_ABOVE_NOISE, LEAST_FALL, FALL_FRAMES = -54, 16, 11, frames(0.13)
CLIPPING, MOST_CLIPPED_FRAMES = 0.98, 3
MISSES_TO_TELL, TRIES_REMEMBERED, SECONDS_BETWEEN_TELLINGS = 3, 5, 20 * 60

Cause = Literal["too_loud", "too_quiet", "too_noisy", "too_echoing"]


class Conditions:
    def __init__(self) -> None:
        self._levels = deque[float](maxlen=frames(30))
        self._clipped = deque[bool](maxlen=frames(30))
        self._missed = deque[bool](maxlen=TRIES_REMEMBERED)
        self._told: dict[str, float] = {}

    def add(self, raw: Samples, conditioned: Samples) -> None:
        self._clipped.append(bool(np.abs(raw).max() > CLIPPING))
        self._levels.append(float(10 * np.log10(conditioned @ conditioned / len(conditioned) + 1e-12)))

    @property
    def decibels_above_noise(self) -> float:
        return _voice(self._levels) - float(np.percentile(self._levels, 20))

    def cause(self) -> Cause | None:
        """Only meaningful once somebody has spoken."""
        levels = np.array(self._levels)
        if sum(self._clipped) > MOST_CLIPPED_FRAMES:
            return "too_loud"
        if _voice(self._levels) < QUIETEST_VOICE:
            return "too_quiet"
        if self.decibels_above_noise < LEAST_ABOVE_NOISE:
            return "too_noisy"
        # A word stops at once. What is heard of it falls only as fast as the room lets it.
        falls = levels[:-FALL_FRAMES] - levels[FALL_FRAMES:]
        return "too_echoing" if np.sort(falls)[-3:].mean() < LEAST_FALL else None

    def after_hit(self) -> None:
        self._missed.append(False)

    def after_miss(self, at: float) -> str | None:
        """The key of the advice to give, if misses have become the rule and it has not lately been given."""
        self._missed.append(True)
        key = f"hearing.{self.cause() or 'often_missed'}"
        if sum(self._missed) < MISSES_TO_TELL or at < self._told.get(key, -np.inf) + SECONDS_BETWEEN_TELLINGS:
            return None
        self._missed.clear()
        self._told[key] = at
        return key


def conditions_of(recording: Samples) -> Conditions:
    conditions, conditioner = Conditions(), Conditioner()
    for frame in recording[: len(recording) // FRAME * FRAME].reshape(-1, FRAME):
        conditions.add(frame, conditioner.clean(frame))
    return conditions


def _voice(levels: Sequence[float]) -> float:
    """The level of the loudest quarter of a second."""
    return float(np.sort(levels)[-frames(0.25) :].mean())
