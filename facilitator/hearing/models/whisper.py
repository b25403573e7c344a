"""Whisper, at about a twentieth of its usual cost for a short sound.

Whisper was trained on 30 s of input, padded with silence, and rambles if given less. But the padding
comes out nearly the same whatever was said. So it is encoded once, ahead of time, and each sound
attends to a sample of those frames, weighted to stand for all of them.
"""

from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from facilitator.audio.samples import HEARING_RATE, Samples
from facilitator.hearing.models.network import Network, Tensors, levelled, open_graph, run

WINDOW, HOP, BANDS = 400, 160, 80
FRAMES_A_SECOND = 50
PADDING_STEP = 15
PADDING_FRAMES = np.arange(75, 30 * FRAMES_A_SECOND, PADDING_STEP)
REAL_PADDING = int(0.15 * HEARING_RATE)  # the frames next to the sound do depend on it


class Whisper(Network):
    opening = (50257, 50362)  # start of transcript, no timestamps
    end = 50256

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        with np.load(folder / "padding.npz") as padding:
            self._padding: Tensors = dict(padding)

    def encode(self, samples: Samples) -> Tensors:
        inputs = inputs_for(np.pad(samples, (0, REAL_PADDING)))
        frames = inputs["positions"].size
        later = int(np.searchsorted(PADDING_FRAMES, frames))
        padding = {name: array[:, :, later:] for name, array in self._padding.items()}
        emphasis = np.zeros((1, 1, 1, len(PADDING_FRAMES) - later + frames), np.float32)
        emphasis[..., :-frames] = np.log(PADDING_STEP)
        inputs |= {name: array for name, array in padding.items() if name.startswith("past")}
        outputs = run(self.encoder, inputs | {"mask": emphasis.repeat(frames, axis=2)})
        sound = {k: np.concatenate([padding[k], v], axis=2) for k, v in outputs.items() if "sound" in k}
        return sound | {"emphasis": emphasis}


def save_padding(graph: Path, folder: Path) -> None:
    """Encode a short buzz at full length, and keep what the silence after it became."""
    encoder = open_graph(graph)
    phase = np.arange(HEARING_RATE // 2) * 120 / HEARING_RATE % 1
    buzz = levelled((phase * np.hanning(len(phase))).astype(np.float32))
    inputs = inputs_for(np.pad(buzz, (0, 30 * HEARING_RATE - len(buzz))))
    frames = inputs["positions"].size
    nothing = np.zeros((1, 8, 0, 64), np.float32)
    inputs |= {past.name: nothing for past in encoder.get_inputs() if past.name.startswith("past")}
    outputs = run(encoder, inputs | {"mask": np.zeros((1, 1, frames, frames), np.float32)})
    kept = {name.replace("present", "past"): array[:, :, PADDING_FRAMES] for name, array in outputs.items()}
    np.savez(folder / "padding.npz", allow_pickle=False, **kept)


def inputs_for(samples: Samples) -> Tensors:
    windows = sliding_window_view(np.pad(samples, WINDOW // 2, "reflect"), WINDOW)[::HOP][:-1]
    power = np.abs(np.fft.rfft(windows * np.hanning(WINDOW + 1)[:-1])) ** 2
    # einsum, because a matrix product would wake BLAS threads that then spin.
    mel = np.log10(np.einsum("bf,tf->bt", _FILTERS, power.astype(np.float32)).clip(1e-10))
    mel = (mel.clip(mel.max() - 8) + 4) / 4
    return {"mel": mel[None], "positions": np.arange((len(windows) + 1) // 2)[None]}


def _mel_filters() -> NDArray[np.float32]:
    """Slaney's scale: linear up to 1 kHz, which is mel 15, and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(HEARING_RATE / 2 / 1000) / step, BANDS + 2)[:, None]
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * step))
    low, middle, high, hertz = edges[:-2], edges[1:-1], edges[2:], np.fft.rfftfreq(WINDOW, 1 / HEARING_RATE)
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle)).clip(0)
    return np.asarray(triangles * 2 / (high - low), np.float32)


_FILTERS = _mel_filters()
