"""Finds mistakes in a table's own prompts before they can spoil a game."""

import re
from collections.abc import Iterable, Iterator
from math import prod
from typing import NamedTuple

from hassil.expression import Alternative, Expression, Group, Permutation, RuleReference
from hassil.parse_expression import ParseExpressionError, parse_sentence
from hassil.parser import ParseError

from facilitator.engine.commands import SAFETY_CALLS
from facilitator.engine.sounds import BEDS
from facilitator.language import words
from facilitator.language.lexicon import COMPANY, RATINGS, TONES, Idea
from facilitator.language.prompts import Prompts
from facilitator.language.templates import flatten
from facilitator.language.writer import PLACEHOLDER

LONGEST_ENTRY = 600
LONGEST_IDEA = 200
MOST_WORDINGS = 200  # of one intent, in one file
DEEPEST_BRACKETS = 20


class Mistake(NamedTuple):
    key: str
    name: str
    near: str  # text by which to find its line


def first_mistake(own: Prompts, usual: Prompts, topics: set[str]) -> Mistake | None:
    found = (
        _in_lines(own, usual),
        _in_sentences(own, usual),
        _in_lists(own, usual),
        _in_ideas(own, usual, topics),
    )
    return next((mistake for mistakes in found for mistake in mistakes), None)


def _all_variants(prompts: Prompts, key: str) -> list[str]:
    return prompts.variants(key) + prompts.variants(key, brief=True)


def _in_lines(own: Prompts, usual: Prompts) -> Iterator[Mistake]:
    for key in own.lines:
        if key not in usual.lines:
            yield Mistake("prompts.unknown_name", key, key)
        known = {name for text in _all_variants(usual, key) for name, _ in PLACEHOLDER.findall(text)}
        for text in _all_variants(own, key) if own.variants(key) else [""]:
            if not text.strip() or len(text) > LONGEST_ENTRY:
                yield Mistake("prompts.bad_length", key, key)
            for match in PLACEHOLDER.finditer(text):
                if match[1] not in known or not re.fullmatch(
                    r"|and|or|each|spelt|[^/]+/[^/]+", match[2] or ""
                ):
                    yield Mistake("prompts.unknown_value", match[0], match[0])


def _wordings(expression: Expression) -> float:
    if isinstance(expression, Permutation | RuleReference):
        return float("inf")
    if not isinstance(expression, Group):
        return 1
    return (sum if isinstance(expression, Alternative) else prod)(map(_wordings, expression.items))


def _keys(templates: Iterable[str]) -> set[str]:
    return {words.key(pattern.text) for template in templates for pattern in flatten(template)}


def claims(own: Iterable[Prompts], usual: Prompts) -> dict[str, str]:
    """A table's sentence keeps its meaning, though a later release gives its words to another command."""
    return {
        key: group
        for each in own
        for group, templates in each.sentences.items()
        if "@" not in group
        for key in _keys(templates) - _keys(usual.sentences[group])
    }


def _in_sentences(own: Prompts, usual: Prompts) -> Iterator[Mistake]:
    for group, templates in own.sentences.items():
        if group not in usual.sentences:
            yield Mistake("prompts.unknown_name", group, group)
        patterns = [pattern for template in usual.sentences[group] for pattern in flatten(template)]
        slots = {(frozenset(pattern.listed), pattern.free) for pattern in patterns}
        taken = _keys(t for call in SAFETY_CALLS for t in usual.sentences.get(call, ())) - _keys(
            usual.sentences[group]
        )
        count = 0.0
        for template in templates:
            balanced = all(
                template.count(opens) == template.count(closes) for opens, closes in ("()", "[]", "{}")
            )
            if (
                not balanced
                or len(template) > LONGEST_ENTRY
                or sum(map(template.count, "([")) > DEEPEST_BRACKETS
            ):
                yield Mistake("prompts.bad_sentence", template[:60], template)
            try:
                count += _wordings(parse_sentence(template).expression)
            except (ParseError, ParseExpressionError, AssertionError, ValueError):
                yield Mistake("prompts.bad_sentence", template, template)
            if count > MOST_WORDINGS:
                yield Mistake("prompts.too_many_wordings", group, template)
            for pattern in flatten(template):
                if (frozenset(pattern.listed), pattern.free) not in slots or not words.key(pattern.text):
                    yield Mistake("prompts.bad_slots", template, template)
                if words.key(pattern.text) in taken:
                    yield Mistake("prompts.taken", pattern.text, template)


def _in_lists(own: Prompts, usual: Prompts) -> Iterator[Mistake]:
    unknown = [bed for bed in own.beds if bed not in BEDS]
    for slot, values in own.words.items():
        unknown += (
            [value for value in values if value not in usual.words[slot]] if slot in usual.words else [slot]
        )
        if any(len(names) > LONGEST_ENTRY for names in values.values()):
            yield Mistake("prompts.bad_length", slot, slot)
    yield from (Mistake("prompts.unknown_name", name, name) for name in unknown)


def _in_ideas(own: Prompts, usual: Prompts, topics: set[str]) -> Iterator[Mistake]:
    for deck, entries in own.ideas.items():
        if deck not in usual.ideas:
            yield Mistake("prompts.unknown_name", deck, deck)
        for entry in entries:
            idea = Idea.parse(entry)
            if not 0 < len(idea.text) <= LONGEST_IDEA:
                yield Mistake("prompts.bad_length", deck, entry)
            for tag in sorted(idea.tags - {*topics, *TONES, *COMPANY, *RATINGS, *BEDS}):
                yield Mistake("prompts.unknown_name", tag, entry)
