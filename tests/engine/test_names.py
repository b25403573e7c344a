import pytest

from tests.evening import Evening


@pytest.mark.parametrize(
    ("game", "said", "players", "more_wanted"),
    [
        ("waiting", "Ana. That's all.", ["Ana"], False),
        ("waiting", "Ana, Jo Ann and Cleo, and that's everyone", ["Ana", "Jo Ann", "Cleo"], False),
        ("waiting", "Okay, Cleo, that's all of us", ["Cleo"], False),
        ("waiting", "My name is Cleo, and I think that's all", ["Cleo"], False),
        ("waiting", "Just me, that's all", [], True),
        ("everyman", "Ana and Ben, that's it", ["Ana", "Ben"], True),
    ],
)
def test_the_last_names_and_thats_all_can_come_in_one_breath(game, said, players, more_wanted):
    evening = Evening(game, players=[])
    evening.say(said)
    assert [seat.player for seat in evening.reply.board.seats] == players
    assert (evening.asking.kind == "text") == more_wanted


@pytest.mark.parametrize("said", ["I think that's everyone", "No, that's it", "Nobody else, that's all"])
def test_a_way_of_finishing_is_nobodys_name(said):
    evening = Evening("waiting", players=[])
    evening.say("Ana", "Ben", said)
    assert [seat.player for seat in evening.reply.board.seats] == ["Ana", "Ben"]
    assert evening.asking.kind != "text"


@pytest.mark.parametrize(
    ("said", "more_wanted"), [("correction Bea", True), ("no I said Bea, that's all", False)]
)
def test_a_corrected_list_is_closed_only_if_the_correction_says_so(said, more_wanted):
    evening = Evening("waiting", players=[])
    evening.say("Ana and Ben, that's all", said)
    assert [seat.player for seat in evening.reply.board.seats] == ["Bea"]
    assert (evening.asking.kind == "text") == more_wanted
