"""Turns a Mood, which jumps, into a few quantities that glide. The rating and the N card limit them here."""

from dataclasses import dataclass

from facilitator.audio.ambience.stage import HOP_SECONDS
from facilitator.engine.sounds import Mood

# For each rating: how far tension may go, and how much of it may be menace.
LIMITS = {"g": (0.65, 0.0), "pg": (0.85, 0.4), "pg13": (0.95, 0.75), "r": (1.0, 1.0)}
SOFTENED_REACH, SOFTENED_GAIN = 0.3, 0.55
CONFLICT_BUILD_SECONDS = 30


@dataclass
class Feel:
    """Each runs from 0 to 1."""

    tension: float = 0.0
    dread: float = 0.0  # discord and a heartbeat
    warm: float = 0.0
    jagged: float = 0.0
    conflict: float = 0.0  # climbs for as long as the conflict lasts
    reach: float = 0.0  # how intense anything may be
    menace: float = 0.0  # how dark anything may be
    gain: float = 1.0

    def follow(self, mood: Mood) -> None:
        """Move one hop nearer to the mood."""
        self.reach, self.menace = (SOFTENED_REACH, 0.0) if mood.softened else LIMITS[mood.rating]
        tension = max(0.0, min(1.0, mood.tension))
        self.tension = _eased(self.tension, tension * self.reach, rise=2.0)
        self.dread = _eased(self.dread, max(0.0, 2 * tension - 1) * self.menace, rise=3.0)
        self.warm = _eased(self.warm, float(mood.colour == "warm"), rise=1.5)
        self.jagged = _eased(self.jagged, (mood.colour == "jagged") * self.reach, rise=1.5)
        conflict = (mood.colour == "driving") * self.reach
        self.conflict = _eased(self.conflict, conflict, rise=CONFLICT_BUILD_SECONDS / 2)
        self.gain = _eased(self.gain, SOFTENED_GAIN if mood.softened else 1.0, rise=3.0)


def _eased(value: float, target: float, rise: float, fall: float = 0.8) -> float:
    return value + (target - value) * HOP_SECONDS / (rise if target > value else fall)
