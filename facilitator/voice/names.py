"""Names whose sound is not their spelling."""

import re
import unicodedata
from collections.abc import Mapping


def respell(text: str, sounds: Mapping[str, str]) -> str:
    """`text` for the voice alone: with {"Siobhán": "shiv awn"}, "Siobhán's go" is "shiv awn's go".

    Only whole names are replaced, the longest first. Letter case is ignored, but a first capital must be
    there, so that a player called Job changes no "job".
    """
    sounds = {_composed(name): sound for name, sound in sounds.items() if name.strip()}
    if not sounds:
        return text
    names = sorted(sounds, key=len, reverse=True)
    choices = "|".join(f"({_pattern(name)})" for name in names)
    text = _composed(text)

    def sound(match: re.Match[str]) -> str:
        neighbours = text[max(0, match.start() - 1) : match.start()] + text[match.end() : match.end() + 1]
        if any(unicodedata.category(letter)[0] == "M" for letter in neighbours):
            return match[0]  # A vowel sign is part of its word, though not of re's \w.
        return sounds[names[(match.lastindex or 1) - 1]]

    return re.sub(rf"(?<!\w)(?:{choices})(?!\w)", sound, text)


def _pattern(name: str) -> str:
    capital = f"(?={name[0]})" if name[0].isupper() else ""
    return f"{capital}(?i:{re.escape(name)})"


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("’", "'")
