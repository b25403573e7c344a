"""Takes out what cheap microphones add and no voice needs: an offset, rumble, and mains hum."""

import numpy as np
from numpy.typing import NDArray

from facilitator.audio.samples import HEARING_RATE, Samples

LOWEST_HERTZ, ORDER = 85, 6
# Mains is 50 or 60 Hz. Above the third harmonic, notches would cost a voice more than hum does.
HUM_HERTZ, NOTCH_WIDTH_HERTZ = (50, 60, 100, 120, 150, 180), 12
FFT_SIZE, LONGEST_BLOCK = 4096, 512


def frequency_response(hertz: NDArray[np.floating]) -> NDArray[np.complexfloating]:
    """A Butterworth high-pass and the notches. It has minimum phase, and so delays a voice by nothing."""
    s = 1j * hertz[:, None]
    poles = LOWEST_HERTZ * np.exp(1j * np.pi * (2 * np.arange(ORDER) + ORDER + 1) / (2 * ORDER))
    hum = s**2 + np.square(HUM_HERTZ)
    return np.asarray((s / (s - poles)).prod(axis=1) * (hum / (hum + NOTCH_WIDTH_HERTZ * s)).prod(axis=1))


class Conditioner:
    def __init__(self) -> None:
        taps = np.fft.irfft(frequency_response(np.fft.rfftfreq(FFT_SIZE, 1 / HEARING_RATE)))
        taps = taps[: FFT_SIZE - LONGEST_BLOCK]
        self._response = np.fft.rfft(taps - taps.mean(), FFT_SIZE)  # No trace of an offset may pass.
        self._recent: Samples | None = None

    def clean(self, block: Samples) -> Samples:
        """Each block from the microphone, in order."""
        if self._recent is None:  # or the offset would begin with a click
            self._recent = np.full(FFT_SIZE, block.mean(), np.float32)
        self._recent = np.concatenate([self._recent[len(block) :], block])
        return np.fft.irfft(np.fft.rfft(self._recent) * self._response)[-len(block) :].astype(np.float32)
