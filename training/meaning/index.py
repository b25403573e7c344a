"""Encodes every example ahead of time, which spares each launch the work. It needs no training.

uv run python -m training.meaning.index
"""

from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from facilitator.language import examples
from facilitator.meaning.encoder import Encoder
from facilitator.meaning.neighbours import GRAPH, INDEX, TALK, key_of
from facilitator.storage.folders import package_data
from training.meaning import corpus


def write_index(folder: Path) -> None:
    keyed = [(TALK.index(example.group), example) for example in corpus.talk()] + [
        (key_of(e), e) for e in corpus.ours()
    ]
    rows = sorted({(key, text) for key, e in keyed for text in examples.samples(e.template, corpus.FILLERS)})
    encoder = Encoder(folder / GRAPH)
    vectors = np.array([encoder.encode(text.split())[0] for _, text in rows])
    small = np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
    save_file({"keys": np.array([key for key, _ in rows], np.uint32), "vectors": small}, folder / INDEX)


if __name__ == "__main__":
    write_index(package_data("models"))
