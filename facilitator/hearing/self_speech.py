"""Telling a player from a loudspeaker that reads known words: our own late echo, or a screen reader.

A loudspeaker's "X card" comes with the words that surround it in its text, and a player's does not.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from facilitator.hearing.spelling import likeness, spellings
from facilitator.language.words import letters

CONTEXT_LETTERS = 10  # before the phrase
LETTERS_AFTER = 14  # how far past the phrase a loudspeaker can be by the time it is noticed
PHRASE_LETTERS = 3  # of the phrase itself that count towards a likeness
ALIKE = 0.72
OPENING_S = 2.5
LATEST_ECHO = 1.1  # seconds: a wireless speaker's delay, and our own buffers
SHORTEST_RECITAL = 12  # letters; a player may well answer with a word or two of the question


@dataclass
class _Recital:
    text: str
    since: float
    until: float
    opened: bool = False


class SelfSpeechFilter:
    def __init__(self) -> None:
        self._recitals: list[_Recital] = []
        self._last_word: float | None = None

    def expect(self, text: str, now: float, seconds: float) -> None:
        self._recitals = [recital for recital in self._recitals if recital.until > now - 60]
        self._recitals.append(_Recital(text, now, now + seconds + LATEST_ECHO))
        self._last_word = now + seconds

    def silent_for(self, at: float) -> float | None:
        """Seconds from the facilitator's last word until `at`, if it has spoken at all."""
        return None if self._last_word is None else max(0.0, at - self._last_word)

    def said(self, phrase: str, at: float, transcript: Callable[[], str]) -> bool:
        """Whether `phrase`, heard about `at`, was read out. `transcript` gives the last few seconds."""
        for recital in self._during(at):
            text = letters(recital.text)
            for found in re.finditer("|".join(spellings(phrase)), text):
                if found.start() > 0:
                    if _ends_near(letters(transcript()), text, found.start(), found.end()):
                        return True
                # No words come before a text's first, so those count as its own once, just after it begins.
                elif not recital.opened and at < recital.since + OPENING_S:
                    recital.opened = True
                    return True
        return False

    def recited(self, at: float, transcript: Callable[[], str]) -> bool:
        """Whether this free speech is no more than a stretch of what is being read out."""
        texts = [recital.text for recital in self._during(at)]
        if not texts:
            return False
        heard = letters(transcript())
        if len(heard) < SHORTEST_RECITAL:
            return any(
                likeness(heard, letters(part)) >= ALIKE for text in texts for part in re.split("[.?!]", text)
            )
        text = letters("".join(texts))
        stretches = (text[start : start + len(heard)] for start in range(len(text)))
        return any(likeness(heard, stretch) >= ALIKE for stretch in stretches)

    def _during(self, at: float) -> list[_Recital]:
        return [recital for recital in self._recitals if at <= recital.until]


def _ends_near(heard: str, text: str, start: int, end: int) -> bool:
    """Whether what was heard ends as the text does at, or soon after, the phrase from `start` to `end`."""
    # A long phrase would match by itself, and a player who echoes a prompt's words would go unheard.
    unearned = max(0, end - start - PHRASE_LETTERS)
    for more in range(LETTERS_AFTER):
        stretch = text[max(0, start - CONTEXT_LETTERS) : end + more]
        tail = heard[-len(stretch) :]
        length = (len(tail) + len(stretch)) / 2
        if likeness(tail, stretch) * length - unearned >= ALIKE * (length - unearned):
            return True
    return False
