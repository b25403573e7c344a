"""What the engine needs to know about words: topics, sound-alikes and short names."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple, get_args

import jellyfish
import Stemmer

from facilitator.engine.core.state import Agreement, Tone
from facilitator.engine.sounds import BEDS, Rating
from facilitator.language import dice, words
from facilitator.language.phrasebook import Phrasebook
from facilitator.language.prompts import Prompts, commas

RATINGS: tuple[str, ...] = get_args(Rating)
TONES: tuple[str, ...] = get_args(Tone)
COMPANY = ("solo", "company")  # the tags of ideas that are only for one player, and only for several
LONGEST_ENDING = 6  # words
NEAR = 0.4  # a cosine, from benchmarks/limits_by_meaning.py

Nearness = Callable[[tuple[str, ...], tuple[str, ...]], float]  # of a text's stems to a subject's

_stemmer = Stemmer.Stemmer("english", 0)


class Idea(NamedTuple):
    text: str
    tags: frozenset[str]

    @classmethod
    def parse(cls, entry: str) -> "Idea":
        text, _, tags = entry.partition(" # ")
        return cls(words.tidy(text), frozenset(tags.casefold().split()))

    def suits(self, agreement: Agreement) -> bool:
        too_strong = RATINGS[RATINGS.index(agreement.rating) + 1 :]
        return self.tags.isdisjoint(too_strong) and (
            agreement.tone in self.tags or self.tags.isdisjoint(TONES)
        )


@lru_cache(maxsize=8192)
def stems(text: str) -> tuple[str, ...]:
    return tuple(_stemmer.stemWords(words.spoken(text).split()))


class Index:
    """Finds which of several named lists of words and phrases a text draws on."""

    def __init__(self, lists: dict[str, str]) -> None:
        self._names: dict[tuple[str, ...], list[str]] = {}
        for name, phrases in lists.items():
            for phrase in [name.replace("_", " "), *commas(phrases)]:
                self._names.setdefault(stems(phrase), []).append(name)
        self._longest = max(map(len, self._names), default=0)

    def found_in(self, text: str) -> list[str]:
        said = stems(text)
        runs = (
            said[at:end]
            for at in range(len(said))
            for end in range(at + 1, min(len(said), at + self._longest) + 1)
        )
        return [name for run in runs for name in self._names.get(run, ())]


class English:
    def __init__(self, prompts: Prompts, phrasebook: Phrasebook, nearness: Nearness) -> None:
        self._prompts, self._nearness = prompts, nearness
        self.is_command = phrasebook.is_command
        self.dice, self.dice_in_words = dice.parse, dice.describe
        self._small = {stem for word in commas(prompts.words["filler"]["small"]) for stem in stems(word)}
        self._topics_of = lru_cache(4096)(self._find_topics)
        self._suitable = lru_cache(64)(self._find_suitable)

    @cached_property
    def _topics(self) -> Index:
        return Index(self._prompts.topics)

    @cached_property
    def _beds(self) -> Index:
        return Index(self._prompts.beds)

    @cached_property
    def _tags(self) -> dict[str, frozenset[str]]:
        return dict(Idea.parse(entry) for deck in self._prompts.ideas.values() for entry in deck)

    def _content(self, text: str) -> set[str]:
        return set(stems(text)) - self._small

    def _find_topics(self, text: str) -> set[str]:
        return {
            *self._topics.found_in(text),
            *(self._tags.get(text, frozenset()) & self._prompts.topics.keys()),
        }

    def _find_suitable(self, deck: str, agreement: Agreement, alone: bool) -> list[str]:
        ideas = (Idea.parse(entry) for entry in self._prompts.ideas[deck])
        suited = [idea.text for idea in ideas if idea.suits(agreement) and COMPANY[alone] not in idea.tags]
        return [
            text for text in suited if not any(self.rules_out(text, limit.text) for limit in agreement.limits)
        ]

    def ideas(self, deck: str, agreement: Agreement, alone: bool = False) -> list[str]:
        return self._suitable(deck, agreement, alone)

    def touches(self, text: str, subject: str) -> bool:
        """Errs towards yes: an idea wrongly held back costs nothing."""
        return bool(
            self._content(text) & self._content(subject) or self._topics_of(text) & self._topics_of(subject)
        )

    def rules_out(self, text: str, limit: str) -> bool:
        said, subjects = (
            tuple(self._content(text)),
            (tuple(self._content(item)) for item in self.items(limit)),
        )
        return self.touches(text, limit) or any(self._nearness(said, each) > NEAR for each in subjects)

    def mentions(self, text: str, words: str) -> bool:
        return self.same(words, text) or set() < self._content(words) <= self._content(text)

    def items(self, text: str) -> list[str]:
        parts = re.split(r"[,;&/]|\b(?:and|or)\b", text, flags=re.I)
        return [item for part in parts if (item := part.strip(" ."))] or [text]

    def listed(self, items: Iterable[str]) -> str:
        *most, last = items
        return f"{', '.join(most)} and {last}" if most else last

    def bed_for(self, texts: tuple[str, ...]) -> str | None:
        for text in reversed(texts):  # The place, which comes last, says most about the sound.
            if beds := [*sorted(self._tags.get(text, frozenset()) & set(BEDS)), *self._beds.found_in(text)]:
                return beds[0]
        return None

    def key(self, text: str) -> str:
        return words.key(text) or text

    def same(self, one: str, other: str) -> bool:
        return self.key(one) == self.key(other)

    def sound_alike(self, one: str, other: str) -> bool:
        sounds = [(jellyfish.metaphone(words.key(name)), self.syllables(name)) for name in (one, other)]
        return bool(sounds[0][0]) and sounds[0] == sounds[1]

    def syllables(self, text: str) -> int:
        """A rough count. A word in another script counts a syllable a letter."""
        bare = (re.sub(r"(?<=[^aeiouyl])e$", "", word) for word in words.spoken(text).split())
        return sum(max(1, len(re.findall(r"[aeiouy]+|[^\x00-\x7f]", word))) for word in bare)

    def nicknames(self, text: str) -> tuple[str, ...]:
        """What a table might call "his anxious fiancé": that, "anxious fiancé", "fiancé" and "anxious"."""
        content = [word for word in words.spoken(text).split() if self._content(word)]
        return tuple(
            dict.fromkeys(name for name in (text, " ".join(content), *content[-1:], *content[:1]) if name)
        )

    def split_names(self, text: str) -> list[str]:
        parts = [name for part in re.split(r"[,;&]|\band\b", text, flags=re.I) if (name := part.strip(" ."))]
        # "Okay, Cleo" is one player. Somebody who is called Oh can say so by itself.
        return parts[1:] if parts[1:] and words.key(parts[0]) in self._fillers("before") else parts

    def in_order(self, text: str, known: Iterable[str]) -> list[str]:
        # A recogniser seldom writes the commas, and may spell a player's name its own way.
        players = list(known)
        names: list[str] = []
        for part in re.split(r"[,;&]|\b(?:and|then)\b", text, flags=re.I):
            found = words.split(part)
            each = [part[word.start : word.end] for word in found]
            seated = [self._as_seated(name, players) for name in each]
            whole = self._as_seated(part, players)
            names += [whole] if whole else seated if all(seated) else [part.strip(" .:")]
        return names

    def _as_seated(self, name: str, players: list[str]) -> str:
        alike = (player for test in (self.same, self.sound_alike) for player in players if test(name, player))
        return next(alike, "")

    def without_closing(self, text: str) -> tuple[str, bool]:
        """ "Ana, and I think that's all" gives "Ana", and True."""
        names = _without_ending(text, self._fillers("closing"))
        if names == text:
            return text, False
        while (shorter := _without_ending(names, self._fillers("before", "before_closing"))) != names:
            names = shorter
        return names, True

    def _fillers(self, *kinds: str) -> set[str]:
        return {words.key(each) for kind in kinds for each in commas(self._prompts.words["filler"][kind])}


def _without_ending(text: str, endings: set[str]) -> str:
    starts = (word.start for word in words.split(text)[-LONGEST_ENDING:])
    return next((text[:at].rstrip(" ,.;") for at in starts if words.key(text[at:]) in endings), text)
