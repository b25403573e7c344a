import pytest

from facilitator.language import amounts, words


@pytest.mark.parametrize(
    ("said", "minutes"),
    [
        ("about 40 mins", 40),
        ("an hour and a quarter", 75),
        ("two and a half hours", 150),
        ("a couple of hours", 120),
        ("1 hour 20", 80),
        ("three quarters of an hour", 45),
        ("half an hour or so", 30),
        ("a hundred and ten minutes", 110),
        ("not long", None),
    ],
)
def test_lengths_of_time(said, minutes):
    assert amounts.minutes_in(words.spoken(said)) == minutes


@pytest.mark.parametrize(
    ("said", "numbers"),
    [
        ("a seven on the d20", [7]),
        ("the 12 sided one", [12]),
        ("use a d8", [8]),
        ("twenty-one, no, 19", [21, 19]),
        ("that one", []),
    ],
)
def test_numbers(said, numbers):
    assert amounts.numbers_in(words.spoken(said)) == numbers
