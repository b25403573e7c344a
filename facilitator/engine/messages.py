"""What the engine wants said: keys into prompts/, never the words themselves."""

from collections.abc import Sequence

from msgspec import Struct

from facilitator.engine.intents import Intent


class Detail(Struct, frozen=True, tag=True):
    """Story text that the facilitator holds. Its own type, so that erasing can find every copy."""

    text: str = ""

    def __bool__(self) -> bool:
        return bool(self.text)


class Message(Struct, frozen=True, tag="Line", omit_defaults=True):
    key: str
    values: "dict[str, Atom | tuple[Atom, ...]]" = {}


Atom = int | str | Detail | Intent | Message  # an intent is said as the phrase that gives it
Value = Atom | Sequence[Atom]


def message(key: str, /, **values: Value) -> Message:
    return Message(key, {name: v if isinstance(v, Atom) else tuple(v) for name, v in values.items()})


class Spoken(Struct, frozen=True):
    """A line at the moment of saying it."""

    message: Message
    use: int = 0  # picks among its variants
    brief: bool = False
    result: bool = False
