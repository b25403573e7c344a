"""Choosing what will happen, and where: by suggestion, by dictation, or not at all."""

from typing import Literal

from facilitator.engine.core.asides import lacks
from facilitator.engine.core.frames import Frame, Game, Page, Question, intents
from facilitator.engine.core.move import Move
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Detail, Message, message
from facilitator.engine.story import ideas

Part = Literal["event", "place"]


class PremiseGame(Game):
    """A game about something that is going to happen somewhere. A blank part is unknown."""

    event: Detail = Detail()
    where: Detail = Detail()

    def details(self) -> list[tuple[str, Detail]]:
        return [("event", self.event), ("place", self.where)]

    def needs_extra_care(self) -> bool:
        return not self.event

    def deck(self, part: Part) -> str:
        return f"{self.name}.{part}"

    def told(self, part: Part) -> Message:
        detail = self.event if part == "event" else self.where
        return message(f"premise.{part}", text=detail) if detail else message(f"premise.{part}_unknown")

    def pages(self, move: Move) -> list[Page]:
        rows = tuple(
            (message(f"premise.{part}_label"), text or message("premise.unknown"))
            for part, text in self.details()
        )
        return [Page(message("premise.title"), rows)] if move.play.round or self.event else []

    def settle(self, move: Move, part: Part, detail: Detail) -> None:
        self.event, self.where = (detail, self.where) if part == "event" else (self.event, detail)
        move.tell(self.told(part))
        move.play.stack = [f for f in move.play.stack if not (isinstance(f, ChoosePart) and f.part == part)]

    def erased(self, move: Move, labels: set[str]) -> None:
        asked = {frame.part for frame in move.play.stack if isinstance(frame, ChoosePart)}
        parts: tuple[Part, ...] = ("event", "place")
        if not move.play.ended:
            move.ask(*(ChoosePart(part=part) for part in parts if part in labels - asked))

    def on_set_event(self, move: Move, intent: Intent) -> None:
        if not lacks(move, intent, "text", "premise.dictate_event"):
            self.settle(move, "event", move.dictated(intent))

    def on_set_place(self, move: Move, intent: Intent) -> None:
        if not lacks(move, intent, "text", "premise.dictate_place"):
            self.settle(move, "place", move.dictated(intent))

    def on_read_premise(self, move: Move, _: Intent) -> None:
        move.tell(self.told("event"), self.told("place"))


class ChoosePart(Frame):
    part: Part
    idea: Detail = Detail()

    def suggestion(self) -> Detail:
        return self.idea

    def question(self, move: Move) -> Question:
        if self.idea:
            options = intents("yes", "no", "our_own", "unknown")
            return Question(
                "yes-no", message("premise.suggestion", idea=self.idea), options, wordings=("idea", self.part)
            )
        return Question(
            "choice",
            move.own(f"ask_{self.part}"),
            intents("idea", "our_own", "unknown"),
            wordings=("premise", self.part),
        )

    def on_idea(self, move: Move, _: Intent) -> None:
        self.idea = ideas.draw(move, move.game(PremiseGame).deck(self.part))
        if not self.idea:
            move.say("idea.none_left")
            move.ask_again = True

    on_no = on_idea

    def on_yes(self, move: Move, intent: Intent) -> None:
        if self.idea:
            move.game(PremiseGame).settle(move, self.part, self.idea)
        else:
            self.on_idea(move, intent)

    def on_our_own(self, move: Move, _: Intent) -> None:
        self.idea = Detail()
        move.ask(DictatePart(part=self.part))

    def on_unknown(self, move: Move, _: Intent) -> None:
        move.game(PremiseGame).settle(move, self.part, Detail())


class DictatePart(Frame):
    part: Part

    def proceed(self, move: Move) -> None:
        if not any(isinstance(frame, ChoosePart) and frame.part == self.part for frame in move.play.stack):
            move.close(self)

    def question(self, move: Move) -> Question:
        return Question("text", message(f"premise.dictate_{self.part}"), intents("cancel"))

    def on_dictation(self, move: Move, intent: Intent) -> None:
        move.game(PremiseGame).settle(move, self.part, move.dictated(intent))

    def on_cancel(self, move: Move, _: Intent) -> None:
        move.close(self)
