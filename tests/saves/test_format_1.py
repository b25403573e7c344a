"""The files beside this one were saved in format 1. They never change: every release must open them."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from facilitator.session.store import DiskStore
from facilitator.storage.envelope import seal, unseal
from tests.evening import Evening

FOLDER = Path(__file__).parent
REMEMBERED = {
    "waiting": {"status": "Round 3, on a d12", "what's the place": "a lighthouse", "undo": "Undone"},
    "affected": {"who is affected": "Ana", "who is marked": "Ben on a d12", "what's Chidi's die": "d100"},
    "everyman": {
        "read the Protagonist": "Walter",
        "what's the Wild Card's occupation": "a bus boy",
        "what are the mysteries": "goal",
        "how many dice has the fiancé": "1 die",
        "read the outcomes": "he is caught",
    },
}


def resume(home, data):
    shutil.rmtree(home, ignore_errors=True)
    (home / "saves").mkdir(parents=True)
    (home / "saves" / "old.save").write_bytes(data)
    return Evening(None, [], store=DiskStore(), resume=True)


@pytest.mark.parametrize("game", REMEMBERED)
def test_it_opens_whole_and_plays_to_the_end(home, game):
    evening = resume(home, (FOLDER / f"{game}.save").read_bytes())
    assert "pineapple" in " ".join(evening.transcript)
    for asked, answer in {"read the lines and veils": "Wasps", **REMEMBERED[game]}.items():
        assert answer in evening.say(asked)
    assert evening.play_out(Random(0)).of_type("ended")


def test_a_known_table_opens(home):
    home.mkdir()
    shutil.copy(FOLDER / "kept.save", home)
    evening = Evening("waiting", [], store=DiskStore())
    assert "Ana and Ben again" in evening.asking.prompt
    assert "Wasps" in evening.say("yes", "yes")


def places(value, path=()):
    yield path
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, each in inner:
        yield from places(each, (*path, key))


@settings(derandomize=True, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(list(REMEMBERED)),
    st.randoms(use_true_random=False),
    st.sampled_from([None, True, -1, 0, 99, 10**30, 0.5, "", "owl", [], [99], {}, {"type": "Circuit"}]),
)
def test_a_save_with_any_value_changed_opens_or_is_called_damaged(home, game, random, wrong):
    saved = json.loads(unseal(FOLDER / f"{game}.save"))
    saved["history"] = saved["history"][-1:]
    *parents, last = random.choice(list(places(saved))[1:])
    holder = saved
    for key in parents:
        holder = holder[key]
    holder[last] = wrong
    evening = resume(home, seal(json.dumps(saved).encode()))
    evening.session.close()
    assert any(words in " ".join(evening.transcript) for words in ("Here we are", "damaged"))


@settings(derandomize=True, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck))
@given(st.binary(max_size=200) | st.just(b"[" * 100_000), st.booleans())
def test_any_other_bytes_are_called_damaged_and_left_alone(home, data, sealed):
    data = seal(data) if sealed else data
    assert "damaged" in " ".join(resume(home, data).transcript)
    assert (home / "saves" / "old.save").read_bytes() == data
