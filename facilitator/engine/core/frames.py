"""The open question, and the two things that can answer an intent: a frame and a game."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct

from facilitator.engine.intents import Intent
from facilitator.engine.messages import Atom, Detail, Message
from facilitator.engine.sounds import Colour

if TYPE_CHECKING:
    from facilitator.engine.core.move import Move

Kind = Literal["play", "yes-no", "choice", "number", "text"]
# For each slot in a sentence, the (words, value) pairs that can fill it now.
Names = Mapping[str, tuple[tuple[str, int | str], ...]]


class Question(Struct, frozen=True):
    kind: Kind
    prompt: Message
    options: tuple[Intent, ...] = ()  # the first is what the "next" key does
    exits: tuple[Intent, ...] = ()
    endings: tuple[Intent, ...] = ()
    numbers: range = range(0)  # those worth listening for
    names: Names = {}
    wordings: tuple[str, ...] = ()  # turns on sentences filed as "intent@wording"
    wait_s: float = 0  # the intent "time" comes this long after the prompt


def intents(*names: str) -> tuple[Intent, ...]:
    return tuple(Intent(name) for name in names)


def yes_no(prompt: Message) -> Question:
    return Question("yes-no", prompt, intents("yes", "no"))


@cache
def handled_by(kind: type) -> tuple[str, ...]:
    """A method `on_roll(move, intent)` both answers "roll" and has it listened for."""
    return tuple(name.removeprefix("on_") for name in dir(kind) if name.startswith("on_"))


class Frame(Struct, tag=True, omit_defaults=True, kw_only=True):
    """One entry in the stack of things to settle. Saves hold it by its class name and fields."""

    silences: ClassVar[bool] = False  # no ambience while it is open
    deaf: ClassVar[bool] = False  # only safety calls and its own answers are heard
    opened: bool = False

    def open(self, move: "Move") -> None:
        """Runs once, when the frame first comes to the top."""

    def proceed(self, move: "Move") -> None:
        """Runs whenever the frame is on top after a step; closes it if nothing is left to ask."""

    def question(self, move: "Move") -> Question:
        raise NotImplementedError(f"{type(self).__name__} should have closed itself")

    def outlasts_undo(self) -> bool:
        """For a held frame: a call stands, but a question that the undone step raised goes with it."""
        return self.silences

    def suggestion(self) -> Detail:
        """The idea that it has on offer, if any."""
        return Detail()


class AtSeat(Struct, frozen=True):
    """What lies in front of one player."""

    card: Atom = ""
    notes: tuple[Message, ...] = ()


class Page(Struct, frozen=True):
    """A sheet that lies on the table."""

    title: Message
    rows: tuple[tuple[Atom, Atom], ...]


class Game(Struct, tag=True, omit_defaults=True):
    """A game's rules and its state. Its `on_` methods are commands that work throughout play."""

    name: ClassVar[str]  # its folder in prompts/, and the prefix of its lines
    fewest_players: ClassVar[int] = 1
    turn: ClassVar[type[Frame]]  # the question of ordinary play
    # Commands that get a reason, not silence, when they are said at the wrong time or in another game.
    signature: ClassVar[tuple[str, ...]] = ()
    queries: ClassVar[tuple[str, ...]] = ()  # commands that change nothing, and so also work in a pause

    def set_up(self, move: "Move") -> list[Frame]:
        """All that follows the safety talk, in order, down to the first round."""
        raise NotImplementedError

    def status(self, move: "Move") -> list[Message]:
        raise NotImplementedError

    def details(self) -> list[tuple[str, Detail]]:
        """Each piece of story that it holds, under the name by which the table can erase it."""
        raise NotImplementedError

    def pages(self, move: "Move") -> list[Page]:
        raise NotImplementedError

    def at_seat(self, move: "Move", player: int) -> AtSeat:
        return AtSeat()

    def names(self, move: "Move") -> Names:
        return {}

    def suspense(self, move: "Move") -> tuple[float, Colour]:
        return 0.0, "plain"

    def needs_extra_care(self) -> bool:
        return False

    def take_die(self, sides: int) -> bool:
        """Answers its question about the die in advance, if it has one."""
        return False

    def reseated(self, move: "Move", before: list[int]) -> None:
        """Somebody joined, left or moved."""

    def restored(self, move: "Move") -> None:
        """Play went back in time, or a detail was blanked."""

    def erased(self, move: "Move", labels: set[str]) -> None:
        """The table erased these details; ask for any that play needs."""
