import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facilitator.audio.channels import Downmix

RATE = 16000
TIME = np.arange(2 * RATE) / RATE
VOICE = 0.03 * (np.sin(2 * np.pi * 500 * TIME) + np.sin(2 * np.pi * 1300 * TIME)) * (TIME >= 1)


def mixed(frames, block=160):
    downmix = Downmix(RATE, frames.shape[1])
    return np.concatenate(
        [downmix(frames[at : at + block].astype("f4")) for at in range(0, len(frames), block)]
    )


def share_of_voice(sound):
    """In the tenth of a second that starts 50 ms into it."""
    early = slice(RATE + 800, RATE + 2400)
    return abs(sound[early] @ VOICE[early]) / (VOICE[early] @ VOICE[early])


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(st.sampled_from([0, 0, 1, -1, 0.5, -0.5]), min_size=2, max_size=16).filter(any),
    st.sampled_from([107, 160, 512]),
    st.sampled_from([0, 0.1]),
)
def test_no_wiring_loses_the_voice(wiring, block, hum):
    hiss = np.random.default_rng(0).normal(0, 0.001, (len(TIME), len(wiring)))
    common = hum * (0.3 + 0.4 * np.sin(2 * np.pi * 60 * TIME))[:, None]
    sound = mixed(np.outer(VOICE, wiring) + hiss + common, block)
    assert 0.6 < share_of_voice(sound) / np.abs(wiring).max() < 1.6


def test_a_soft_voice_on_one_channel_is_kept_beside_a_loud_one_on_another():
    loud = 0.3 * np.sin(2 * np.pi * 800 * TIME)
    assert share_of_voice(mixed(np.stack([loud, VOICE], axis=1))) > 0.9


@pytest.mark.parametrize("delay", [0, 2])
def test_an_ordinary_pair_of_microphones_gets_their_plain_mean(delay):
    random = np.random.default_rng(0)
    room = np.convolve(random.normal(0, 0.02, len(TIME)), np.ones(6), "same")
    frames = np.stack([room, np.roll(room, delay)], axis=1) + random.normal(0, 0.003, (len(TIME), 2))
    assert np.allclose(mixed(frames), frames.mean(axis=1), atol=1e-6)
