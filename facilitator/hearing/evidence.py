"""What two models make of the phrases that are valid now, in one utterance. Scores are log probabilities."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from facilitator.engine.intents import Intent
from facilitator.hearing.models.network import Tree
from facilitator.hearing.scorer import Scorer
from facilitator.hearing.search import Scores, score_sentences
from facilitator.language.expected import Expected

WIDTH, FLOOR, NOMINEES = 6, -15.0, 2
MOST_NAMES, LONGEST_NAME_S = 16, 2.0
WORST_SCORE, WORST_RIVAL = -16.0, -9.0


class Candidate(NamedTuple):
    phrase: str
    scores: tuple[float, float]  # Moonshine's and Whisper's
    prior: float  # its score with nothing to hear


class Evidence(NamedTuple):
    candidates: list[Candidate]
    seconds: float  # of speech
    rival: float  # the mean score of the best free text
    wordless: float  # the chance that it holds no words at all
    prominence_db: float | None  # over the talk that it was cut out of, if it was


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


def gather(
    trees: Mapping[Scorer, Tree], expected: Expected, seconds: float, prominence_db: float | None
) -> Evidence | None:
    """Each model nominates its best phrases and its best free text; then both score them all."""
    phrases = expected.whole
    found = {
        model: score_sentences(tree, model.lexicon(phrases), WIDTH, 1, FLOOR) for model, tree in trees.items()
    }
    nominees = {p for s in found.values() for p in sorted(s.phrases, key=s.phrases.__getitem__)[-NOMINEES:]}
    if seconds < LONGEST_NAME_S:  # The search drops a name at the first letter that a model would not write.
        nominees.update(sorted(expected.names, key=len)[:MOST_NAMES])
    if not nominees:
        return None
    for other in {twin(phrases[phrase]) for phrase in nominees} - {None}:
        nominees.update([phrase for phrase in phrases if phrases[phrase] == other][:1])
    rivals = {text for scores in found.values() for text in _best_rival(scores)}
    texts = sorted(nominees | rivals)
    exact = {model: model.as_whole(tree, texts) for model, tree in trees.items()}

    def both(text: str) -> tuple[float, float]:
        first, second = (
            max(exact[model][text], (found[model].phrases | _best_rival(found[model])).get(text, -1e9))
            for model in trees
        )
        return first, second

    candidates = [Candidate(p, both(p), sum(model.prior(p) for model in trees) / 2) for p in sorted(nominees)]
    rival = max([WORST_RIVAL, *(mean_score(both(text)) for text in rivals)])
    return Evidence(candidates, seconds, rival, chance_of_no_words(trees), prominence_db)


def chance_of_no_words(trees: Mapping[Scorer, Tree]) -> float:
    return sum(model.chance_of_no_words(tree) for model, tree in trees.items()) / len(trees)


def _best_rival(scores: Scores) -> dict[str, float]:
    """The likeliest free text, if there is one, written as a phrase would be."""
    best = max(scores.rivals, key=scores.rivals.__getitem__, default="")
    text = " ".join(re.findall(r"[a-z0-9']+", best.lower()))
    return {text: scores.rivals[best]} if text else {}
