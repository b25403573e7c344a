"""What all beds share: a key, a room, the colours of the game, and a release and an arrival."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from facilitator.audio.ambience.chance import Pulse
from facilitator.audio.ambience.feel import Feel
from facilitator.audio.ambience.stage import Room, Stage
from facilitator.audio.notes import DRUM, MARIMBA, STRING, WOOD, above, bowed, struck
from facilitator.audio.samples import Samples

MAJOR_CHORDS = ((0, 7, 16), (5, 12, 21), (7, 14, 23), (4, 12, 19), (0, 9, 17))


class Bed(ABC):
    """An RMS of one, after GAIN, is the loudest that a bed may be."""

    KEY: ClassVar[float]  # in hertz; all that is added to the bed is tuned to it
    ROOM: ClassVar[Room]
    GAIN: ClassVar[
        float
    ]  # evens out the beds: calm lies some 6 dB under the loudest, and full tension nears it

    def __init__(self, random: np.random.Generator) -> None:
        self.random = random
        self.stage = Stage(self.ROOM, random)
        self._heart, self._chords, self._sparks, self._drums = (Pulse(random) for _ in range(4))

    @abstractmethod
    def perform(self, feel: Feel) -> None:
        """Put one hop of this bed's own sounds on the stage."""

    def hop(self, feel: Feel) -> Samples:
        self.perform(feel)
        self.unsettle(feel)
        self._colour_warm(feel)
        self._colour_jagged(feel)
        self.build_conflict(feel)
        return self.stage.hop() * np.float32(self.GAIN)

    def pitches(self, *semitones: float) -> list[float]:
        return [above(self.KEY, step) for step in semitones]

    def vary(self, value: float, share: float) -> float:
        return value * self.random.uniform(1 - share, 1 + share)

    def unsettle(self, feel: Feel) -> None:
        """A heartbeat."""
        if feel.dread > 0.05 and (after := self._heart.hop(0.9 + 0.6 * feel.dread, 0.03)) is not None:
            for delay, hz, level in ((0, 76, 1.8), (0.24, 90, 1.3)):
                self.stage.play(struck(hz, DRUM, 0.3, level * feel.dread, attack=0.02), after + delay)

    def release(self, feel: Feel) -> None:
        """Not yet: an open chord, breathed out."""
        self.stage.play(bowed(self.pitches(12, 19, 26), 3.0, 0.45, peak=0.2, overtones=(1, 0.15)))
        for order, hz in enumerate(self.pitches(31, 26, 24, 19)):
            self.stage.play(struck(hz, MARIMBA, 1.2, 1.0, attack=0.01), 0.2 + self.vary(0.22, 0.1) * order)

    def arrive(self, feel: Feel) -> None:
        """It happens: a broad chord that gathers slowly, in wonder or in dread as the rating allows."""
        third = 15 if feel.menace else 16
        chord = self.pitches(0, 7, 12, third, 19, 24, *([25] if feel.menace > 0.5 else []))
        rich = (1, 0.7, 0.5, 0.3, 0.2)
        self.stage.play(bowed(chord, 7.0, 0.7 + 0.6 * feel.reach, peak=0.25, vibrato=0.05, overtones=rich))
        self.stage.play(struck(self.KEY / 2, DRUM, 5.0, 1.2 * feel.reach, attack=0.6), 0.3)

    def build_conflict(self, feel: Feel) -> None:
        if (after := self._drums.hop(2.6 + 2.6 * feel.conflict, 0.02)) is not None:
            self.drum(self._drums.count % 8, after, feel.conflict)

    def drum(self, beat: int, after: float, build: float) -> None:
        """One of eight beats. The pattern fills in as the conflict builds, under a note that climbs."""
        if build < 0.02:
            return
        accent = beat in (0, 3, 6)
        if accent or self.random.random() < build:
            level = (1.0 + 1.6 * build) * (1 if accent else 0.5) * min(1, 8 * build)
            hz = self.KEY * (0.75 if accent else 1.125)
            self.stage.play(struck(hz, DRUM, 0.35, self.vary(level, 0.15), attack=0.006), after)
            self.stage.play(struck(hz * 6, WOOD, 0.07, self.vary(level, 0.3)), after)  # the stick
        if beat == 0:
            step = 12 + round(12 * build)
            self.stage.play(bowed(self.pitches(step, step + 7), 2.6, 0.45 * build, peak=0.7), after)

    def _colour_warm(self, feel: Feel) -> None:
        """Slow major chords: all is in order."""
        if feel.warm > 0.3 and self._chords.hop(0.3, 0.15) is not None:
            chord = MAJOR_CHORDS[self.random.integers(len(MAJOR_CHORDS))]
            self.stage.play(bowed(self.pitches(*(step + 12 for step in chord)), 5.0, 0.4 * feel.warm))

    def _colour_jagged(self, feel: Feel) -> None:
        """Whole-tone runs that tumble in at odd moments, over a note that slides off its pitch."""
        if feel.jagged > 0.1 and self._sparks.hop(0.28, 0.8) is not None:
            step, direction = 2 * int(self.random.integers(12, 17)), int(self.random.choice((-2, 2)))
            gap, level = self.vary(0.11, 0.4), feel.jagged**0.5
            for order in range(self.random.integers(3, 7)):
                hz = self.vary(above(self.KEY, step + direction * order), 0.015)
                self.stage.play(struck(hz, STRING, 0.5, 1.2 * level, attack=0.008), order * gap)
            slide = bowed(self.pitches(step - 6), 1.8, 0.45 * level, bend=-2 * direction, vibrato=0.4)
            self.stage.play(slide)
