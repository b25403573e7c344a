"""Each group of examples is as likely as its members are near. So a new command needs no training."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from zlib import crc32

import numpy as np
from safetensors.numpy import load_file

from facilitator.language.examples import QUESTION_GROUP, STORY_GROUP, Example, Group, samples
from facilitator.language.model import Guess
from facilitator.meaning.encoder import Encoder, Vector

GRAPH, INDEX = "meaning.onnx", "meaning-index.safetensors"
TALK = (STORY_GROUP, QUESTION_GROUP)  # Table talk is in the index and not in prompts/. Its keys are 0 and 1.
SHARPNESS = 16.0  # log odds for each unit of cosine
EVENNESS = 0.5  # how far a group's size is discounted, from 0 (not at all) to 1
FLOOR = 0.5  # what is no nearer than this to any example is probably story
FAINTEST = 1e-5


def key_of(example: Example) -> int:
    return crc32(example.template.encode())


class Neighbours:
    def __init__(
        self, folder: Path, examples: Sequence[Example], fillers: Mapping[str, Sequence[str]]
    ) -> None:
        self._encoder = Encoder(folder / GRAPH)
        index = load_file(folder / INDEX)
        known: dict[int, list[Vector]] = defaultdict(list)
        for key, vector in zip(index["keys"].tolist(), index["vectors"].astype(np.float32), strict=True):
            known[key].append(vector)
        members: dict[Group, list[Vector]] = defaultdict(
            list, {group: known[key] for key, group in enumerate(TALK)}
        )
        for example in examples:
            members[example.group] += known.get(key_of(example)) or [
                self._encoder.encode(sample.split())[0] for sample in samples(example.template, fillers)
            ]
        self._groups = list(members)
        vectors = np.array([vector for group in members.values() for vector in group])
        self._vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        sizes = np.array([len(group) for group in members.values()])
        self._starts, self._weights = np.cumsum(sizes) - sizes, sizes**-EVENNESS

    def guess(self, said: Sequence[str]) -> Guess:
        vector, free = self._encoder.encode(said)
        # einsum, because a matrix product would wake BLAS threads that then spin.
        nearness = np.exp(SHARPNESS * (np.einsum("ij,j", self._vectors, vector) - FLOOR))
        odds = np.add.reduceat(nearness, self._starts) * self._weights
        odds[0] += 1
        chances = (odds / odds.sum()).tolist()
        return Guess({g: c for g, c in zip(self._groups, chances, strict=True) if c > FAINTEST}, free)
