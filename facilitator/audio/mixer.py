"""Everything audible: a queue of speech, cues and dice, over the ambience."""

import threading
from collections import deque
from typing import Literal, NamedTuple

import numpy as np
import soxr

from facilitator.audio.ambience.feed import BedFeed
from facilitator.audio.cues import cue
from facilitator.audio.dice import rattle
from facilitator.audio.gain import CUT_SECONDS, Glide, faded_out, without_clipping
from facilitator.audio.notes import RATE, decibels
from facilitator.audio.samples import Samples
from facilitator.engine.settings import Settings
from facilitator.engine.sounds import CUES, Mood, Sound
from facilitator.problem import Problem

# Decibels for volumes 1 to 10. The steps above the default are smaller, as there is little headroom.
VOLUMES = (-24, -20, -16, -12, -8, -4, 0, 2.5, 5, 7)
UNDER_FACILITATOR, UNDER_PLAYERS, UNDER_DICE = decibels(-7), decibels(-6), decibels(-22)
DUCK_HOLD = 0.5  # so that the bed does not pump between sentences
SWELL_SECONDS = 5.0


class Clip(NamedTuple):
    samples: Samples
    kind: Literal["speech", "cue", "dice"]


class Mixer:
    """Thread-safe. Pass `live=True` when a sound device calls `render`.

    A live mixer has the ambience synthesised or decoded a moment ahead on a worker thread, so `render`
    only copies and scales. Otherwise there is no thread, and `render` may run faster than real time.
    """

    def __init__(self, rate: int, seed: int | None = None, *, live: bool = False) -> None:
        self.rate = rate
        self.players_talking = False
        self.skipped: list[Problem] = []  # sound files that could not be read; announce and remove them
        self._dice_random, bed_random = np.random.default_rng(seed).spawn(2)
        self._feed = BedFeed(rate, bed_random, lambda problem: self.skipped.append(problem), live=live)
        self._cues = {name: Clip(self._at_our_rate(cue(name)), "cue") for name in CUES}
        self._lock = threading.Lock()
        self._queue: deque[Clip | Sound | Mood] = deque()
        self._played = 0  # frames of the first clip in the queue
        self._dying = np.zeros(0, np.float32)  # the last few milliseconds of whatever was cut off
        self._settings = Settings()
        self._volume = Glide(rate, 1.0, rise=0.02, fall=0.02)
        self._bed_volume = Glide(rate, 1.0, rise=0.7, fall=0.06)
        self._held_down = 0  # frames for which the bed stays ducked
        self._held_by = "speech"
        self._swelling = 0  # frames for which a release or an arrival rises under the voice

    @property
    def busy(self) -> bool:
        """Whether anything in the queue has yet to be played."""
        return bool(self._queue)

    def configure(self, settings: Settings) -> None:
        with self._lock:
            self._settings = settings

    def enqueue(self, item: Samples | Sound | Mood) -> None:
        """Speech, cues and dice take their time. A Mood, release or arrival begins when it is reached."""
        entry: Clip | Sound | Mood
        if isinstance(item, np.ndarray):
            entry = Clip(item, "speech")
        elif isinstance(item, Mood) or item.name in ("release", "arrival"):
            entry = item
        elif item.name == "dice":
            entry = Clip(self._at_our_rate(rattle(item.dice, self._dice_random)), "dice")
        elif self._settings.cues:
            entry = self._cues[item.name]
        else:
            return
        with self._lock:
            self._queue.append(entry)

    def interrupt(self) -> None:
        """Drop the queue. The ambience goes on."""
        with self._lock:
            self._drop_queue()

    def silence(self) -> None:
        """Drop the queue, and stop the ambience until the next Mood that names a bed."""
        with self._lock:
            self._drop_queue()
            self._stop_bed()

    def render(self, frames: int) -> Samples:
        mixed = np.zeros(frames, np.float32)
        with self._lock:
            done = 0
            while done < frames:
                done += self._play_into(mixed[done:])
            self._reach_next_clip()
            mixed *= self._volume.towards(decibels(VOLUMES[self._settings.volume - 1]), frames)
        return without_clipping(mixed)

    def _at_our_rate(self, samples: Samples) -> Samples:
        return samples if self.rate == RATE else soxr.resample(samples, RATE, self.rate)

    def _play_into(self, out: Samples) -> int:
        """Fill `out` as far as the next change, and say how far that was."""
        clip = self._reach_next_clip()
        if clip:
            part = clip.samples[self._played : self._played + len(out)]
            out = out[: len(part)]
            out += part
            self._played += len(part)
            if clip.kind != "cue":
                self._held_by, self._held_down = clip.kind, len(out) + round(DUCK_HOLD * self.rate)
        elif self._held_down:
            out = out[: self._held_down]
        out += self._feed.take(len(out)) * self._bed_volume.towards(self._bed_target(), len(out))
        self._held_down = max(0, self._held_down - len(out))
        self._swelling = max(0, self._swelling - len(out))
        dying, self._dying = self._dying[: len(out)], self._dying[len(out) :]
        out[: len(dying)] += dying
        return len(out)

    def _reach_next_clip(self) -> Clip | None:
        while self._queue:
            entry = self._queue[0]
            if isinstance(entry, Clip):
                if self._played < len(entry.samples):
                    return entry
            elif isinstance(entry, Sound):
                self._feed.swell(entry.name)
                self._swelling = round(SWELL_SECONDS * self.rate)
            elif entry.bed is None:
                self._stop_bed()
            else:
                self._feed.follow(entry)
            self._queue.popleft()
            self._played = 0
        return None

    def _bed_target(self) -> float:
        volume = decibels(VOLUMES[self._settings.ambience_volume - 1])
        target = volume * (UNDER_PLAYERS if self.players_talking else 1)
        if not self._held_down:
            return target
        if self._held_by == "dice":
            return volume * UNDER_DICE
        # At a gain of one the bed is 20 dB under the voice, and it is never nearer than that.
        return min(target, 1.0 if self._swelling else volume * UNDER_FACILITATOR)

    def _drop_queue(self) -> None:
        if self._played and isinstance(clip := self._queue[0], Clip):
            self._let_die(clip.samples[self._played : self._played + round(CUT_SECONDS * self.rate)])
        self._queue.clear()
        self._played = 0

    def _stop_bed(self) -> None:
        self._let_die(self._feed.stop() * np.float32(self._bed_volume.value))

    def _let_die(self, samples: Samples) -> None:
        shorter, longer = sorted((self._dying, faded_out(samples)), key=len)
        longer[: len(shorter)] += shorter
        self._dying = longer
