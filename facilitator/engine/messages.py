"""What the engine wants said: keys into prompts/, never the words themselves."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from facilitator.engine.intents import Intent


class Detail(Struct, frozen=True, tag="detail"):
    """A piece of story that the facilitator holds. Its words are kept once, in `State.details`.

    `Detail()` is a blank, and is false. An erased detail becomes one.
    """

    id: int = 0

    def __bool__(self) -> bool:
        return bool(self.id)


class Message(Struct, frozen=True, tag="message", omit_defaults=True):
    key: str
    values: "dict[str, Atom | tuple[Atom, ...]]" = {}

    def atoms(self) -> "Iterator[Atom]":
        """Its values in order, and those of the messages inside it."""
        for value in self.values.values():
            for atom in value if isinstance(value, tuple) else [value]:
                yield from atom.atoms() if isinstance(atom, Message) else [atom]


Atom = int | str | Detail | Intent | Message  # an intent is said as the phrase that gives it
Value = Atom | Sequence[Atom]


def message(key: str, /, **values: Value) -> Message:
    """The entry `key` under `lines` in prompts/, with values for its {placeholders}."""
    return Message(key, {name: v if isinstance(v, Atom) else tuple(v) for name, v in values.items()})


class Spoken(Struct, frozen=True):
    """A message at the moment of saying it."""

    message: Message
    use: int = 0  # picks among its variants
    brief: bool = False
    result: bool = False
    if_unsaved: Message | None = None  # said in its place if the step cannot be written to disk
