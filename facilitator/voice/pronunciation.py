"""From text as it is printed to text as a voice should be given it."""

import re
import textwrap
import unicodedata
from collections.abc import Callable
from itertools import pairwise

from facilitator.voice.abbreviations import expand, inner_stops
from facilitator.voice.figures import in_words

# A voice renders a piece whole before any of it is heard, so a long sentence is cut at its commas.
LONG_SENTENCE, LONGEST_PIECE = 70, 200
SHORTEST_CLAUSE = 20

# Square brackets hold phonemes for Piper and commands for macOS; angle brackets hold XML for Windows.
MARKUP = re.compile(r"[\[\]<>{}*_`|\\^~]")
ADDRESS = re.compile(r"(?:https?://)?(\d{1,3}(?:\.\d{1,3}){3})(?::(\d+))?/?")
SPELLED = re.compile(r"(?<![\w'])[A-Z0-9](?:(?:, |[ -])[A-Z0-9](?![\w']))+")
# After a quotation or a trailing off, a small letter shows that the sentence goes on.
SENTENCE_END = re.compile(r"""(?:[!?]|(?<!\.)\.) |[.!?]["')”]* (?![a-z])""")
CLAUSE_END = re.compile(r"(?<=[,;:])\s+")
# A voice names these letters one by one. It has the Latin letters of Europe, and India's scripts.
UNREADABLE = re.compile(r"[^\W\x00-\u017f\u0900-\u0dff]+")

RESPELLINGS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"\b([XNO])-cards?\b": r"\1 card",
    r"\bGM(s?)\b": r"gee em\1",
    r"\bPG-?13\b": "PG thirteen",
    r"(?<!\S)[:;=]-?[()DPp](?![\w(])": "",  # smileys
    r"\bw/o\b": "without",
    r"\bw/(?!\S)": "with",
    r"(?<=[A-Z]{2} )(?:IT|US)\b|\b(?:IT|US)(?= [A-Z]{2})": lambda shout: shout[0].lower(),
}
PUNCTUATION = {
    r"https?://": "",
    r"(?<!\S)--(?=[a-z])": "dash dash ",  # A host who cannot see the screen has to type the option.
    r"(?<!\S)\.(?=[a-z])": "dot ",
    r"(?<=[a-zA-Z]) ?/ ?(?=[a-zA-Z])": " ",  # and/or, she/her
    # Voices run straight through dashes, brackets and dots that trail off.
    r"(?<=\w)\(s\)": "s",
    r"—|--+| [-–] |[()]|(?<!\.)\.{2,}(?= ?\w)": ", ",
    r"^[ ,]+|,[ ,]*(?=[.!?:;])|(?<=[.!?:;]) ?,": "",
    r" ?,[ ,]*(?= )": ",",
    r"([.!?])[.!?]+": r"\1",
}


def pronounce(text: str) -> str:
    """Plain words and punctuation: nothing that a player types can reach a voice as a command."""
    text = _plain(_in_latin_letters(text))
    text = ADDRESS.sub(_read_address, text)
    text = SPELLED.sub(_spell, text)
    for written, spoken in RESPELLINGS.items():
        text = re.sub(written, spoken, text)
    text = _plain(in_words(expand(text)))
    for written, spoken in PUNCTUATION.items():
        text = " ".join(re.sub(written, spoken, text).split())
    return text


def pieces(text: str) -> list[str]:
    """The sentences of a line, or their clauses, each to be rendered by itself."""
    text = " ".join(text.split())
    inner = inner_stops(text)
    ends = [end.end() for end in SENTENCE_END.finditer(text) if end.start() not in inner]
    sentences = [text[start:end].strip() for start, end in pairwise([0, *ends, len(text)])]
    return [
        piece
        for sentence in sentences
        for clause in _clauses(sentence)
        for piece in textwrap.wrap(clause, LONGEST_PIECE, break_on_hyphens=False)
    ]


def _in_latin_letters(text: str) -> str:
    if text.isascii():
        return text
    from anyascii import anyascii

    text = re.sub("[©®™]", "", text)
    if max(text) > "\u203b":  # The table of emoji is slow to load, and curly quotes come before them all.
        text = _with_emoji_named(text)
    text = re.sub("(?=[¼-¾⅐-⅞])", " ", text)  # or 1½ would become 11/2
    text = re.sub("[^²³]+", lambda part: unicodedata.normalize("NFKC", part[0]), text)
    return UNREADABLE.sub(lambda word: anyascii(word[0]), text).replace("’", "'").replace("⁄", "/")


def _with_emoji_named(text: str) -> str:
    import emoji

    def name(picture: str, data: dict[str, str]) -> str:
        # A skin tone takes longer to say than the rest.
        words = re.sub(r"_[a-z-]+_skin_tone", "", data["en"]).strip(":").replace("_", " ")
        return f", {words}, "

    return re.sub(r"(, [^,]{1,60}, )\1+", r"\1", emoji.replace_emoji(text, name))


def _plain(text: str) -> str:
    text = "".join(" " if unicodedata.category(letter)[0] == "C" else letter for letter in text)
    return " ".join(MARKUP.sub(" ", text).split())


def _clauses(sentence: str) -> list[str]:
    if len(sentence) <= LONG_SENTENCE:
        return [sentence]
    clauses = [""]
    for clause in CLAUSE_END.split(sentence):
        if len(clauses[-1]) < SHORTEST_CLAUSE or len(clause) < SHORTEST_CLAUSE // 2:
            clauses[-1] = f"{clauses[-1]} {clause}".lstrip()
        else:
            clauses.append(clause)
    return clauses


def _spell(match: re.Match[str]) -> str:
    letters = re.findall(r"\w", match[0])
    if "".join(letters).isdigit() or (len(letters) == 2 and " " in match[0] and "," not in match[0]):
        return match[0]  # "A 6" is a roll, and "3-5" a range.
    return ", ".join("eigh" if letter == "A" else letter for letter in letters)


def _read_address(match: re.Match[str]) -> str:
    host = ", dot, ".join(" ".join(number) for number in match[1].split("."))
    return f"{host}, colon, {' '.join(match[2])}" if match[2] else host
