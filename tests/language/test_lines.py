import re
from pathlib import Path

import pytest

import facilitator
from facilitator.engine import commands
from facilitator.games import GAMES
from tests.evening import Evening, language

SOURCE = "".join(path.read_text() for path in Path(facilitator.__file__).parent.rglob("*.py"))


def test_every_line_that_the_source_names_exists():
    named = re.findall(
        r'(?:\bmessage|language\.text|\.say|\.refuse|\.announce|Problem)\(\s*"([\w.]+)"', SOURCE
    )
    assert len(named) > 200 and set(named) <= language().prompts.lines.keys()


@pytest.mark.parametrize("game", [*GAMES, "deck"])
def test_every_game_has_the_lines_that_the_engine_asks_of_it(game):
    own = {"title", "pitch", "progress", "welcome", "warning", "rules", "help", "erase_hint"}
    assert {f"{game}.{key}" for key in own} <= language().prompts.lines.keys()


def test_every_command_has_a_sentence():
    assert commands.STANDING.keys() - {"distress", "unclear"} <= language().prompts.sentences.keys()


def test_every_rule_that_can_be_asked_for_is_explained():
    evening = Evening("waiting").set_up()
    for key, names in language().prompts.words["rule"].items():
        assert evening.say(f"how do {names.split(',')[0]} work?") == language().text(key)


def test_prompts_shorten_with_use_and_grow_after_a_miss():
    evening = Evening("waiting", 12).set_up()
    assert ["Say done" in evening.say("done") for _ in range(3)] == [True, False, False]
    evening.say("pass cards")
    assert "Say done" in evening.say("done")
    evening.say("brief prompts", "pass cards")
    assert "Say done" not in evening.say("done")


@pytest.mark.parametrize("name", ["{player}", "{0.__class__}", "<b>Al</b>", "(a|b) [c]", "$(ls) %s \\1"])
def test_a_name_stays_text(name):
    evening = Evening("affected", ["Ana", name]).set_up()
    assert name in evening.say("done")
    assert name in evening.say(f"what is {name}'s die") + evening.say("what's my die")
