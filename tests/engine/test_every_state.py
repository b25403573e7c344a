"""One suite over every game: at each state that random play reaches, the promises hold."""

from random import Random

import pytest

from facilitator.engine import step
from facilitator.engine.commands import SAFETY_CALLS
from facilitator.engine.history.codec import encode, from_save, to_save
from facilitator.engine.history.details import on_offer
from facilitator.engine.intents import Input, Intent
from facilitator.engine.messages import Spoken
from facilitator.engine.sounds import Mood
from facilitator.games import GAMES
from tests.evening import Evening, invented

SEEDS = range(3)
STEPS = 130
UNSPOKEN = ("export", "new_game")  # The session finds the words for these.
FEWEST = {name: game.fewest_players for name, game in GAMES.items()} | {"lighthouse": 1}
every_game = pytest.mark.parametrize("game", FEWEST)
SIMPLE = ("any", "lighthouse")  # They have few kinds of question.
KEEPING_COUNT = ("take turns", "Ana has 9 hit points", "tick the alarm clock", "my attack is a d20 plus 1")


def states(game, seed):
    random = Random(seed)
    evening = Evening(game, random.randint(FEWEST[game], 7), seed, die=6)
    for number in range(STEPS if game != "any" else STEPS // 4):
        if evening.reply.over:
            return
        yield evening
        if number == 12 and seed % 2:
            evening.say("real dice")
            yield evening
        if game == "any" and evening.asking.kind == "play" and random.random() < 0.3:
            evening.say(random.choice(KEEPING_COUNT))
        else:
            evening.move(random)


def after(evening, *names):
    """The outcome of these intents, leaving the evening as it was."""
    state = evening.state
    for name in names:
        outcome = step.step(evening.session.evening.services, state, Input(Intent(name)))
        assert outcome, f"{name} was ignored under {evening.asking}"
        state = outcome.state
    return outcome


def is_silent(outcome):
    return [part.bed for part in outcome.script if isinstance(part, Mood)] == [None]


@every_game
@pytest.mark.parametrize("seed", SEEDS)
def test_every_call_is_honoured_at_once_and_leaves_no_trace(game, seed):
    for evening in states(game, seed):
        rehearsing = evening.asking.options == ("X card",)
        for call in SAFETY_CALLS - ({"x_card"} if rehearsing else set()):
            outcome = after(evening, call)
            assert any(isinstance(part, Spoken) for part in outcome.script)
            # Even of a rewind or a skip, the save shows only where play now stands.
            assert call.encode() not in to_save(outcome.state)
            if call in ("x_card", "pause", "take_break", "talk_it_over", "instant_replay"):
                assert is_silent(outcome) and not outcome.wait and not outcome.events
                assert to_save(outcome.state) == evening.saved


@every_game
@pytest.mark.parametrize("seed", SEEDS)
def test_play_resumes_exactly_where_it_was(game, seed):
    ways = [
        ("pause", "resume"),
        ("x_card", "change", "resume"),
        ("sleep", "x_card", "resume", "wake_up"),
        ("take_break", "n_card", "o_card", "resume"),
        ("talk_it_over", "done", "resume"),
        ("instant_replay", "resume"),
        ("check_in", "no", "resume"),
        ("quit", "no"),
    ]
    for evening in states(game, seed):
        # An idea that is on offer may be what an X card was about, so it does not come back.
        for way in ways[:1] if evening.asking.held or on_offer(evening.state.play) else ways:
            outcome = after(evening, *way)
            assert outcome.question == evening.session.evening.outcome.question
            assert to_save(outcome.state) == evening.saved


@every_game
@pytest.mark.parametrize("seed", SEEDS)
def test_a_save_reopens_on_the_same_question_and_undo_returns_to_it(game, seed):
    before = None
    for evening in states(game, seed):
        if (
            before
            and evening.state.history[-1:] != before.history[-1:]
            and not before.transient.held
            and not evening.reply.over
        ):
            undone = after(evening, "undo").state
            assert encode(undone.play) == encode(before.play)
            assert undone.draws >= evening.state.draws
        before = evening.state
        if not evening.asking.held:
            reopened = step.begin(
                evening.session.evening.services, from_save(evening.saved), lambda move: None
            )
            assert reopened.question == evening.session.evening.outcome.question


@every_game
def test_every_kind_of_sentence_that_is_listened_for_is_answered(game):
    tried = set()
    for evening in (each for seed in range(2 if game in SIMPLE else 8) for each in states(game, seed)):
        outcome = evening.session.evening.outcome
        situation = outcome.question.prompt.key, outcome.question.wordings
        if situation in tried:
            continue
        tried.add(situation)
        expected = evening.session.expected
        opened = [
            expected.understand(f"{opener} {end}") for opener in expected.openers for end in ("3", "owls")
        ]
        kinds = {(i.name, *dict(i.slots)): i for i in (*expected.phrases.values(), *filter(None, opened))}
        for intent in kinds.values():
            reply = evening.session.evening.preview(intent)
            exports = evening.asking.prompt.startswith("Shall I save a story sheet")
            assert reply and (reply.said or reply.requests or intent.name in UNSPOKEN or exports), intent


@every_game
def test_story_talk_is_ignored_and_a_call_inside_it_is_not(game):
    for evening in states(game, 7):
        understand = evening.session.expected.understand
        if evening.asking.kind == "play":
            for talk in (
                "I roll out of bed",
                "troll",
                "pass roll",
                "next cart",
                "yes",
                "six cards on the table",
            ):
                assert understand(talk) is None
        assert understand("and she, sorry, X-card, go back") == Intent("x_card")


@every_game
@pytest.mark.parametrize("seed", range(6))
def test_no_command_at_any_moment_breaks_the_game(game, seed):
    random = Random(seed)
    evening = Evening(game, random.randint(FEWEST[game], 8), seed)
    for _ in range(150 if game in SIMPLE else 450):
        if evening.reply.over:
            break
        expected = evening.session.expected
        by_intent = {}
        for phrase, intent in expected.phrases.items():
            by_intent.setdefault(intent.name, []).append(phrase)
        chance = random.random()
        if chance < 0.25:
            evening.say(random.choice(by_intent[random.choice(sorted(by_intent))]))
            assert evening.reply.heard
        elif chance < 0.32:
            evening.say(
                random.choice(
                    ["undo", "rewind", "fast forward", "leave the game", "add a player", "real dice"]
                )
            )
        elif chance < 0.38 and expected.openers:
            evening.say(
                f"{random.choice(expected.openers)} {random.choice([invented(random), '3', '3 rounds'])}"
            )
        else:
            evening.move(random)
        assert evening.asking.options or evening.asking.kind == "text"
        assert not any("{" in text or "  " in text for text in evening.reply.said)
        if evening.state.play.seats and not evening.reply.over:
            from_save(evening.saved)
