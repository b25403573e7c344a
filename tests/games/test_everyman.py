from collections import Counter
from random import Random

import pytest

from facilitator.games.everyman.story import FIELDS, LEADS, ROLES
from tests.evening import Evening

PROTAGONIST = ["Walter", "clerk", "a thermos", "his fiancé", "a flood", "the audit", "a quiet life"]
WILD_CARD = ["Zed", "mystery", "the goal is a mystery", "a lobster", "the dealer", "a heist", "a trial"]


def table(players=4, seed=0):
    evening = Evening("everyman", players, seed)
    evening.until(lambda: evening.asking.kind == "text")
    evening.say(*PROTAGONIST, "that's all", *WILD_CARD, "that's all")
    return evening


def holder(evening, card):
    return evening.state.play.names[evening.game.holder(card)]


def pass_cards(evening, *appeared):
    if evening.game.holders.get(evening.state.play.to_speak[0]) not in ROLES:
        evening.say("skip")  # To end a turn in any other way is to have appeared.
    evening.say("pass cards", "yes", *appeared, "that's all")
    evening.until(lambda: not evening.asking.held)


def take_sides(evening, *sides):
    evening.say("conflict", "he escapes", "he is caught", "that's all", *sides)


@pytest.mark.parametrize("seed", range(18))
def test_random_games_keep_the_rules(seed):
    random = Random(seed)
    evening = Evening("everyman", 4 + seed % 9, seed).set_up()
    assert not any(evening.game.blank_fields(lead) for lead in LEADS)
    assert max(Counter(evening.game.made_mystery).values(), default=1) == 1
    assert evening.turn == holder(evening, "normal_gm")
    evening.play_out(random)
    cards, reveals = [], 0
    for event in evening.events:
        if event["type"] == "cards_passed":
            assert event["cards"] == [cards[-1], *cards[:-1]]
            reveals = 0
        if "cards" in event:
            cards = event["cards"]
            held = [card for card in cards if card]
            assert set(ROLES) <= set(held) and len(set(held)) == len(held)
        reveals += event["type"] == "reveal"
        assert reveals <= 1 and event.get("dice", 0) <= 3 and event.get("sides", 6) == 6
        if event["type"] == "conflict":
            assert sorted(event["totals"])[-2] < event["totals"][event["winner"] - 1]
    assert len(evening.of_type("ending")) == 1


def test_three_players_are_told_why_not():
    evening = Evening("everyman", 3)
    assert "at least 4 players" in " ".join(evening.transcript)
    assert "at least 4 players" in evening.say("that's all")


def test_only_the_tied_players_roll_again():
    evening = Evening("everyman", 4)
    evening.say("real dice")
    evening.until(lambda: evening.asking.kind == "number").say("5", "2", "5", "1", "3", "4")
    assert [roll["player"] for roll in evening.of_type("roll")[4:]] == ["Ana", "Chidi"]
    assert holder(evening, "protagonist") == "Chidi"


def test_a_sheet_is_filled_in_any_order_and_corrected_in_one_step():
    evening = Evening("everyman", 4)
    evening.until(lambda: evening.asking.kind == "text")
    evening.say("the goal is to get home", "upcoming event", "job interview", "Walt", "no, I said Walter")
    written = {
        field: [evening.text(d) for d in evening.game.written("protagonist", field)] for field in FIELDS
    }
    assert {f: texts for f, texts in written.items() if texts} == {
        "name": ["Walter"],
        "upcoming": ["job interview"],
        "goal": ["to get home"],
    }
    assert "still needs" in evening.say("that's all")
    assert "Only the Wild Card" in evening.say("mystery")


def test_a_player_has_one_mystery():
    evening = Evening("everyman", 4)
    evening.until(lambda: evening.asking.kind == "text")
    evening.say(*PROTAGONIST, "that's all", "mystery", "skip", "skip", "skip")
    assert "already made a mystery" in evening.say("d6")


def test_absent_relationships_bank_dice_up_to_the_cap():
    evening = table()
    for _ in range(5):
        pass_cards(evening, "the dealer")
    assert evening.say("how many dice has the fiancé?") == "His fiancé has 3 dice."
    assert evening.say("how many dice has the dealer?") == "The dealer has 0 dice."
    evening.say("set the cap to four")
    pass_cards(evening)
    assert [each.dice for each in evening.game.relationships] == [4, 1]


def test_banked_dice_are_all_thrown_by_the_gm_who_voices_the_card():
    evening = table()
    pass_cards(evening)
    pass_cards(evening)
    take_sides(evening, "1", "1", "1", "1", "spend the fiancé", "roll")
    thrown = Counter(event["player"] for event in evening.reply.events if event["type"] == "roll")
    assert thrown == dict.fromkeys(evening.players, 1) | {holder(evening, "chaos_gm"): 3}
    assert [each.dice for each in evening.game.relationships] == [0, 2]


def test_one_reveal_a_circuit_goes_on_the_sheet_and_adds_a_die():
    evening = table()
    assert "must be revealed" in evening.say("the Wild Card reached their goal")
    take_sides(evening, "1", "1", "1", "1", "Ben reveals", "goal", "to go straight")
    assert "already been a reveal" in evening.say("reveal")
    evening.say("roll")
    assert [e["player"] for e in evening.reply.events if e["type"] == "roll"].count("Ben") == 2
    assert evening.say("what's the Wild Card's goal?") == "Goal: to go straight."
    pass_cards(evening)
    take_sides(evening, "1", "2", "abstain", "1")
    assert "reveal" in evening.asking.options


def test_a_full_bank_makes_one_player_a_match_for_four():
    evening = table(players=5)
    for _ in range(3):
        pass_cards(evening, "the dealer")
    evening.say("conflict", "he escapes", "he is caught", "that's all")
    for player in (evening.players * 2)[evening.players.index(evening.turn) :][:5]:
        evening.say("1" if player == holder(evening, "relationship_1") else "2")
    evening.say("spend the fiancé")
    wins = 0
    for branch in evening.branches(400):
        wins += next(e["winner"] for e in branch.do("roll").events if e["type"] == "conflict") == 1
    assert wins == pytest.approx(200, abs=35)


@pytest.mark.parametrize(
    ("said", "ending"),
    [
        (["Walter reached his goal", "confrontational"], "confrontational"),
        (["Walter reached his goal", "cooperative"], None),
        (["Walter is dead", "Zed is dead", "the dealer is dead"], None),
        (["Walter is dead", "Zed is dead", "the dealer is dead", "the fiancé is dead"], "dead"),
        (
            [
                "change the Wild Card's name to Zoe",
                *["conflict", "she tells", "she lies", "that's all", "1", "1", "1", "1"],
                *["I reveal the goal", "to go straight", "roll", "the story is cooperative"],
                *["Zoe reached her goal", "Walter reached his goal"],
            ],
            "cooperative",
        ),
    ],
)
def test_the_three_endings(said, ending):
    evening = table()
    for text in said:
        evening.say(text)
        if evening.reply.heard.name == "unsure":
            evening.say("yes")
    assert [event["ending"] for event in evening.of_type("ending")] == ([ending] if ending else [])


def test_the_main_roles_outlast_a_leaver_and_three_are_offered_a_save():
    evening = table(players=5)
    evening.say(f"{holder(evening, 'wild_card')} is leaving")
    assert set(evening.game.holders.values()) == set(ROLES)
    assert "quit to save" in evening.say(f"{holder(evening, 'chaos_gm')} is leaving")
    evening.say("Dee is joining")
    assert holder(evening, "chaos_gm") == "Dee" and evening.asking.kind == "play"


def test_me_is_whoever_has_the_turn_and_is_named():
    evening = table()
    assert evening.say("what am I playing?") == f"{evening.turn} plays the Normal GM."
    assert (
        evening.say("who has the Wild Card?") == f"{holder(evening, 'wild_card')} plays the Wild Card, Zed."
    )
    assert evening.say("what's Walter's job?") == "Occupation: clerk."
