"""Sentences to intents, and back."""

import dataclasses
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from facilitator.engine.intents import Intent
from facilitator.engine.routing import Listening
from facilitator.language import words
from facilitator.language.expected import Expected, Hypothesis, Reading
from facilitator.language.prompts import Prompts, commas
from facilitator.language.templates import Pattern, fill, flatten, list_of

TYPED_ONLY = ("narrate",)  # aloud, "say something" is just talk
GREETING = "hey"  # may come before the address word
EDGE_MARKS = ' .,;:!?-–—"“”'
GAP = "\0"  # stands for the free slot; no name can hold it

Choices = tuple[tuple[str, int | str], ...]


class Opening(NamedTuple):
    """A sentence with a free part."""

    before: str
    slot: str
    after: str
    intent: Intent


class Table(NamedTuple):
    phrases: dict[str, Intent]
    by_key: dict[str, Intent]
    openings: dict[str, list[Opening]]  # by the key of their first words


class Phrasebook:
    def __init__(self, prompts: Prompts) -> None:
        self._prompts = prompts
        self._fixed = {
            slot: tuple(
                (name, int(v) if v.isdecimal() else v)
                for v, names in values.items()
                for name in commas(names)
            )
            for slot, values in prompts.words.items()
        }
        self._hesitations, self._lead_ins, self._tails = (
            {words.key(word) for word, kind in self._fixed["filler"] if kind in ("hesitation", wanted)}
            for wanted in ("hesitation", "before", "after")
        )
        self._small_words = {word for word, kind in self._fixed["filler"] if kind == "small"}
        # Caches of this phrasebook, not of the class, which would keep every phrasebook alive.
        self._patterns = lru_cache(1024)(self._find_patterns)
        self._table = lru_cache(1024)(self._build_table)
        self._tables = lru_cache(16)(self._gather_tables)
        self.expected = lru_cache(16)(self._expect)
        self.phrase = lru_cache(4096)(self._phrase)

    def understand(self, text: str, listening: Listening, typed: bool) -> Intent | None:
        text = words.tidy(text)
        said = words.split(text)
        if call := self._spot(said, listening):
            return call
        addresses = [*map(words.key, _ways_to_address(listening.address_word or "facilitator"))]
        unaddressed = next((said[n:] for n in range(1, len(said)) if _key(said[:n]) in addresses), None)
        intent = self._match(text[unaddressed[0].start :] if unaddressed else text, listening, typed)
        if intent and listening.address_word and not (typed or unaddressed or _exempt(intent, listening)):
            return None
        return intent

    def interpret(self, text: str, listening: Listening, typed: bool = True) -> Reading | None:
        """What one line means now. None is story."""
        intent = self.understand(text, listening, typed)
        return Reading(intent, exact=True) if intent else None

    def _weigh(
        self, listening: Listening, hypotheses: Sequence[Hypothesis], since_asked_s: float | None = None
    ) -> Reading | None:
        likeliest = sorted(hypotheses, key=lambda each: -each.weight)
        return next(filter(None, (self.interpret(each.text, listening, False) for each in likeliest)), None)

    def is_command(self, text: str) -> bool:
        everything = Listening(tuple(dict.fromkeys(name.split("@")[0] for name in self._prompts.sentences)))
        return any(words.key(text) in table.by_key for table in self._tables(everything))

    def _match(self, text: str, listening: Listening, typed: bool) -> Intent | None:
        said = words.split(text)
        tables, bare = self._tables(listening), _trimmed(said, self._lead_ins, self._tails)
        for key in _key(said), _key(bare), *words.unstammered(" ".join(word.said for word in bare)):
            if intent := next((table.by_key[key] for table in tables if key in table.by_key), None):
                return intent
        for attempt in said, bare:
            if intent := self._match_opening(text, attempt, tables, typed):
                return intent
        if "dictation" in listening.intents and bare:
            return Intent.of("dictation", text=self._dictated(text))
        return None

    def _match_opening(
        self, text: str, said: list[words.Word], tables: list[Table], typed: bool
    ) -> Intent | None:
        for skipped in reversed(range(min(len(said), 12))):  # The longest opening wins.
            start = _key(said[:skipped])
            for opening in (each for table in tables for each in table.openings.get(start, ())):
                tail = len(words.split(opening.after))
                inner = said[skipped : len(said) - tail]
                if not inner or _key(said[len(said) - tail :]) != words.squash(opening.after):
                    continue
                if opening.intent.name in TYPED_ONLY and not typed:
                    continue
                if opening.slot == "text" and not opening.before and not self._may_be_name(inner):
                    continue  # "Dee is joining" is a command, and "I think my ex is joining" is talk.
                value: int | str | None
                if opening.slot != "text":
                    value = words.parse_number(text[inner[0].start : inner[-1].end])
                else:
                    free = text[said[skipped - 1].end if skipped else 0 : said[-tail].start if tail else None]
                    value = free.lstrip(" :,") if opening.intent.name in TYPED_ONLY else self._dictated(free)
                if value is not None:
                    return opening.intent.with_slots(**{opening.slot: value})
        return None

    def _may_be_name(self, said: list[words.Word]) -> bool:
        return len(said) <= 2 and not any(word.said in self._small_words for word in said)

    def _dictated(self, text: str) -> str:
        said = words.split(text)
        if meant := _trimmed(said, self._hesitations, self._hesitations):
            start = 0 if meant[0] is said[0] else meant[0].start
            text = text[start : None if meant[-1] is said[-1] else meant[-1].end]
        return text.strip(EDGE_MARKS)

    def _spotted(self, listening: Listening) -> dict[str, Intent]:
        calls = dict.fromkeys((words.spoken(name) for name, _ in self._fixed["spotted"]), Intent("x_card"))
        if listening.safeword:
            calls[words.spoken(listening.safeword)] = Intent("x_card")
        if listening.safeword_on_trial:
            calls.setdefault(words.spoken(listening.safeword_on_trial), Intent("safeword_heard"))
        return calls

    def _spot(self, said: list[words.Word], listening: Listening) -> Intent | None:
        for phrase, intent in self._spotted(listening).items():
            wanted, longest = words.squash(phrase), phrase.count(" ") + 2
            if any(
                _key(said[at : at + n]) == wanted for at in range(len(said)) for n in range(1, longest + 1)
            ):
                return intent
        return None

    def _find_patterns(self, intent: str, wordings: tuple[str, ...]) -> tuple[Pattern, ...]:
        groups = [*(f"{intent}@{wording}" for wording in wordings), intent]
        templates = (template for group in groups for template in self._prompts.sentences.get(group, ()))
        return tuple(pattern for template in templates for pattern in flatten(template))

    def _choices(self, slot: str, listening: Listening) -> Choices:
        return self._fixed.get(list_of(slot), ()) + dict(listening.names).get(list_of(slot), ())

    def _gather_tables(self, listening: Listening) -> list[Table]:
        tables = []
        for intent in listening.intents:
            patterns = self._patterns(intent, listening.wordings)
            slots = sorted({slot for pattern in patterns for slot in pattern.listed})
            tables.append(
                self._table(intent, patterns, tuple((s, self._choices(s, listening)) for s in slots))
            )
        return tables

    def _build_table(
        self, name: str, patterns: tuple[Pattern, ...], lists: tuple[tuple[str, Choices], ...]
    ) -> Table:
        table = Table({}, {}, {})
        for pattern in patterns:
            for text, intent in _filled(name, pattern, dict(lists)):
                if pattern.free:
                    before, _, after = map(words.spoken, text.partition(GAP))
                    opening = Opening(before, pattern.free, after, intent)
                    table.openings.setdefault(words.squash(before), []).append(opening)
                else:
                    said = words.spoken(text)
                    table.phrases.setdefault(said, intent)
                    table.by_key.setdefault(words.squash(said), intent)
        return table

    def _phrase(self, intent: Intent, listening: Listening) -> str:
        """The first sentence that gives this intent, with as many of its slots as any has."""
        given = dict(intent.slots)
        patterns = self._patterns(intent.name, ()) or self._patterns(intent.name, listening.wordings)
        fitting = [p for p in patterns if {*p.listed, p.free} - {""} <= given.keys()]
        if not fitting:
            return intent.name.replace("_", " ")
        pattern = max(fitting, key=lambda p: len(p.listed) + bool(p.free))
        names = {
            s: next((n for n, v in self._choices(s, listening) if v == given[s]), str(given[s]))
            for s in given
        }
        return fill(pattern.text, names)

    def _expect(self, listening: Listening) -> Expected:
        if not words.spoken(listening.address_word):
            return self._unaddressed(listening)
        addresses = _ways_to_address(listening.address_word)
        plain = self._unaddressed(replace(listening, address_word=""))
        exempt = {phrase: intent for phrase, intent in plain.phrases.items() if _exempt(intent, listening)}
        in_full = {f"{way} {phrase}": intent for way in addresses for phrase, intent in plain.phrases.items()}
        return dataclasses.replace(
            plain,
            phrases=exempt | in_full,
            understand=lambda transcript: self.understand(transcript, listening, typed=False),
            interpret=partial(self._weigh, listening),
            openers=tuple(f"{way} {opener}" for way in addresses for opener in plain.openers),
            names=tuple(f"{way} {name}" for way in addresses for name in plain.names),
            addresses=addresses,
            once_addressed=dataclasses.replace(plain, phrases={**plain.phrases, **in_full}),
        )

    def _unaddressed(self, listening: Listening) -> Expected:
        phrases: dict[str, Intent] = {}
        openers: list[str] = []
        for table in reversed(self._tables(listening)):
            phrases |= table.phrases
            for opening in (each for group in table.openings.values() for each in group):
                if opening.slot == "number" and listening.numbers:
                    phrases |= _with_numbers(opening, listening.numbers)
                elif opening.before and opening.intent.name not in TYPED_ONLY:
                    openers.append(opening.before)
        named = dict.fromkeys(words.spoken(name) for _, choices in listening.names for name, _ in choices)
        names = [name for name in named if name in phrases and phrases[name].slots]
        return Expected(
            phrases,
            self._spotted(listening),
            lambda transcript: self.understand(transcript, listening, typed=False),
            tuple(dict.fromkeys(openers)),
            "dictation" in listening.intents,
            listening.awaited,
            tuple(names),
            interpret=partial(self._weigh, listening),
        )


def _filled(name: str, pattern: Pattern, lists: dict[str, Choices]) -> Iterator[tuple[str, Intent]]:
    for picks in product(*(lists[slot] for slot in pattern.listed)):
        if len(set(picks)) == len(picks):
            chosen = dict(zip(pattern.listed, picks, strict=True))
            texts = {slot: text for slot, (text, _) in chosen.items()} | {pattern.free: GAP}
            yield fill(pattern.text, texts), Intent.of(name, **{s: value for s, (_, value) in chosen.items()})


@lru_cache(64)
def _with_numbers(opening: Opening, numbers: range) -> dict[str, Intent]:
    return {
        f"{opening.before} {way} {opening.after}".strip(): opening.intent.with_slots(number=number)
        for number in numbers
        for way in words.ways_to_say(number)
    }


def _ways_to_address(address_word: str) -> tuple[str, ...]:
    return words.spoken(address_word), words.spoken(f"{GREETING} {address_word}")


def _exempt(intent: Intent, listening: Listening) -> bool:
    return listening.is_for_safety(intent) or intent.name == "address_word_off"


def _key(said: list[words.Word]) -> str:
    return words.squash("".join(word.said for word in said))


def _trimmed(said: list[words.Word], leading: set[str], trailing: set[str]) -> list[words.Word]:
    start, end = 0, len(said)
    while start < end and words.squash(said[start].said) in leading:
        start += 1
    while start < end and words.squash(said[end - 1].said) in trailing:
        end -= 1
    return said[start:end]
