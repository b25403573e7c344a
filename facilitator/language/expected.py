"""What is worth hearing at one moment of a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from facilitator.engine.intents import Intent

ADDRESSED = Intent("addressed")  # the address word by itself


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

    @cached_property
    def whole(self) -> Mapping[str, Intent]:
        """All that a whole utterance can be."""
        return {**dict.fromkeys(self.addresses, ADDRESSED), **self.phrases, **self.spotted}
