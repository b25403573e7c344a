"""The real listener, voice, mixer and session together, in lockstep."""

import numpy as np
import pytest

from facilitator.audio.samples import HEARING_RATE, PLAYING_RATE, silence
from tests.players import spoken
from tests.room import Room
from tests.table import Table


def pause(seconds):
    return silence(round(seconds * HEARING_RATE))


def test_a_roll_rattles_before_it_is_committed():
    table = Table(ambience="off", cues=False)
    table.wait_for_quiet()
    played = table.say(spoken("roll the die"), then=0.35)
    assert played[-PLAYING_RATE // 10 :].any()
    assert table.heard == []
    table.wait(1)
    assert table.heard == ["roll"]


def test_a_sentence_that_goes_on_changes_nothing():
    table = Table(ambience="off")
    table.wait_for_quiet()
    before = table.session.latest
    table.say(np.concatenate([spoken("roll"), pause(0.3), spoken("the barrel down the cellar stairs")]))
    assert table.session.latest == before
    assert not table.narrator.busy


def test_a_short_command_works_straight_after_a_prompt_at_every_offset():
    table = Table(ambience="off")
    for offset in range(0, 512, 103):
        table.session.say("status")
        table.heard.clear()
        table.narrator.silence()
        table.wait(1)
        table.session.announce("devices.microphone_back")
        while table.narrator.busy:
            table.wait(0.01)
        table.say(np.concatenate([silence(offset), spoken("help")]))
        assert table.heard == ["help"]


@pytest.mark.parametrize("room", [Room(0.05, 80, 1), Room(1.0, seed=1)], ids=["near", "a second late"])
def test_its_own_say_x_card_does_nothing_and_a_players_does(room):
    table = Table(room, ambience="rain")
    table.narrator.silence()
    table.session.announce("doctor.say_x_card")  # first with an echo canceller that has heard nothing yet
    table.wait_for_quiet()
    table.session.say("repeat")
    table.session.announce("doctor.say_x_card")
    table.wait_for_quiet()
    table.wait(1)
    assert table.heard == ["repeat"]

    table.session.announce("doctor.echo_strong")
    table.wait(2)
    table.say(spoken("X card", "awb"))
    assert table.heard == ["repeat", "x_card"]


def test_a_command_interrupts_through_the_echo_and_its_answer_does_not_take_it_back():
    table = Table(Room(0.08, 50, 1), ambience="drone")
    table.session.announce("doctor.echo_strong")
    table.wait(7)
    assert table.narrator.busy
    table.say(spoken("what can I say"))
    assert table.heard == ["help"]


def test_a_screen_readers_x_card_does_nothing_and_a_players_does():
    table = Table(voice="none", ambience="off")
    table.wait(1)
    for key in "doctor.say_x_card", "launch.reminder":
        line = table.session.announce(key)
        assert "X card" in line
        table.say(spoken(line, "espeak"))
    assert table.heard == []
    table.say(spoken("X card"))
    assert table.heard == ["x_card"]


def test_the_ambience_ducks_while_a_player_talks():
    quiet, talking = Table(ambience="rain"), Table(ambience="rain")
    story = spoken("I walk over to the window and look out at the empty road for a while")
    for table in quiet, talking:
        table.wait_for_quiet()
        table.wait(3)
    level = [
        table.say(sound, then=0)[PLAYING_RATE:].std()
        for table, sound in [(quiet, 0 * story), (talking, story)]
    ]
    assert level[1] < 0.7 * level[0]


def test_faster_by_voice_applies_to_its_own_answer():
    table = Table(ambience="off")
    table.wait_for_quiet()
    table.say(spoken("speak faster"))
    assert table.narrator.style.speed == table.session.settings.speed > 1


def test_a_safe_word_is_vetted_by_the_listener():
    table = Table()
    assert table.session.evening.can_hear("purple giraffe")
    assert not table.session.evening.can_hear("")


def test_the_safe_word_is_heard_just_after_its_own_x_card():
    table = Table(safeword="purple giraffe")
    table.session.say("X card")
    table.wait(0.3)
    table.say(spoken("purple giraffe"))
    assert table.heard == ["x_card", "x_card"]
