"""How near a text comes to a subject, word by word. The sentence encoder knows commands, and not subjects."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

FILE = "word-vectors.safetensors"


class WordVectors:
    def __init__(self, folder: Path) -> None:
        tensors = load_file(folder / FILE)
        self._vectors = tensors["vectors"]
        self._rows = {stem: row for row, stem in enumerate(tensors["stems"].tobytes().decode().split())}
        self._of = lru_cache(1024)(self._look_up)

    def _look_up(self, stems: Sequence[str]) -> NDArray[np.float32]:
        vectors = self._vectors[[self._rows[stem] for stem in stems if stem in self._rows]].astype(np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def nearness(self, text: tuple[str, ...], subject: tuple[str, ...]) -> float:
        """The cosine between the subject and the nearest word of the text, each as stems; 0 if unknown."""
        whole = self._of(subject).sum(0)
        return float((self._of(text) @ whole).max(initial=0) / (np.linalg.norm(whole) or 1))
