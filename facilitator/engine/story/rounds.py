"""Rounds of narration, called by name or free-form, for games of waiting."""

from facilitator.engine.core.frames import Frame, Question, intents
from facilitator.engine.core.move import Move
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Message, message
from facilitator.engine.safety.after import close_the_fiction
from facilitator.engine.story import ideas
from facilitator.engine.story.premise import PremiseGame


class RoundGame(PremiseGame):
    free_form: bool = False

    def progress(self, move: Move) -> float:
        """How far this round has gone round the table, from 0 to 1."""
        return 0.5 if self.free_form else 1 - len(move.play.to_speak) / max(1, len(move.seats))

    def speakers(self, move: Move) -> list[int]:
        return [] if self.free_form else list(move.seats)

    def on_free_form(self, move: Move, intent: Intent) -> None:
        self.free_form = intent.name == "free_form"
        move.say(f"rounds.{intent.name}")
        move.play.stack = [frame for frame in move.play.stack if not isinstance(frame, ChooseTurns)]
        if move.play.round and (self.free_form or not move.play.to_speak):
            move.play.to_speak = self.speakers(move)

    on_take_turns = on_free_form


class ChooseTurns(Frame):
    def proceed(self, move: Move) -> None:
        if len(move.seats) == 1:
            move.close(self)

    def question(self, move: Move) -> Question:
        return Question(
            "choice", message("rounds.choose"), intents("take_turns", "free_form"), wordings=("turns",)
        )


class Narration(Frame):
    """Everyone says what they do, and the facilitator keeps out of it."""

    def on_done(self, move: Move, _: Intent) -> None:
        move.end_turn()
        move.ask_again = True

    on_skip = on_done

    def on_idea(self, move: Move, _: Intent) -> None:
        ideas.offer(move, "waiting.action")


class Round(Narration):
    """It ends with "roll", which each game answers in its own way."""

    def open(self, move: Move) -> None:
        game = move.game(RoundGame)
        move.begin_round(game.speakers(move))
        move.say("rounds.begin", round=move.play.round)
        if not game.event:
            move.say("rounds.guess")

    def call_to_roll(self, move: Move) -> Message:
        raise NotImplementedError

    def free_prompt(self, move: Move) -> Message:
        return message("rounds.free")

    def question(self, move: Move) -> Question:
        if move.play.to_speak:
            prompt = message("rounds.turn", player=move.name(move.play.to_speak[0]))
            return Question("play", prompt, intents("done", "skip", "roll"))
        if move.game(RoundGame).free_form:
            return Question("play", self.free_prompt(move), intents("roll"))
        return Question("play", self.call_to_roll(move), intents("roll"))


class FinalRound(Narration):
    finished: bool = False

    def open(self, move: Move) -> None:
        move.begin_round(move.game(RoundGame).speakers(move))
        move.tell(move.own("final_round"))

    def proceed(self, move: Move) -> None:
        if self.finished or not (move.play.to_speak or move.game(RoundGame).free_form):
            close_the_fiction(move)

    def question(self, move: Move) -> Question:
        if not move.play.to_speak:
            return Question("play", message("rounds.final_free"), intents("done"))
        prompt = message("rounds.final_turn", player=move.name(move.play.to_speak[0]))
        return Question("play", prompt, intents("done", "skip"))

    def on_done(self, move: Move, _: Intent) -> None:
        move.end_turn()
        self.finished = not move.play.to_speak

    on_skip = on_done

    def on_roll(self, move: Move, _: Intent) -> None:
        move.refuse("rounds.no_more_rolls")
