"""What a player meant, whether they said, typed or tapped it."""

from typing import Self

from msgspec import Struct

# Sent from a phone. Nothing that is said or shown may answer them, or it would point at the sender.
PRIVATE = frozenset({"private_line", "private_veil"})


class Intent(Struct, frozen=True, tag=True):
    name: str
    slots: tuple[tuple[str, int | str], ...] = ()

    @classmethod
    def of(cls, name: str, /, **slots: int | str) -> Self:
        return cls(name, tuple(sorted(slots.items())))

    @property
    def value(self) -> int | str | None:
        return self.slots[0][1] if self.slots else None

    def has(self, slot: str) -> bool:
        return slot in dict(self.slots)

    def with_slots(self, **slots: int | str) -> Self:
        return self.of(self.name, **dict(self.slots) | slots)

    def text(self, slot: str = "text") -> str:
        return str(dict(self.slots).get(slot, ""))

    def number(self, slot: str = "number") -> int:
        return int(dict(self.slots)[slot])
