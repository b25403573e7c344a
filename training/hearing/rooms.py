"""What a microphone on a table makes of a voice: a room, household noise, and other people's talk."""

from functools import cache

import numpy as np
import soxr
from scipy.fft import irfft, next_fast_len, rfft, rfftfreq
from scipy.signal import fftconvolve

from facilitator.audio.conditioning import frequency_response
from facilitator.audio.samples import HEARING_RATE
from training.hearing.corpus import level, load

BANK_PIECES, PIECE = 150, 4 * HEARING_RATE  # Noise and talk are made ahead, since that is slow.
FLOAT = np.float32


def decibels(change):
    return FLOAT(10 ** (change / 20))


@cache
def _conditioning(size):
    return frequency_response(rfftfreq(size, 1 / HEARING_RATE)).astype(np.complex64)


class Rooms:
    def __init__(self, corpus, talkers, random):
        self._random = random
        self._responses = [clip.samples.astype(FLOAT) for clip in load(corpus, "rooms")]
        self._things = [clip for clip in load(corpus, "noises") if clip.speaker != "person sneeze"]
        self._noise = np.concatenate([self._new_noise() for _ in range(BANK_PIECES)])
        self._talk = np.concatenate([self._new_talk(talkers) for _ in range(BANK_PIECES)])

    def voiced(self, samples, stretch):
        """As a larger or smaller throat might say it."""
        return soxr.resample(samples.astype(FLOAT), HEARING_RATE, HEARING_RATE * stretch, "LQ")

    def response(self):
        """A measured room, a simulated one, or a diffuse tail; with the speaker nearer or further off."""
        random = self._random
        if random.random() < 0.65:
            response = self.any(self._responses).copy()
            times = np.arange(len(response), dtype=FLOAT) / HEARING_RATE
            response *= 10 ** (-3 * times * random.uniform(0, 1))  # furniture
            response[60:] *= decibels(random.uniform(-2, 7))
            return response
        fading = random.uniform(0.25, 0.75)
        times = np.arange(round(fading * HEARING_RATE), dtype=FLOAT) / HEARING_RATE
        response = sum(
            self.coloured(self._white(len(times)), 3, tilt, tilt) * 10 ** (-3 * times / lasting)
            for tilt, lasting in ((-3, fading), (0, fading * random.uniform(0.5, 1)))
        )
        response *= (times > 0.003) * decibels(random.uniform(-4, 11)) / np.linalg.norm(response)
        response[0] = 1
        return response

    def across(self, sound, response=None):
        heard = fftconvolve(sound, self.response() if response is None else response)[: len(sound)]
        return heard / level(heard)

    def noise(self, length):
        noise = self._stretch_of(self._noise, length)
        return noise / noise.std()

    def talk(self, length):
        return self._stretch_of(self._talk, length)

    def through_microphone(self, sound):
        return self.coloured(sound, 2.5, -1.2, 1, self.any([40, 40, 90, 150, 250]))

    def conditioned(self, sound):
        """As the listener passes it on to the models."""
        size = next_fast_len(len(sound) + 1000, real=True)
        return irfft(rfft(sound, size) * _conditioning(size), size)[: len(sound)]

    def coloured(self, sound, bumps_db, least_tilt, most_tilt, lowest_hertz=20):
        """Tilts are in decibels an octave. The result has a standard deviation of one."""
        size = next_fast_len(len(sound), real=True)
        hertz = rfftfreq(size, 1 / HEARING_RATE).astype(FLOAT) + 1
        octaves = np.log2(hertz + 60)
        bumps = np.interp(
            octaves, np.linspace(octaves[0], octaves[-1], 12), self._random.normal(0, bumps_db, 12)
        )
        gain = decibels(bumps + self._random.uniform(least_tilt, most_tilt) * octaves)
        sound = irfft(rfft(sound, size) * gain / (1 + (lowest_hertz / hertz) ** 5), size)[: len(sound)]
        return sound / sound.std()

    def any(self, things):
        return things[self._random.integers(len(things))]

    def _white(self, length):
        return self._random.standard_normal(length, FLOAT)

    def _stretch_of(self, bank, length):
        return np.take(bank, np.arange(length) + self._random.integers(len(bank)), mode="wrap")

    def _new_talk(self, talkers):
        clip = self.any(talkers)
        speech = clip.samples[clip.spans[0][0] : clip.spans[-1][1]].astype(FLOAT)
        return self.across(self._stretch_of(speech, PIECE))

    def _new_noise(self):
        random = self._random
        noise = self.coloured(self._white(PIECE), 4, -6, 1, 90)
        if random.random() < 0.4:
            swells = random.normal(0, 0.4, random.integers(8, 60))
            noise *= np.exp(np.interp(np.arange(PIECE), np.linspace(0, PIECE, len(swells)), swells))
        for make, chance in (self._thing, 0.5), (self._clatter, 0.35), (self._buzz, 0.1):
            if random.random() < chance:
                other = self.coloured(self.across(make() + 1e-4 * noise), 2, 0, 0, 90)
                noise = noise / noise.std() * decibels(random.uniform(-8, 5)) + other
        return noise / noise.std()

    def _thing(self):
        return self._stretch_of(np.pad(self.any(self._things).samples.astype(FLOAT), (0, 4000)), PIECE)

    def _clatter(self):
        """Cups and cutlery: knocks that ring at a few unrelated pitches."""
        random, sound = self._random, np.zeros(PIECE, FLOAT)
        times = np.arange(4000, dtype=FLOAT)[:, None] / HEARING_RATE
        for start in random.integers(PIECE - len(times), size=random.integers(3, 20)):
            hertz, lasting = random.uniform(300, 6000, 8), random.uniform(0.003, 0.05, 8)
            knock = (np.sin(2 * np.pi * hertz * times) * np.exp(-times / lasting)).sum(axis=1)
            sound[start : start + len(times)] += knock * random.lognormal(0, 0.8)
        return sound

    def _buzz(self):
        cycles = np.arange(PIECE) * self.any([50, 60, 100, 120]) / HEARING_RATE
        return self.coloured((cycles % 1).astype(FLOAT), 5, -4, 2)
