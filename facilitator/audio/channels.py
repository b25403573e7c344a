"""Many channels as one, however they are wired."""

from functools import lru_cache

import numpy as np

from facilitator.audio.samples import Samples

# Channels are compared where speech is, so that offset, hum and high hiss have no say.
LOWEST_HZ, HIGHEST_HZ = 300, 4000
SECONDS_REMEMBERED = 1.0
OPPOSED = -0.5  # correlation
# An ordinary pair of microphones stays within this factor of their mean, and so keeps the one fixed mix
# that the echo canceller needs.
GAIN_SLACK = 1.5


class Downmix:
    """The mean of the channels, but with any in opposite phase turned over, and no level lost to dead ones.

    No channel is ever left out, so a voice on any one of them is heard from its first sound.
    """

    def __init__(self, rate: int, channels: int) -> None:
        self._rate = rate
        self._covariance = np.zeros((channels, channels))
        self._signs = np.ones(channels, np.float32)
        self._gain = 1 / channels

    def __call__(self, frames: Samples) -> Samples:
        """`frames` has a column for each channel."""
        if len(self._signs) == 1 or not len(frames):
            return frames[:, 0].copy()
        before = self._signs * self._gain
        self._measure(frames)
        self._adjust()
        after = self._signs * self._gain
        mixed = frames @ after
        if (before != after).any():  # A sudden change would click.
            mixed += frames @ (before - after) * np.linspace(1, 0, len(frames), dtype=np.float32)
        return np.asarray(mixed.clip(-1, 1), np.float32)

    def _measure(self, frames: Samples) -> None:
        seconds = len(frames) / self._rate
        spectra = np.fft.rfft((frames - frames.mean(axis=0)) * _window(len(frames)), axis=0)
        speech = spectra[round(LOWEST_HZ * seconds) : round(HIGHEST_HZ * seconds)]
        self._covariance *= np.exp(-seconds / SECONDS_REMEMBERED)
        self._covariance += np.nan_to_num((speech.conj().T @ speech).real) / len(frames)

    def _adjust(self) -> None:
        power = self._covariance.diagonal()
        loudest = power.argmax()
        if power[loudest] < 1e-12:
            return
        agreement = self._covariance[loudest] * self._signs * self._signs[loudest]
        self._signs[agreement < OPPOSED * np.sqrt(power * power[loudest])] *= -1
        # The gain that would make the mix as loud as its loudest channel.
        wanted = (
            float(power[loudest] / max(self._signs @ self._covariance @ self._signs, power[loudest])) ** 0.5
        )
        if not self._gain / GAIN_SLACK < wanted < self._gain * GAIN_SLACK:
            self._gain = wanted


@lru_cache(8)
def _window(frames: int) -> Samples:
    return np.hanning(frames).astype(np.float32)[:, None]
