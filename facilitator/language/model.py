"""What the language needs of the learnt model, which is loaded elsewhere."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from facilitator.language.examples import Example, Group

MOST_WORDS = 32  # that the model reads at once


class Guess(NamedTuple):
    chances: Mapping[Group, float]
    free: Sequence[float]  # each word's log odds of being part of the free text


class Model(Protocol):
    @property
    def examples(self) -> Sequence[Example]: ...

    def guess(self, said: Sequence[str]) -> Guess:
        """Waits for the model, if it is not loaded yet."""

    def prepare(self, load: Callable[[], object]) -> None:
        """Returns at once, and soon calls `load` on another thread, the first time only."""
