"""The weights in fitted.json, which the scripts in training/hearing write."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

PATH = Path(__file__).with_name("fitted.json")


@cache
def fitted(name: str) -> Mapping[str, float]:
    return dict(json.loads(PATH.read_bytes())[name])


def weighted(features: NamedTuple, weights: Mapping[str, float]) -> float:
    return float(sum(weights[name] * value for name, value in features._asdict().items()))
