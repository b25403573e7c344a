"""What training/hearing made is what play runs."""

import numpy as np
import pytest
from safetensors.numpy import load_file

from facilitator.hearing.fitted import fitted
from facilitator.hearing.models.moonshine import Moonshine
from facilitator.hearing.models.prepare import prepared
from facilitator.hearing.models.whisper import Whisper
from facilitator.hearing.spotter import Confirmation, Suspicion
from facilitator.hearing.verdict import Features
from facilitator.storage.manifest import adapter_file


@pytest.mark.parametrize(("family", "kind"), [("moonshine", Moonshine), ("whisper", Whisper)])
def test_the_graphs_give_the_odds_that_the_taught_network_gave(family, kind):
    stored = load_file(adapter_file(family))
    sound, tokens, following, taught = (
        stored[f"probe/{name}"] for name in ("sound", "tokens", "following", "odds")
    )
    tree = kind(prepared(family)).listen(sound.astype(np.float32))
    odds = np.stack(tree.odds([tuple(tokens[:count].tolist()) for count in range(len(tokens) + 1)]))
    # Eight-bit weights move a log probability a little. Leaving out the adapters moves it by over 1.
    assert np.abs(np.take_along_axis(odds, following, axis=1) - taught).mean() < 0.25


@pytest.mark.parametrize(
    ("name", "features"), [("verdict", Features), ("suspicion", Suspicion), ("confirmation", Confirmation)]
)
def test_each_feature_has_its_fitted_weight(name, features):
    assert tuple(fitted(name)) == features._fields
