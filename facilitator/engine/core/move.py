"""One step in the making: a private copy of the state, and the effects so far."""

from functools import cached_property
from random import Random
from typing import Any, NoReturn, TypeVar

from msgspec.structs import replace

from facilitator.engine.core.frames import Frame, Game
from facilitator.engine.core.services import Services
from facilitator.engine.core.state import Play, State
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Detail, Message, Spoken, Value, message
from facilitator.engine.sounds import Mood, Sound

LONGEST_DETAIL = 200
USES_BEFORE_BRIEF = 2
MOST_NOTES_A_ROUND = 16
LONGEST_CHRONICLE = 60

AnyGame = TypeVar("AnyGame", bound=Game)


class Refusal(Exception):
    """The step is abandoned whole, and only this reason is said."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason.key)
        self.reason = reason


class Move:
    def __init__(self, services: Services, state: State, typed: bool = False, now_s: float = 0) -> None:
        self.services, self.state, self.typed, self.now_s = services, state, typed, now_s
        self.lexicon, self.transient = services.lexicon, state.transient
        self.script: list[Spoken | Sound | Mood] = []
        self.events: list[dict[str, object]] = []
        self.requests: list[str] = []
        self.follow_up: Intent | None = None  # handled next, as if it had been said
        self.past_holds = False  # the follow-up goes to the game even while play is held
        self.ask_again = False  # say the prompt even if the question has not changed
        self.undoable = True
        self.repeatable = True

    @property
    def play(self) -> Play:
        return self.state.play

    @property
    def seats(self) -> list[int]:
        return self.play.seats

    @property
    def top(self) -> Frame:
        return (self.transient.held or self.play.stack)[-1]

    def game(self, kind: type[AnyGame]) -> AnyGame:
        assert isinstance(self.play.game, kind)
        return self.play.game

    def own(self, key: str, /, **values: Value) -> Message:
        """The current game's line of that name."""
        return message(f"{self.game(Game).name}.{key}", **values)

    @cached_property
    def random(self) -> Random:
        self.state.draws += 1
        return Random(f"{self.state.seed}/{self.state.draws}")

    def name(self, player: int) -> str:
        return self.play.names[player]

    def names(self, players: list[int]) -> list[str]:
        return [self.name(player) for player in players]

    def clockwise_from(self, player: int) -> list[int]:
        seat = self.seats.index(player)
        return self.seats[seat:] + self.seats[:seat]

    def meant(self, intent: Intent) -> int:
        """Voices cannot be told apart, so "me" is whoever has the turn."""
        if intent.has("player"):
            return intent.number("player")
        if not self.play.to_speak and len(self.seats) != 1:
            self.refuse("table.name_someone")
        return (self.play.to_speak or self.seats)[0]

    def dictated(self, intent: Intent) -> Detail:
        if len(intent.text()) > LONGEST_DETAIL:
            self.refuse("too_long", most=LONGEST_DETAIL)
        return Detail(intent.text())

    def say(self, key: str, /, **values: Value) -> None:
        self.tell(message(key, **values))

    def tell(self, *lines: Message, result: bool = False) -> None:
        style = self.state.settings.prompts
        for said in lines:
            use = self.transient.uses.get(said.key, 0)
            self.transient.uses[said.key] = use + 1
            brief = style == "brief" or (style == "learning" and use >= USES_BEFORE_BRIEF)
            self.script.append(Spoken(said, use, brief, result))

    def sound(self, name: str, dice: tuple[int, ...] = ()) -> None:
        self.script.append(Sound(name, dice))

    def emit(self, kind: str, /, **fields: object) -> None:
        self.events.append({"type": kind, **fields})

    def log(self, happening: Message, lasting: bool = False) -> None:
        """Remembers it for "what happened last round?" and, if lasting, for the story sheet."""
        self.play.this_round = [*self.play.this_round, happening][-MOST_NOTES_A_ROUND:]
        if lasting:
            entry = message("story.entry", round=self.own("progress", round=self.play.round), what=happening)
            self.play.chronicle = [*self.play.chronicle, entry][-LONGEST_CHRONICLE:]

    def refuse(self, key: str, /, **values: Value) -> NoReturn:
        raise Refusal(message(key, **values))

    def agree(self, **changes: Any) -> None:
        self.state.agreement = replace(self.state.agreement, **changes)

    def prefer(self, **changes: Any) -> None:
        self.state.settings = replace(self.state.settings, **changes)

    def ask(self, *frames: Frame) -> None:
        """The first of these is asked first, and all before whatever was open."""
        self.play.stack += reversed(frames)

    def hold(self, frame: Frame) -> None:
        """Asks over the game, unsaved. Calling twice does not need answering twice."""
        self.release(type(frame))
        self.transient.held.append(frame)
        self.ask_again = True

    def release(self, kind: type[Frame]) -> None:
        self.transient.held = [frame for frame in self.transient.held if type(frame) is not kind]

    def close(self, frame: Frame, *then: Frame) -> None:
        self.play.stack = [other for other in self.play.stack if other is not frame]
        self.transient.held = [other for other in self.transient.held if other is not frame]
        self.ask(*then)

    def begin_round(self, speakers: list[int]) -> None:
        play = self.play
        play.round, play.turn, play.to_speak = play.round + 1, play.turn + 1, speakers
        play.last_round, play.this_round = play.this_round, []

    def end_turn(self) -> None:
        self.play.to_speak = self.play.to_speak[1:]
        self.play.turn += 1
