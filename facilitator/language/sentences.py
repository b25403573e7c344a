"""The exact sentences of prompts/: instant and certain."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from facilitator.engine.intents import Intent
from facilitator.engine.routing import Listening
from facilitator.language import words
from facilitator.language.compound import Compound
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


class Sentences:
    def __init__(self, prompts: Prompts, claimed: Mapping[str, str]) -> None:
        """`claimed` gives the intent of each of the table's own sentences, by its key."""
        self._prompts, self._claimed = prompts, claimed
        self._fixed = {
            slot: tuple(
                (name, int(v) if v.isdecimal() else v)
                for v, names in values.items()
                for name in commas(names)
            )
            for slot, values in prompts.words.items()
        }
        self._hesitations = self.fillers("hesitation")
        self._lead_ins, self._tails = (
            self.fillers("hesitation", "before"),
            self.fillers("hesitation", "after"),
        )
        self._small_words = {word for word, kind in self._fixed["filler"] if kind == "small"}
        # Caches of this object, not of the class, which would keep every one alive.
        self.patterns = lru_cache(1024)(self._find_patterns)
        self._table = lru_cache(1024)(self._build_table)
        self.tables = lru_cache(16)(self._gather_tables)
        self._compound = Compound(self.patterns, self.choices)

    def understand(self, text: str, listening: Listening, typed: bool) -> Intent | None:
        text = words.tidy(text)
        if call := self.spot(text, listening):
            return call
        text, addressed = without_address(text, listening)
        intent = self.match(text, listening, typed)
        if not intent and "dictation" in listening.intents and self.bare(words.split(text)):
            intent = Intent.of("dictation", text=self.dictated(text))
        if (
            intent
            and listening.address_word
            and not (typed or addressed or needs_no_address(intent, listening))
        ):
            return None
        return intent

    def fillers(self, *kinds: str) -> set[str]:
        return {words.key(word) for word, kind in self._fixed["filler"] if kind in kinds}

    def listed(self, slot: str) -> str:
        """Every word that may fill a slot in any game."""
        return " ".join(name for name, _ in self._fixed.get(list_of(slot), ()))

    def bare(self, said: list[words.Word]) -> list[words.Word]:
        """Without an "um" or "okay" before, or a "please" after."""
        return _trimmed(said, self._lead_ins, self._tails)

    def is_command(self, text: str) -> bool:
        everything = Listening(tuple(dict.fromkeys(name.split("@")[0] for name in self._prompts.sentences)))
        return any(words.key(text) in table.by_key for table in self.tables(everything))

    def match(self, text: str, listening: Listening, typed: bool) -> Intent | None:
        said = words.split(text)
        tables, bare = self.tables(listening), self.bare(said)
        for key in _key(said), _key(bare), *words.unstammered(" ".join(word.said for word in bare)):
            if intent := next((table.by_key[key] for table in tables if key in table.by_key), None):
                return intent
        compound = self._compound.match(text, bare, listening, typed)
        for attempt in said, bare:
            if intent := self._match_opening(text, attempt, listening, typed):
                return compound if compound and compound.name == intent.name else intent
        if compound:
            return compound
        if "detail" in listening.intents and ":" in text:  # "Goal: get home", as on a paper sheet
            detail = self._match_opening(
                plain := text.replace(":", " is ", 1), words.split(plain), listening, typed
            )
            return detail if detail and detail.name == "detail" else None
        return None

    def _match_opening(
        self, text: str, said: list[words.Word], listening: Listening, typed: bool
    ) -> Intent | None:
        tables = self.tables(listening)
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
                    value = free.lstrip(" :,") if opening.intent.name in TYPED_ONLY else self.dictated(free)
                if value is not None:
                    return opening.intent.with_slots(**{opening.slot: value})
        return None

    def _may_be_name(self, said: list[words.Word]) -> bool:
        return len(said) <= 2 and not any(word.said in self._small_words for word in said)

    def dictated(self, text: str) -> str:
        said = words.split(text)
        if meant := _trimmed(said, self._hesitations, self._hesitations):
            start = 0 if meant[0] is said[0] else meant[0].start
            text = text[start : None if meant[-1] is said[-1] else meant[-1].end]
        return text.strip(EDGE_MARKS)

    def spotted(self, listening: Listening) -> dict[str, Intent]:
        calls = dict.fromkeys((words.spoken(name) for name, _ in self._fixed["spotted"]), Intent("x_card"))
        if listening.safeword:
            calls[words.spoken(listening.safeword)] = Intent("x_card")
        if listening.safeword_on_trial:
            calls.setdefault(words.spoken(listening.safeword_on_trial), Intent("safeword_heard"))
        return calls

    def spot(self, text: str, listening: Listening) -> Intent | None:
        said = words.split(text)
        for phrase, intent in self.spotted(listening).items():
            wanted, longest = words.squash(phrase), phrase.count(" ") + 2
            if any(
                _key(said[at : at + n]) == wanted for at in range(len(said)) for n in range(1, longest + 1)
            ):
                return intent
        return None

    def _find_patterns(self, intent: str, wordings: tuple[str, ...]) -> tuple[Pattern, ...]:
        groups = [*(f"{intent}@{wording}" for wording in wordings), intent]
        templates = (template for group in groups for template in self._prompts.sentences.get(group, ()))
        patterns = tuple(pattern for template in templates for pattern in flatten(template))
        if not self._claimed:
            return patterns
        return (
            tuple(p for p in patterns if self._claimed.get(words.key(p.text), intent) == intent) or patterns
        )

    def choices(self, slot: str, listening: Listening) -> Choices:
        return self._fixed.get(list_of(slot), ()) + dict(listening.names).get(list_of(slot), ())

    def _gather_tables(self, listening: Listening) -> list[Table]:
        tables = []
        for intent in listening.intents:
            patterns = self.patterns(intent, listening.wordings)
            slots = sorted({slot for pattern in patterns for slot in pattern.listed})
            tables.append(
                self._table(intent, patterns, tuple((s, self.choices(s, listening)) for s in slots))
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


def _filled(name: str, pattern: Pattern, lists: dict[str, Choices]) -> Iterator[tuple[str, Intent]]:
    for picks in product(*(lists[slot] for slot in pattern.listed)):
        if len(set(picks)) == len(picks):
            chosen = dict(zip(pattern.listed, picks, strict=True))
            texts = {slot: text for slot, (text, _) in chosen.items()} | {pattern.free: GAP}
            yield fill(pattern.text, texts), Intent.of(name, **{s: value for s, (_, value) in chosen.items()})


def ways_to_address(address_word: str) -> tuple[str, ...]:
    return words.spoken(address_word), words.spoken(f"{GREETING} {address_word}")


def without_address(text: str, listening: Listening) -> tuple[str, bool]:
    """Also says whether the address word came before it."""
    said = words.split(text)
    addresses = [*map(words.key, ways_to_address(listening.address_word or "facilitator"))]
    longest = min(len(said), len(listening.address_word.split()) + 4)
    rest = next((said[n] for n in range(1, longest) if _key(said[:n]) in addresses), None)
    return (text[rest.start :], True) if rest else (text, False)


def needs_no_address(intent: Intent, listening: Listening) -> bool:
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
