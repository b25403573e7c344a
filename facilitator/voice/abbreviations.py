"""Abbreviations: what they stand for, and whether their full stop also ends a sentence."""

import re

# These lead on to more, so their full stop ends nothing.
TITLES = {
    **{"Mr": "Mister", "Mrs": "Missus", "Ms": "Miz", "Mx": "Mix", "Mme": "Madame", "Dr": "Doctor"},
    **{"Prof": "Professor", "Rev": "Reverend", "Fr": "Father", "St": "Saint", "Mt": "Mount", "Ft": "Fort"},
    **{"Capt": "Captain", "Cpt": "Captain", "Cmdr": "Commander", "Col": "Colonel", "Gen": "General"},
    **{"Lt": "Lieutenant", "Maj": "Major", "Sgt": "Sergeant", "Cpl": "Corporal", "Pvt": "Private"},
    **{"Adm": "Admiral", "Det": "Detective", "Insp": "Inspector", "Gov": "Governor", "Pres": "President"},
}
LINKS = {
    **{"e.g": "for example", "i.e": "that is", "vs": "versus", "a.k.a": "also known as"},
    **{"approx": "approximately"},
}
# These may come last, so their full stop ends the sentence if a capital follows.
ENDINGS = {
    **{"etc": "et cetera", "Jr": "Junior", "Sr": "Senior", "Inc": "Incorporated", "Ltd": "Limited"},
    **{"Ave": "Avenue", "Rd": "Road", "Blvd": "Boulevard", "Dept": "Department", "dept": "department"},
    **dict.fromkeys(["a.m", "A.M"], "eigh em"),
    **dict.fromkeys(["p.m", "P.M"], "pee em"),
    **{"B.C": "bee see", "A.D": "eigh dee", "Ph.D": "pee aitch dee"},
}
# These are also words or names, so they count only before a number.
MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
BEFORE_NUMBERS = {month[:3]: month for month in MONTHS if month != "May"} | {
    **{"Sept": "September", "No": "number", "Vol": "volume", "Ch": "chapter"},
}
DAYS = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"


def _any_of(words: dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


# A full stop before anything but a capital or the end of the line ends no sentence.
INNER_STOP = rf"""(?:\.(?!["')”]*(?:$| (?!{DAYS})[A-Z])))?"""
# "On Baker St." is a street whatever follows, but "meet Old St. John" names a saint.
STREET = re.compile(
    r"(\b(?:on|down|along|\d+[A-Z]?) (?:[A-Z][a-z]+ ){1,2}|\b(?:[A-Z][a-z]+|\d+[a-z]{2}) (?!\w+\.? [A-Z]))"
    rf"(St|Dr)\b{INNER_STOP}"
)
# Without its full stop, "Col" or "Gen" may be somebody's name.
TITLE = re.compile(rf"\b({_any_of(TITLES)})(?:\. ?(?=[^\W\d_])| (?=[A-Z]))")
LINK = re.compile(rf"\b({_any_of(LINKS)})\b\.?", re.IGNORECASE)
ENDING = re.compile(rf"(?<![^\W\d])({_any_of(ENDINGS)})\b{INNER_STOP}")
MEASURE = re.compile(rf"(\d ?(?:ft|lbs?|oz|mi|min|yd|yr))\b{INNER_STOP}")
# "No. 2" opening a sentence is more likely a refusal, and then a roll.
NUMBERED = re.compile(rf"\b(?!(?<!\w )No\b)({_any_of(BEFORE_NUMBERS)})\.? ?(?=\d)")
INITIALS = re.compile(r"\b(?:[A-Z]\. ?)+[A-Z]\.(?= \w)")
MIDDLE_INITIAL = re.compile(r"\b([A-Z][a-z]+ [A-HJ-UWYZ])\.(?= [A-Z][a-z])")
LONE_INITIAL = re.compile(r"(?<![,-] )\b[A-HJ-WYZ]\.")


def expand(text: str) -> str:
    """Written out in full, keeping only those full stops that end a sentence."""
    text = STREET.sub(lambda match: match[1] + ("Street" if match[2] == "St" else "Drive"), text)
    text = TITLE.sub(lambda match: f"{TITLES[match[1]]} ", text)
    text = LINK.sub(lambda match: LINKS[match[1].lower()], text)
    text = ENDING.sub(lambda match: f" {ENDINGS[match[1]]}", text)
    text = NUMBERED.sub(lambda match: f"{BEFORE_NUMBERS[match[1]]} ", text)
    text = MEASURE.sub(r"\1", text)
    return MIDDLE_INITIAL.sub(r"\1", INITIALS.sub(_initials, text))


def inner_stops(text: str) -> set[int]:
    """The places of the full stops that belong to an abbreviation, and end no sentence."""
    streets = [match.span() for match in STREET.finditer(text)]
    text = STREET.sub(lambda match: match[0].lower(), text)  # so that none is taken for a title
    others = TITLE, LINK, ENDING, MEASURE, NUMBERED, INITIALS, LONE_INITIAL
    spans = [*streets, *(match.span() for pattern in others for match in pattern.finditer(text))]
    return {place for span in spans for place in range(*span) if text[place] == "."}


def _initials(match: re.Match[str]) -> str:
    return " ".join("eigh" if letter == "A" else letter for letter in match[0] if letter.isalpha())
