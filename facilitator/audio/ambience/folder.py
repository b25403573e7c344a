"""A folder of the table's own sound files as a bed: shuffled, levelled, and run into one another."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from facilitator.audio.ambience.bed import Bed
from facilitator.audio.ambience.feel import Feel
from facilitator.audio.ambience.stage import HOP, HOP_SECONDS, RAMP, Room
from facilitator.audio.notes import RATE, decibels, rms
from facilitator.audio.recordings import is_being_written, read_blocks
from facilitator.audio.samples import Samples
from facilitator.problem import Problem

SOUND_SUFFIXES = {
    *(".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".aif", ".aiff", ".aifc", ".wma"),
    *(".m4a", ".m4b", ".mp4", ".aac", ".caf", ".amr", ".3gp", ".webm", ".mka"),
}
SILENT_FOLDER = ("sound.no_folder", "sound.nothing_to_play")  # the problems after which nothing plays
MOST_NAMED = 8  # each is spoken, and nobody wants a whole album read out
OVERLAP = round(2.5 / HOP_SECONDS)
FAINTEST = decibels(-60)  # a file is not turned up further than if it were this loud


class Folder(Bed):
    KEY = 110.0
    ROOM = Room(seconds=0.1, wet=0.0, bright_hz=4000)  # recordings bring their own
    GAIN = 1.4

    def __init__(self, name: str, random: np.random.Generator, report: Callable[[Problem], None]) -> None:
        super().__init__(random)
        self._name, self._report = name, report
        self._playable: list[Path] = []
        self._coming: list[Path] = []
        self._tracks: list[Track] = []
        self._last: Path | None = None
        self._unreadable = 0
        self._survey = self._try_each_file()

    def perform(self, feel: Feel) -> None:
        next(self._survey, None)
        if self._playable and all(track.ending for track in self._tracks):
            self._tracks.append(Track(self._blocks(self._draw())))
        for track in self._tracks:
            self.stage.add(track.hop() * np.float32(0.42 + 0.26 * feel.tension))
        self._tracks = [track for track in self._tracks if not track.over]

    def _try_each_file(self) -> Iterator[None]:
        """One file a hop, so that a large folder starts at once and its faults are still told early."""
        try:
            # Path would raise on an unknown "~name", and take "" for the working directory.
            paths = sorted(map(Path, os.scandir(os.path.expanduser(self._name))))  # noqa: PTH111
        except (OSError, ValueError):
            self._report(Problem("sound.no_folder", folder=self._name))
            return
        for index in self.random.permutation(len(paths)):
            path = paths[index]
            is_sound = path.suffix.lower() in SOUND_SUFFIXES and not path.name.startswith(".")
            if is_sound and not is_being_written(path):  # The game's own recording may be kept here.
                self._playable.append(path)
                next(self._blocks(path), None)
                yield
        if self._unreadable > MOST_NAMED:
            self._report(Problem("sound.more_unreadable", count=self._unreadable - MOST_NAMED))
        if not self._playable:
            self._report(Problem("sound.nothing_to_play", folder=self._name))

    def _draw(self) -> Path:
        """Every file has its turn before any comes again, and none comes twice running."""
        self._coming = [path for path in self._coming if path in self._playable]
        if not self._coming:
            others = [path for path in self._playable if path != self._last] or self._playable
            self._coming = [others[index] for index in self.random.permutation(len(others))]
        self._last = self._coming.pop()
        return self._last

    def _blocks(self, path: Path) -> Iterator[Samples]:
        """A file that fails, even part way or after it has once played, is named and struck off."""
        readable = False
        try:
            for block in read_blocks(path, RATE, HOP) if path.is_file() else ():
                readable = True
                yield np.pad(block, (0, HOP - len(block))) if len(block) < HOP else block
        except (Problem, OSError):
            readable = False
        if not readable and path in self._playable:
            self._playable.remove(path)
            self._unreadable += 1
            if self._unreadable <= MOST_NAMED:
                name = os.fsencode(path.name).decode(errors="replace")  # It may be in an old code page.
                self._report(Problem("sound.unreadable", name=name))


class Track:
    """One file, read a few seconds ahead: far enough to know its loudness and to see its end coming."""

    def __init__(self, blocks: Iterator[Samples]) -> None:
        self._blocks = blocks
        self._ahead: deque[Samples] = deque()
        self._power, self._most_power = 0.0, FAINTEST**2
        self._read(3 * OVERLAP)
        self._fade = max(1, len(self._ahead) // 3)
        self._played = 0
        self._gain = 0.0

    @property
    def ending(self) -> bool:
        return len(self._ahead) <= self._fade

    @property
    def over(self) -> bool:
        return not self._ahead

    def hop(self) -> Samples:
        if self.over:
            return np.zeros(HOP, np.float32)
        block = self._ahead.popleft()
        self._read(1)
        self._played += 1
        presence = min(1, self._played / self._fade, len(self._ahead) / self._fade)
        before, self._gain = self._gain, math.sin(presence * math.pi / 2) / math.sqrt(self._most_power)
        return np.asarray(block * (before + (self._gain - before) * RAMP), np.float32)

    def _read(self, hops: int) -> None:
        for block in islice(self._blocks, hops):
            self._ahead.append(block)
            self._power += (rms(block) ** 2 - self._power) * HOP_SECONDS / 0.5
            self._most_power = max(self._most_power, self._power)
