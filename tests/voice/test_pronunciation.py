# ruff: noqa: E501
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facilitator.voice.pronunciation import LONGEST_PIECE, pieces, pronounce


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("Roll a d20.", "Roll a dee twenty."),
        ("Two D6s, or 2d6", "Two dee sixes, or two dee six"),
        ("Say X-card.", "Say X card."),
        ("The Chaos GM's turn", "The Chaos gee em's turn"),
        ("A, N, A.", "eigh, N, eigh."),
        ("B-E-N", "B, E, N"),
        ("A 6. I see.", "A six. I see."),
        ("http://10.0.0.12:80/", "one zero, dot, zero, dot, zero, dot, one two, colon, eight zero"),
        ("Siobhán and O’Neil", "Siobhán and O'Neil"),
    ],
)
def test_pronounce(written, spoken):
    assert pronounce(written) == spoken


# A bar stands where the line is cut into pieces.
READINGS = """
King Henry VIII pays $500 = King Henry the eighth pays five hundred dollars
World War I, Act IV, Henry V and Queen Mary I = World War one, Act four, Henry the fifth and Queen Mary the first
Can I mix the part I like, Malcolm X, in DC? = Can I mix the part I like, Malcolm X, in DC?
£3.50, 20€, 50¢ = three pounds and fifty pence, twenty euros, fifty cents
$2M or $5-$10 = two million dollars or five dollars to ten dollars
Prof. Lee comes at 3 a.m. on Monday. Go. = Professor Lee comes at three eigh em on Monday. | Go.
It is 9 p.m. Then 7:05pm, 6:00 PM. = It is nine pee em. | Then seven oh five pee em, six pee em.
12/25/1984 or 25.12.1984 = December twenty-fifth, nineteen eighty-four or December twenty-fifth, nineteen eighty-four
4/5/2020 = four, five, twenty twenty
Jan. 3rd, 3 March, the 1920s, his 20s = January third, the third of March, the nineteen twenties, his twenties
St. John lives on Elm St. Meet Dr. No at No. 10. = Saint John lives on Elm Street. | Meet Doctor No at number ten.
Sgt. Li vs. Mt. Doom, e.g. ice etc. and so on = Sergeant Li versus Mount Doom, for example ice et cetera and so on
Max. Jan. Col, go. No. 4. I ate a fig. = Max. | Jan. | Col, go. | No. | four. | I ate a fig.
John F. Kennedy and J. R. R. Tolkien. So do I. Go. = John F Kennedy and J R R Tolkien. | So do I. | Go.
6'2", 5 ft. tall, -5°C, 60 mph = six foot two, five feet tall, minus five degrees Celsius, sixty miles an hour
3-5 of 1½, 50%, #1 = three to five of one and one half, fifty percent, number one
007 in a B-52, 555-1234 = zero zero seven in a B fifty-two, five five five, one two three four
Wait—no… she/her (really)?! STOP IT = Wait, no, she her, really? | STOP it
"Run!" she said... Go. = "Run!" she said. | Go.
I ❤️ it 😀😀😀 :) 👍🏽! = I, red heart, it, grinning face, thumbs up!
Add --resume, or .wav, or so, = Add dash dash resume, or dot wav, or so,
Иван, Nguyễn, Łukasz, रीना = Ivan, Nguyen, Łukasz, रीना
"""


@pytest.mark.parametrize("reading", READINGS.strip().splitlines())
def test_players_text_is_read_as_a_person_would(reading):
    written, spoken = reading.split(" = ")
    assert " | ".join(map(pronounce, pieces(written))) == spoken


SCRAPS = [*"0129$£/.,:-'%#½² kxIVX", "2024", "99999999", "St. ", "May ", "a.m.", "d", "s", "th", "٣", "😀"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(SCRAPS), max_size=20).map("".join))
def test_any_jumble_of_figures_can_be_said(text):
    assert all(pronounce(piece).isprintable() for piece in pieces(text))


@settings(derandomize=True, deadline=None)
@given(st.text(st.sampled_from("[]<>［］\x00\x01\x1b a.") | st.characters()))
def test_no_text_becomes_markup(text):
    assert not set(pronounce(text)) & set("[]<>\x00\x01\x1b")


def test_a_line_is_cut_at_sentences_but_not_at_initials():
    assert pieces('Four. Is it "Dr. Lee?" By P.H. Lee.') == ["Four.", 'Is it "Dr. Lee?"', "By P.H. Lee."]


def test_only_a_long_sentence_is_cut_at_commas():
    assert pieces("Ben, what do you do?") == ["Ben, what do you do?"]
    assert pieces("Ben, the lamps are burning very low, and nobody at all has come up the long road.") == [
        "Ben, the lamps are burning very low,",
        "and nobody at all has come up the long road.",
    ]


@settings(derandomize=True, deadline=None)
@given(st.text(st.sampled_from('ab A.,?"\n'), max_size=60), st.integers(1, 30))
def test_pieces_are_short_and_lose_nothing(text, times):
    cut = pieces(text * times)
    assert all(0 < len(piece) <= LONGEST_PIECE for piece in cut)
    assert "".join("".join(cut).split()) == "".join((text * times).split())
