"""Sentences with a slot that is parsed and not listed, such as "{player} loses {amount} {counter}"."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache

from facilitator.engine.intents import Intent
from facilitator.engine.routing import Listening
from facilitator.language import dice, words
from facilitator.language.templates import SLOT, Pattern

MOST_WORDS = 60
LONGEST_NAME, LONGEST_GARBLE = 4, 6  # words
SMALL_AMOUNTS = {"a": 1, "an": 1, "once": 1, "twice": 2}
PRONOUNS = ("it", "that", "this", "them", "those", "both", "each", "mine", "yours", "me", "you", "us")
EDGE_MARKS = ' .,;:?"“”'
# Left over beside the dice in a loose wording, these would mean that part of the roll was not understood.
PART_OF_A_ROLL = re.compile(
    r"\b(d|plus|add|adding|minus|less|times|half|double|twice|each|(dis)?advantage|drop\w*|keep\w*|"
    r"re ?roll\w*|explod\w+|highest|lowest|bonus|modifier|not|don't|rolled)\b|[+*/<>]"
)

Choices = tuple[tuple[str, int | str], ...]
Slots = dict[str, int | str]


def _dice(text: str, typed: bool) -> str | None:
    found = dice.parse(text, typed)
    return dice.describe(found) if found else None


def _misheard(text: str, typed: bool) -> str | None:
    found = None if typed else dice.parse_misheard(text)
    return dice.describe(found) if found else None


def _change(text: str, typed: bool) -> str | None:
    """What may follow a named roll, such as "with advantage"."""
    return text if not text[:1].isdigit() and dice.parse(f"d20 {text}", typed) else None


def _amount(text: str, _typed: bool) -> int | None:
    return SMALL_AMOUNTS.get(words.key(text)) or words.parse_number(text.rstrip("!"))


def _purpose(text: str, _typed: bool) -> str | None:
    """What a roll is for. It is the table's own business, and is not kept."""
    return "" if len(text.split()) <= LONGEST_NAME and not _is_part_of_a_roll(text) else None


def _garbled(text: str, _typed: bool) -> str | None:
    """It begins as dice do, and is short: the player should hear that it was not understood."""
    said = words.with_digits(words.spoken(text))
    return "" if re.match(r"(an? |\d+ )?d \d", said) and len(said.split()) <= LONGEST_GARBLE else None


def _typed_name(text: str, typed: bool) -> str | None:
    """A {text} of one word. Aloud, "add two to damage" is one player helping another."""
    return text if typed and text.isalpha() and words.key(text) not in PRONOUNS else None


def _is_part_of_a_roll(text: str) -> bool:
    said = words.spoken(text)
    return bool(PART_OF_A_ROLL.search(f"{said} {text}")) or any(map(words.is_number_word, said.split()))


PARSED: dict[str, Callable[[str, bool], int | str | None]] = {
    "pool": _dice,
    "change": _change,
    "amount": _amount,
    "purpose": _purpose,
    "garbled": _garbled,
    "misheard": _misheard,
    "typed_name": _typed_name,
}
KEPT_AS = {"typed_name": "text", "misheard": "pool"}
NOT_KEPT = ("purpose", "garbled")


def found_in(slot: str, text: str) -> list[int | str]:
    """The slot's value in a loose wording, if there is just one."""
    said = words.split(text)[:MOST_WORDS]
    if slot == "amount":
        numbers = re.findall(r"\d+", words.with_digits(words.spoken(text)))
        return [int(numbers[0])] if len(numbers) == 1 else []
    for length in range(len(said), 0, -1) if slot == "pool" else ():
        for first, last in zip(said, said[length - 1 :], strict=False):
            if value := _dice(text[first.start : last.end], False):
                return [] if _is_part_of_a_roll(f"{text[: first.start]} {text[last.end :]}") else [value]
    return []


def usual_rolls(listening: Listening) -> Mapping[str, Intent]:
    """Whole phrases to listen for, since an open transcript often garbles dice. Only in `play any`."""
    return _usual_rolls() if "any" in listening.wordings and "roll_dice" in listening.intents else {}


@cache
def _usual_rolls() -> Mapping[str, Intent]:
    return {
        words.spoken(f"roll {said}"): Intent.of("roll_dice", pool=each)
        for each in dice.usual()
        for said in (each, re.sub(r" plus (?=\w+ d\d)", " and ", each))
    }


@lru_cache(64)
def _by_key(choices: Choices) -> dict[str, int | str]:
    return {words.key(name): value for name, value in reversed(choices)}


@lru_cache(256)
def _parts(patterns: tuple[Pattern, ...]) -> list[list[str]]:
    """Each as its slots, in braces, and the keys of its other words."""
    parsed = (each.text for each in patterns if not PARSED.keys().isdisjoint(each.listed))
    return [[part if SLOT.match(part) else words.key(part) for part in text.split()] for text in parsed]


class Compound:
    def __init__(
        self,
        patterns: Callable[[str, tuple[str, ...]], tuple[Pattern, ...]],
        choices: Callable[[str, Listening], Choices],
    ) -> None:
        self._patterns, self._choices = patterns, choices

    def match(
        self, text: str, bare: Sequence[words.Word], listening: Listening, typed: bool
    ) -> Intent | None:
        """`bare` is the words of the text that are not fillers."""
        if not 0 < len(bare) <= MOST_WORDS:
            return None
        following = (word.start for word in words.split(text) if word.start >= bare[-1].end)
        starts = [*(word.start for word in bare), next(following, len(text))]
        keys = [words.squash(word.said) for word in bare]

        @lru_cache(None)
        def value_of(slot: str, start: int, end: int) -> int | str | None:
            said = text[starts[start] : starts[end]].strip(EDGE_MARKS)
            if slot == "change":  # Its sign lies before its first word.
                said = text[bare[start - 1].end : starts[end]].strip(EDGE_MARKS)
            if slot in PARSED:
                return PARSED[slot](said, typed)
            if slot == "text":
                return said if end - start <= LONGEST_NAME else None
            return _by_key(self._choices(slot.removesuffix("'s"), listening)).get(
                "".join(keys[start:end]).removesuffix("s" if slot.endswith("'s") else "")
            )

        def fillings(parts: list[str], at: int) -> Iterator[Slots]:
            if not parts or at == len(keys):
                yield from [{}] if not parts and at == len(keys) else []
            elif not parts[0].startswith("{"):
                yield from fillings(parts[1:], at + 1) if parts[0] == keys[at] else ()
            else:
                slot = parts[0][1:].replace("}", "")
                for end in range(len(keys), at, -1):
                    for rest in fillings(parts[1:], end):
                        if (value := value_of(slot, at, end)) is not None:
                            name = KEPT_AS.get(slot, slot.removesuffix("'s"))
                            yield rest if slot in NOT_KEPT else {name: value, **rest}

        # Amid an answer, or aloud, "a d20" by itself is not a request to roll one.
        is_lone = len(keys) <= 3 and not typed and not re.match(r"\d", words.with_digits(bare[0].said))
        for name in listening.intents:
            for parts in _parts(self._patterns(name, listening.wordings)):
                if parts[0] == "{pool}" and (listening.kind != "play" or is_lone or not _names_a_die(text)):
                    continue
                if "{misheard}" in parts and listening.kind != "play":
                    continue
                if (slots := next(fillings(parts, 0), None)) is not None:
                    return _unless_the_games_own(Intent.of(name, **slots), keys, listening)
        return None


def _names_a_die(text: str) -> bool:
    """Plainly, and not as "two dice", "advantage" or "four, the six" might."""
    return bool(re.search(r"(?<![a-z])(d|dee|df)(?![a-z])|sided|fate|fudge|percentile", text.lower()))


def _unless_the_games_own(intent: Intent, keys: list[str], listening: Listening) -> Intent:
    """Where the game has a die to roll, "roll the d12" means that one."""
    has_die = Intent("roll") in listening.options or listening.kind == "number"
    is_one_die = re.fullmatch(r"a d\d+", intent.text("pool")) and intent.name == "roll_dice"
    return Intent("roll") if has_die and is_one_die and "the" in keys and "for" not in keys else intent
