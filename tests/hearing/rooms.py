"""What a microphone on a table makes of a voice."""

import numpy as np

from facilitator.audio.samples import HEARING_RATE

SPEECH_LEVEL = 0.04
NOISE_BELOW_SPEECH_DB = {"near": 40, "table": 15}


def seated(speech, place, random, rt60=None):
    """At "table", a new room each time: RT60 of 0.3 to 0.5 s, with about as much echo as direct sound."""
    if place == "table":
        fading = rt60 or random.uniform(0.3, 0.5)
        times = np.arange(round(fading * HEARING_RATE)) / HEARING_RATE
        response = random.normal(size=len(times)) * 10 ** (-3 * times / fading) * (times > 0.004)
        response *= random.uniform(0.6, 1.2) / np.linalg.norm(response)
        response[0] = 1
        length = len(speech) + len(response)
        speech = np.fft.irfft(np.fft.rfft(speech, length) * np.fft.rfft(response, length), length)
    sounding = np.sqrt(np.mean(speech[np.abs(speech) > 0.02 * np.abs(speech).max()] ** 2))
    return speech * SPEECH_LEVEL / sounding * 10 ** (random.uniform(-3, 3) / 20)


def with_noise(track, place, random):
    """Steady pink noise, as of a fan or a street."""
    spectrum = np.fft.rfft(random.normal(size=len(track)))
    noise = np.fft.irfft(spectrum / np.sqrt(np.fft.rfftfreq(len(track), 1 / HEARING_RATE) + 50), len(track))
    level = SPEECH_LEVEL * 10 ** (-NOISE_BELOW_SPEECH_DB[place] / 20)
    return (track + noise * level / noise.std()).astype(np.float32)
