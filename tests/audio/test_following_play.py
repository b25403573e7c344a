"""Real games, heard through the mixer."""

import numpy as np
import pytest

from facilitator.engine.sounds import Sound
from facilitator.session.loop import open_session
from facilitator.session.reply import Speech
from tests.audio.listening import RATE, hum, level, listen, playing

SENTENCE = hum(0.2)  # stands for every line, as their wording varies with the seed


def replies_up_to_a_roll(game, seed, players=("Ana", "Ben"), die=4):
    settings = {"ambience": "drone"}
    session = open_session(game=game, players=players, die=die, seed=seed, overrides=settings, keep=False)
    replies = [session.start()]
    while not any(event["type"] == "roll" for event in replies[-1].events):
        assert len(replies) < 80
        replies.append(session.say(replies[-1].asking.options[0]))
    return replies


def cued(mixer, script):
    for part in script:
        mixer.enqueue(SENTENCE if isinstance(part, Speech) else part)
    return mixer


def around_the_result(replies):
    """The sound from the last turn to the end of the result, and then the sound after it."""
    *_, turn, roll = (reply.script for reply in replies)
    told = next(index for index, part in enumerate(roll) if isinstance(part, Speech) and part.result)
    stopwatch, frames = cued(playing(), (*turn, *roll[: told + 1])), 0
    while stopwatch.busy:
        frames += len(stopwatch.render(240))
    mixer = cued(playing(), (*turn, *roll))
    return mixer.render(frames - 240), listen(mixer, 3)


@pytest.mark.parametrize("game", ["waiting"])
def test_a_hit_and_a_miss_sound_the_same_until_the_result_is_spoken(game):
    rolls = {}
    for seed in range(40):
        replies = replies_up_to_a_roll(game, seed)
        rolls[any(e["result"] == e["sides"] for e in replies[-1].events if e["type"] == "roll")] = replies
        if len(rolls) == 2:
            break
    (before_hit, after_hit), (before_miss, after_miss) = (
        around_the_result(rolls[hit]) for hit in (True, False)
    )
    assert any(isinstance(part, Sound) and part.name == "dice" for part in rolls[True][-1].script)
    assert np.array_equal(before_hit, before_miss)
    assert level(after_hit[-RATE:]) > level(after_miss[-RATE:]) + 2


def test_tension_gathers_as_a_round_goes_round_the_table():
    *_, first, _, _, last, _ = replies_up_to_a_roll("waiting", 0, players=("Ana", "Ben", "Cy", "Dee"))
    early, late = (listen(cued(playing(), reply.script), 10)[-4 * RATE :] for reply in (first, last))
    assert level(late) > level(early) + 1
