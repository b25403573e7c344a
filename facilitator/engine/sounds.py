"""What the game asks of the loudspeaker, besides words."""

from typing import Literal

from msgspec import Struct

BEDS = ("clock", "hull", "rain", "drone", "city", "comic")
AMBIENCES = ("auto", "off", *BEDS)  # Any other setting is a folder of sound files.
CUES = ("listening", "accepted", "not_understood", "your_turn", "cards_passed", "safety")

Rating = Literal["g", "pg", "pg13", "r"]
# Laid over any bed: nothing, steady chords, stray sparks, or drums that build.
Colour = Literal["plain", "warm", "jagged", "driving"]


class Sound(Struct, frozen=True):
    """One of CUES, or "dice" (their rattle and a held breath), "release" (a miss) or "arrival" (a hit)."""

    name: str
    dice: tuple[int, ...] = ()  # the sides of each die thrown; never what they show


class Mood(Struct, frozen=True):
    """How the ambience should sound from here on."""

    bed: str | None = None  # one of BEDS, a folder of sound files, or None for silence at once
    tension: float = 0.0  # from 0, calm, to 1
    colour: Colour = "plain"
    rating: Rating = "pg"
    softened: bool = False  # after an N card
