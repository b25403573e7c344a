import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facilitator.engine.story.pools import Dice, Pool
from facilitator.language.dice import describe, parse, parse_misheard

WAYS = {
    "two d6 plus one": "2d6+1|2 D6 + 1|to dee six plus won|2D-6 plus 1|two six-sided dice plus 1",
    "three d8 minus two": "3d8-2|3d8 - 2|three d eights minus two|3 d8 take away 2",
    "a d20": "d20|1d20|a D 20|a twenty sided die|a dee twenty",
    "twenty one d4": "twenty-one d four|21d4",
    "a d20 with advantage plus five": "2d20kh1+5|d20+5 with advantage|advantage on a d20 plus 5|d20 adv +5",
    "a d20 with disadvantage": "2d20kl1|with disadvantage|two d20 at disadvantage|2d20 take the lower",
    "four d6 drop the lowest": "4d6dl1|4d6kh3|4d6k3|4d6-L|for d six drop lowest|4d6, keeping the best three",
    "five d10 keep the highest two": "5d10kh2|5d10 drop the three lowest|5d10 keep 2",
    "three d6 exploding": "3d6!|three exploding d6|3d6 exploding on sixes",
    "four Fate dice minus one": "4dF-1|fate dice minus one|four fudge dice minus 1",
    "a d100": "d%|percentile|percentile dice|a d hundred|a d one hundred|1d100",
    "six d10 counting seven or more": "6d10>=7|6d10>6|a pool of six d tens difficulty 7|6d10, hits on 7+",
    "five d6 counting five or more": "5d6 and count fives and sixes|5d6, 5s or 6s are hits",
    "a d8 plus two d6 minus a d4": "d8+2d6-d4|a d8 and 2d6 minus 1d4|1d8, 2d6 - 1d4",
}


@pytest.mark.parametrize("words", WAYS)
def test_dice_are_read_however_they_are_said_or_typed(words):
    assert {way: describe(parse(way)) for way in WAYS[words].split("|")} == dict.fromkeys(
        WAYS[words].split("|"), words
    )


@pytest.mark.parametrize(
    "text",
    [
        *(
            "under the gate",
            "the dice",
            "a six",
            "2",
            "d",
            "2d",
            "plus 2",
            "2d6 plus",
            "2d6 3",
            "2d6 d8",
            "2.5d6",
        ),
        *(
            "2d6*10",
            "2d6/2",
            "2d6 times two",
            "2d6 reroll ones",
            "6d10<3",
            "3d6 exploding on 5",
            "4d6 keep 5",
        ),
        *("d20 plus my strength", "2d6 drop", "2d6 and 3", "d6+" * 200 + "1"),
    ],
)
def test_no_part_of_a_roll_is_guessed_or_left_out(text):
    assert parse(text) is None


def test_a_lost_d_is_put_back_unless_that_is_a_guess():
    heard = ["36", "forty six plus 7", "seventy twelve", "five to twenty minus free", "a deep 10"]
    assert [describe(parse_misheard(text)) for text in heard] == [
        *("three d6", "four d6 plus seven", "seven d12", "five d20 minus three", "a d10")
    ]
    assert not any(
        map(parse_misheard, ["86", "a 20", "18", "20", "57", "46-1", "to the park", "two to three"])
    )


def test_a_raised_voice_is_no_exploding_die():
    assert describe(parse("2D6!", typed=False)) == "two d6"


@st.composite
def pools(draw, signs):
    count, sign = draw(st.integers(1, 200)), draw(st.sampled_from(signs))
    if draw(st.integers(0, 9)) == 0:
        return Pool(count, 3, sign, fate=True)
    end = draw(st.sampled_from(["drop_lowest", "drop_highest"]))
    dropped = {end: draw(st.integers(0, count - 1))}
    sides = draw(st.sampled_from([2, 6, 20, 100]) | st.integers(2, 10_000))
    return Pool(count, sides, sign, explodes=draw(st.booleans()), target=draw(st.integers(0, 30)), **dropped)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(pools([1]), st.lists(pools([1, -1]), max_size=2), st.integers(-10_000, 10_000))
def test_what_is_read_back_is_what_is_rolled(first, others, bonus):
    dice = Dice((first, *others), bonus)
    assert parse(describe(dice)) == dice
