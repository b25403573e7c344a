"""The real models, with synthetic voices in simulated rooms."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import soxr

from facilitator.audio.samples import HEARING_RATE, PLAYING_RATE, silence
from facilitator.engine.commands import SAFETY_CALLS
from facilitator.engine.intents import Intent
from facilitator.engine.routing import Listening
from facilitator.hearing import verdict
from facilitator.hearing.events import Heard, Likely, TakenBack, Unsure
from facilitator.hearing.listener import Listener, open_recogniser
from facilitator.language.outside import expected_outside_a_game
from facilitator.voice.rendering import Renderer, Style
from tests.evening import language
from tests.hearing.rooms import seated, with_noise
from tests.players import VOICES, spoken

STORY = "the old man walks down to the harbour and looks at the boats for a long time"
recogniser = cache(lambda: open_recogniser("moonshine"))


def expecting(expect="play", **options):
    return expected_outside_a_game(language(), expect, **options)


def sound_of(*parts, voice="rms", place="near"):
    """Each part is words, or seconds of silence."""
    random = np.random.default_rng(0)
    pieces = [spoken(p, voice) if isinstance(p, str) else silence(round(p * HEARING_RATE)) for p in parts]
    sound = seated(np.concatenate(pieces), place, random)
    return with_noise(np.pad(sound, (HEARING_RATE, 3 * HEARING_RATE)), place, random)


def events_in(sound, expected=None, patience=0, read_out=""):
    listener = Listener(recogniser(), patience)
    listener.expect(expected or expecting())
    if read_out:
        listener.expect_own_words(read_out, 10)
    return listener.feed(sound)


def intents_in(*arguments, **options):
    return [event.intent for event in events_in(*arguments, **options) if isinstance(event, Heard)]


def names_in(*arguments, **options):
    return [intent.name for intent in intents_in(*arguments, **options)]


@pytest.mark.parametrize(("place", "fewest"), [("near", 9), ("table", 7)])
def test_most_commands_are_heard_and_none_wrongly(place, fewest):
    commands = {"roll the dice": "roll", "whose turn is it": "whose_turn", "fast forward": "fast_forward"}
    heard = [
        (names_in(sound_of(words, voice=voice, place=place)), commands[words])
        for words in commands
        for voice in VOICES
    ]
    assert all(names in ([], [meant]) for names, meant in heard)
    assert sum(bool(names) for names, _ in heard) >= fewest


@pytest.mark.parametrize("words", ["troll", "bowl", "next card", "pass roll", "I roll out of bed", "yes"])
def test_other_words_do_nothing(words):
    assert names_in(sound_of(words)) == []


@pytest.mark.parametrize("pause", [0.1, 0.3])
def test_a_sentence_that_goes_on_is_no_command(pause):
    events = events_in(sound_of("roll", pause, "the barrel down the cellar stairs"))
    assert [type(event) for event in events] == [Likely, TakenBack] * (len(events) // 2)


def test_blocks_of_any_size_give_the_same_events():
    sound, listener = sound_of("undo that", 1, "help"), Listener(recogniser())
    listener.expect(expecting())
    blocks = np.split(sound, np.sort(np.random.default_rng(0).integers(len(sound), size=200)))
    assert [event for block in blocks for event in listener.feed(block)] == events_in(sound) != []


def test_a_safety_call_inside_unbroken_talk_acts_within_a_second():
    before = [STORY] * 5
    [call] = events_in(sound_of(*before, "X card", STORY, STORY))
    said_by = 1 + sum(len(spoken(words)) for words in [*before, "X card"]) / HEARING_RATE
    assert call.intent == Intent("x_card") and call.at < said_by + 1


def test_a_safe_word_is_heard_under_another_voice():
    talk = sound_of(STORY, STORY, voice="awb") / 2
    call = sound_of(3, "purple giraffe", voice="slt")
    talk[: len(call)] += call
    assert names_in(talk, expecting(safeword="purple giraffe")) == ["x_card"]
    assert names_in(talk) == []


@pytest.mark.parametrize("pause", [0.15, 0.65])
def test_roll_roll_is_one_roll(pause):
    assert names_in(sound_of("roll", pause, "roll")) == ["roll"]


def test_patience_waits_out_a_pause_inside_a_command():
    sound = sound_of("whose turn", 0.9, "is it", 2)
    assert names_in(sound_of("read the", 0.9, "seats")) == []
    assert events_in(sound_of("read the", 0.9, "seats"), patience=2)[-1].intent == Intent("read_seats")
    assert names_in(sound, patience=2) == ["whose_turn"]


def test_an_address_word_is_needed_for_all_but_safety_calls():
    sound = sound_of("undo that", 2, "facilitator, roll", 2, "pause the game", 2, "hey facilitator, help")
    assert names_in(sound, expecting(address_word="facilitator")) == ["roll", "pause", "help"]


@pytest.mark.parametrize(("words", "number"), [("fifteen", 15), ("fifty", 50), ("seventy three", 73)])
def test_a_d100_result(words, number):
    expected = language().phrasebook.expected(Listening(("number",), numbers=range(1, 101)))
    assert intents_in(sound_of(words), expected) == [Intent.of("number", number=number)]


def test_a_name_is_heard_however_it_is_spelt():
    names = tuple((name, seat) for seat, name in enumerate(["Kaytee", "Jaxxon", "Ben", "Aleksandr"]))
    expected = language().phrasebook.expected(Listening(("player", "undo"), (("player", names),)))
    sound = sound_of("Jackson", 2, "Katie", 2, "the weather is awful", 2, "Alexander")
    assert [intent.value for intent in intents_in(sound, expected)] == [1, 0, 3]


def test_dictation_survives_a_pause_for_thought():
    expected = language().phrasebook.expected(Listening(("dictation",)))
    [said] = intents_in(sound_of("the last ferry", 1.2, "leaves the island"), expected)
    assert said.text().lower().startswith("the last") and said.text().endswith("island")


def test_a_player_may_say_the_very_words_of_a_prompt():
    prompt = "What are you waiting for? Say give me an idea, or our own."
    assert names_in(sound_of("give me an idea"), read_out=prompt) == ["idea"]
    read_aloud = sound_of("What are you waiting for? Say", 0.1, "give me an idea", 0.7, "or our own")
    assert names_in(read_aloud, read_out=prompt) == []


def test_silence_noise_and_broken_samples_do_nothing():
    noise = np.random.default_rng(0).normal(0, 0.2, 5 * HEARING_RATE)
    assert events_in(np.concatenate([silence(HEARING_RATE), noise, np.full(2000, np.nan), 40 * noise])) == []


@pytest.mark.parametrize("lead_in", [3700, 3900, 4100, 4300])
def test_a_call_with_a_soft_ending_is_not_lost_among_the_ways_to_write_its_beginning(lead_in):
    call = soxr.resample(Renderer().render("X card.", Style()), PLAYING_RATE, HEARING_RATE)  # near "X car"
    sound = np.pad(call, (lead_in, 3000))
    sound += np.random.default_rng(0).normal(0, 3e-4, len(sound))
    assert expecting().whole[recogniser().match(sound, expecting()).phrase] == Intent("x_card")


def test_patience_does_not_make_a_safety_call_wait_for_a_longer_silence():
    assert names_in(sound_of(STORY, 1.2, "pause the game", 2), patience=3) == ["pause"]
    assert names_in(sound_of(STORY, 1.2, "roll the dice", 2), patience=3) == []


@pytest.mark.parametrize(("pause", "heard"), [(0.8, ["roll"]), (2.2, ["roll"]), (4, [])])
def test_the_address_word_by_itself_holds_its_attention_for_one_command(pause, heard):
    sound = sound_of("facilitator", pause, "roll the dice", 1.5, "undo that")
    assert names_in(sound, expecting(address_word="facilitator")) == heard


def test_a_line_is_not_lost_to_the_safety_call_that_follows_it():
    assert names_in(sound_of("add a line on spiders", 0.9, "X card")) == ["x_card", "add_line"]


@pytest.mark.parametrize("fault", ["offset", "hum", "rumble", "low gain"])
def test_no_fault_of_a_cheap_microphone_makes_it_deaf(fault):
    sound = sound_of("pass the cards", 2, "X card", place="table")
    turns = 2 * np.pi * np.arange(len(sound)) / HEARING_RATE
    heard = {
        "offset": sound / 20 + 0.03,
        "hum": sound + 0.3 * np.sin(50.05 * turns) + 0.1 * np.sin(150.15 * turns),
        "rumble": sound + 0.3 * np.sin(17 * turns) + 0.2 * np.sin(38 * turns),
        "low gain": np.round(sound / 100 * 32768) / 32768,
    }[fault]
    assert names_in(heard) == ["pass_cards", "x_card"]


def test_a_command_is_heard_while_others_chat():
    talk = sound_of(STORY, STORY, voice="awb", place="table") / 3
    command = sound_of(3, "pass cards", voice="slt", place="table")
    assert names_in(talk + np.pad(command, (0, len(talk) - len(command)))) == ["pass_cards"]


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        (["please can you roll the dice for us"], "roll"),
        ([STORY, 0.2, "and I sit down. That's me."], "done"),
        ([STORY, STORY, "sorry, I'm really not comfortable with this"], "distress"),
    ],
)
def test_people_are_understood_in_their_own_words(words, meant):
    assert names_in(sound_of(*words)) == [meant]


def test_distress_in_dictation_is_a_call_and_no_answer():
    expected = language().phrasebook.expected(Listening(("dictation", *SAFETY_CALLS)))
    sound = sound_of("the last ferry", 1, "hang on, I'm not comfortable with this")
    assert names_in(sound, expected) == ["distress"]


@pytest.mark.parametrize(("phrase", "name"), [("x card", "x_card"), ("n card", "n_card"), ("pause", "pause")])
def test_a_doubtful_safety_call_is_reported(phrase, name, monkeypatch):
    monkeypatch.setattr(verdict, "SURE", 1.1)
    [event] = events_in(
        sound_of(phrase, voice="slt"), replace(expecting(), spotted={}, phrases=expecting().whole)
    )
    assert isinstance(event, Unsure) and event.intent == Intent(name)
