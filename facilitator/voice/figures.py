"""Figures as words. normt2s reads numbers, money, times and measures; this adds the forms that it lacks."""

import re
from functools import cache
from itertools import pairwise
from typing import Any

from facilitator.voice.abbreviations import MONTHS

ROMAN = re.compile(
    r"(?:\b(?P<title>[A-Z][a-z]+) )??(?:\b(?P<word>[^\W\d_]+) )?"
    r"\b(?P<numeral>(?=[MDCLXVI])M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3}))(?<=[MDCLXVI])"
    r"\b(?!'[^s]|-| [Cc]ard)"
)
ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
RULERS = {
    "King",
    "Queen",
    "Pope",
    "Emperor",
    "Empress",
    "Prince",
    "Princess",
    "Duke",
    "Tsar",
    "Czar",
    "Sultan",
}
COUNTED = {
    *("act", "scene", "part", "book", "chapter", "volume", "episode", "war", "phase", "stage", "level"),
    *("round", "class", "type", "grade", "sector", "deck", "room", "station", "apollo", "bowl", "legion"),
}
SCALES = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion"}
MONTH = "|".join(MONTHS)


def in_words(text: str) -> str:
    text = ROMAN.sub(_roman, text)
    if not re.search(r"[\d&=+%]", text):
        return text
    english = _reader().lang
    rules: dict[str, Any] = {
        r"\d{16,}|\b(?:\d{3}-)?\d{3}-\d{3}[1-9]\b|(?<![\d.,:/-])0\d+\b(?![.:/-]\d)": _digit_by_digit,
        r"\b(\d*)[dD](\d{1,4})(s?)\b": lambda m: f"{m[1]} dee {m[2]}{m[3]}",
        r"(?<![\d.:])([1-9]\d?0?)'?s\b": lambda m: english.pluralize(english.cardinal(int(m[1]))),
        r"\b(\d\d?)([/.-])(\d\d?)\2(\d{4})\b": _numeric_date,
        rf"\b(?:the )?([0-3]?\d)(?:st|nd|rd|th)? (?:of )?({MONTH})\b": r"the \1th of \2",
        r"(?<![\d.,])(\d[\d.,]{0,20})(?<=\d) ?([$£€])(?!\d)": r"\2\1",
        r"(?<=\d)¢": " cents",
        r"(?<=\d)[-–](?=[$£€¥])": " to ",
        r"(?<=\d) (?=[1-7]/[2-8]\b)": " and ",
        r"([$£€¥][\d.,]*\d)(?i:(k|m|bn|b))\b": lambda m: f"{m[1]} {SCALES[m[2].lower()]}",
        r"(?<=[a-zA-Z])-(?=\d)": " ",  # or a B-52 would be an isotope of boron
        r"(?<=\d)[kK]\b": " thousand",
        r"(?<=\d)x\b": " times",
        r"(?<=\d) ?x ?(?=\d)": " by ",
        r"(?<=\d) ?(?i:([ap])m)\b": lambda m: " eigh em" if m[1] in "aA" else " pee em",
        r":00(?= (?:eigh|pee) em)": "",
        r"\b(\d)'(\d\d?)\b(?:\"|”|'')?": r"\1 foot \2",
        r"(?<![\d-])(\d{1,4})[-–](\d{1,4})(?![\d-])": r"\1 to \2",
        # Before a plural, such a number is a count and not a year.
        r"(?<![\d$£€¥.,#-])(?<!\d/)\b(1[1-9]\d\d|20\d\d)\b(?![.,/-]\d|%| (?!was|is|has)[a-z]+s\b)": (
            lambda m: english.year(int(m[1]))
        ),
    }
    for written, spoken in rules.items():
        text = re.sub(written, spoken, text, flags=re.ASCII)
    return str(_reader().normalize(text))


@cache
def _reader() -> Any:
    import normt2s

    reader = normt2s.Normalizer("en", latex="keep")
    # It is made for technical text. At a table these are a name, a fruit, a moment and a pub.
    for abbreviation in "max.", "fig.", "sec.":
        reader.lexicon.remove("abbreviations", abbreviation)
    for unit in "bar", "N", "J", "W", "t", "rad", "Pa", "Ah":
        reader.lexicon.remove("units", unit)
    reader.add_unit("mph", "mile an hour", "miles an hour")
    return reader


def _roman(match: re.Match[str]) -> str:
    title, word, numeral = match["title"], match["word"] or "", match["numeral"]
    digits = [ROMAN_DIGITS[letter] for letter in numeral]
    value = sum(-digit if digit < after else digit for digit, after in pairwise([*digits, 0]))
    before = match[0].removesuffix(numeral)
    # A lone I or X is seldom a numeral, and neither is DC, XL or MIX.
    small, several = value < 40, len(numeral) > 1
    is_initial = match.string.startswith(". ", match.end())
    if word.lower() in COUNTED and (several or (small and word[0].isupper())):
        return f"{before}{value}"
    if small and word.istitle() and (several or title in RULERS or (numeral == "V" and not is_initial)):
        return f"{before}the {value}th"
    return f"{before}{value}" if (small and several) or len(numeral) > 3 else match[0]


def _numeric_date(match: re.Match[str]) -> str:
    first, second, year = int(match[1]), int(match[3]), match[4]
    month, day = sorted((first, second))
    if 1 <= month <= 12 < day <= 31:
        return f"{MONTHS[month - 1]} {day}, {year}"
    return f"{first}, {second}, {year}"  # Which is the month depends on who wrote it.


def _digit_by_digit(match: re.Match[str]) -> str:
    return ", ".join(" ".join(group) for group in match[0].split("-"))
