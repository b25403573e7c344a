"""A model's tokens, and the text that they stand for."""

import json
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from facilitator.language.words import letters

MARKS = (".", ",", "!", "?", "-", "'", "...", " ")


class Vocabulary:
    def __init__(self, path: Path) -> None:
        # A token may hold part of a character, so pieces are bytes, kept one to a character.
        self.pieces: list[str] = json.loads(path.read_bytes())
        self._tokens = {piece: token for token, piece in enumerate(self.pieces)}
        self.letters = [letters(piece.encode("latin-1").decode(errors="ignore")) for piece in self.pieces]
        self.marks = [self._tokens[mark] for mark in MARKS]
        self.space = self._tokens[" "]  # some models write it apart from the number that follows
        # How a description of a noise begins: "[BLANK_AUDIO]", "(door closes)", "*sighs*".
        self.asides = [self._tokens[mark] for mark in (" [", " (", " *", "[", "(")]
        self.spelling: dict[str, list[int]] = defaultdict(list)
        for token, spelt in enumerate(self.letters):
            self.spelling[spelt].append(token)

    def text(self, tokens: Iterable[int]) -> str:
        pieces = "".join(self.pieces[token] for token in tokens if token < len(self.pieces))
        return pieces.encode("latin-1").decode(errors="ignore").strip()

    def tokens(self, text: str) -> tuple[int, ...]:
        """Byte-pair encoding: the pair that makes the earliest token is always joined first.

        tiktoken and tokenizers each take 17 to 20 MB for one vocabulary, and this takes 0.07 ms a sentence.
        """
        parts, known = list(f" {text}".encode().decode("latin-1")), self._tokens
        while joins := [(known[a + b], at) for at, (a, b) in enumerate(pairwise(parts)) if a + b in known]:
            at = min(joins)[1]
            parts[at : at + 2] = [parts[at] + parts[at + 1]]
        return tuple(known[part] for part in parts)
