import pytest

from tests.evening import Evening


@pytest.mark.parametrize(
    ("game", "said", "players", "more_wanted"),
    [
        ("waiting", "Ana. That's all.", ["Ana"], False),
        ("waiting", "Ana, Jo Ann and Cleo, and that's everyone", ["Ana", "Jo Ann", "Cleo"], False),
        ("everyman", "Ana and Ben, that's it", ["Ana", "Ben"], True),
    ],
)
def test_the_last_names_and_thats_all_can_come_in_one_breath(game, said, players, more_wanted):
    evening = Evening(game, players=[])
    evening.say(said)
    assert [seat.player for seat in evening.reply.board.seats] == players
    assert (evening.asking.kind == "text") == more_wanted
