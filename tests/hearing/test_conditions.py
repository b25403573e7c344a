import numpy as np
import pytest

from facilitator.audio.samples import HEARING_RATE
from facilitator.hearing.conditions import MISSES_TO_TELL, SECONDS_BETWEEN_TELLINGS, conditions_of
from tests.evening import language
from tests.hearing.rooms import seated, with_noise
from tests.players import spoken


def recording(place="near", gain=1.0, offset=0.0, hiss=0.0, rt60=None):
    random, call = np.random.default_rng(0), np.pad(spoken("X card"), HEARING_RATE)
    sound = with_noise(seated(call, place, random, rt60), "near", random)
    return (gain * sound + offset + random.normal(0, hiss, len(sound))).clip(-1, 1).astype(np.float32)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, None),
        ({"place": "table"}, None),
        ({"offset": 0.1, "gain": 0.2}, None),
        ({"gain": 30}, "too_loud"),
        ({"gain": 0.01, "offset": 0.03}, "too_quiet"),
        ({"hiss": 0.02}, "too_noisy"),
        ({"place": "table", "rt60": 1.4}, "too_echoing"),
    ],
)
def test_the_cause_of_bad_hearing_is_named(options, cause):
    assert conditions_of(recording(**options)).cause() == cause
    assert language().text(f"hearing.{cause or 'often_missed'}")
    assert language().text(f"doctor.{cause or 'not_understood'}")


def test_advice_comes_after_several_misses_and_then_not_for_a_long_while():
    conditions = conditions_of(recording(hiss=0.02))
    for at in 0, SECONDS_BETWEEN_TELLINGS + 1:
        advice = [conditions.after_miss(at) for _ in range(3 * MISSES_TO_TELL)]
        assert [key for key in advice if key] == ["hearing.too_noisy"]


def test_a_miss_now_and_then_gets_no_advice():
    conditions = conditions_of(recording(hiss=0.02))
    for at in range(20):
        assert conditions.after_miss(at) is None
        conditions.after_hit()
        conditions.after_hit()
