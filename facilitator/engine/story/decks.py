"""A deck game, once its file has been read and checked."""

from msgspec import Struct

from facilitator.engine.sounds import Rating


class Card(Struct, frozen=True, omit_defaults=True):
    text: str
    tones: tuple[str, ...] = ()  # it is drawn only in these, if any are given
    topics: tuple[str, ...] = ()  # what it is about, for lines and veils, besides what its words show
    rating: Rating = "g"  # the mildest at which it is drawn


class Act(Struct, frozen=True, omit_defaults=True):
    cards: tuple[Card, ...]
    name: str = ""
    intro: str = ""
    shuffled: bool = True
    draws: int = 0  # how many of its cards are played; 0 for all


class Deck(Struct, frozen=True, omit_defaults=True):
    edition: str = ""  # a checksum of all the rest
    acts: tuple[Act, ...] = ()
    title: str = ""
    credits: str = ""
    about: str = ""
    warning: str = ""
    rules: str = ""
    bed: str = ""
    questions: tuple[Card, ...] = ()
    end: Card | None = None
    end_within: int = 1  # the end card follows one of this many last cards
    die: tuple[int, int, int] | None = None  # count, sides and bonus
    results: dict[int, Card] = {}  # by total
