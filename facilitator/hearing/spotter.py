"""Finding a safe word anywhere: inside a sentence, or under somebody else's.

A phrase is judged by its lift: how much likelier the sound makes it than no sound would. Its plain
score would not do, since models rate "thank you" far above "x card" whatever they hear.
"""

import re
from collections.abc import Collection

from facilitator.audio.samples import HEARING_RATE, Samples
from facilitator.hearing.scorer import Scorer
from facilitator.hearing.search import likeliest, score_exactly
from facilitator.hearing.spelling import letters, nearest_stretch

# A rarer phrase has more lift to gain, by chance too, so more is asked of it.
LIFT, LIFT_FOR_RARITY = 2.0, 0.28
SUSPICION = -2.5  # the share of that which Moonshine alone may lack, and still earn a closer look
NEAR_MISS, BEHIND_NEAR_MISS = 0.5, 4.0
SHORTEST_WINDOW_S, SECONDS_A_LETTER = 1.2, 0.1
CONTEXT_S, CONTEXT_TOKENS = 1.0, 20


class Spotter:
    def __init__(self, quick: Scorer, careful: Scorer) -> None:
        self._quick, self._careful = quick, careful
        self._suspect: str | None = None

    def spot(self, recent: Samples, fresh: int, phrases: Collection[str]) -> str | None:
        """A suspect is judged one call later, when "ex car" has had time to become "ex carried"."""
        window = int(max(SHORTEST_WINDOW_S, SECONDS_A_LETTER * max(map(len, phrases))) * HEARING_RATE)
        suspect, self._suspect = self._suspect, None
        if (
            suspect in phrases
            and suspect
            and fresh < len(recent)
            and self._confirms(recent, fresh, window, suspect)
        ):
            return suspect
        margins = _margins(self._quick, recent[-window:], phrases)
        best = max(margins, key=margins.__getitem__)
        self._suspect = best if margins[best] > SUSPICION else None
        return None

    def _confirms(self, recent: Samples, fresh: int, window: int, phrase: str) -> bool:
        for late in (fresh, fresh // 3):
            sound = recent[: len(recent) - late][-window:]
            quick = _margins(self._quick, sound, [phrase])[phrase]
            if quick > SUSPICION and quick + _margins(self._careful, sound, [phrase])[phrase] > 0:
                return not self._is_sound_alike(recent[-window - int(CONTEXT_S * HEARING_RATE) :], phrase)
        return False

    def _is_sound_alike(self, sound: Samples, phrase: str) -> bool:
        """A window can cut "next card" down to "ex card". In context, are other words plainly better?"""
        tree, vocabulary = self._careful.listen(sound), self._careful.vocabulary
        tokens = likeliest(tree, CONTEXT_TOKENS)
        texts = [vocabulary.text(tokens[:count]) for count in range(len(tokens) + 1)]
        words = re.findall(r"[\w']+", texts[-1])
        stretch = nearest_stretch(words, phrase)
        if stretch.likeness < NEAR_MISS or stretch.likeness == 1:
            return False
        lengths = [len(letters(text)) for text in texts]
        before, through = (len(letters("".join(words[:count]))) for count in (stretch.start, stretch.end))
        first = max(count for count, length in enumerate(lengths) if length <= before)
        last = min(count for count, length in enumerate(lengths) if length >= through)
        [other] = score_exactly(tree, [tokens[first:last]], tokens[:first])
        return other - self._careful.as_beginning(tree, [phrase], tokens[:first])[phrase] > BEHIND_NEAR_MISS


def _margins(scorer: Scorer, sound: Samples, phrases: Collection[str]) -> dict[str, float]:
    """By how much each phrase, as the first words of the sound, has more lift than it needs."""
    scores = scorer.as_beginning(scorer.listen(sound), phrases)
    return {p: score - (1 - LIFT_FOR_RARITY) * scorer.prior(p) - LIFT for p, score in scores.items()}
