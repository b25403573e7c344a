"""The default recogniser: Moonshine scores the phrases valid now, and Whisper is its second opinion."""

import re
from collections.abc import Collection, Mapping

import numpy as np

from facilitator.audio.samples import HEARING_RATE, Samples, silence
from facilitator.engine.intents import Intent
from facilitator.hearing.evidence import WIDTH, Evidence, gather
from facilitator.hearing.models.moonshine import Moonshine
from facilitator.hearing.models.network import Tree
from facilitator.hearing.models.prepare import prepared
from facilitator.hearing.models.whisper import Whisper
from facilitator.hearing.recogniser import LEAD_IN_S, LEAD_OUT_S, Certainty, Match
from facilitator.hearing.scorer import Scorer
from facilitator.hearing.search import likeliest, score_sentences
from facilitator.hearing.spelling import nearest_span
from facilitator.hearing.spotter import Spotter
from facilitator.hearing.transcripts import transcripts
from facilitator.hearing.verdict import decide
from facilitator.language.expected import Expected, Hypothesis
from facilitator.language.words import letters, unstammered

QUICK_SCORE = -1.5
BURST_FLOOR = -9.0
SHORTEST_STAMMER_S, STAMMER_TOKENS, MOST_ATTEMPTS = 0.6, 14, 4
HUSH = int(0.04 * HEARING_RATE)
TOKENS_A_SECOND = 7
# Moonshine does best with little silence before a word.
TRIM = int(0.1 * HEARING_RATE)


def open_scorers() -> tuple[Scorer, Scorer]:
    return Scorer(Moonshine(prepared("moonshine"))), Scorer(Whisper(prepared("whisper")))


class MoonshineRecogniser:
    def __init__(self) -> None:
        self._moonshine, self._whisper = open_scorers()
        self._spotter = Spotter(self._moonshine, self._whisper)
        self._latest: Samples = silence(0)
        self._encoded: dict[Scorer, Tree] = {}

    def quick_match(self, utterance: Samples, phrases: Mapping[str, Intent]) -> str | None:
        tree = self._moonshine.listen(utterance[TRIM:])
        scores = score_sentences(tree, self._moonshine.lexicon(phrases), 3, 0, QUICK_SCORE - 2).phrases
        best = max(scores, key=scores.__getitem__, default=None)
        return best if best and scores[best] > QUICK_SCORE else None

    def match(
        self, utterance: Samples, expected: Expected, prominence_db: float | None = None
    ) -> Match | None:
        match = self._judge(utterance, expected, prominence_db)
        if match and match.certainty >= Certainty.SURE:
            return match
        if prominence_db is None and _seconds(utterance) > SHORTEST_STAMMER_S:
            return self._stammered(utterance, expected) or match
        return match

    def evidence(
        self, utterance: Samples, expected: Expected, prominence_db: float | None
    ) -> Evidence | None:
        """What the verdict is drawn from, unless no phrase comes near."""
        # Loud words inside talk are many, so the quicker model alone turns most of them away.
        if prominence_db is not None:
            lexicon = self._moonshine.lexicon(expected.whole)
            if not score_sentences(self._quick_tree(utterance), lexicon, WIDTH, 0, BURST_FLOOR).phrases:
                return None
        return gather(self._trees(utterance), expected, _seconds(utterance), prominence_db)

    def hypotheses(self, utterance: Samples) -> list[Hypothesis]:
        return transcripts(self._trees(utterance), _seconds(utterance), _most_tokens(utterance))

    def spot(self, recent: Samples, fresh: int, phrases: Collection[str]) -> str | None:
        return self._spotter.spot(recent, fresh, phrases)

    def transcribe(self, samples: Samples) -> str:
        tokens = likeliest(self._whisper.listen(samples), _most_tokens(samples))
        # Whisper describes noises, as in "[BLANK_AUDIO]" and "(door closes)".
        return " ".join(
            re.sub(r"[\[(*♪].*?([\])*♪]|$)|>>|^-", "", self._whisper.vocabulary.text(tokens)).split()
        )

    def can_hear(self, phrase: str) -> bool:
        """Both models write English only, and a single letter or two would be heard everywhere."""
        return letters(phrase).isascii() and len(letters(phrase)) > 2

    def _judge(
        self, utterance: Samples, expected: Expected, prominence_db: float | None = None
    ) -> Match | None:
        evidence = self.evidence(utterance, expected, prominence_db)
        return decide(evidence, expected) if evidence else None

    def _quick_tree(self, utterance: Samples) -> Tree:
        """One utterance is matched and then transcribed, and must be encoded only once for both."""
        if not np.array_equal(utterance, self._latest):
            self._latest, self._encoded = (
                utterance,
                {self._moonshine: self._moonshine.listen(utterance[TRIM:])},
            )
        return self._encoded[self._moonshine]

    def _trees(self, utterance: Samples) -> Mapping[Scorer, Tree]:
        self._quick_tree(utterance)
        if self._whisper not in self._encoded:
            self._encoded[self._whisper] = self._whisper.listen(utterance)
        return self._encoded

    def _stammered(self, utterance: Samples, expected: Expected) -> Match | None:
        """One model must write false starts and then a phrase, and the other must end in that phrase too."""
        trees = self._trees(utterance)
        texts = [model.vocabulary.text(likeliest(tree, STAMMER_TOKENS)) for model, tree in trees.items()]
        known = self._moonshine.lexicon(expected.whole).phrases
        for phrase in (known[meant] for text in texts for meant in unstammered(text) if meant in known):
            endings = (text.split()[-len(phrase.split()) :] for text in texts)
            if all(nearest_span(ending, phrase).likeness > 0.6 for ending in endings):
                return Match(phrase, Certainty.SURE)
        # "Bro, bro" is a stammer too, whose word is better told from its last attempt alone.
        return self._judge(_last_attempt(utterance), expected) if any(map(_stammers, texts)) else None


def _seconds(utterance: Samples) -> float:
    return len(utterance) / HEARING_RATE - LEAD_IN_S - LEAD_OUT_S


def _most_tokens(samples: Samples) -> int:
    return 6 + TOKENS_A_SECOND * len(samples) // HEARING_RATE


def _stammers(text: str) -> bool:
    return len(text.split()) <= MOST_ATTEMPTS and any(unstammered(text))


def _last_attempt(utterance: Samples) -> Samples:
    """From the quietest moment at which a last, short word could begin."""
    earliest, latest = (len(utterance) - int((s + LEAD_OUT_S) * HEARING_RATE) for s in (0.7, 0.25))
    starts = range(max(earliest, int((LEAD_IN_S + 0.1) * HEARING_RATE)), latest, HUSH)
    cut = min(starts, key=lambda start: float(utterance[start : start + HUSH].std()))
    return np.pad(utterance[cut:], (int(LEAD_IN_S * HEARING_RATE) - HUSH, 0))
