"""Small changes to the models' weights, learnt in training/, with which they hear better across a room."""

import numpy as np
from safetensors.numpy import load_file

from facilitator.hearing.models.graph import Weights
from facilitator.storage.manifest import adapter_file


def adapted(weights: Weights, family: str, half: str) -> Weights:
    """Each change is stored as two thin matrices. Once their product is added in, it costs no time."""
    stored = load_file(adapter_file(family))
    thin = {
        name.partition("/")[2]: stored[name].astype(np.float32)
        for name in stored
        if name.startswith(f"{half}/")
    }
    changed = dict(weights)
    for name in {name.rpartition(".")[0] for name in thin}:
        matrix = weights[f"{name}.weight"]
        changed[f"{name}.weight"] = matrix + (thin[f"{name}.up"] @ thin[f"{name}.down"]).reshape(matrix.shape)
    return changed
