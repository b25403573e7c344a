"""Numbers, places in a list and lengths of time, however they are put."""

import re

from facilitator.language import words

ORDINALS = {
    "first": 0,
    "former": 0,
    "second": 1,
    "middle": 1,
    "third": 2,
    "fourth": 3,
    "last": -1,
    "latter": -1,
}
# In these, "one" counts nothing.
_PRONOUN = re.compile(rf"\b(that|this|the|which|no|sided|{'|'.join(ORDINALS)}) one\b(?! hundred)")
_VAGUE = {
    r"(a )?couple( of)?": "2",
    r"(a )?few": "3",
    r"3 quarters( of)?( an)? hour": "45 minutes",
    r"(a )?quarter( of)?( an)? hour": "15 minutes",
    r"(\d+) and a half hours?": r"\1 hours 30 minutes",
    r"hours? and a half": "hours 30 minutes",
    r"hours? and a quarter": "hours 15 minutes",
    r"half( an| a)? hour": "30 minutes",
}


def numbers_in(said: str) -> list[int]:
    """Of "a seven on the d twenty", only the seven."""
    written = words.with_digits(_PRONOUN.sub("it", said))
    found = re.findall(r"\b(d )?(\d+)\b", written)
    return [int(number) for die, number in found if not die] or [int(number) for _, number in found]


def ordinal_in(said: str) -> int | None:
    return next((ORDINALS[word] for word in said.split() if word in ORDINALS), None)


def minutes_in(said: str) -> int | None:
    written = words.with_digits(said)
    for vague, plain in _VAGUE.items():
        written = re.sub(rf"\b{vague}\b", plain, written)
    hours = re.search(r"(?:(\d+) |\b)(?:hours?|hrs?|h)\b(?: (?:and )?(\d+))?", written)
    if hours:
        return 60 * int(hours[1] or 1) + int(hours[2] or 0)
    minutes = re.search(r"(\d+) (?:more )?(?:minutes?|mins?|m)\b", written)
    return int(minutes[1]) if minutes else None
