"""What a player meant, whether they said, typed or tapped it."""

from typing import Literal, Self

from msgspec import Struct

Source = Literal["voice", "typed", "key", "page", "system"]


class Intent(Struct, frozen=True, tag="intent"):
    name: str
    slots: tuple[tuple[str, int | str], ...] = ()

    @classmethod
    def of(cls, name: str, /, **slots: int | str) -> Self:
        return cls(name, tuple(sorted(slots.items())))

    @property
    def value(self) -> int | str | None:
        """Its words if it has any, or else its first slot."""
        return dict(self.slots).get("text", self.slots[0][1]) if self.slots else None

    def has(self, slot: str) -> bool:
        return slot in dict(self.slots)

    def with_slots(self, **slots: int | str) -> Self:
        return self.of(self.name, **dict(self.slots) | slots)

    def text(self, slot: str = "text") -> str:
        """The slot as text, or "" if it was not given."""
        return str(dict(self.slots).get(slot, ""))

    def number(self, slot: str = "number") -> int:
        """The slot as a number. It must have been given."""
        return int(dict(self.slots)[slot])


class Input(Struct, frozen=True):
    """An intent, and all that is known of how it came."""

    intent: Intent
    source: Source = "typed"
    sure: bool = True
    made_at: float = 0  # seconds since launch
    question: int | None = None  # the id of the question that its sender last saw, if that is known
    more: tuple[Intent, ...] = ()  # further answers in the same breath
