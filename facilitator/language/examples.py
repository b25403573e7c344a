"""Example sentences, by which all else that people say is judged. docs/understanding.md has the format."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from facilitator.language import words
from facilitator.language.prompts import Prompts, commas
from facilitator.language.templates import SLOT, flatten, list_of

STORY = "story"
COSTS = ("cheap", "ordinary", "costly", "grave")
MOST_SAMPLES = 6  # of one example, in the index
# The model reads these in place of the table's own names.
STAND_INS = {"player": "sam"} | dict.fromkeys(("lead", "character", "card", "relationship"), "walter")
SAMPLES = {  # of the slots that have no list in prompts/
    "outcome": "she gets away",
    "pool": "two d six",
    "change": "with advantage",
    "amount": "three",
    "named": "attack",
    "clock": "alarm",
}
# To hassil, angle brackets name a rule, so the free text goes between these instead.
OPENS, CLOSES = "«", "»"

_HEADING = re.compile(
    rf"(\w+(?:@[\w-]+)?(?:, *\w+(?:@[\w-]+)?)*)((?: +\w+=[\w.]+)*)(?: +({'|'.join(COSTS)}))?"
)


class Group(NamedTuple):
    """What the examples under one heading mean."""

    meanings: tuple[tuple[str, str], ...]  # an intent and the wording that it needs; the first that is valid
    slots: tuple[tuple[str, int | str], ...] = ()
    cost: str = "ordinary"  # of acting on it wrongly

    @classmethod
    def parse(cls, heading: str) -> "Group":
        if not (match := _HEADING.fullmatch(heading.strip())):
            raise ValueError(f"not a heading for examples: {heading}")
        meanings = tuple((name, wording) for name, _, wording in (m.partition("@") for m in commas(match[1])))
        pairs = (pair.split("=") for pair in match[2].split())
        slots = tuple((slot, int(value) if value.isdecimal() else value) for slot, value in pairs)
        return cls(meanings, slots, match[3] or "ordinary")


STORY_GROUP = Group.parse(STORY)
# Players' questions to each other are story, and never an answer.
QUESTION_GROUP = Group.parse("thinking@text")


class Example(NamedTuple):
    group: Group
    template: str


def parse(text: str) -> Iterator[Example]:
    group = STORY_GROUP
    for line in map(str.strip, text.splitlines()):
        if line.startswith("=="):
            group = Group.parse(line.removeprefix("=="))
        elif line and not line.startswith("#"):
            yield Example(group, line)


def with_sentences(examples: Sequence[Example], prompts: Prompts) -> list[Example]:
    """An intent that has no examples is judged by its exact sentences."""
    covered = {name for example in examples for name, _ in example.group.meanings}
    return [
        *examples,
        *(
            Example(Group.parse(heading), re.sub(r"\{(number|count)\}", "3", template))
            for heading, templates in prompts.sentences.items()
            if heading.partition("@")[0] not in covered
            for template in templates
            if "{text}" not in template
        ),
    ]


@lru_cache(8192)
def wordings(template: str) -> list[str]:
    return [pattern.text for pattern in flatten(template.replace("<", OPENS).replace(">", CLOSES))]


def fillers(prompts: Prompts) -> dict[str, list[str]]:
    """What may stand for each {slot}."""
    lists = {
        slot: [name for names in values.values() for name in commas(names)]
        for slot, values in prompts.words.items()
    }
    return lists | {slot: [name] for slot, name in (STAND_INS | SAMPLES).items()}


def filled(wording: str, fillers: Mapping[str, Sequence[str]], pick: Callable[[Sequence[str]], str]) -> str:
    return SLOT.sub(lambda slot: pick(fillers.get(list_of(slot[1])) or [slot[1]]), wording)


def samples(template: str, fillers: Mapping[str, Sequence[str]]) -> list[str]:
    """A few of its wordings as they are said, and always the same few."""
    random, every = Random(template), wordings(template)
    chosen = random.sample(every, min(len(every), MOST_SAMPLES))
    return [words.spoken(filled(wording, fillers, random.choice)) for wording in chosen]
