from random import Random
from statistics import mean

import pytest

from facilitator.games.affected.odds import rounds_in_all
from tests.evening import Evening

LADDER = [100, 20, 12, 10, 8, 6, 4, 2, 2]


def table(pace="as written", players=4, seed=0):
    evening = Evening("affected", players, seed)
    evening.until(lambda: "as written" in evening.asking.options).say(pace)
    return evening.set_up()


@pytest.mark.parametrize("seed", range(15))
def test_dice_follow_the_ladder_until_all_are_affected(seed):
    random = Random(seed)
    evening = Evening("affected", random.randint(2, 12), seed)
    evening.until(lambda: "as written" in evening.asking.options).say("start on a d20")
    evening.play_out(random)
    dice, marked, affected, due = dict.fromkeys(evening.players, 20), set(), set(), set()
    for event in evening.events:
        player = event.get("player")
        if event["type"] == "marked":
            assert affected and player not in affected | marked
            marked.add(player)
        elif event["type"] == "roll":
            dice[player] = LADDER[LADDER.index(dice[player]) + (player in marked)]
            assert event["sides"] == dice[player] and player not in affected | due
            due |= {player} if event["result"] == event["sides"] else set()
        elif event["type"] == "affected":
            due.remove(player)
            affected.add(player)
    assert affected == set(evening.players) and not due


def rounds_with_one_contact_each(branch):
    """Until the first falls, and until the last."""
    random = Random(branch.state.seed)
    first = 0 if branch.state.play.game.affected else branch.rounds_until("affected")
    while len(branch.state.play.game.affected) < 4:
        branch.pass_check_in()
        for fallen in list(branch.state.play.game.affected):
            branch.do("mark", player=random.choice([player for player in range(4) if player != fallen]))
        branch.roll()
        branch.do("nobody")
    return first, branch.state.play.round


@pytest.mark.parametrize(
    ("pace", "games", "first", "last"),
    [("as written", 120, 25, 35), ("start on a d20", 80, 5.4, 14), ("one starts affected", 80, 0, 10)],
)
def test_four_players_wait_as_long_as_they_are_told(pace, games, first, last):
    firsts, lasts = zip(*map(rounds_with_one_contact_each, table(pace).branches(games)), strict=True)
    assert mean(firsts) == pytest.approx(first, rel=0.2)
    assert mean(lasts) == pytest.approx(last, rel=0.15)


def test_real_and_virtual_dice_mix_down_to_the_coin():
    evening = table(players=2)
    evening.say("real dice", "roll", "100", "1", "roll", "Ben")
    for _ in range(6):
        evening.say("1")
        evening.until(lambda: not evening.asking.held).say("roll")
    assert "Heads or tails" in evening.asking.prompt
    evening.say("heads", "Dee is joining")
    evening.until(lambda: not evening.asking.held).say("roll", "nobody", "tails")
    assert [(r["player"], r["sides"]) for r in evening.of_type("roll")[-2:]] == [("Ben", 2), ("Dee", 100)]
    assert evening.of_type("affected")[1]["player"] == "Ben"


def test_a_player_may_be_called_mark():
    evening = table()
    evening.say("real dice", "roll", "100", "1", "1", "1", "mark Mark")
    assert evening.say("who is marked?") == "Marked: Mark on a d20."
    evening.say("undo", "roll", "Mark")
    assert evening.game.marked == [3]


def test_nobody_is_marked_before_the_first_falls():
    evening = table()
    assert "nobody can be marked" in evening.say("mark Ben")
    assert not evening.game.marked


def test_it_ends_when_the_last_one_standing_leaves():
    evening = table(players=2)
    evening.say("real dice", "roll", "100", "1", "Ben is leaving")
    assert evening.asking.held and "one last round" in evening.say("yes")


def test_the_estimates_are_for_this_table():
    assert [rounds_in_all(4, 100), rounds_in_all(4, 20), rounds_in_all(4, 100, True)] == pytest.approx(
        [35, 14, 10], abs=1
    )
    evening = Evening("affected", 9)
    evening.until(lambda: "as written" in evening.asking.options)
    assert f"about {rounds_in_all(9, 100)} rounds, 12 before anyone" in evening.asking.prompt
