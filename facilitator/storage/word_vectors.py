"""Loading the word vectors, which wait until a table has a line or veil."""

from functools import cache
from typing import TYPE_CHECKING

from facilitator.storage.folders import package_data

if TYPE_CHECKING:
    from facilitator.meaning.word_vectors import WordVectors


@cache
def _load() -> "WordVectors":
    from facilitator.meaning.word_vectors import WordVectors

    return WordVectors(package_data("models"))


def nearness(text: tuple[str, ...], subject: tuple[str, ...]) -> float:
    return _load().nearness(text, subject)
