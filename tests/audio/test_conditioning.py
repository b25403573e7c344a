import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facilitator.audio.conditioning import Conditioner
from facilitator.audio.samples import HEARING_RATE

TIMES = np.arange(HEARING_RATE) / HEARING_RATE


def cleaned(sound, block=160):
    conditioner = Conditioner()
    return np.concatenate([conditioner.clean(sound[at : at + block]) for at in range(0, len(sound), block)])


def decibels_lost(hertz):
    tone = np.sin(2 * np.pi * hertz * TIMES).astype(np.float32)
    return 20 * np.log10(tone.std() / cleaned(tone)[HEARING_RATE // 2 :].std())


@pytest.mark.parametrize("hertz", [10, 30, 49.9, 60.1, 100, 119.9, 150.1, 180])
def test_rumble_and_hum_go(hertz):
    assert decibels_lost(hertz) > 30


@pytest.mark.parametrize("hertz", [220, 500, 3000, 7000])
def test_a_voice_stays(hertz):
    assert abs(decibels_lost(hertz)) < 1


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.floats(-0.5, 0.5), st.integers(100, 512))
def test_neither_an_offset_nor_the_size_of_the_blocks_changes_anything(offset, block):
    sound = np.random.default_rng(0).normal(0, 0.001, 8000).astype(np.float32)
    assert np.allclose(cleaned(sound + np.float32(offset), block), cleaned(sound), atol=2e-4)
