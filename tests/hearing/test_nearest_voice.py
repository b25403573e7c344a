import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from facilitator.hearing.nearest_voice import NearestVoice
from facilitator.hearing.ring_buffer import FRAME

START = 120  # frames


def bursts(levels, chances):
    nearest, frame = NearestVoice(), np.ones(FRAME, np.float32)
    found = (
        nearest.add(frame * level, chance, now)
        for now, (level, chance) in enumerate(zip(levels, chances, strict=True), 1)
    )
    return [burst for burst in found if burst]


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.floats(1e-4, 0.1), st.floats(3, 10), st.integers(6, 40), st.integers(0, 99))
def test_a_louder_word_is_found_once_at_any_gain(gain, louder, length, seed):
    levels = gain * np.random.default_rng(seed).uniform(0.5, 1, 220)
    assert bursts(levels, np.ones(220)) == []
    levels[START : START + length] = gain * louder
    [burst] = bursts(levels, np.ones(220))
    assert START - 8 <= burst.start <= START and START + length <= burst.end <= START + length + 12


def test_a_knock_and_a_word_out_of_silence_are_no_bursts():
    levels = np.full(220, 0.01)
    levels[START] = 1
    assert bursts(levels, np.ones(220)) == []
    levels[START : START + 12] = 1
    assert bursts(levels, np.arange(220) >= START) == []
