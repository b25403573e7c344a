"""A bed's whole range in under a minute: calm, a roll that misses, tension, and a roll that hits."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from facilitator.audio.mixer import Mixer
from facilitator.audio.samples import Samples
from facilitator.engine.sounds import Mood, Sound

FADE_SECONDS = 2.0


class Passage(NamedTuple):
    label: str
    seconds: float
    tension: float
    sound: Sound | None = None


ARC = (
    Passage("calm", 8, 0.0),
    Passage("gathering", 6, 0.5),
    Passage("roll", 1.5, 0.5, Sound("dice", (12,))),
    Passage("release", 5, 0.2, Sound("release")),
    Passage("gathering", 5, 0.7),
    Passage("tense", 8, 1.0),
    Passage("roll", 1.5, 1.0, Sound("dice", (12,))),
    Passage("arrival", 8, 0.6, Sound("arrival")),
)


def preview(mixer: Mixer, bed: str, frames: int) -> Iterator[Samples]:
    """The arc, block by block, fading out at its end."""
    blocks = [round(passage.seconds * mixer.rate / frames) for passage in ARC]
    left = sum(blocks) * frames
    fade = FADE_SECONDS * mixer.rate
    for passage, count in zip(ARC, blocks, strict=True):
        mixer.enqueue(Mood(bed, passage.tension, rating="pg13"))
        if passage.sound:
            mixer.enqueue(passage.sound)
        for _ in range(count):
            gains = np.minimum(1, np.arange(left, left - frames, -1, dtype=np.float32) / fade)
            yield mixer.render(frames) * gains
            left -= frames
