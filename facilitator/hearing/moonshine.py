"""The default recogniser: Moonshine scores the phrases valid now, and Whisper is its second opinion."""

import re
from collections.abc import Collection, Mapping

import numpy as np

from facilitator.audio.samples import HEARING_RATE, Samples
from facilitator.engine.intents import Intent
from facilitator.hearing.models.moonshine import Moonshine
from facilitator.hearing.models.network import Tree
from facilitator.hearing.models.prepare import prepared
from facilitator.hearing.models.whisper import Whisper
from facilitator.hearing.recogniser import LEAD_IN_S, Certainty, Match
from facilitator.hearing.scorer import Scorer
from facilitator.hearing.search import Scores, likeliest, score_beginnings, score_sentences
from facilitator.hearing.spelling import letters, nearest_stretch, unstammered
from facilitator.hearing.spotter import Spotter
from facilitator.hearing.verdict import WORST_RIVAL, Candidate, Sound, decide, mean_score, twin
from facilitator.language.expected import Expected

GLANCE_SCORE = -1.5
WIDTH, FLOOR, NOMINEES = 6, -15.0, 2
MOST_NAMES, LONGEST_NAME_S = 16, 2.0
OPENER_S, OPENER_FLOOR = 1.8, -7.0
LEAD_OUT_S = 0.19
SHORTEST_STAMMER_S, STAMMER_TOKENS, MOST_ATTEMPTS = 0.6, 14, 4
HUSH = int(0.04 * HEARING_RATE)
TOKENS_A_SECOND = 7
# Moonshine does best with little silence before a word.
TRIM = int(0.1 * HEARING_RATE)


class MoonshineRecogniser:
    def __init__(self) -> None:
        self._moonshine = Scorer(Moonshine(prepared("moonshine")))
        self._whisper = Scorer(Whisper(prepared("whisper")))
        self._spotter = Spotter(self._moonshine, self._whisper)

    def glance(self, utterance: Samples, phrases: Mapping[str, Intent]) -> str | None:
        tree = self._moonshine.listen(utterance[TRIM:])
        scores = score_sentences(tree, self._moonshine.lexicon(phrases), 3, 0, GLANCE_SCORE - 2).phrases
        best = max(scores, key=scores.__getitem__, default=None)
        return best if best and scores[best] > GLANCE_SCORE else None

    def match(self, utterance: Samples, expected: Expected) -> Match | None:
        trees, match = self._consider(utterance, expected)
        if (not match or match.certainty < Certainty.SURE) and _seconds(utterance) > SHORTEST_STAMMER_S:
            return self._stammered(utterance, trees, expected) or match
        return match

    def spot(self, recent: Samples, fresh: int, phrases: Collection[str]) -> str | None:
        return self._spotter.spot(recent, fresh, phrases)

    def may_open_with(self, utterance: Samples, openers: Collection[str]) -> bool:
        tree = self._moonshine.listen(utterance[TRIM : int(OPENER_S * HEARING_RATE)])
        scores = score_beginnings(tree, self._moonshine.lexicon(openers), 3, OPENER_FLOOR)
        return any(score > OPENER_FLOOR for score in scores.phrases.values())

    def transcribe(self, samples: Samples) -> str:
        tokens = likeliest(self._whisper.listen(samples), 6 + TOKENS_A_SECOND * len(samples) // HEARING_RATE)
        # Whisper describes noises, as in "[BLANK_AUDIO]" and "(door closes)".
        return " ".join(
            re.sub(r"[\[(*♪].*?([\])*♪]|$)|>>|^-", "", self._whisper.vocabulary.text(tokens)).split()
        )

    def can_hear(self, phrase: str) -> bool:
        """Both models write English only, and a single letter or two would be heard everywhere."""
        return letters(phrase).isascii() and len(letters(phrase)) > 2

    def _consider(self, utterance: Samples, expected: Expected) -> tuple[Mapping[Scorer, Tree], Match | None]:
        trees = {self._moonshine: self._moonshine.listen(utterance[TRIM:])}
        trees[self._whisper] = self._whisper.listen(utterance)
        wordless = self._whisper.chance_of_no_words(trees[self._whisper])
        return trees, _weigh(trees, expected, _seconds(utterance), wordless)

    def _stammered(
        self, utterance: Samples, trees: Mapping[Scorer, Tree], expected: Expected
    ) -> Match | None:
        """One model must write false starts and then a phrase, and the other must end in that phrase too."""
        texts = [model.vocabulary.text(likeliest(tree, STAMMER_TOKENS)) for model, tree in trees.items()]
        known = self._moonshine.lexicon(expected.whole).phrases
        for phrase in (known[meant] for text in texts for meant in unstammered(text) if meant in known):
            endings = (text.split()[-len(phrase.split()) :] for text in texts)
            if all(nearest_stretch(ending, phrase).likeness > 0.6 for ending in endings):
                return Match(phrase, Certainty.SURE)
        # "Bro, bro" is a stammer too, whose word is better told from its last attempt alone.
        return self._consider(_last_attempt(utterance), expected)[1] if any(map(_stammers, texts)) else None


def _seconds(utterance: Samples) -> float:
    return len(utterance) / HEARING_RATE - LEAD_IN_S - LEAD_OUT_S


def _stammers(text: str) -> bool:
    return len(text.split()) <= MOST_ATTEMPTS and any(unstammered(text))


def _last_attempt(utterance: Samples) -> Samples:
    """From the quietest moment at which a last, short word could begin."""
    earliest, latest = (len(utterance) - int((s + LEAD_OUT_S) * HEARING_RATE) for s in (0.7, 0.25))
    starts = range(max(earliest, int((LEAD_IN_S + 0.1) * HEARING_RATE)), latest, HUSH)
    cut = min(starts, key=lambda start: float(utterance[start : start + HUSH].std()))
    return np.pad(utterance[cut:], (int(LEAD_IN_S * HEARING_RATE) - HUSH, 0))


def _weigh(trees: Mapping[Scorer, Tree], expected: Expected, seconds: float, wordless: float) -> Match | None:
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
    rival = max((mean_score(both(text)) for text in rivals), default=WORST_RIVAL)
    return decide(candidates, Sound(seconds, rival, wordless), expected)


def _best_rival(scores: Scores) -> dict[str, float]:
    """The likeliest free text, if there is one, written as a phrase would be."""
    best = max(scores.rivals, key=scores.rivals.__getitem__, default="")
    text = " ".join(re.findall(r"[a-z0-9']+", best.lower()))
    return {text: scores.rivals[best]} if text else {}
