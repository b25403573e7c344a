"""Where a sentence names a player, a character, a tone or anything else from a list."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import jellyfish

from facilitator.language import words
from facilitator.language.sentences import Choices, Sentences

LONGEST_NAME = 8  # words
STEM = 4  # letters that "mauled" and "mauling" must share


class Mention(NamedTuple):
    value: int | str
    start: int  # in words
    end: int
    denied: bool = False  # as in "not Ben"


class Mentions:
    def __init__(self, sentences: Sentences) -> None:
        self._small = sentences.fillers("small", "subject")
        self._denials = sentences.fillers("denial")
        self._denials_after = sentences.fillers("denial_after")
        self._between = sentences.fillers("after_denial")

    def whole(self, said: Sequence[str], choices: Choices) -> list[Mention]:
        """The longest names, in order."""
        known, found, at = _by_key(choices), list[Mention](), 0
        while at < len(said):
            for end in range(min(len(said), at + LONGEST_NAME), at, -1):
                name = "".join(said[at:end])
                value = known.get(words.squash(name.removesuffix("'s")), known.get(words.squash(name)))
                if value is not None:
                    found.append(Mention(value, at, end))
                    at = end - 1
                    break
            at += 1
        return self._with_denials(said, found)

    def loose(self, said: Sequence[str], choices: Choices) -> list[Mention]:
        """Also by a word that only one of them has, or that sounds like it: for when a name was asked for."""
        owners: dict[str, set[int | str]] = defaultdict(set)
        for name, value in choices:
            for word in words.spoken(name).split():
                if words.squash(word) not in self._small:
                    for likeness in _likenesses(word, isinstance(value, int) and " " not in name):
                        owners[likeness].add(value)
        found = self.whole(said, choices)
        taken = {at for mention in found for at in range(mention.start, mention.end)}
        for at, word in enumerate(said):
            if at not in taken and words.squash(word) not in self._small:
                values = {value for likeness in _likenesses(word, True) for value in owners.get(likeness, ())}
                if len(values) == 1:
                    found.append(Mention(values.pop(), at, at + 1))
        return self._with_denials(said, sorted(found, key=lambda mention: mention.start))

    def _with_denials(self, said: Sequence[str], found: list[Mention]) -> list[Mention]:
        marked: list[Mention] = []
        keys = [*map(words.squash, said)]
        for mention in found:
            since = marked[-1].end if marked else 0
            before = [key for key in keys[since : mention.start] if key not in self._between]
            denied = before[-1] in self._denials if before else bool(marked) and marked[-1].denied
            after = keys[mention.end : mention.end + 1]
            marked.append(mention._replace(denied=denied or not self._denials_after.isdisjoint(after)))
        return marked


@lru_cache(256)
def _by_key(choices: Choices) -> dict[str, int | str]:
    return {words.key(name): value for name, value in reversed(choices)}


def _likenesses(word: str, by_sound: bool) -> list[str]:
    sound = jellyfish.metaphone(word) if by_sound and word.isascii() else ""
    # Metaphone drops vowels, and would take "bin" for Ben.
    vowel = next((letter for letter in word if letter in "aeiouy"), "")
    return [word.removesuffix("'s")[:STEM], *([f"{sound} {vowel}"] if sound else [])]
