"""Makes models/word-vectors.safetensors: all-MiniLM-L6-v2's reading of each word by itself, cut down.

uv run python -m training.word_vectors /usr/share/dict/american-english

That list is Debian's wamerican. Nothing is trained, and it takes under a minute on one core.
"""

import re
import sys
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from safetensors.numpy import save_file

from facilitator.language.lexicon import stems
from facilitator.meaning.pieces import Pieces
from facilitator.meaning.word_vectors import FILE

DIMENSIONS, BATCH = 128, 128


def main(word_list: Path) -> None:
    vocabulary = Path(hf_hub_download("sentence-transformers/all-MiniLM-L6-v2", "vocab.txt"))
    pieces = vocabulary.read_text("utf-8").split("\n")
    words: dict[str, str] = {}  # by stem; the model's own vocabulary runs from common to rare
    for word in (*pieces, *sorted(word_list.read_text("utf-8").split(), key=len)):
        if re.fullmatch("[a-z]{3,}", word):
            words.setdefault(stems(word)[0], word)
    encode = Pieces(pieces).encode
    tokens = {stem: encode([word])[0] for stem, word in words.items()}
    ordered = sorted(tokens, key=lambda stem: len(tokens[stem]))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    graph = hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx")
    session, batches = onnxruntime.InferenceSession(graph, options), []
    for _, alike in groupby((tokens[stem] for stem in ordered), len):
        every = np.array(list(alike))
        for ids in np.array_split(every, len(every) // BATCH + 1):
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
            batches.append(session.run(None, inputs)[0].mean(1))
    vectors = np.concatenate(batches)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, : -DIMENSIONS - 1 : -1]
    small = np.round(127 * vectors / np.abs(vectors).max(1, keepdims=True)).astype(np.int8)
    save_file(
        {"vectors": small, "stems": np.frombuffer(" ".join(ordered).encode(), np.uint8)}, Path("models", FILE)
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
