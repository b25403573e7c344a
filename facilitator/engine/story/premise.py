"""Choosing what will happen, and where: by suggestion, by dictation, or not at all."""

from typing import Literal, get_args

from facilitator.engine.core.asides import lacks
from facilitator.engine.core.command import AMENDMENT, QUERY
from facilitator.engine.core.frames import Frame, Question, intents
from facilitator.engine.core.game import Game, Sheet
from facilitator.engine.core.move import Move
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Detail, Message, message
from facilitator.engine.story import ideas

Part = Literal["event", "place"]
PARTS: tuple[Part, ...] = get_args(Part)


class PremiseGame(Game):
    """A game about something that is going to happen somewhere. A blank part is unknown."""

    commands = {"set_event": AMENDMENT, "set_place": AMENDMENT, "read_premise": QUERY}
    event: Detail = Detail()
    where: Detail = Detail()

    def details(self) -> list[tuple[str, Detail]]:
        return [("event", self.event), ("place", self.where)]

    def setting(self) -> tuple[Detail, ...]:
        return self.event, self.where

    def needs_extra_care(self) -> bool:
        return not self.event

    def deck(self, kind: str) -> str:
        """The name in prompts/ of its ideas for an "event", a "place" or an "action"."""
        return f"{self.name}.{kind}"

    def told(self, part: Part) -> Message:
        """That part of the premise, in a sentence."""
        detail = self.event if part == "event" else self.where
        return message(f"premise.{part}", text=detail) if detail else message(f"premise.{part}_unknown")

    def premise(self, view: View) -> list[Message]:
        return [self.told(part) for part in PARTS if part not in _unsettled(view)]

    def sheets(self, view: View) -> list[Sheet]:
        unknown = message("premise.unknown")
        rows = tuple((message(f"premise.{part}_label"), text or unknown) for part, text in self.details())
        return [Sheet(message("premise.title"), rows)] if view.play.round or self.event else []

    def settle(self, move: Move, part: Part, detail: Detail) -> None:
        """Sets a part, reads it back, and closes the question about it."""
        self.event, self.where = (detail, self.where) if part == "event" else (self.event, detail)
        move.tell(self.told(part))
        move.play.stack = [f for f in move.play.stack if not (isinstance(f, ChoosePart) and f.part == part)]

    def erased(self, move: Move, labels: set[str]) -> None:
        if not move.play.ended:
            move.ask(*(ChoosePart(part=part) for part in PARTS if part in labels - _unsettled(move)))

    def on_set_event(self, move: Move, intent: Intent) -> None:
        if not lacks(move, intent, "text", "premise.dictate_event"):
            self.settle(move, "event", move.dictated(intent))

    def on_set_place(self, move: Move, intent: Intent) -> None:
        if not lacks(move, intent, "text", "premise.dictate_place"):
            self.settle(move, "place", move.dictated(intent))

    def on_read_premise(self, move: Move, _: Intent) -> None:
        move.tell(self.told("event"), self.told("place"))


def _unsettled(view: View) -> set[str]:
    return {frame.part for frame in view.play.stack if isinstance(frame, ChoosePart)}


class ChoosePart(Frame, tag="premise.choose"):
    part: Part
    idea: Detail = Detail()

    def suggestion(self) -> Detail:
        return self.idea

    def suggest(self, move: Move) -> None:
        self.idea = ideas.draw(move, move.game(PremiseGame).deck(self.part))
        if not self.idea:
            move.say("idea.none_left")
            move.ask_again = True

    def question(self, view: View) -> Question:
        if self.idea:
            prompt, options = (
                message("premise.suggestion", idea=self.idea),
                ("yes", "no", "our_own", "unknown"),
            )
            return Question("yes-no", prompt, intents(*options), wordings=("idea", self.part))
        prompt, options = view.own(f"ask_{self.part}"), ("surprise", "idea", "our_own", "unknown")
        return Question(
            "choice", prompt, intents(*options), wordings=("premise", self.part), takes_words=True
        )

    def on_idea(self, move: Move, _: Intent) -> None:
        self.suggest(move)

    on_no = on_idea

    def on_yes(self, move: Move, _: Intent) -> None:
        if not self.idea:
            self.suggest(move)
        elif idea := ideas.accept(move, self):
            move.game(PremiseGame).settle(move, self.part, idea)

    def on_surprise(self, move: Move, _: Intent) -> None:
        game = move.game(PremiseGame)
        for part in [part for part in PARTS if part in _unsettled(move)]:
            game.settle(move, part, ideas.draw(move, game.deck(part)))
        move.say("premise.may_amend")

    def on_dictation(self, move: Move, intent: Intent) -> None:
        move.game(PremiseGame).settle(move, self.part, move.dictated(intent))

    def on_our_own(self, move: Move, _: Intent) -> None:
        self.idea = Detail()
        move.ask(DictatePart(part=self.part))

    def on_unknown(self, move: Move, _: Intent) -> None:
        move.game(PremiseGame).settle(move, self.part, Detail())


class DictatePart(Frame, tag="premise.dictate"):
    part: Part

    def proceed(self, move: Move) -> None:
        if self.part not in _unsettled(move):
            move.close(self)

    def question(self, view: View) -> Question:
        return Question("text", message(f"premise.dictate_{self.part}"), intents("cancel"))

    def on_dictation(self, move: Move, intent: Intent) -> None:
        move.game(PremiseGame).settle(move, self.part, move.dictated(intent))

    def on_cancel(self, move: Move, _: Intent) -> None:
        move.close(self)
