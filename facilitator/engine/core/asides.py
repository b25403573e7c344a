"""Small questions that complete a command: the words, the player or the "yes" that it lacks."""

from facilitator.engine.core.frames import Frame, Question, intents, yes_no
from facilitator.engine.core.move import Move
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Message, message


class Aside(Frame):
    intent: Intent
    prompt: Message

    def finish(self, move: Move, **slots: int | str) -> None:
        move.close(self)
        move.follow_up = self.intent.with_slots(**slots)

    def on_cancel(self, move: Move, _: Intent) -> None:
        move.close(self)
        move.say("cancelled")

    on_undo = on_cancel


class Dictate(Aside):
    def question(self, move: Move) -> Question:
        return Question("text", self.prompt, intents("cancel"))

    def on_dictation(self, move: Move, intent: Intent) -> None:
        self.finish(move, text=intent.text())


class PickPlayer(Aside):
    def question(self, move: Move) -> Question:
        players = tuple(Intent.of("player", player=player) for player in move.seats)
        return Question("choice", self.prompt, players, exits=intents("cancel"))

    def on_player(self, move: Move, intent: Intent) -> None:
        self.finish(move, player=intent.number("player"))


class Confirm(Aside):
    def question(self, move: Move) -> Question:
        return yes_no(self.prompt)

    def on_yes(self, move: Move, _: Intent) -> None:
        self.finish(move, confirmed=1)

    on_no = Aside.on_cancel


def lacks(move: Move, intent: Intent, slot: str, prompt: str) -> bool:
    """Asks for the slot if the intent has none; the intent then comes again with it."""
    if not intent.has(slot):
        aside = {"text": Dictate, "player": PickPlayer, "confirmed": Confirm}[slot]
        move.hold(aside(intent=intent, prompt=message(prompt)))
    return not intent.has(slot)
