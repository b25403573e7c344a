"""Small questions that complete a command: the words, the player, the choice or the "yes" that it lacks."""

from facilitator.engine.core.frames import Frame, Question, SlotValues, intents, yes_no
from facilitator.engine.core.move import Move
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Message, Value, message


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
    def question(self, view: View) -> Question:
        return Question("text", self.prompt, intents("cancel"), wordings=(self.intent.name,))

    def on_dictation(self, move: Move, intent: Intent) -> None:
        self.finish(move, text=intent.text())


class PickPlayer(Aside):
    def question(self, view: View) -> Question:
        players = tuple(Intent.of("player", player=player) for player in view.seats)
        return Question("choice", self.prompt, players, exits=intents("cancel"))

    def on_player(self, move: Move, intent: Intent) -> None:
        self.finish(move, player=intent.number("player"))


class Pick(Aside):
    slot: str
    values: tuple[int | str, ...]
    names: SlotValues

    def question(self, view: View) -> Question:
        options = tuple(Intent.of("pick", **{self.slot: value}) for value in self.values)
        numbers = range(1, len(options) + 1)
        return Question(
            "choice", self.prompt, options, intents("cancel"), (), numbers, self.names, (self.slot,)
        )

    def on_pick(self, move: Move, intent: Intent) -> None:
        if not intent.has("number"):
            self.finish(move, **dict(intent.slots))
        elif 1 <= intent.number() <= len(self.values):
            self.finish(move, **{self.slot: self.values[intent.number() - 1]})
        else:
            move.refuse("settings.out_of_range", most=len(self.values))


class Confirm(Aside):
    def question(self, view: View) -> Question:
        return yes_no(self.prompt)

    def on_yes(self, move: Move, _: Intent) -> None:
        self.finish(move, confirmed=1)

    on_no = Aside.on_cancel


def lacks(move: Move, intent: Intent, slot: str, prompt: str, /, **values: Value) -> bool:
    """Asks for "text", "player" or "confirmed" if the intent has none; it then comes again with that slot."""
    if not intent.has(slot):
        aside = {"text": Dictate, "player": PickPlayer, "confirmed": Confirm}[slot]
        move.hold(aside(intent=intent, prompt=message(prompt, **values)))
    return not intent.has(slot)


def lacks_choice(
    move: Move, intent: Intent, slot: str, prompt: Message, choices: dict[int | str, str]
) -> bool:
    """Like `lacks`, for one of `choices`, each with its words or "". Its sentences are under `pick@slot`."""
    if not intent.has(slot):
        names = {slot: tuple((words, value) for value, words in choices.items() if words)}
        move.hold(Pick(intent=intent, prompt=prompt, slot=slot, values=tuple(choices), names=names))
    return not intent.has(slot)
