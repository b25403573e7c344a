"""One step in the making: a private copy of the state, and the effects so far."""

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any, NoReturn

from msgspec.structs import replace

from facilitator.engine.core.services import Services
from facilitator.engine.core.state import FrameState, Happening, State
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Detail, Message, Spoken, Value, message
from facilitator.engine.sounds import Mood, Sound

LONGEST_DETAIL = 200
USES_BEFORE_BRIEF = 2
MOST_LOGGED_A_ROUND = 16
MOST_TURNING_POINTS = 60


class Refusal(Exception):
    """The step is abandoned whole, and only this reason is said."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason.key)
        self.reason = reason


class Move(View):
    def __init__(self, services: Services, state: State, typed: bool = False, now_s: float = 0) -> None:
        """`typed` says that the keyboard is the table's only voice, so there is nobody else to wait for."""
        super().__init__(services, state)
        self.typed, self.now_s = typed, now_s
        self.script: list[Spoken | Sound | Mood] = []
        self.events: list[dict[str, object]] = []
        self.requests: list[str] = []  # for the session, or a front end
        self.follow_up: Intent | None = None  # handled next, as if it had been said
        self.past_holds = False  # the follow-up goes to the game even while play is held
        self.ask_again = False  # say the prompt even if the question has not changed
        self.repeatable = True

    @cached_property
    def random(self) -> Random:
        """The only source of chance. It follows the seed, and undo does not wind it back."""
        self.state.draws += 1
        return Random(f"{self.state.seed}/{self.state.draws}")

    def meant(self, intent: Intent) -> int:
        """The player that the intent names. Voices cannot be told apart, so "me" is whoever has the turn."""
        if intent.has("player"):
            return intent.number("player")
        if not self.play.to_speak and len(self.present) != 1:
            self.refuse("table.name_someone")
        return (self.play.to_speak or self.present)[0]

    def detail(self, text: str) -> Detail:
        """Takes words into the story, where an X card can erase them. The same words give the same detail."""
        state = self.state
        known = next((id for id, other in state.details.items() if other == text), 0)
        if known or not text:
            return Detail(known)
        state.details_made += 1
        state.details = {**state.details, state.details_made: text}
        return Detail(state.details_made)

    def words(self, intent: Intent) -> str:
        """The intent's free text. The step is refused if that is too long to keep."""
        if len(intent.text()) > LONGEST_DETAIL:
            self.refuse("too_long", most=LONGEST_DETAIL)
        return intent.text()

    def dictated(self, intent: Intent) -> Detail:
        """The intent's free text, as a detail."""
        return self.detail(self.words(intent))

    def say(self, key: str, /, **values: Value) -> None:
        """Says the message `key`. The open question's prompt follows by itself if it has changed."""
        self.tell(message(key, **values))

    def tell(self, *messages: Message, result: bool = False) -> None:
        """Says messages. A `result` gets a pause before it, and waits until its command is certain."""
        self.script += [self._spoken(each, result) for each in messages]

    def promise(self, key: str, otherwise: str, /, **values: Value) -> None:
        """Says something that is true only once the step is on disk, or else `otherwise`."""
        self.script.append(replace(self._spoken(message(key, **values)), if_unsaved=message(otherwise)))

    def teach(self, key: str, /, **values: Value) -> bool:
        """Gives a tip unless this game has had it, and tells whether it did."""
        if key in self.state.taught:
            return False
        self.state.taught += (key,)
        self.say(key, **values)
        return True

    def _spoken(self, said: Message, result: bool = False) -> Spoken:
        style, use = self.state.settings.prompts, self.transient.uses.get(said.key, 0)
        self.transient.uses[said.key] = use + 1
        return Spoken(
            said, use, style == "brief" or (style == "learning" and use >= USES_BEFORE_BRIEF), result
        )

    def sound(self, name: str, dice: tuple[int, ...] = ()) -> None:
        """Plays a `Sound` at this point in the reply."""
        self.script.append(Sound(name, dice))

    def emit(self, kind: str, /, **fields: object) -> None:
        """Adds an event to `--json`."""
        self.events.append({"type": kind, **fields})

    def log(self, happening: Message, lasting: bool = False) -> None:
        """Remembers it for "what happened last round?" and, if lasting, for the story so far."""
        play = self.play
        play.this_round = [*play.this_round, happening][-MOST_LOGGED_A_ROUND:]
        if lasting:
            play.chronicle.append(Happening(play.round, happening))
            for oldest in [each for each in play.chronicle if not each.noted][:-MOST_TURNING_POINTS]:
                play.chronicle.remove(oldest)

    def refuse(self, key: str, /, **values: Value) -> NoReturn:
        """Says why not, and throws away all else that the step has done."""
        raise Refusal(message(key, **values))

    def agree(self, **changes: Any) -> None:
        """Changes fields of the `Agreement`."""
        self.state.agreement = replace(self.state.agreement, **changes)

    def prefer(self, **changes: Any) -> None:
        """Changes fields of the `Settings`, which outlast the game."""
        self.state.settings = replace(self.state.settings, **changes)

    def ask(self, *frames: FrameState) -> None:
        """Opens questions. The first of these is asked first, and all before whatever was open."""
        for frame in reversed(frames):
            if not frame.__struct_config__.tag:
                raise TypeError(f'{type(frame).__name__} needs a tag="game.question" to be saved under')
            self.play.stack.append(frame)

    def hold(self, frame: FrameState) -> None:
        """Asks over the game, unsaved. Calling twice does not need answering twice."""
        self.release(type(frame))
        self.transient.held.append(frame)
        self.ask_again = True
        if frame.stops_play:
            self.mark_stop()

    def mark_stop(self) -> None:
        """What was sent before this moment is no answer to the safety question that opens now."""
        self.transient.question_id += 1
        self.transient.stopped_at_question = self.transient.question_id
        self.transient.stopped_at_s = self.now_s

    def release(self, kind: type[FrameState]) -> None:
        """Closes the held frame of this kind, if there is one."""
        self.transient.held = [frame for frame in self.transient.held if type(frame) is not kind]

    def close(self, frame: FrameState, *then: FrameState) -> None:
        """Closes a question, and asks `then` in its place."""
        self.play.stack = [other for other in self.play.stack if other is not frame]
        self.transient.held = [other for other in self.transient.held if other is not frame]
        self.ask(*then)

    def unask(self, *kinds: type[FrameState]) -> None:
        """Drops the questions of these kinds wherever they wait, as they have been answered in advance."""
        self.play.stack = [frame for frame in self.play.stack if not isinstance(frame, kinds)]

    def begin_round(self, speakers: list[int]) -> None:
        """Starts the next round, with turns in this order. No speakers makes it free form."""
        play = self.play
        play.round, play.turn = play.round + 1, play.turn + 1
        play.to_speak = [player for player in speakers if player not in play.away]
        play.last_round, play.this_round = play.this_round, []

    def end_turn(self) -> None:
        """Passes the turn to the next speaker."""
        self.play.to_speak = self.play.to_speak[1:]
        self.play.turn += 1


Handler = Callable[[Move, Intent], None]
