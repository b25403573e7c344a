"""What is worth hearing at one moment of a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from facilitator.engine.intents import Intent

ADDRESSED = Intent("addressed")  # the address word by itself


class Hypothesis(NamedTuple):
    """One transcript of an utterance."""

    text: str
    weight: float = 1.0  # its chance of being right; what the weights lack of 1 counts as story


class Reading(NamedTuple):
    """What an utterance was taken to mean."""

    intent: Intent
    sure: bool = True  # or else it is worth asking about
    more: tuple[Intent, ...] = ()  # further answers in the same breath, in order
    chance: float = 1.0
    exact: bool = False  # it is one of the sentences in prompts/, word for word


class Interpreter(Protocol):
    def __call__(
        self, hypotheses: Sequence[Hypothesis], since_asked_s: float | None = None
    ) -> Reading | None:
        """`since_asked_s` runs from the facilitator's last word to the utterance. None is story."""


@dataclass(frozen=True, eq=False)
class Expected:
    """Phrases are written as they are said: lower case, no punctuation but apostrophes, numbers in words.

    The same moment gives the very same object, so what is worked out from one can be cached by identity.
    """

    phrases: Mapping[str, Intent]  # count only as a whole utterance
    spotted: Mapping[str, Intent]  # count anywhere, even inside a sentence or under other talk
    # Reads an open transcript, and so also knows sentences with a free part ("add a line on spiders").
    understand: Callable[[str], Intent | None]
    openers: tuple[str, ...] = ()  # how those sentences begin; only such talk is worth transcribing
    dictation: bool = False  # any speech is an answer, and may hold pauses for thought
    awaited: frozenset[str] = frozenset()  # the intents that the open question has asked for
    names: tuple[str, ...] = ()  # phrases that are just a name, which a recogniser may spell quite otherwise
    addresses: tuple[str, ...] = ()  # the ways to say the address word
    once_addressed: "Expected | None" = None  # holds for a moment after the address word by itself
    # Judges the transcripts of one utterance by their meaning.
    interpret: Interpreter = lambda hypotheses, since_asked_s=None: None

    @cached_property
    def whole(self) -> Mapping[str, Intent]:
        """All that a whole utterance can be."""
        return {**dict.fromkeys(self.addresses, ADDRESSED), **self.phrases, **self.spotted}
