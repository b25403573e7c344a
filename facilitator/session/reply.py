"""What every way of playing is told after a step."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from facilitator.engine.intents import Intent
from facilitator.engine.sounds import Mood, Sound

Microphone = Literal["none", "open", "closed", "asleep"]


class Speech(Struct, frozen=True):
    text: str
    # An outcome: it gets a pause before it, and is never begun while its command may yet be taken back.
    result: bool = False
    # News of a fault or the like, which no command may cut off before it has begun.
    notice: bool = False
    asks: bool = False  # it is the open question's prompt, in one wording or another


class Asking(Struct, frozen=True):
    """The open question. Each option, exit and ending is a phrase that is valid as it stands."""

    id: int
    kind: Literal["play", "yes-no", "choice", "number", "text"]
    prompt: str
    options: tuple[str, ...]
    exits: tuple[str, ...] = ()
    endings: tuple[str, ...] = ()
    held: bool = False  # it stands over the game's own question, or is the safety practice
    is_safety: bool = False  # a hold, a check-in or the practice
    takes_words: bool = False  # any text may be its answer
    labels: dict[str, str] = {}  # for an option whose phrase says too little on a button
    doubt: str = ""  # a "did you say...?" that "yes" or "no" answers, although this question stays open


class Seat(Struct, frozen=True):
    player: str
    has_turn: bool = False  # or is the one who is being asked
    card: str = ""  # the tent card in front of them
    notes: tuple[str, ...] = ()  # such as "d20", "marked", "2 dice banked"
    id: int = 0  # what stands for the player in an intent's slot


class Roll(Struct, frozen=True):
    player: str
    sides: int
    result: int


class SheetText(Struct, frozen=True):
    title: str
    rows: tuple[tuple[str, str], ...]  # label and text


class Board(Struct, frozen=True):
    """All that a sighted table would see lying on it."""

    title: str = ""
    progress: str = ""  # such as "Round 3"
    seats: tuple[Seat, ...] = ()
    dice: tuple[Roll, ...] = ()  # the last throw
    sheets: tuple[SheetText, ...] = ()


class Reply(Struct, frozen=True):
    heard: Intent | None  # None at the start, for talk that was ignored, and for announcements
    script: tuple[Speech | Sound | Mood, ...]  # to be played in this order
    events: tuple[dict[str, object], ...]
    asking: Asking
    board: Board
    over: bool = False  # the evening has ended, or the table has quit
    # Work for whichever front end can do it: "mute", "unmute" or "open_to_phones".
    requests: tuple[str, ...] = ()
    understood: str = ""  # the plain phrase for what was heard
    microphone: Microphone = "none"
    answers_line: bool = False  # it is the reply to a typed line or a key
    # Why its input did nothing: the question had moved on, or it only repeated the input before it.
    dropped: Literal["", "late", "twice"] = ""

    @property
    def said(self) -> list[str]:
        return [part.text for part in self.script if isinstance(part, Speech)]


def erases(events: Iterable[dict[str, object]]) -> bool:
    """Whether the step removed something, of which no older copy may stay on show or on disk."""
    return any(event["type"] == "erased" for event in events)
