"""A ticking room: a long-case clock in a still house, where a watch and the floorboards grow restless."""

import numpy as np

from facilitator.audio.ambience.bed import Bed
from facilitator.audio.ambience.chance import Pulse, Wander
from facilitator.audio.ambience.feel import Feel
from facilitator.audio.ambience.stage import Choir, Room, band
from facilitator.audio.notes import METAL, WOOD, creak, struck

STILL_AIR = band(170, 1.0)


class Clock(Bed):
    KEY = 130.8
    ROOM = Room(seconds=0.9, wet=0.55, bright_hz=3500)
    GAIN = 1.9

    def __init__(self, random: np.random.Generator) -> None:
        super().__init__(random)
        self._pendulum, self._watch, self._boards = (Pulse(random) for _ in range(3))
        self._wear, self._draught = Wander(11, random), Wander(3, random)
        self._glass = Choir(4, random)

    def perform(self, feel: Feel) -> None:
        tension, wear = feel.tension, self._wear.hop()
        if (after := self._pendulum.hop(1 + 0.7 * tension**2, 0.008 + 0.35 * feel.jagged)) is not None:
            self._tick(after, tock=self._pendulum.count % 2 == 0, pitch=0.97 + 0.06 * wear)
        if tension > 0.2 and (after := self._watch.hop(4.3 + wear, 0.02)) is not None:
            hz = self.vary(3300 if self._watch.count % 2 else 2900, 0.02)
            self.stage.play(struck(hz, METAL, 0.04, self.vary(3.2 * (tension - 0.2), 0.2), 0.0006), after)
        if self._boards.hop(0.04 + 0.12 * tension, 0.7) is not None:
            board = struck(self.vary(330, 0.3), WOOD, 0.03, 1.6 + tension, attack=0.001)
            self.stage.play(creak(board, (self.vary(18, 0.3), self.vary(42, 0.4)), self.vary(0.9, 0.4), 17))

        draught = self._draught.hop()
        self.stage.hiss(STILL_AIR, 0.12 + 0.05 * tension)
        self.stage.hiss(band(420 + 300 * draught, 0.12), (0.02 + 0.2 * tension**2) * draught)
        # A finger on the rim of a glass, and then another a semitone away.
        levels = [
            0.3 * tension**2,
            0.26 * tension**2 * wear,
            0.2 * tension**2 * (1 - draught),
            0.16 * feel.dread * draught,
        ]
        self.stage.add(self._glass.sing(self.pitches(0, 12.05, 31, 32), levels))

    def _tick(self, after: float, *, tock: bool, pitch: float) -> None:
        """The escapement catches, the case answers, and the wheel settles."""
        hz = self.vary(pitch * (930 if tock else 1240), 0.01)
        self.stage.play(struck(hz, WOOD, 0.08, self.vary(2.1, 0.12), attack=0.0008), after)
        self.stage.play(struck(hz / 3.6, WOOD, 0.2, self.vary(1.5, 0.12)), after)
        self.stage.play(
            struck(hz * 2.2, METAL, 0.05, self.vary(0.7, 0.3), 0.0008), after + self.vary(0.035, 0.2)
        )
