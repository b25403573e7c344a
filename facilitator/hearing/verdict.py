"""From two models' scores to a decision: which phrase, if any, and how surely.

Each candidate gets log odds against "none of them", as a weighted sum of its features. The weights
are fitted by training/hearing/fit_verdict.py, and none belongs to a word or a speaker.
"""

import math
from collections import defaultdict
from typing import NamedTuple

from facilitator.engine.commands import in_doubt
from facilitator.engine.intents import Intent
from facilitator.hearing.evidence import WORST_SCORE, Candidate, Evidence, mean_score, twin
from facilitator.hearing.fitted import fitted, weighted
from facilitator.hearing.recogniser import Certainty, Match
from facilitator.language.expected import Expected

# The least chances. They are choices of what a mistake costs, and are not fitted.
SURE, DOUBTFUL = 0.65, 0.3
SURE_OF_YES = 0.8  # A yes can be consent.
HONOURED_IN_DOUBT = 0.5  # Most safety calls are acted on in doubt, where the rest is only asked about.
NAME_ALLOWANCE = 2.0  # in log odds. A player whose name is missed has no other words to try.
PLAIN_WITHIN = 1.0  # of the best free text's score
# "Fifteen" and "fifty" differ by one weak sound, and the models are too sure of it.
TEEN_LEAD = 12.0
# A card that is mistaken for X costs a moment. An X that is mistaken for another card hurts someone.
SHARE_THAT_MAKES_X = 0.1


NEVER_QUITE_SURE = 0.01
MOST_SECONDS_AMISS = 0.3


class Features(NamedTuple):
    constant: float
    moonshine_score: float
    whisper_score: float
    joint_odds: float  # Unlike a score, this goes on rising as both models near certainty.
    prior_score: float
    rival_score: float
    chance_of_no_words: float
    seconds_amiss: float  # too long or too short for the phrase
    further_words: float
    is_name: float
    is_awaited: float
    is_yes_or_no: float
    amid_talk: float
    nearness_to_talk: float  # one over its prominence in decibels


def features(candidate: Candidate, evidence: Evidence, expected: Expected) -> Features:
    phrase, prominence = candidate.phrase, evidence.prominence_db
    moonshine, whisper = (max(score, 2 * WORST_SCORE) for score in candidate.scores)
    joint = (moonshine + 2 * whisper) / 3
    is_name = phrase in expected.names
    return Features(
        constant=1,
        moonshine_score=moonshine,
        whisper_score=whisper,
        joint_odds=joint - math.log(NEVER_QUITE_SURE - math.expm1(min(joint, 0))),
        prior_score=candidate.prior,
        rival_score=evidence.rival,
        chance_of_no_words=evidence.wordless,
        seconds_amiss=_seconds_amiss(phrase, evidence.seconds),
        further_words=phrase.count(" "),
        is_name=is_name,
        is_awaited=expected.whole[phrase].name in expected.awaited - {"yes", "no"} and not is_name,
        is_yes_or_no=expected.whole[phrase].name in ("yes", "no"),
        amid_talk=prominence is not None,
        nearness_to_talk=1 / prominence if prominence else 0,
    )


def _log_odds(candidate: Candidate, evidence: Evidence, expected: Expected) -> float:
    found = features(candidate, evidence, expected)
    return weighted(found, fitted("verdict")) + NAME_ALLOWANCE * found.is_name


def decide(evidence: Evidence, expected: Expected) -> Match | None:
    phrases, candidates = expected.whole, evidence.candidates
    odds = {c.phrase: math.exp(_log_odds(c, evidence, expected)) for c in candidates}
    chances: dict[Intent | None, float] = defaultdict(float)
    for phrase in odds:
        chances[phrases[phrase]] += odds[phrase] / (1 + sum(odds.values()))
    best = max(candidates, key=lambda c: (chances[phrases[c.phrase]], odds[c.phrase]))
    intent = phrases[best.phrase]
    other = twin(intent)
    chance, other_chance = chances[intent], chances[other]
    if other == Intent("x_card") and other_chance > SHARE_THAT_MAKES_X * chance:
        best = next(c for c in candidates if phrases[c.phrase] == other)
        intent, chance, other_chance = other, chance + other_chance, 0
    # Several words may hold a pause, but one cannot be drawn out this far.
    if " " not in best.phrase and _seconds_amiss(best.phrase, evidence.seconds) > MOST_SECONDS_AMISS:
        return None
    leads = chance > TEEN_LEAD * other_chance * bool(intent.slots)
    if leads and chance > (SURE_OF_YES if intent.name == "yes" else SURE):
        plain = mean_score(best.scores) > evidence.rival - PLAIN_WITHIN
        # The models will make a sentence of the talk around a loud word, so there one must be plain.
        if evidence.prominence_db and best.phrase.count(" ") > 1 and not plain:
            return None
        return Match(best.phrase, Certainty.PLAIN if plain else Certainty.SURE)
    least = HONOURED_IN_DOUBT if in_doubt(intent) else DOUBTFUL
    return Match(best.phrase, Certainty.DOUBTFUL) if chance > least else None


def _seconds_amiss(phrase: str, seconds: float) -> float:
    """Both models may write "Roll." and stop, though a whole sentence followed it."""
    count = len(phrase.replace(" ", ""))
    shortest, longest = 0.045 * count, 0.6 + 0.09 * count
    return max(0.0, shortest - seconds, seconds - longest)
