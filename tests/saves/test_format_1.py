"""The files beside this one were saved in format 1. They never change: every release must open them."""

import gzip
import json
import shutil
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from facilitator.session.store import DiskStore
from facilitator.storage.envelope import seal, unseal
from facilitator.storage.migrations import MIGRATIONS
from facilitator.storage.prompts import load_language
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
    assert "Wasps" in evening.say("yes")


def saved_at_every_question():
    """With what that release showed: the question's kind and options, the seats and the sheets."""
    return [
        json.loads(row)
        for row in gzip.decompress((FOLDER / "every_question.jsonl.gz").read_bytes()).splitlines()
    ]


@pytest.mark.parametrize("was", saved_at_every_question(), ids=lambda was: "")
def test_a_game_saved_at_any_question_opens_there_with_its_undo_history(home, was):
    evening = resume(home, was["save"].encode())
    board = evening.reply.board
    assert evening.asking.kind == was["kind"] and set(was["options"]) <= set(evening.asking.options)
    assert [[seat.player, seat.card] for seat in board.seats] == was["seats"]
    sheets = [[sheet.title, [list(row) for row in sheet.rows]] for sheet in board.sheets]
    assert [sheet for sheet in was["sheets"] if sheet not in sheets] == []
    for _ in range(was["undos"]):
        assert evening.say("undo").startswith("Undone")
    assert "nothing to undo" in evening.say("undo")


def test_an_erasure_reaches_the_migrated_history(home):
    evening = resume(home, (FOLDER / "waiting.save").read_bytes())
    evening.say("X card", "erase the place", "resume")
    assert not any(b"lighthouse" in path.read_bytes() for path in home.glob("saves/*"))


def test_own_prompts_may_still_use_every_name_that_was_released(home):
    released = json.loads(gzip.decompress((FOLDER / "prompt_names.json.gz").read_bytes()))
    (home / "prompts").mkdir(parents=True)
    (home / "prompts" / "own.yaml").write_text(json.dumps({"lines": released["lines"]}, indent=1))
    prompts = load_language().prompts
    assert (
        set(released["sentences"]) <= prompts.sentences.keys()
        and set(released["ideas"]) <= prompts.ideas.keys()
    )
    assert all(set(values) <= prompts.words[slot].keys() for slot, values in released["words"].items())


def test_settings_open_with_their_house_rule(home):
    home.mkdir()
    (home / "settings.yaml").write_text("speed: 1.4\ntag_cap: 5\ntutorial_done: true\n")
    evening = Evening("everyman", 4, store=DiskStore())
    evening.say("faster")
    assert evening.game.house_rules["tag_cap"].default != evening.state.settings.house_rules["tag_cap"] == 5
    assert "tag_cap: 5" in (home / "settings.yaml").read_text()


def places(value, path=()):
    yield path
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, each in inner:
        yield from places(each, (*path, key))


@settings(derandomize=True, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(list(REMEMBERED)),
    st.booleans(),
    st.randoms(use_true_random=False),
    st.sampled_from([None, True, -1, 0, 99, 10**30, 0.5, "", "owl", [], [99], {}, {"type": "Circuit"}]),
)
def test_a_save_with_any_value_changed_opens_or_is_called_damaged(home, game, migrated, random, wrong):
    saved = json.loads(unseal(FOLDER / f"{game}.save", MIGRATIONS if migrated else None))
    saved["history"] = saved["history"][-1:]
    *parents, last = random.choice(list(places(saved))[1:])
    holder = saved
    for key in parents:
        holder = holder[key]
    holder[last] = wrong
    sealed = seal(json.dumps(saved).encode())
    sealed = sealed if migrated else sealed.replace(b'"format":2', b'"format":1', 1)
    evening = resume(home, sealed)
    evening.session.close()
    assert any(words in " ".join(evening.transcript) for words in ("Here we are", "damaged"))


@settings(derandomize=True, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck))
@given(st.binary(max_size=200) | st.just(b"[" * 100_000), st.booleans())
def test_any_other_bytes_are_called_damaged_and_left_alone(home, data, sealed):
    data = seal(data) if sealed else data
    assert "damaged" in " ".join(resume(home, data).transcript)
    assert (home / "saves" / "old.save").read_bytes() == data
