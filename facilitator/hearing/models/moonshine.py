"""Moonshine, which takes raw samples, of any length."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from facilitator.audio.samples import Samples
from facilitator.hearing.models.network import Network, Tensors, run


class Moonshine(Network):
    opening = (1,)
    end = 2

    def encode(self, samples: Samples) -> Tensors:
        frames = sliding_window_view(samples, 127)[::64].copy()
        second = sliding_window_view(np.arange(len(frames)), 7)[::3].copy()
        third = sliding_window_view(np.arange(len(second)), 3)[::2].copy()
        windows: Tensors = {"frames": frames[None], "conv2_windows": second, "conv3_windows": third}
        return run(self.encoder, windows | {"positions": np.arange(len(third))[None]})
