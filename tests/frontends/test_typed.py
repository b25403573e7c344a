"""Typed play: whatever is typed, and the JSON that other programs read."""

import json
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from facilitator.engine.history.codec import from_save
from facilitator.engine.intents import Intent
from facilitator.frontends.terminal import Key
from facilitator.frontends.typed import TypedPlay
from facilitator.games import GAMES
from tests.evening import Evening

OPENERS = [
    "",
    "",
    "add a line ",
    "correction ",
    "say ",
    "add player ",
    "rename Ana to ",
    "I rolled ",
    "d",
    "erase ",
]


def play(*arguments, typed=""):
    command = [sys.executable, "-c", "from facilitator.cli.main import main; raise SystemExit(main())"]
    return subprocess.run(
        [*command, "play", "--text", *arguments],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )


@settings(derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(list(GAMES)),
    st.lists(st.tuples(st.integers(0, 6), st.sampled_from(OPENERS), st.text(max_size=50)), max_size=12),
)
def test_nothing_typed_breaks_the_game(game, lines):
    evening = Evening(game, 4)
    for steps, opener, text in lines:
        for option in (evening.asking.options[:1] for _ in range(steps)):
            evening.say(*option)
        assert not {"Cc", "Cf"} & set(map(unicodedata.category, evening.say(opener + text)))
        if not evening.reply.over:
            from_save(evening.saved)


def test_a_line_past_the_limit_is_refused_unless_it_begins_with_a_call():
    evening = Evening("waiting").set_up()
    assert "too long" in evening.say("roll " * 100_000)
    assert "We've stopped" in evening.say("X card " + "no " * 100_000)


def test_json_gives_a_line_for_each_line_and_the_game_resumes():
    first = play("waiting", "--json", "--players", "Ana,Ben", typed="funny\n\nchatter\nPG\n")
    replies = [json.loads(line) for line in first.stdout.splitlines()]
    assert first.returncode == 0
    assert [reply["heard"] and reply["heard"]["intent"] for reply in replies][::4] == [None, "rating"]
    assert len(replies) == 5
    assert json.loads(play("--resume", "--json").stdout)["asking"] == replies[-1]["asking"]


def test_a_new_game_leaves_the_unfinished_one_alone():
    play("everyman", "--players", "Ana,Ben,Cy,Dee", typed="funny\n")
    assert "unfinished game of Everyman" in play(typed="no\nskip\nthe waiting\nEve\n").stdout
    offers = play(typed="an older game\nyes\n").stdout
    assert offers.index("The Waiting") < offers.index("This is Everyman")


def test_settings_are_remembered():
    play("waiting", typed="faster\nfaster\n")
    assert "Speed 1.7." in play("waiting", typed="faster\n").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["waiting", "--die", "1"], "from 2 to 1000"),
        (["waiting", "--players", "Ana,ana"], "already have"),
        (["waiting", "--players", ",".join("abcdefghijklm")], "12 players at most"),
        (["waiting", "--safeword", "roll"], "already a command"),
        (["chess"], "Choose from waiting"),
    ],
)
def test_a_bad_option_is_explained(arguments, cause):
    result = play(*arguments)
    assert result.returncode == 1 and cause in result.stderr and "Traceback" not in result.stderr


def test_the_story_sheet_keeps_players_words_as_text(home):
    evening = Evening("waiting", ["Ana", "<b>Al</b>"], die=6).set_up()
    evening.say("change the event to [a link](http://x) # *now*", "I rolled a 6", "yes", "export the story")
    (sheet,) = (home / "stories").glob("*.md")
    assert "After 1 round of waiting, it happened" in sheet.read_text()
    assert not any(markup in sheet.read_text() for markup in ("<b>", "[a link]", "*now*", "http://"))


def test_repeat_includes_what_was_announced_since():
    evening = Evening("waiting").set_up()
    status = evening.say("status")
    notice = evening.session.announce("devices.microphone_lost")
    evening.session.announce("devices.microphone_lost")
    assert evening.say("repeat") == f"{status} {notice}"
    evening.say("status")
    assert notice not in evening.say("repeat")


@pytest.mark.parametrize("interruption", ["O card", "slow down"])
def test_repeat_gives_the_result_that_was_cut_short(interruption):
    evening = Evening("waiting", die=1000).set_up()
    assert evening.say("roll") == evening.say(interruption, "repeat")


@pytest.mark.parametrize("text", [" ", "too long " * 30])
def test_a_private_line_is_refused_in_silence(text):
    evening = Evening("waiting").set_up()
    reply = evening.session.act(Intent.of("private_line", text=text))
    assert not (reply.heard or reply.script or evening.state.agreement.limits)


@pytest.mark.parametrize("text_only", [True, False])
def test_ctrl_d_ends_typed_play_but_leaves_the_keys_working_in_spoken_play(text_only):
    evening = Evening("waiting").set_up()
    keys = TypedPlay(evening.session, json_lines=False, text_only=text_only)
    keys.read([Key.END, Key.X_CARD, "quit", "yes"])
    assert keys.over.wait(30)
    assert any("We've stopped" in said for said in evening.transcript[-8:]) != text_only


@pytest.mark.parametrize(("second", "held"), [("no", True), ("yes", False), ("o_card", False)])
def test_no_number_of_taps_closes_the_wait_for_a_no(second, held):
    evening = Evening("waiting").set_up()
    evening.say("check in")
    first_asked = evening.asking.id
    assert evening.tap("yes", first_asked).asking.held
    reply = evening.tap(second, first_asked if second == "no" else evening.asking.id, after=2)
    assert reply.heard.name == second and reply.said and reply.asking.held
    evening.wait()
    assert evening.asking.held == held


def test_an_address_word_is_announced_at_launch_and_cannot_be_a_command_or_a_name():
    evening = Evening("waiting", settings={"address_word": "narrator"})
    assert "Say narrator before" in evening.transcript[0]
    evening.say("set the address word to roll", "set the address word to Ben")
    assert evening.state.settings.address_word == "narrator"


def test_ambience_on_goes_back_to_the_tables_own_sounds(tmp_path):
    evening = Evening("waiting", settings={"ambience": str(tmp_path)}).set_up()
    evening.say("stop the music", "ambience off", "turn the music on")
    assert evening.state.settings.ambience == str(tmp_path)
