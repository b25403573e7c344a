"""Pairs of one sound: as it was said, and as a microphone on a table might get it."""

import numpy as np
import pyroomacoustics
import soxr
from numpy.lib.stride_tricks import sliding_window_view
from scipy.fft import irfft, next_fast_len, rfft, rfftfreq
from scipy.signal import fftconvolve

from facilitator.audio.samples import HEARING_RATE

FRAME, PAUSE_UNDER = 320, 0.01  # samples, and a share of the strongest frame's energy
TABLE_HEIGHT, MOUTH_HEIGHT = 0.8, 1.2
# Shares of all pairs.
NEAR, UNDER_TALK, WORDLESS = 0.12, 0.2, 0.04


def level(samples):
    """How loud the sound is while it lasts, so that pauses do not make a clip seem quiet."""
    energies = np.square(sliding_window_view(samples, FRAME)[::FRAME]).sum(axis=1)
    return np.sqrt(np.average(energies, weights=energies >= PAUSE_UNDER * energies.max()) / FRAME) + 1e-9


def shoebox(seed):
    """The response of a room with an RT60 of 0.2 to 0.7 s, starting at the direct sound."""
    random = np.random.default_rng(seed)
    size = random.uniform([3.4, 3.4, 2.4], [7, 6, 3.2])
    absorption, order = pyroomacoustics.inverse_sabine(random.uniform(0.2, 0.7), size)
    walls = pyroomacoustics.Material(absorption)
    room = pyroomacoustics.ShoeBox(size, HEARING_RATE, materials=walls, max_order=min(order, 50))
    # Places on the floor plan, as complex numbers.
    laptop = complex(*size[:2] * random.uniform(0.43, 0.57, 2))
    chair = laptop + np.exp(2j * np.pi * random.random()) * random.uniform(0.3, 1.4)
    room.add_microphone([laptop.real, laptop.imag, TABLE_HEIGHT])
    room.add_source([chair.real, chair.imag, MOUTH_HEIGHT])
    room.compute_rir()
    response = room.rir[0][0]
    return response[max(0, np.argmax(np.abs(response) > 0.4 * np.abs(response).max()) - 20) :]


class Rooms:
    def __init__(self, corpus, random):
        self._corpus, self._random = corpus, random

    def voiced(self, clip, pitch):
        """As another throat and microphone might give it."""
        voice = self._coloured(soxr.resample(clip, HEARING_RATE * pitch, HEARING_RATE), 2.5, -1.5, 1)
        return voice / level(voice)

    def pair(self, voice, length):
        """Also whether the voice is in it. Noise by itself must go on sounding like no words."""
        random = self._random
        spare = length - len(voice)
        lead = round(spare * random.uniform(0.3, 0.7))
        clean, chance = np.pad(voice, (lead, spare - lead)), random.random()
        if chance < WORDLESS:
            noise = self._noise(length)
            return noise, noise, False
        hiss = self._coloured(random.normal(size=length), 3, -5, 0)
        if chance < WORDLESS + NEAR:
            heard = clean + self._noise(length) * self._below(15, 45)
        else:
            heard = self._across(clean) + self._noise(length) * self._below(8, 24)
        if random.random() < UNDER_TALK:
            talk = np.concatenate([self._any("english", "synthetic") for _ in range(6)])
            heard += self._across(np.resize(talk, length + 4000))[4000:] * self._below(5, 14)
        return clean + hiss * self._below(38, 44), self._coloured(heard, 1.5, -0.7, 0.7), True

    def _across(self, sound):
        random = self._random
        if random.random() < 0.65:
            response = self._any("rooms")
        else:  # A diffuse tail, which like a furnished room's dies sooner in the treble.
            fading = random.uniform(0.2, 0.7)
            times = np.arange(round(fading * HEARING_RATE)) / HEARING_RATE
            response = sum(
                self._coloured(random.normal(size=len(times)), 2, tilt, tilt) * 10 ** (-3 * times / lasting)
                for tilt, lasting in ((-3, fading), (0, fading * random.uniform(0.5, 1)))
            )
            response *= (times > 0.003) * random.uniform(0.4, 1.8) / np.linalg.norm(response)
            response[0] = 1
        heard = fftconvolve(sound, response)[: len(sound)]
        return heard / level(heard)

    def _noise(self, length):
        random = self._random
        noise = self._coloured(random.normal(size=length), 4, -6, 0.5)
        if random.random() < 0.4:
            noise *= np.exp(
                np.interp(np.arange(length), np.linspace(0, length, 25), random.normal(0, 0.5, 25))
            )
        if random.random() < 0.5:
            thing = self._any("noises")
            thing = np.resize(np.roll(np.pad(thing, (0, length // 3)), random.integers(length)), length)
            noise = noise * self._below(0, 15) + self._across(thing + 1e-4 * noise)
        return noise / noise.std()

    def _any(self, *kinds):
        clips = self._corpus[self._random.choice(kinds)]
        return clips[self._random.integers(len(clips))]

    def _below(self, least_db, most_db):
        return 10 ** (-self._random.uniform(least_db, most_db) / 20)

    def _coloured(self, sound, bumps_db, least_tilt, most_tilt):
        """Tilts are in decibels an octave. The result has a standard deviation of one."""
        size = next_fast_len(len(sound), real=True)
        octaves = np.log2(rfftfreq(size, 1 / HEARING_RATE) + 60)
        bumps = np.interp(
            octaves, np.linspace(octaves[0], octaves[-1], 9), self._random.normal(0, bumps_db, 9)
        )
        gain = 10 ** ((bumps + self._random.uniform(least_tilt, most_tilt) * octaves) / 20)
        sound = irfft(rfft(sound, size) * gain, size)[: len(sound)]
        return sound / sound.std()
