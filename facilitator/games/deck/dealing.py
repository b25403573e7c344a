"""Which card comes next. The order follows from the seed, so the state is a few numbers at any size."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import get_args
from zlib import crc32

from msgspec import Struct

from facilitator.engine.core.view import View
from facilitator.engine.sounds import Rating
from facilitator.engine.story.decks import Card, Deck

RATINGS = get_args(Rating)


def checksum(text: str) -> int:
    return crc32(text.encode())


def is_within_limits(view: View, *texts: str) -> bool:
    limits = view.state.every_limit
    return not any(view.lexicon.rules_out(text, limit.text) for limit in limits for text in texts)


def suits(view: View, card: Card) -> bool:
    agreement = view.state.agreement
    return (
        (not card.tones or agreement.tone in card.tones)
        and RATINGS.index(card.rating) <= RATINGS.index(agreement.rating)
        and checksum(card.text) not in view.state.offered
        and is_within_limits(view, *card.topics, card.text)
    )


@lru_cache(32)
def _shuffled(seed: int, act: int, count: int) -> Sequence[int]:
    return Random(f"{seed}/act {act}").sample(range(count), count)


class Place(Struct, omit_defaults=True):
    """How far the deal has come. Undo puts a card back on top."""

    act: int = 0
    passed: int = 0  # cards of this act that have left the deck, whether played or not
    played: int = 0  # in this act

    def draw(self, view: View, deck: Deck) -> Card | None:
        """None once the end card is due, or the cards have run out."""
        while self.act < len(deck.acts):
            act, seed = deck.acts[self.act], view.state.seed
            count = len(act.cards)
            order = _shuffled(seed, self.act, count) if act.shuffled else range(count)
            early = 0
            if deck.end and act is deck.acts[-1]:
                early = Random(f"{seed}/end").randrange(min(deck.end_within, act.draws or count))
            while self.passed < count and self.played < (act.draws or count) - early:
                card = act.cards[order[self.passed]]
                self.passed += 1
                if suits(view, card):
                    return card
            self.act, self.passed, self.played = self.act + 1, 0, 0
        return None

    def progress(self, deck: Deck) -> float:
        """From 0 to 1. It does not give the end card away."""
        lengths = [act.draws or len(act.cards) for act in deck.acts]
        return min(1, (sum(lengths[: self.act]) + self.played) / max(1, sum(lengths)))
