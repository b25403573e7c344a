"""From two models' scores to a decision: which phrase, if any, and how surely.

Each candidate gets log odds against "none of them". The few weights are a logistic regression over
short utterances in simulated rooms; none belongs to a word or a speaker.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from facilitator.engine.intents import Intent
from facilitator.hearing.recogniser import Certainty, Match
from facilitator.language.expected import Expected

BASE = 0.3
MOONSHINE, WHISPER, BETTER_OF_THEM = 0.34, 0.43, 0.1
PRIOR, RIVAL, WORDLESS = -0.37, -0.32, -6.1
SECOND_AMISS, FURTHER_WORD = -4.9, -1.85
# Less is added for an awaited answer than the fit gave: a wrong die result is worse than a question.
NAME, AWAITED, PAUSE, YES_OR_NO = 5.5, 1.8, 1.3, -0.07
WORST_SCORE, WORST_RIVAL = -16.0, -9.0

SURE, DOUBTFUL = 0.65, 0.3
PLAIN_WITHIN = 1.0  # of the best free text
# "Fifteen" and "fifty" differ by one weak sound, and the models are too sure of it.
TEEN_LEAD = 12.0
# A card that is mistaken for X costs a moment. An X that is mistaken for another card hurts someone.
SHARE_THAT_MAKES_X = 0.1


class Candidate(NamedTuple):
    phrase: str
    scores: tuple[float, float]  # Moonshine's and Whisper's
    prior: float  # its score with nothing to hear


class Sound(NamedTuple):
    seconds: float  # of speech
    rival: float  # the mean score of the best free text
    wordless: float  # the chance that it holds no words at all


def mean_score(scores: tuple[float, float]) -> float:
    return sum(max(score, WORST_SCORE) for score in scores) / len(scores)


def twin(intent: Intent) -> Intent | None:
    """The other intent that must always be weighed against this one."""
    if intent.name in ("n_card", "o_card"):
        return Intent("x_card")
    if len(intent.slots) != 1 or not isinstance(number := intent.value, int):
        return None
    hundreds, rest = divmod(number, 100)
    twins = {10 + n: 10 * n for n in range(3, 10)} | {10 * n: 10 + n for n in range(3, 10)}
    return (
        Intent(intent.name, ((intent.slots[0][0], 100 * hundreds + twins[rest]),)) if rest in twins else None
    )


def decide(candidates: Sequence[Candidate], sound: Sound, expected: Expected) -> Match | None:
    phrases = expected.whole
    odds = {c.phrase: math.exp(_log_odds(c, sound, expected)) for c in candidates}
    chances: dict[Intent | None, float] = defaultdict(float)
    for phrase in odds:
        chances[phrases[phrase]] += odds[phrase] / (1 + sum(odds.values()))
    best = max(candidates, key=lambda c: (chances[phrases[c.phrase]], odds[c.phrase]))
    intent = phrases[best.phrase]
    other = twin(intent)
    chance, other_chance = chances[intent], chances[other]
    if other == Intent("x_card") and other_chance > SHARE_THAT_MAKES_X * chance:
        best = next(c for c in candidates if phrases[c.phrase] == other)
        chance, other_chance = chance + other_chance, 0
    if chance > SURE and chance > TEEN_LEAD * other_chance * bool(intent.slots):
        plain = mean_score(best.scores) > sound.rival - PLAIN_WITHIN
        return Match(best.phrase, Certainty.PLAIN if plain else Certainty.SURE)
    return Match(best.phrase, Certainty.DOUBTFUL) if chance > DOUBTFUL else None


def _log_odds(candidate: Candidate, sound: Sound, expected: Expected) -> float:
    phrase, (moonshine, whisper) = candidate.phrase, candidate.scores
    return (
        BASE
        + MOONSHINE * moonshine
        + WHISPER * whisper
        + BETTER_OF_THEM * max(moonshine, whisper)
        + PRIOR * candidate.prior
        + RIVAL * max(sound.rival, WORST_RIVAL)
        + WORDLESS * sound.wordless
        + SECOND_AMISS * _seconds_amiss(phrase, sound.seconds)
        + FURTHER_WORD * phrase.count(" ")
        + _readiness(phrase, expected)
    )


def _seconds_amiss(phrase: str, seconds: float) -> float:
    """Both models may write "Roll." and stop, though a whole sentence followed it."""
    count = len(phrase.replace(" ", ""))
    shortest, longest = 0.045 * count, 0.6 + 0.09 * count
    return max(0.0, shortest - seconds, seconds - longest)


def _readiness(phrase: str, expected: Expected) -> float:
    intent = expected.whole[phrase].name
    if phrase in expected.names:
        return NAME
    if intent in ("yes", "no"):
        return YES_OR_NO
    return PAUSE if intent == "pause" else AWAITED * (intent in expected.awaited)
