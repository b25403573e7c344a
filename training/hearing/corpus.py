"""Clips of sound with their words, kept as one file for each source."""

import json
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from facilitator.audio.samples import HEARING_RATE

FRAME, PAUSE_UNDER = 320, 0.01  # samples, and a share of the strongest frame's energy
SPEAKERS_TO_EACH_HELD_OUT = 5


class Clip(NamedTuple):
    samples: np.ndarray
    speaker: str = ""  # or the room, or the kind of noise
    words: tuple = ()
    spans: tuple = ()  # each word's first sample and the one after its last, where they are known

    @property
    def held_out(self):
        """The adapters never learn from these speakers, so that the verdict can be fitted on them."""
        return not self.speaker.startswith("piper") and is_held_out(self.speaker)

    def piece(self, first, last):
        """The words from `first` to `last`, with any silence at their edges, where weak sounds lie."""
        margin = HEARING_RATE // 10
        start = max(self.spans[first][0] - margin // 2, self.spans[first - 1][1] if first else 0)
        following = self.spans[last + 1][0] if last + 1 < len(self.spans) else len(self.samples)
        end = min(self.spans[last][1] + margin, following)
        return Clip(self.samples[start:end], self.speaker, tuple(self.words[first : last + 1]))


def is_held_out(speaker):
    return zlib.crc32(speaker.encode()) % SPEAKERS_TO_EACH_HELD_OUT == 3  # This share has both sexes.


def level(samples):
    """How loud the sound is while it lasts, so that pauses do not make a clip seem quiet."""
    energies = np.square(np.pad(samples, (0, -len(samples) % FRAME)).reshape(-1, FRAME), dtype=np.float32)
    energies = energies.mean(axis=1)
    return np.sqrt(energies[energies >= PAUSE_UNDER * energies.max()].mean()) + np.float32(1e-9)


def trimmed(samples):
    sounding = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max(initial=0))
    return samples[max(0, sounding[0] - 300) : sounding[-1] + 300] if sounding.size else samples[:0]


def save(folder, name, clips):
    folder.mkdir(parents=True, exist_ok=True)
    joined = np.concatenate([clip.samples / np.abs(clip.samples).max() for clip in clips], dtype=np.float16)
    np.save(folder / f"{name}.npy", joined)
    (folder / f"{name}.json").write_text(json.dumps([(len(clip.samples), *clip[1:]) for clip in clips]))
    print(f"{name}: {len(clips)} clips, {len(joined) / HEARING_RATE / 60:.0f} minutes", flush=True)


def load(folder, pattern):
    clips = []
    for path in sorted(Path(folder).glob(f"{pattern}.json")):
        rows, joined = json.loads(path.read_text()), np.asarray(np.load(path.with_suffix(".npy"), "r"))
        sounds = np.split(joined, np.cumsum([row[0] for row in rows])[:-1])
        clips += [Clip(sound, row[1], tuple(row[2]), row[3]) for sound, row in zip(sounds, rows, strict=True)]
    return clips
