"""The model's guess about a sentence, checked against the words that the examples really use."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from math import exp
from typing import NamedTuple

from facilitator.engine.routing import Listening
from facilitator.language import words
from facilitator.language.examples import (
    CLOSES,
    OPENS,
    QUESTION_GROUP,
    STAND_INS,
    STORY_GROUP,
    Group,
    wordings,
)
from facilitator.language.mentions import Mentions
from facilitator.language.model import MOST_WORDS, Guess, Model
from facilitator.language.sentences import Sentences

# The model is too sure of sentences unlike any that it has met. So a meaning loses this much in log odds
# for each word that none of its examples has.
STRAY_WORD = 1.0
STRAY_DOUBT = 0.07  # and however sure the model is, this share of its chance goes to story for each
COMMON_TO = 10  # intents; a word that so many use is stray in none
# An example that matches word for word around its free text: the log odds that it gains, and that text has.
SAME_OPENING, SHORTEST_OPENING = 4.0, 3


class Utterance(NamedTuple):
    text: str
    words: list[words.Word]
    free: Sequence[float]  # each word's log odds of being free text; empty if it was too long to tell

    @property
    def said(self) -> list[str]:
        return [word.said for word in self.words]

    @property
    def spoken(self) -> str:
        return " ".join(self.said)


class Reader:
    def __init__(self, sentences: Sentences, mentions: Mentions, model: Model) -> None:
        self._sentences, self._mentions, self._model = sentences, mentions, model
        self._guess = lru_cache(256)(self._checked_guess)

    def read(self, text: str, listening: Listening) -> tuple[Utterance, Mapping[Group, float]]:
        """The odds of each group of examples. Of a long text, only the end is read."""
        said = words.split(text)
        shown = self._with_stand_ins([word.said for word in said[-MOST_WORDS:]], listening)
        flat = tuple(word for each in shown for word in each)
        guess = self._guess(flat[-MOST_WORDS:])
        free: list[float] = []
        at = 0
        for each in shown if max(len(said), len(flat)) <= MOST_WORDS else ():
            free.append(guess.free[at] if each else free[-1])
            at += len(each)
        return Utterance(text, said, free), guess.chances

    def words_of(self, intent: str) -> set[str]:
        """Those that its examples use, outside their free text."""
        return self._vocabularies.get(intent, set())

    def _with_stand_ins(self, said: list[str], listening: Listening) -> list[list[str]]:
        """What the model reads in place of each word: nothing, for the later words of a name."""
        shown = [word.split() for word in said]
        for kind in (kind for kind, _ in listening.names if kind in STAND_INS):
            for mention in self._mentions.whole(said, self._sentences.choices(kind, listening)):
                name = said[mention.start : mention.end]
                # A player called Will must not change the meaning of "I will pass".
                if name[1:] or words.squash(name[0].removesuffix("'s")) not in self._uses:
                    stand_in = STAND_INS[kind] + "'s" * name[-1].endswith("'s")
                    shown[mention.start : mention.end] = [[stand_in], *[[]] * (len(name) - 1)]
        return shown

    def _checked_guess(self, said: tuple[str, ...]) -> Guess:
        chances, free = self._model.guess(said)
        keys = [*map(words.squash, said)]
        opened = next(
            ((n, g) for n in reversed(range(len(keys))) if (g := self._openings.get(tuple(keys[:n])))), None
        )
        if opened and max(chances.get(group, 0) for group in opened[1]) > exp(-SAME_OPENING):
            free = [-SAME_OPENING] * opened[0] + [odds + SAME_OPENING / 2 for odds in free[opened[0] :]]
        odds, strays = {}, {}
        for group, chance in chances.items():
            if group not in (STORY_GROUP, QUESTION_GROUP):
                known = [self.words_of(name) for name, _ in group.meanings]
                fixed = (
                    k
                    for k, is_free in zip(keys, free, strict=True)
                    if is_free < 0 or group not in self._with_text
                )
                stray = sum(
                    key not in self._common and not any(key in each for each in known) for key in fixed
                )
                chance *= exp(SAME_OPENING * bool(opened and group in opened[1]) - STRAY_WORD * stray)
                strays[group] = stray
            odds[group] = chance
        total = sum(odds.values())
        kept = {g: each / total * (1 - STRAY_DOUBT) ** strays.get(g, 0) for g, each in odds.items()}
        kept[STORY_GROUP] = kept.get(STORY_GROUP, 0) + max(0, 1 - sum(kept.values()))
        return Guess(kept, free)

    @cached_property
    def _vocabularies(self) -> dict[str, set[str]]:
        templates: dict[Group, list[str]] = defaultdict(list)
        for group, template in self._model.examples:
            templates[group].append(template)
        found: dict[str, set[str]] = defaultdict(set)
        for group, each in templates.items():
            text = re.sub("<.*?>", " ", " ".join(each))
            lists = {self._sentences.listed(slot) for slot in re.findall(r"\{(\w+)\}", text)}
            used = words.spoken(" ".join([re.sub(r"\{\w+\}", " ", text), *lists])).split()
            for name, _ in group.meanings:
                found[name].update(map(words.squash, used))
        return found

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(word for used in self._vocabularies.values() for word in used)

    @cached_property
    def _common(self) -> set[str]:
        names = {name + ending for name in STAND_INS.values() for ending in ("", "s")}
        numbers = {word for number in range(101) for word in words.number_words(number).split()}
        fillers = self._sentences.fillers("hesitation", "before", "after", "idle")
        return {word for word, count in self._uses.items() if count >= COMMON_TO} | names | numbers | fillers

    @cached_property
    def _with_text(self) -> set[Group]:
        return {
            group for group, template in self._model.examples if "<" in template or "{outcome}" in template
        }

    @cached_property
    def _openings(self) -> dict[tuple[str, ...], set[Group]]:
        """So that a command which the model never learnt still finds its free text."""
        found: dict[tuple[str, ...], set[Group]] = defaultdict(set)
        for group, template in self._model.examples:
            if template.endswith(">") and "{" not in template:
                for wording in wordings(template):
                    before = tuple(map(words.squash, words.spoken(wording.partition(OPENS)[0]).split()))
                    if len(before) >= SHORTEST_OPENING and wording.count(CLOSES) == 1:
                        found[before].add(group)
        return found
