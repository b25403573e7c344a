"""Laughs, coughs and sighs, made from the vowels of real speakers."""

import numpy as np
from scipy.linalg import solve_toeplitz
from scipy.signal import lfilter

from facilitator.audio.samples import HEARING_RATE

VOWEL = HEARING_RATE // 8


def wordless(speech, random):
    loudness = np.convolve(np.square(speech[::8], dtype=np.float32), np.hanning(VOWEL // 8), "valid")
    vowel = speech[8 * loudness.argmax() :][:VOWEL].astype(np.float64)
    make = (_laugh, _cough, _sigh)[random.integers(3)]
    return make(vowel / vowel.std(), random).astype(np.float32)


def _breath(vowel, seconds, random):
    """Noise through the mouth that made the vowel."""
    spectrum = np.abs(np.fft.rfft(np.diff(vowel) * np.hanning(len(vowel) - 1), 2 * VOWEL)) ** 2
    lags = np.fft.irfft(spectrum)[:17] * np.exp(-0.5 * (np.arange(17) * 0.04) ** 2)
    lags[0] *= 1.001
    mouth = np.append(1, -solve_toeplitz(lags[:-1], lags[1:]))
    noise = lfilter([1], mouth, random.normal(size=round(seconds * HEARING_RATE)))
    return noise / noise.std()


def _voiced(vowel, length, first_pitch, last_pitch):
    """The vowel at a gliding pitch, read to and fro for as long as it takes."""
    places = np.cumsum(np.linspace(first_pitch, last_pitch, length))
    return np.interp(
        np.abs((places + len(vowel)) % (2 * len(vowel)) - len(vowel)), np.arange(len(vowel)), vowel
    )


def _swell(length, peak):
    return np.interp(np.arange(length), [0, peak * length, length], [0, 1, 0]) ** 1.5


def _laugh(vowel, random):
    beat, pitch, voicing, beats = random.uniform(0.14, 0.26), random.uniform(1, 1.5), random.uniform(0, 5), []
    for count in range(random.integers(1, 7)):
        breath = _breath(vowel, beat * random.uniform(0.9, 1.1), random)
        voice = _voiced(vowel, len(breath), pitch * 0.96**count, pitch * 0.96 ** (count + 3))
        sound = breath * _swell(len(breath), 0.3) + voicing * voice * _swell(len(breath), 0.5) ** 3
        beats.append(sound * 0.85**count)
    return np.concatenate(beats)


def _cough(vowel, random):
    coughs = []
    for _ in range(random.integers(1, 4)):
        burst = _breath(vowel, random.uniform(0.2, 0.45), random)
        voice = _voiced(vowel, len(burst), 1.3, 0.9) * _swell(len(burst), random.choice([0.1, 0.7])) ** 3
        coughs.append(burst * _swell(len(burst), 0.03) ** 2 + random.uniform(0, 1) * voice)
    return np.concatenate(coughs)


def _sigh(vowel, random):
    breath = _breath(vowel, random.uniform(0.4, 1.2), random)
    voice = _voiced(vowel, len(breath), 1.1, 0.8) * _swell(len(breath), 0.1) ** 3
    return (breath + random.uniform(0, 2) * voice) * _swell(len(breath), random.uniform(0.1, 0.4))
