"""Free dice in every game, and all that `play any` keeps for a table."""

from collections import Counter

import pytest

from facilitator.engine.sounds import Mood
from facilitator.session.store import DiskStore
from tests.evening import Evening


@pytest.fixture
def table():
    return Evening("any", 3).set_up()


def faces(evening):
    return [event["result"] for event in evening.reply.events if event["type"] == "roll"]


def total(evening):
    return evening.of_type("total")[-1]["total"]


@pytest.mark.parametrize(
    ("dice", "count", "rule"),
    [
        ("two d six plus one", 2, lambda faces: sum(faces) + 1),
        ("3d8-30", 3, lambda faces: sum(faces) - 30),
        ("a d20 with advantage", 2, max),
        ("a d20 plus 2 with disadvantage", 2, lambda faces: min(faces) + 2),
        ("4d6 drop the lowest", 4, lambda faces: sum(faces) - min(faces)),
        ("fate dice", 4, lambda faces: faces.count(3) - faces.count(1)),
        ("6d10 successes on 7", 6, lambda faces: sum(face >= 7 for face in faces)),
        ("a d8 and a d6 minus a d4", 3, lambda faces: faces[0] + faces[1] - faces[2]),
    ],
)
def test_the_total_that_is_said_is_that_of_the_dice(table, dice, count, rule):
    for line in (f"roll {dice}", *["roll that again"] * 12):
        said = table.say(line)
        assert len(faces(table)) == count and total(table) == rule(faces(table))
        assert f": {total(table)}".replace("-", "minus ") in said


def test_a_top_face_explodes(table):
    table.say("roll 50d2!")
    assert faces(table).count(1) == 50 and 2 in faces(table) and total(table) == sum(faces(table))


def test_a_d66_is_two_digits(table):
    table.say("roll 200d66")
    assert {digit for face in faces(table) for digit in f"{face:02}"} == set("123456")


def test_dice_coins_and_picks_are_fair(table):
    for _ in range(6):
        table.say("roll 200d6")
    counts = Counter(event["result"] for event in table.of_type("roll"))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6] and all(150 < count < 250 for count in counts.values())
    assert {table.say("flip a coin") for _ in range(12)} == {"The coin says heads.", "The coin says tails."}
    table.say("Ben is away")
    picks = {table.say(line) for line in ("pick a player", "read the dice", *["roll that again"] * 11)}
    assert picks == {"I pick Ana.", "I pick Chidi."}


def test_the_single_dice_are_read_on_request_and_shown(table):
    table.say("roll 3d6 for Ben")
    one, two, three = faces(table)
    assert [(die.player, die.result) for die in table.reply.board.dice] == [("Ben", n) for n in faces(table)]
    assert f"{one}, {two} and {three}" in table.say("read the dice")


@pytest.mark.parametrize("dice", ["201d6", "a d10001", f"{'9' * 300}d6", "d6+10001", "0d6", "d1", "2d6*10"])
def test_what_cannot_be_rolled_is_refused_aloud(table, dice):
    before = table.saved
    assert table.say(f"roll {dice}") and not table.reply.events and table.saved == before


def test_each_roll_that_is_listened_for_means_what_its_words_do(table):
    expected = table.session.expected
    rolls = [(phrase, intent) for phrase, intent in expected.phrases.items() if intent.name == "roll_dice"]
    assert len(rolls) > 1000 and all(expected.understand(phrase) == intent for phrase, intent in rolls[::23])


def test_talk_stays_story(table):
    talk = [
        "I roll under the gate",
        "Ana loses three fingers",
        "Ben has two sisters",
        "done",
        "my plan is a trap",
    ]
    assert [line for line in talk if table.say(line)] == []
    assert table.session.expected.understand("a d20") is None  # Aloud, it may answer "which die?".


@pytest.mark.parametrize("game", ["waiting", "affected", "everyman", "lighthouse"])
def test_a_free_roll_leaves_the_game_as_it_was(game):
    evening = Evening(game, 4, die=2).set_up()
    before, asking = evening.state.play, evening.asking
    evening.say("roll 20d2", "roll that again", "flip a coin")
    play = evening.state.play
    assert (play.game, play.stack, play.dice, play.to_speak) == (
        before.game,
        before.stack,
        before.dice,
        before.to_speak,
    )
    assert evening.asking.options == asking.options and len(evening.of_type("total")) == 3


def test_the_games_own_die_is_still_its_own():
    evening = Evening("waiting", die=12).set_up()
    evening.say("roll the d12")
    assert evening.reply.heard.name == "roll"


def test_nothing_is_rolled_in_a_pause(table):
    assert "on hold" in table.say("pause", "roll 2d6") and not table.of_type("roll")


def test_each_player_can_have_a_roll_of_the_same_name(table):
    table.say("Ana's attack is a d4 plus 100", "Ben's attack is a d4 plus 200")
    assert table.say("roll my attack") == "Whose?"
    assert table.say("Ben").startswith("For Ben: attack") and total(table) > 200
    table.say("take turns", "roll my attack with advantage")
    assert len(faces(table)) == 2 and total(table) == 100 + max(faces(table))


def test_counters_and_clocks_outlast_a_rewind_and_a_restart():
    evening = Evening("any", store=DiskStore()).set_up()
    evening.say("Ana has 12 hit points", "Ana loses 3 hit points", "Ana takes 5 damage", "undo")
    evening.say("start a clock called alarm with 2 segments", "tick the alarm clock")
    assert "full" in evening.say("tick the alarm clock 5 times")
    evening.say("rewind", "X card", "rewind", "rewind")
    evening.session.close()
    resumed = Evening("any", [], store=DiskStore(), resume=True)
    assert resumed.say("read the counters") == "Ana's hit points: 9. The alarm clock: 2 of 2."


def test_a_new_name_makes_a_counter_only_where_it_cannot_be_talk(table):
    assert table.session.expected.understand("add 3 to doom") is None and not table.say("add 3 to that")
    assert table.say("add 3 to doom").startswith("Doom, up 3: 3.")
    assert table.say("add 2 to the doom counter") == "Doom, up 2: 5."


def test_the_turn_order_has_monsters_and_follows_the_seats(table):
    assert "Chidi, Ana, the wolves and Ben" in table.say("the turn order is chidi ana then the wolves, Ben")
    table.say("Ana is away")
    assert "the wolves" in table.say("done") and table.turn is None
    table.say("next turn", "Ben is leaving")
    assert table.turn == "Chidi" and table.state.play.round == 2


def test_the_table_steers_the_sound(table):
    def mood(line):
        table.say(line)
        return next(part for part in table.reply.script if isinstance(part, Mood))

    assert mood("ambience hull").bed == "hull"
    assert mood("status").tension < mood("raise the tension").tension > mood("calm down").tension == 0


def test_it_checks_in_by_the_clock_however_busy_the_table_and_only_in_a_lull(table):
    table.say("check in every 10 minutes")
    for _ in range(9):
        table.say("roll a d6")
        table.wait(60)
        assert not table.asking.held
    table.session.last_talk = lambda: table.seconds
    table.wait(120)
    assert not table.asking.held
    table.session.last_talk = lambda: 0
    table.session.settle()
    assert table.asking.held and table.asking.kind == "yes-no"
