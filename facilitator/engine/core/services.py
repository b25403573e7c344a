"""What the engine consults but does not hold."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

from facilitator.engine.core.state import Agreement, GameState
from facilitator.engine.story.decks import Deck
from facilitator.engine.story.pools import Dice


class Lexicon(Protocol):
    """Knowledge of words, which the engine has none of."""

    def ideas(self, deck: str, agreement: Agreement, alone: bool = False) -> list[str]:
        """Those of a deck in prompts/ that suit the table."""

    def touches(self, text: str, subject: str) -> bool:
        """Whether the text has to do with the subject. It errs towards yes."""

    def rules_out(self, text: str, limit: str) -> bool:
        """Whether a card or idea `touches` a line or veil, or comes near it in meaning."""

    def key(self, text: str) -> str:
        """Equal for texts that are the `same`."""

    def same(self, one: str, other: str) -> bool:
        """Whether they differ only in case, accents and punctuation."""

    def mentions(self, text: str, words: str) -> bool:
        """Whether the text holds every one of the words that matter."""

    def items(self, text: str) -> list[str]:
        """The things in a list such as "spiders, wasps and drowning"."""

    def listed(self, items: Iterable[str]) -> str:
        """The reverse of `items`."""

    def bed_for(self, texts: tuple[str, ...]) -> str | None:
        """The ambience that the last of these to suggest one suggests."""

    def sound_alike(self, one: str, other: str) -> bool:
        """Whether a recogniser might confuse the two names."""

    def syllables(self, text: str) -> int:
        """A rough count."""

    def nicknames(self, text: str) -> tuple[str, ...]:
        """The text itself, and then the shorter ways in which a table might refer to it."""

    def split_names(self, text: str) -> list[str]:
        """The players in an answer to "Who's playing?"."""

    def in_order(self, text: str, known: Iterable[str]) -> list[str]:
        """The names in a turn order. The `known` ones need no comma round them."""

    def without_closing(self, text: str) -> tuple[str, bool]:
        """The text less any "that's all" at its end, and whether it had one."""

    def dice(self, text: str) -> Dice | None:
        """The dice that the whole of the text names."""

    def dice_in_words(self, dice: Dice) -> str:
        """The reverse of `dice`."""

    def is_command(self, text: str) -> bool:
        """Whether it is a sentence of any command, in any game."""


class Shelf(Protocol):
    """The deck games. A deck is too large to be copied with the state, which holds only its edition."""

    def open(self, name: str) -> Deck:
        """The deck as its file now stands. Raises Problem for a mistake in it."""

    def edition(self, name: str, edition: str) -> Deck | None:
        """The deck as it was when a game began."""


@dataclass(frozen=True)
class Services:
    games: Mapping[str, GameState]  # each as it is before set-up, by the name that `play` takes
    lexicon: Lexicon
    can_hear: Callable[[str], bool] = lambda _phrase: True
    has_microphone: bool = False
    can_save: bool = True
    shelf: Shelf | None = None
