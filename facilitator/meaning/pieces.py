"""Words to the encoder's tokens, by BERT's WordPiece rule: always the longest piece that fits."""

import re
from collections.abc import Sequence
from functools import lru_cache

MOST_PIECES = 6  # of one word
LONGEST_PIECE = 18


class Pieces:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._ids = {piece: number for number, piece in enumerate(vocabulary)}
        self._of_word = lru_cache(8192)(self._split)

    def encode(self, said: Sequence[str]) -> tuple[list[int], list[int]]:
        """The tokens, and where among them each word starts."""
        tokens, starts = [self._ids["[CLS]"]], []
        for word in said:
            starts.append(len(tokens))
            tokens += self._of_word(word)
        return [*tokens, self._ids["[SEP]"]], starts

    def _split(self, word: str) -> list[int]:
        tokens: list[int] = []
        for part in re.findall(r"'|[^']+", word):
            at = 0
            while at < len(part) and len(tokens) < MOST_PIECES:
                ends = range(min(len(part), at + LONGEST_PIECE), at, -1)
                prefix = "##" if at else ""
                end = next((end for end in ends if prefix + part[at:end] in self._ids), None)
                if end is None:
                    return [self._ids["[UNK]"]]
                tokens.append(self._ids[prefix + part[at:end]])
                at = end
        return tokens
