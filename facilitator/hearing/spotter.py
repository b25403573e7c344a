"""Finding a safe word anywhere: inside a sentence, or under somebody else's.

A phrase is judged by its lift: how much likelier the sound makes it than no sound would. Its plain
score would not do, since models rate "thank you" far above "x card" whatever they hear.
"""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from facilitator.audio.samples import HEARING_RATE, Samples
from facilitator.hearing.fitted import fitted, weighted
from facilitator.hearing.scorer import Scorer
from facilitator.hearing.search import likeliest, score_exactly
from facilitator.hearing.spelling import nearest_span
from facilitator.language.words import letters

NEAR_MISS, BEHIND_NEAR_MISS = 0.5, 4.0
SHORTEST_WINDOW_S, SECONDS_A_LETTER = 1.2, 0.1
CONTEXT_S, CONTEXT_TOKENS = 1.0, 20


class Suspicion(NamedTuple):
    """The quick model's view of a phrase as the first words of a window. It earns a closer look, or not."""

    constant: float
    score: float
    prior_score: float  # with nothing to hear


class Confirmation(NamedTuple):
    constant: float
    quick_score: float
    careful_score: float
    prior_score: float


class Spotter:
    def __init__(self, quick: Scorer, careful: Scorer) -> None:
        self._quick, self._careful = quick, careful
        self._suspect: str | None = None

    def spot(self, recent: Samples, fresh: int, phrases: Collection[str]) -> str | None:
        """A suspect is judged one call later, when "ex car" has had time to become "ex carried"."""
        window = window_for(phrases)
        suspect, self._suspect = self._suspect, None
        if (
            suspect in phrases
            and suspect
            and fresh < len(recent)
            and self._confirms(recent, fresh, window, suspect)
        ):
            return suspect
        sound = recent[-window:]
        odds = {
            p: weighted(each, fitted("suspicion"))
            for p, each in suspicion(self._quick, sound, phrases).items()
        }
        best = max(odds, key=odds.__getitem__)
        self._suspect = best if odds[best] > 0 else None
        return None

    def _confirms(self, recent: Samples, fresh: int, window: int, phrase: str) -> bool:
        for late in (fresh, fresh // 3):
            sound = recent[: len(recent) - late][-window:]
            quick = suspicion(self._quick, sound, [phrase])
            if weighted(quick[phrase], fitted("suspicion")) > 0:
                both = confirmation(self._careful, sound, quick)[phrase]
                if weighted(both, fitted("confirmation")) > 0:
                    return not self._is_sound_alike(recent[-window - int(CONTEXT_S * HEARING_RATE) :], phrase)
        return False

    def _is_sound_alike(self, sound: Samples, phrase: str) -> bool:
        """A window can cut "next card" down to "ex card". In context, are other words plainly better?"""
        tree, vocabulary = self._careful.listen(sound), self._careful.vocabulary
        tokens = likeliest(tree, CONTEXT_TOKENS)
        texts = [vocabulary.text(tokens[:count]) for count in range(len(tokens) + 1)]
        words = re.findall(r"[\w']+", texts[-1])
        span = nearest_span(words, phrase)
        if span.likeness < NEAR_MISS or span.likeness == 1:
            return False
        lengths = [len(letters(text)) for text in texts]
        before, through = (len(letters("".join(words[:count]))) for count in (span.start, span.end))
        first = max(count for count, length in enumerate(lengths) if length <= before)
        last = min(count for count, length in enumerate(lengths) if length >= through)
        [other] = score_exactly(tree, [tokens[first:last]], tokens[:first])
        return other - self._careful.as_beginning(tree, [phrase], tokens[:first])[phrase] > BEHIND_NEAR_MISS


def window_for(phrases: Collection[str]) -> int:
    return int(max(SHORTEST_WINDOW_S, SECONDS_A_LETTER * max(map(len, phrases))) * HEARING_RATE)


def suspicion(quick: Scorer, sound: Samples, phrases: Collection[str]) -> dict[str, Suspicion]:
    scores = quick.as_beginning(quick.listen(sound), phrases)
    return {phrase: Suspicion(1, score, quick.prior(phrase)) for phrase, score in scores.items()}


def confirmation(
    careful: Scorer, sound: Samples, suspects: Mapping[str, Suspicion]
) -> dict[str, Confirmation]:
    scores = careful.as_beginning(careful.listen(sound), suspects)
    return {
        phrase: Confirmation(1, quick.score, scores[phrase], (quick.prior_score + careful.prior(phrase)) / 2)
        for phrase, quick in suspects.items()
    }
