"""The open question, and the frame that asks and answers it."""

from collections.abc import Mapping
from functools import cache
from typing import ClassVar, Literal, cast

from msgspec import Struct

from facilitator.engine.core.move import Handler, Move
from facilitator.engine.core.state import FrameState
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Detail, Message

Kind = Literal["play", "yes-no", "choice", "number", "text"]
# For each slot in a sentence, the (words, value) pairs that can fill it now.
SlotValues = Mapping[str, tuple[tuple[str, int | str], ...]]


class Wait(Struct, frozen=True):
    """The intent "time" comes `seconds` after the reply ends, once nobody has spoken for `quiet_s`."""

    seconds: float
    quiet_s: float = 0
    is_idle: bool = False  # nothing hangs on it: it only notices that the table has gone quiet


class Question(Struct, frozen=True):
    """The one source of the prompt, the phrases that are listened for, the help and the page's buttons."""

    kind: Kind
    prompt: Message
    options: tuple[Intent, ...] = ()  # the ways on; the first is what the Enter key does
    exits: tuple[Intent, ...] = ()
    endings: tuple[Intent, ...] = ()
    numbers: range = range(0)  # those worth listening for
    names: SlotValues = {}
    wordings: tuple[str, ...] = ()  # turns on sentences filed as "intent@wording"
    wait: Wait | None = None
    takes_words: bool = False  # `on_dictation` gets free text, although the kind is not "text"
    player: int | None = None  # who is asked, if not the player whose turn it is
    labels: Mapping[Intent, Message] = {}  # for an option whose phrase says too little on a button


def intents(*names: str) -> tuple[Intent, ...]:
    """Intents with no slots."""
    return tuple(Intent(name) for name in names)


def yes_no(prompt: Message) -> Question:
    """A question that `on_yes` and `on_no` answer."""
    return Question("yes-no", prompt, intents("yes", "no"))


@cache
def handled_by(kind: type) -> tuple[str, ...]:
    """A method `on_roll(move, intent)` both answers "roll" and has it listened for."""
    return tuple(name.removeprefix("on_") for name in dir(kind) if name.startswith("on_"))


def methods(owner: object) -> dict[str, Handler]:
    kind: type = type(owner)
    return {name: getattr(owner, f"on_{name}") for name in handled_by(kind)}


class Frame(FrameState, kw_only=True):
    """One thing to settle. Its fields are its state, and its `on_` methods are its answers.

    One that is asked with `move.ask` is saved, and declares an id that never changes: `tag="game.question"`.
    """

    deaf: ClassVar[bool] = False  # only safety calls and its own answers are heard
    about_safety: ClassVar[bool] = False  # shown as a safety question, although it does not stop play
    leaves_talk_alone: ClassVar[bool] = False  # a game's command gets silence here, and not a reason
    suspends_game: ClassVar[bool] = False  # only the game's questions work, as they do in a pause

    def open(self, move: Move) -> None:
        """Runs once, when the frame first comes to the top."""

    def proceed(self, move: Move) -> None:
        """Runs whenever the frame is on top after a step; closes it if nothing is left to ask."""

    def question(self, view: View) -> Question:
        """What it asks now. A frame that closes itself in `open` needs none."""
        raise NotImplementedError(f"{type(self).__name__} should have closed itself")

    def outlasts_undo(self) -> bool:
        """For a held frame: a call stands, but a question that the undone step raised goes with it."""
        return self.silences

    def suggestion(self) -> Detail:
        """The idea that it has on offer, if any."""
        return Detail()

    def suggest(self, move: Move) -> None:
        """Offers another idea, as the one on offer has been withdrawn. It must not refuse."""


def open_frame(view: View) -> Frame:
    return cast(Frame, view.top)


def open_question(view: View) -> Question:
    return open_frame(view).question(view)


def as_frames(frames: list[FrameState]) -> list[Frame]:
    """The state knows frames only as data, so that it need not know the moves that change it."""
    return cast(list[Frame], frames)
