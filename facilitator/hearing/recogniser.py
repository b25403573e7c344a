"""What the listener asks of a speech recogniser."""

import math
from collections.abc import Collection, Mapping
from enum import IntEnum
from typing import NamedTuple, Protocol

from facilitator.audio.samples import Samples
from facilitator.engine.intents import Intent
from facilitator.language.expected import Expected, Hypothesis


class Certainty(IntEnum):
    DOUBTFUL = 1  # worth a question at most
    SURE = 2  # given that a command is more likely than any one other word
    PLAIN = 3  # even where any word might be said, as in dictation


class Match(NamedTuple):
    phrase: str
    certainty: Certainty


class Recogniser(Protocol):
    """Every sound is at HEARING_RATE, and every utterance begins with LEAD_IN_S of what came before it."""

    def quick_match(self, utterance: Samples, phrases: Mapping[str, Intent]) -> str | None:
        """The phrase that this plainly is, at the least cost. Its last moments may be missing."""

    def match(
        self, utterance: Samples, expected: Expected, prominence_db: float | None = None
    ) -> Match | None:
        """The phrase that this whole utterance is, if any.

        `prominence_db` is given where it was cut out of other talk, and says by how much it is louder.
        """

    def hypotheses(self, utterance: Samples) -> list[Hypothesis]:
        """Its likeliest transcripts, the best first."""

    def spot(self, recent: Samples, fresh: int, phrases: Collection[str]) -> str | None:
        """A phrase that has just been said, among any other talk.

        `recent` ends at the present. Its last `fresh` samples have come since the last call.
        """

    def transcribe(self, samples: Samples) -> str: ...

    def can_hear(self, phrase: str) -> bool: ...


LEAD_IN_S = 0.256  # speech is detected a little after it starts
LEAD_OUT_S = 0.19  # of silence, at the end of an utterance


def chances(scores: Mapping[str, float]) -> dict[str, float]:
    """From log scores to shares of one, the best first."""
    best = max(scores.values(), default=0.0)
    odds = {
        text: math.exp(scores[text] - best) for text in sorted(scores, key=scores.__getitem__, reverse=True)
    }
    return {text: each / sum(odds.values()) for text, each in odds.items()}
