"""Finds a few words that are louder than the talk around them, as a command is that is aimed at the laptop.

Among people who chat on there is no silence to end an utterance, so this goes by level instead.
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from facilitator.audio.samples import Samples
from facilitator.hearing.ring_buffer import frames
from facilitator.hearing.voice_detector import POSSIBLE

# The core of a burst is all that comes this near to its peak, with no long gap.
CORE_DB, LONGEST_GAP, LONGEST_CORE = 4.0, frames(0.45), frames(1.6)
# Its weaker sounds lie outside the core. Beyond them is the talk that it must stand out of.
ONSET, ENDING = frames(0.2), frames(0.3)
BEFORE, AFTER = frames(2.0), frames(0.8)
LEAST_PROMINENCE_DB = 3.0
LEAST_TALK_BEFORE = 0.2  # With none, a quieter voice that follows may be the same sentence going on.
KEPT = AFTER + LONGEST_CORE + ONSET + BEFORE


class Burst(NamedTuple):
    start: int
    end: int
    prominence_db: float  # over the talk before and after it


class NearestVoice:
    def __init__(self) -> None:
        self._powers = deque([0.0] * 3, maxlen=3)
        self._levels = deque([-120.0] * KEPT, maxlen=KEPT)
        self._speech = deque([False] * KEPT, maxlen=KEPT)
        self._steady = deque([0.0] * 3, maxlen=3)

    def add(self, frame: Samples, chance: float, now: int) -> Burst | None:
        """The burst whose core ended AFTER frames ago, if there is one."""
        self._powers.append(float(frame @ frame))
        self._steady.append(sorted(self._powers)[1])  # A knock is over within a frame or two.
        self._levels.append(10 * np.log10(sum(self._steady) + 1e-12))
        self._speech.append(chance > POSSIBLE)
        end = KEPT - AFTER
        if not self._speech[end - 1] or self._levels[end - 1] <= self._levels[end]:
            return None
        levels = np.array(self._levels)
        peak = levels[end - LONGEST_GAP :].max()
        core = np.flatnonzero(levels > peak - CORE_DB)
        start = int(core[np.diff(core, prepend=-KEPT) > LONGEST_GAP][-1])
        if core[-1] != end - 1 or end - start > LONGEST_CORE:
            return None
        before = slice(start - ONSET - BEFORE, start - ONSET)
        around = max(np.percentile(levels[before], 95), levels[end + ENDING :].max())
        prominence = float(levels[start:end].max() - around)
        if prominence < LEAST_PROMINENCE_DB or np.mean(list(self._speech)[before]) < LEAST_TALK_BEFORE:
            return None
        return Burst(now - KEPT + start - ONSET, now - AFTER + ENDING, prominence)
