"""How alike a phrase and a transcript are, letter by letter."""

from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from facilitator.language.words import letters, with_digits


class Span(NamedTuple):
    likeness: float  # from 0 to 1
    start: int
    end: int


@lru_cache(maxsize=20000)
def spellings(phrase: str) -> frozenset[str]:
    """The ways in which a transcript may write a phrase: its numbers in words, or in digits."""
    return frozenset({letters(phrase), letters(with_digits(phrase))} - {""})


def nearest_span(words: list[str], phrase: str) -> Span:
    """The run of these words that is spelt most like the phrase; of equals, the last."""
    longest = len(phrase.split()) + 1
    runs = ((start, start + count) for start in range(len(words)) for count in range(1, longest + 1))
    spans = (
        Span(likeness(letters("".join(words[start:end])), spelt), start, end)
        for start, end in runs
        if end <= len(words)
        for spelt in spellings(phrase)
    )
    return max(spans, default=Span(0.0, 0, 0))


def likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other, autojunk=False).ratio()
