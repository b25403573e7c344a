"""Typed text and transcripts, reduced to words as they are said."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from unicode_rbnf import RbnfEngine

LARGEST_SPELT = 1000
LONGEST_NUMBER = 9  # digits
MOST_STAMMERED = 24  # words
MULTIPLIERS = {"hundred": 100, "thousand": 1000}

_WORD = re.compile(r"(?:(?<!\w)-)?[0-9]+|[^\W0-9_]+(?:['’][^\W0-9_]+)*|(?<=[0-9])['’]s")
# People leave the accents off Latin and Greek letters. In other scripts a mark makes another word.
_ACCENTS = re.compile(r"(?<=[A-Za-z\u00c0-\u024f\u0370-\u03ff])[\u0300-\u036f]+")


class Word(NamedTuple):
    said: str  # "d20" is two words, said "d" and "twenty"
    start: int
    end: int


@cache
def _speller() -> RbnfEngine:
    return RbnfEngine.for_language("en")


@lru_cache(maxsize=2 * LARGEST_SPELT)
def number_words(number: int) -> str:
    return _speller().format_number(number).text.replace("-", " ")


@lru_cache(maxsize=4096)
def _said(word: str) -> str:
    digits = word.removeprefix("-")
    if digits.isascii() and digits.isdigit():
        whole = len(digits) <= LONGEST_NUMBER and not digits.startswith("0")
        return number_words(int(word)) if whole else " ".join(number_words(int(digit)) for digit in digits)
    return fold(word)


def fold(text: str) -> str:
    """Without capitals, accents or curly apostrophes."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", plain).casefold().replace("’", "'")


def letters(text: str) -> str:
    """Bare letters and digits, so that case, spacing and commas never count."""
    return "".join(c for c in fold(text) if c.isalnum() or _is_mark(c))


def _is_mark(character: str) -> bool:
    # Variation selectors are marks too, but only choose how an emoji is drawn.
    return unicodedata.category(character) in ("Mn", "Mc") and not "\ufe00" <= character <= "\ufe0f"


def tidy(text: str) -> str:
    """One line with no control or invisible characters."""
    composed = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(c for c in composed if unicodedata.category(c) not in ("Cc", "Cf", "Cs")).strip()


def split(text: str) -> list[Word]:
    # To `re` a combining mark is no letter, so a letter stands in for each.
    lettered = text if text.isascii() else "".join("a" if _is_mark(c) else c for c in text)
    return [Word(_said(text[slice(*match.span())]), *match.span()) for match in _WORD.finditer(lettered)]


def spoken(text: str) -> str:
    return " ".join(word.said for word in split(text))


def squash(said: str) -> str:
    """The key that phrases are matched by, so that "X-card", "x card" and "xcard" are one."""
    return said.replace(" ", "").replace("'", "")


def key(text: str) -> str:
    return squash(spoken(text))


def ways_to_say(number: int) -> list[str]:
    plain = number_words(number)
    joined = re.sub(r"hundred (?=.)", "hundred and ", plain)
    ways = [plain, joined, re.sub(r"^one (?=hundred|thousand)", "a ", joined)]
    return list(dict.fromkeys([*ways, *(["hundred"] if number == 100 else [])]))


@cache
def _numbers_by_key(largest: int) -> dict[str, int]:
    return {squash(way): number for number in range(largest + 1) for way in ways_to_say(number)}


def parse_number(text: str) -> int | None:
    if re.fullmatch(rf"-?[0-9]{{1,{LONGEST_NUMBER}}}", text):
        return int(text)
    if re.search("[0-9]", text):
        return None  # "2 0" and "20.5" are not twenty and twenty-five
    said = key(text)
    return _numbers_by_key(LARGEST_SPELT if "hundred" in said or "thousand" in said else 99).get(said)


@cache
def _addends() -> dict[str, int]:
    return {number_words(number): number for number in (*range(20), *range(20, 100, 10))}


def is_number_word(word: str) -> bool:
    return word in _addends() or word in MULTIPLIERS


def with_digits(said: str) -> str:
    """Writes "d twenty" as "d 20"."""
    runs = groupby(said.replace("hundred and ", "hundred ").split(), is_number_word)
    return " ".join(" ".join(map(str, _numbers(list(run))) if numeric else run) for numeric, run in runs)


def _numbers(said: list[str]) -> list[int]:
    """One for "two hundred six" and two for "two six": a word that cannot add on starts a new number."""
    numbers: list[int] = []
    room = 0  # what may still be added to the last number
    for word in said:
        if word in MULTIPLIERS:
            room = MULTIPLIERS[word]
            numbers.append((numbers.pop() if numbers else 1) * room)
        else:
            value = _addends()[word]
            numbers.append(value + (numbers.pop() if 0 < value < room else 0))
            room = 10 if value >= 20 else 0
    return numbers


def unstammered(text: str) -> Iterator[str]:
    """What may be meant by "r- r- roll", "roll, roll" or "pass the, the cards", as bare letters."""
    said = [spelt for word in re.split(r"[\s-]+", text) if (spelt := letters(word))]
    if len(said) > MOST_STAMMERED:
        return
    for count in range(1, len(said)):
        starts, meant = said[:count], "".join(said[count:])
        sound = f"{re.escape(meant[0])}(?:[aeiou]h?|er)?"
        if "".join(starts) == meant or all(meant.startswith(s) or re.fullmatch(sound, s) for s in starts):
            yield meant
    kept = [word for word, after in pairwise(said) if not after.startswith(word)] + said[-1:]
    if kept != said and kept[0] == said[0]:
        yield "".join(kept)
