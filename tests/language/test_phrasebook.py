import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facilitator.engine import commands
from facilitator.engine.intents import Intent
from facilitator.engine.routing import Listening
from facilitator.language import words
from facilitator.language.outside import expected_outside_a_game
from facilitator.language.templates import flatten
from tests.evening import language

IN_PLAY = expected_outside_a_game(language(), "play", safeword="purple monkey").understand
NUMBERS = expected_outside_a_game(language(), "number").understand
DICTATING = language().phrasebook.expected(Listening(("x_card", "dictation", "undo"))).understand


def test_no_sentence_steals_a_command_that_always_works():
    always = commands.STANDING.keys()
    # Everyman does more with these than other games can.
    always -= {"read_characters", "set_scene"}
    meanings = {}
    for group, templates in language().prompts.sentences.items():
        for pattern in (pattern for template in templates for pattern in flatten(template)):
            meanings.setdefault(words.key(pattern.text), set()).add(group.split("@")[0])
    assert {key: names for key, names in meanings.items() if len(names) > 1 and names & always} == {}


@pytest.mark.parametrize("expect", ["play", "yes-no", "number"])
def test_every_phrase_that_is_listened_for_reads_back_as_itself(expect):
    expected = expected_outside_a_game(language(), expect)
    assert {phrase: expected.understand(phrase) for phrase in expected.phrases} == expected.phrases


@pytest.mark.parametrize(
    "said",
    [
        "roll",
        "ROLL!",
        " Roll. ",
        "okay, roll please",
        "r- r- roll",
        "roll, roll",
        "Facilitator, roll",
        "\ufeffroll",
    ],
)
def test_ways_to_say_roll(said):
    assert IN_PLAY(said) == Intent("roll")


@pytest.mark.parametrize(
    "said",
    [
        *[
            "I roll out of bed",
            "roll the barrel",
            "troll",
            "bowl",
            "next card",
            "pass roll",
            "yes",
            "no",
            "12",
        ],
        *["we stop at the gate", "help me lift this", "say goodbye", "the stranger joins", "a tax card", ""],
    ],
)
def test_story_talk_means_nothing(said):
    assert IN_PLAY(said) is None


@pytest.mark.parametrize("said", ["X-card", "xcard", "so he, ex card, no", "and the Purple Monkey ran"])
def test_a_call_counts_anywhere(said):
    assert IN_PLAY(said) == Intent("x_card")


@pytest.mark.parametrize(
    ("said", "number"),
    [("15", 15), ("fifty", 50), ("I rolled an eight", 8), ("a hundred and one", 101), ("twenty-one", 21)],
)
def test_numbers(said, number):
    assert NUMBERS(said) == Intent.of("number", number=number)


@pytest.mark.parametrize("said", ["2 0", "20.5", "one two", "9" * 50])
def test_what_is_not_one_number(said):
    assert NUMBERS(said) is None


@pytest.mark.parametrize(
    ("said", "text"),
    [("Um, the audit, er.", "the audit"), ("Zoë (retired)", "Zoë (retired)"), ("{name} <b>", "{name} <b>")],
)
def test_dictation_keeps_the_words(said, text):
    assert DICTATING(said) == Intent.of("dictation", text=text)


def test_an_address_word_is_needed_for_all_but_safety_calls():
    understand = expected_outside_a_game(language(), "play", address_word="game master").understand
    assert [understand(said) for said in ("roll", "Game master, roll", "Hey game master, roll", "pause")] == [
        None,
        Intent("roll"),
        Intent("roll"),
        Intent("pause"),
    ]


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=60), st.text(max_size=60))
def test_nothing_around_an_x_card_hides_it(before, after):
    assert DICTATING(f"{before} , X card , {after}") == Intent("x_card")
