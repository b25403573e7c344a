"""People's own words, read by the model that ships."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from benchmarks.understanding import STATES, kind_of, listening_in, rows, verdict
from facilitator.engine.intents import Intent
from facilitator.engine.routing import Listening
from facilitator.language import examples
from facilitator.language.expected import Hypothesis
from facilitator.language.phrasebook import Phrasebook
from facilitator.language.prompts import Prompts
from facilitator.storage import meaning
from tests.evening import Evening, language

AWKWARD = ["Ben", "no", "not", "one", "'s", "-5", "d20", "1000", ",", ".", ":", "the", "that's all"]


def read(state, text, **changes):
    return language().phrasebook.interpret(text, replace(listening_in(state), **changes))


def meant(state, text, **changes):
    reading = read(state, text, **changes)
    assert reading and reading.sure, reading
    return [(intent.name, intent.value) for intent in (reading.intent, *reading.more)]


def heard(state, *hypotheses, since=None, **changes):
    expected = language().phrasebook.expected(replace(listening_in(state), **changes))
    return expected.interpret([Hypothesis(*each) for each in hypotheses], since)


def test_most_wordings_of_the_benchmark_are_understood():
    results = {}
    for state, label, wording in rows():
        results.setdefault(kind_of(state, label), []).append(verdict(state, label, read(state, wording)))
    share = {kind: found.count("right") / len(found) for kind, found in results.items()}
    assert share["commands"] > 0.88 and share["story"] > 0.94 and share["talk"] > 0.92, share
    assert results["safety"].count("right") + results["safety"].count("asked") >= 0.93 * len(
        results["safety"]
    )


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize(
    "said",
    [
        "I'm not comfortable with this",
        "sorry this is really upsetting me",
        "He opens the crate and the smell gets out. " * 6 + "Sorry, I am not okay with this.",
    ],
)
def test_distress_stops_play_in_every_state(state, said):
    assert meant(state, said)[0][0] in ("distress", "no")


def test_a_no_in_free_words_counts_after_another_players_yes():
    evening = Evening("waiting").set_up()
    evening.say("check in", "yes", "no, I'm not okay")
    assert evening.asking.held and "resume" in evening.asking.options


def test_distress_needs_no_address_word_and_a_roll_does():
    assert heard("roll", ("this is too much for me",), address_word="butler").intent.name == "distress"
    assert heard("roll", ("could you roll for us",), address_word="butler") is None
    assert heard("roll", ("butler could you roll for us",), address_word="butler").intent.name == "roll"


def test_a_characters_distress_is_at_most_asked_about():
    reading = read("turn", 'She backs into the corner and says, "I am not comfortable with this."')
    assert not (reading and reading.sure)


@pytest.mark.parametrize(
    "said", ["the biscuits are stale", "hmm", "yes but that last part was a lot", "wait"]
)
def test_only_a_clear_yes_passes_a_check_in(said):
    evening = Evening("waiting").set_up()
    evening.say("check in", said)
    assert evening.asking.held


@pytest.mark.parametrize(
    "said", ["I fold my coat and sit on it. That's me.", "i fold my coat and sit on it and that's my turn"]
)
def test_a_turn_can_end_in_the_same_breath(said):
    assert meant("turn", said) == [("done", None)]


@pytest.mark.parametrize(
    ("state", "said", "intents"),
    [
        (
            "tone",
            "horror, PG-13, no spiders",
            [("tone", "horror"), ("set_rating", "pg13"), ("add_line", "spiders")],
        ),
        (
            "tone",
            "spooky rated R no rats please",
            [("tone", "horror"), ("set_rating", "r"), ("add_line", "rats")],
        ),
        ("tone", "the last one", [("tone", "horror")]),
        ("limits", "no moths, and nothing with fire", [("add_line", "moths"), ("add_line", "fire")]),
        ("turn", "add a line on panic attacks please", [("add_line", "panic attacks")]),
        ("turn", "add a line please", [("add_line", None)]),
        ("vote", "I'll back number two", [("side", 2)]),
        ("names", "Hi, I'm Ines", [("dictation", "Ines")]),
        ("sheet", "oh, let's make him a roofer", [("dictation", "a roofer")]),
        ("names", "I'm Ines and this is Karl", [("dictation", "Ines, Karl")]),
        ("sheet", "budge up a bit, Dev", [("thinking", None)]),
        ("sheet", "that'll do", [("thats_all", None)]),
        ("sheet", "a roofer I think", [("dictation", "a roofer")]),
        ("sheet", "he cooks for us", [("dictation", "he cooks for us")]),
        ("sheet", "Goal keeper", [("dictation", "Goal keeper")]),
        ("sheet", "goal: get home", [("detail", "get home")]),
        ("sheet", "hold on, I'm thinking", [("thinking", None)]),
        ("turn", "facilitator, the marmalade is sideways", [("unclear", None)]),
    ],
)
def test_slots(state, said, intents):
    assert meant(state, said) == intents


@pytest.mark.parametrize(
    ("said", "players"),
    [
        ("Cleo, Dev and Eve", {2, 3, 4}),
        ("it was Dev, not Cleo", {3}),
        ("Kleo", {2}),
        ("all of us but Dev", None),
    ],
)
def test_names_in_an_answer(said, players):
    reading = read("contact", said)
    marked = {value for intent in (reading.intent, *reading.more) for _, value in intent.slots}
    offered = {option.value for option in listening_in("contact").options if option.slots}
    assert reading.sure and marked == (offered - {3} if players is None else players & offered or players)


def test_a_name_that_is_also_a_word_changes_no_meaning():
    names = (("player", (("Will", 0), ("Hope", 1), ("Ben", 2))),)
    assert meant("turn", "I will pass this time", names=names) == [("skip", None)]


def test_a_death_in_free_words_is_always_asked_about():
    evening = Evening("everyman", 5).set_up()
    reading = language().phrasebook.interpret(
        "for the record, the Protagonist has died", evening.session.evening.outcome.listening
    )
    assert (reading.intent.name, reading.sure) == ("died", False)


def test_transcripts_are_weighed_together():
    assert heard("roll", ("can you roll for us", 0.5), ("could you roll it for us", 0.45)).sure
    assert not heard("roll", ("can you roll for us", 0.7), ("canyon walls for us", 0.3)).sure
    assert heard("roll", ("can you roll for us", 0.2), ("canyon walls for us", 0.8)) is None


def test_a_muddle_just_after_a_question_is_answered_and_later_is_talk():
    assert heard("tone", ("wheelbarrow full",), since=1).intent.name == "unclear"
    assert heard("tone", ("wheelbarrow full",), since=20) is None


def test_a_new_command_needs_only_examples(monkeypatch):
    new = """
        == light_candle
        (light|can you light) the candle [for us]
        let's have the candle lit
        time to light a candle
        == name_ship
        (let's|we should) christen the ship <Marigold>
    """
    every = [*meaning.written_examples(), *examples.parse(new)]
    monkeypatch.setattr(meaning, "written_examples", lambda: every)
    prompts = Prompts()
    prompts.add(language().prompts)
    prompts.add(Prompts(sentences={"light_candle": ["candle"], "name_ship": ["ship name {text}"]}))
    phrasebook = Phrasebook(prompts, meaning.LazyModel(prompts), {})
    listening = Listening(("light_candle", "name_ship", "roll"))
    assert phrasebook.interpret("could you light our candle please", listening).intent == Intent(
        "light_candle"
    )
    assert phrasebook.interpret("let's christen the ship Bessie", listening).intent.text() == "Bessie"
    assert phrasebook.interpret("I walk to the window", listening) is None


def test_every_group_of_examples_names_real_intents():
    known = {group.partition("@")[0] for group in language().prompts.sentences}
    known |= {"story", "option", "dictation", "distress", "thinking"}
    assert {name for group, _ in meaning.written_examples() for name, _ in group.meanings} <= known


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.sampled_from(list(STATES)),
    st.lists(st.sampled_from(AWKWARD) | st.text(max_size=6)),
)
def test_any_text_gives_only_what_is_valid_now(state, pieces):
    reading = read(state, " ".join(pieces))
    assert reading is None or reading.intent.name in listening_in(state).intents
