"""A sentence as a point on a sphere, where sentences that mean the same lie close together."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from facilitator.meaning.pieces import Pieces

Vector = NDArray[np.float32]


class Encoder:
    def __init__(self, graph: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        self._pieces = Pieces(self._session.get_modelmeta().custom_metadata_map["vocabulary"].split())

    def encode(self, said: Sequence[str]) -> tuple[Vector, list[float]]:
        """Also gives each word's log odds of being part of the free text, such as a name or a topic."""
        tokens, starts = self._pieces.encode(said)
        vector, free = self._session.run(None, {"tokens": np.array([tokens], np.int64)})
        return vector[0], free[0, starts].tolist()
