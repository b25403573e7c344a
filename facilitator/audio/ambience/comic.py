"""Light and comic: a plucked bass on tiptoe, and a marimba that makes up its tune as it goes."""

import numpy as np

from facilitator.audio.ambience.bed import Bed
from facilitator.audio.ambience.chance import Pulse
from facilitator.audio.ambience.feel import Feel
from facilitator.audio.ambience.stage import Room
from facilitator.audio.notes import MARIMBA, STRING, WOOD, above, bowed, struck

# Chords by their roots, in semitones from the key: their notes, and where each may go next.
CHORDS = {0: (0, 4, 7, 9), 2: (0, 3, 7, 10), 5: (0, 4, 7, 9), 7: (0, 4, 7, 10), 9: (0, 3, 7, 10)}
NEXT_CHORDS = {0: (0, 2, 5, 7, 9), 2: (7, 7, 5), 5: (0, 2, 7), 7: (0, 0, 9), 9: (2, 5)}
STEPS_A_BAR = 8
TROMBONE = (0.6, 1, 0.8, 0.5, 0.3, 0.15)


class Comic(Bed):
    KEY = 130.8
    ROOM = Room(seconds=0.7, wet=0.35, bright_hz=3500)
    GAIN = 1.15

    def __init__(self, random: np.random.Generator) -> None:
        super().__init__(random)
        self._steps = Pulse(random)
        self._root, self._degree = 0, 3
        self._tune_rests = False
        self._band_rests = 0  # steps for which it makes way for a release or an arrival

    def perform(self, feel: Feel) -> None:
        tension = feel.tension
        tempo = 3.0 + 2.2 * tension + 1.2 * feel.conflict
        if (after := self._steps.hop(tempo, 0.015 + 0.3 * feel.jagged)) is None:
            return
        if self._band_rests:
            self._band_rests -= 1
            return
        step = self._steps.count % STEPS_A_BAR
        if step == 0:
            self._root = int(self.random.choice(NEXT_CHORDS[self._root]))
            self._tune_rests = self.random.random() < 0.5 - 0.5 * tension
        after += step % 2 * 0.28 / tempo  # swing
        self._accompany(step, after, tension)
        self.drum(step, after, feel.conflict)
        if not self._tune_rests and self.random.random() < 0.4 + 0.4 * tension:
            self._degree = int(np.clip(self._degree + self.random.choice((-2, -1, 1, 2)), 0, 7))
            note = self._root + 12 * (1 + self._degree // 4) + CHORDS[self._root][self._degree % 4]
            if self.random.random() < 0.15 + 0.3 * tension:  # it trips on the way in
                self.stage.play(struck(above(self.KEY, note - 1), MARIMBA, 0.15, 0.8), after)
                after += 0.06
            self.stage.play(
                struck(above(self.KEY, note), MARIMBA, 0.5, self.vary(1.2 + 0.6 * tension, 0.2)), after
            )
        if step == STEPS_A_BAR - 1 and self.random.random() < 0.08 + 0.15 * tension:
            whistle = bowed([self.vary(700, 0.2)], 0.45, 0.5, bend=9, vibrato=0.4, overtones=(1, 0.1))
            self.stage.play(whistle, after)

    def _accompany(self, step: int, after: float, tension: float) -> None:
        bass = self._root - 12 * (self._root > 4)
        if step % 4 == 0:
            hz = above(self.KEY, bass + (7 if step else 0))
            self.stage.play(struck(hz, STRING, 0.6, self.vary(2.0, 0.12), attack=0.006), after)
        elif step % 2 == 0:
            for note in CHORDS[self._root][1:3]:
                hz = above(self.KEY, bass + 12 + note)
                self.stage.play(struck(hz, STRING, 0.22, self.vary(0.8 + 0.9 * tension, 0.2), 0.005), after)
        elif self.random.random() < 1.3 * tension - 0.2:
            self.stage.play(struck(1050 if step % 4 == 1 else 800, WOOD, 0.06, 1.7, attack=0.001), after)

    def build_conflict(self, feel: Feel) -> None:
        """The drums keep the band's time, so they are played with it."""

    def unsettle(self, feel: Feel) -> None:
        """Nothing here is ever sinister."""

    def release(self, feel: Feel) -> None:
        """Phew: a slide whistle sinks, and the marimba shrugs."""
        self._band_rests = 6
        self.stage.play(bowed([1050], 0.8, 0.9, peak=0.3, bend=-10, vibrato=0.3, overtones=(1, 0.1)))
        for at, hz in zip((0.9, 1.1), self.pitches(19, 24), strict=True):
            self.stage.play(struck(hz, MARIMBA, 0.6, 1.5), at)

    def arrive(self, feel: Feel) -> None:
        """A trombone droops by semitones, and the marimba scampers off."""
        self._band_rests = 20
        for order, hz in enumerate(self.pitches(7, 6, 5)):
            self.stage.play(bowed([hz], 0.55, 1.2 + 0.2 * order, overtones=TROMBONE), 0.5 * order)
        self.stage.play(bowed(self.pitches(4), 2.0, 1.7, peak=0.2, vibrato=0.6, overtones=TROMBONE), 1.5)
        for order, hz in enumerate(self.pitches(12, 16, 19, 24, 28, 31, 36)):
            self.stage.play(struck(hz, MARIMBA, 0.6, 1.3), 3.3 + 0.07 * order)
