from itertools import product

import numpy as np
import pytest

from facilitator.hearing.models import moonshine_graphs, whisper_graphs
from facilitator.hearing.models.moonshine import Moonshine
from facilitator.hearing.models.prepare import prepared
from facilitator.hearing.models.whisper import Whisper
from facilitator.hearing.scorer import Scorer
from facilitator.storage.models import model_folder
from tests.hearing.rooms import seated, with_noise
from tests.players import VOICES, spoken

PHRASES = "seven", "rewind", "pass cards", "marcus", "red lantern", "twelve"
MODELS = {"moonshine": (Moonshine, moonshine_graphs), "whisper": (Whisper, whisper_graphs)}


def mean_score_across_a_table(network):
    random, scorer = np.random.default_rng(0), Scorer(network)
    scores = []
    for phrase, voice in product(PHRASES, VOICES):
        sound = with_noise(seated(np.pad(spoken(phrase, voice), (4000, 0)), "table", random), "table", random)
        scores.append(scorer.as_whole(scorer.listen(sound), [phrase])[phrase])
    return np.mean(scores)


@pytest.mark.parametrize("family", MODELS)
def test_the_adapted_model_hears_across_a_table_better_than_the_published_one(family, tmp_path, monkeypatch):
    kind, graphs = MODELS[family]
    monkeypatch.setattr(graphs, "adapted", lambda weights, *_: weights)
    graphs.build(model_folder(f"{family}-base"), tmp_path)
    assert mean_score_across_a_table(kind(prepared(family))) > mean_score_across_a_table(kind(tmp_path)) + 1
