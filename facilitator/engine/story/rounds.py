"""Rounds of narration, called by name or free-form, for games of waiting."""

from collections.abc import Mapping

from facilitator.engine.core.frames import Frame, Question, intents
from facilitator.engine.core.move import Move
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Message, message
from facilitator.engine.safety import limits
from facilitator.engine.safety.after import close_the_fiction
from facilitator.engine.story import ideas, notes, tips
from facilitator.engine.story.premise import PremiseGame


class RoundGame(PremiseGame):
    free_form: bool = False
    prompting: bool = False  # each round opens with an idea

    def progress(self, view: View) -> float:
        """How far this round has gone round the table, from 0 to 1."""
        return 0.5 if self.free_form else 1 - len(view.play.to_speak) / max(1, len(view.seats))

    def speakers(self, view: View) -> list[int]:
        """Those who are called on in a round."""
        return [] if self.free_form else view.present

    def habits(self) -> dict[str, int]:
        return {"free_form": int(self.free_form), "prompting": int(self.prompting)}

    def as_last_time(self, move: Move, habits: Mapping[str, int]) -> None:
        self.free_form, self.prompting = bool(habits.get("free_form")), bool(habits.get("prompting"))
        move.unask(ChooseTurns)

    def on_free_form(self, move: Move, intent: Intent) -> None:
        self.free_form = intent.name == "free_form"
        move.say(f"rounds.{intent.name}")
        move.unask(ChooseTurns)
        if move.play.round and (self.free_form or not move.play.to_speak):
            move.play.to_speak = self.speakers(move)

    on_take_turns = on_free_form

    def on_prompts_on(self, move: Move, intent: Intent) -> None:
        self.prompting = intent.name == "prompts_on"
        move.say(f"rounds.{intent.name}")

    on_prompts_off = on_prompts_on


class ChooseTurns(Frame, tag="rounds.choose_turns"):
    def proceed(self, move: Move) -> None:
        if len(move.seats) == 1:
            move.close(self)

    def question(self, view: View) -> Question:
        options = intents("take_turns", "free_form")
        return Question("choice", message("rounds.choose"), options, wordings=("turns",))


class Narration(Frame):
    """Everyone says what they do, and the facilitator keeps out of it."""

    def on_done(self, move: Move, _: Intent) -> None:
        move.end_turn()
        move.ask_again = True

    on_skip = on_done

    def on_idea(self, move: Move, _: Intent) -> None:
        ideas.offer(move, move.game(RoundGame).deck("action"))

    def on_time(self, move: Move, _: Intent) -> None:
        ideas.nudge(move, move.game(RoundGame).deck("action"))


class Round(Narration):
    """It ends with "roll", which each game answers in its own way."""

    def open(self, move: Move) -> None:
        limits.read_private(move)
        game = move.game(RoundGame)
        move.begin_round(game.speakers(move))
        if move.play.round > 1:
            tips.teach_next(move)
        move.ask_again = True
        move.say("rounds.begin", round=move.play.round)
        if game.prompting and (idea := ideas.draw(move, game.deck("action"))):
            move.say("rounds.prompt", idea=idea)
        elif not game.event:
            move.say("rounds.guess")

    def call_to_roll(self, view: View) -> Message:
        """The prompt once everybody has spoken."""
        raise NotImplementedError

    def free_prompt(self, view: View) -> Message:
        """The prompt of a free-form round."""
        return message("rounds.free")

    def question(self, view: View) -> Question:
        wait = ideas.wait_for_silence(view)
        if view.play.to_speak:
            prompt = message("rounds.turn", player=notes.called(view, view.play.to_speak[0]))
            return Question("play", prompt, intents("done", "skip", "roll"), wait=wait)
        if view.game(RoundGame).free_form:
            return Question("play", self.free_prompt(view), intents("roll"), wait=wait)
        return Question("play", self.call_to_roll(view), intents("roll"))


class FinalRound(Narration, tag="rounds.final"):
    finished: bool = False

    def open(self, move: Move) -> None:
        move.begin_round(move.game(RoundGame).speakers(move))
        move.tell(move.own("final_round"))

    def proceed(self, move: Move) -> None:
        if self.finished or not (move.play.to_speak or move.game(RoundGame).free_form):
            close_the_fiction(move)

    def question(self, view: View) -> Question:
        if not view.play.to_speak:
            return Question("play", message("rounds.final_free"), intents("done"))
        prompt = message("rounds.final_turn", player=notes.called(view, view.play.to_speak[0]))
        return Question("play", prompt, intents("done", "skip"))

    def on_done(self, move: Move, _: Intent) -> None:
        move.end_turn()
        self.finished = not move.play.to_speak
        limits.read_private(move)  # No other round will follow, to read it before.

    on_skip = on_done

    def on_roll(self, move: Move, _: Intent) -> None:
        move.refuse("rounds.no_more_rolls")
