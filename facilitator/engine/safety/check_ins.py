"""Check-ins: between rounds, on request, and after a restart that found play held."""

from typing import Literal

from facilitator.engine.core.frames import Frame, Question, Wait, intents
from facilitator.engine.core.game import Game
from facilitator.engine.core.move import Move
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Message, message
from facilitator.engine.safety import calls, limits

# Somebody who has begun to speak may be about to object.
GRACE = Wait(seconds=4.0, quiet_s=2.0)
BREAK_EVERY_S = 3600
CLOCK_ROUND_S = 300
LULL_S = 4.0


class CheckIn(Frame):
    stops_play = True
    reason: Literal["called", "due", "final"] = "called"
    agreed: bool = False  # somebody has said yes

    def outlasts_undo(self) -> bool:
        return self.reason == "called"

    def open(self, move: Move) -> None:
        move.transient.rounds_unchecked = 0
        if move.now_s - move.transient.last_break_s >= BREAK_EVERY_S:
            move.transient.last_break_s = move.now_s
            move.say("check_in.offer_break")

    def prompt(self, view: View) -> Message:
        key = "solo" if len(view.seats) == 1 else "final" if self.reason == "final" else "ask"
        return message(f"check_in.{key}")

    def options(self) -> tuple[Intent, ...]:
        return intents("yes", "no")

    def question(self, view: View) -> Question:
        prompt, wait = (message("check_in.anyone_else"), GRACE) if self.agreed else (self.prompt(view), None)
        return Question("yes-no", prompt, self.options(), calls.EXITS, wordings=("check_in",), wait=wait)

    def on_yes(self, move: Move, intent: Intent) -> None:
        # Neither voices nor phones can be told apart, so no count of yeses speaks for the table.
        if self.agreed and not move.typed:
            move.say("check_in.another")
        self.agreed = True
        if move.typed or len(move.seats) == 1:
            self.on_time(move, intent)

    on_o_card = on_yes

    def on_time(self, move: Move, _: Intent) -> None:
        if self.agreed:
            move.close(self)
            move.transient.just_checked_in = True
            move.say("check_in.thanks")

    def on_no(self, move: Move, intent: Intent) -> None:
        move.close(self)
        not_okay(move, intent)


class AfterRestart(CheckIn):
    """A save shows only that play was held, so this stands for a pause, an X card and a check-in alike."""

    silences = True

    def prompt(self, view: View) -> Message:
        return message("check_in.after_restart")

    def options(self) -> tuple[Intent, ...]:
        return intents("yes", "no", "resume")

    def on_o_card(self, move: Move, intent: Intent) -> None:
        calls.o_card(move, intent)

    on_resume = CheckIn.on_yes


def not_okay(move: Move, _: Intent) -> None:
    move.say("check_in.no")
    move.hold(calls.AfterXCard())


def withdraw_consent(move: Move) -> None:
    """Anything but another yes, in the seconds after a yes, means that the table must be asked afresh."""
    for frame in move.transient.held:
        if isinstance(frame, CheckIn):
            frame.agreed = False


def between_rounds(move: Move, final: bool = False) -> None:
    """Every game calls this as a round ends. It checks in when due, and before a `final` round."""
    limits.read_private(move)
    transient, gap = move.transient, move.state.settings.rounds_between_check_ins
    if transient.frame_by_frame:
        gap = 1
    elif move.state.agreement.tone == "horror" or move.game(Game).needs_extra_care():
        gap = max(1, gap // 2)
    transient.rounds_unchecked += 1
    if final or transient.rounds_unchecked >= gap or move.now_s - transient.last_break_s >= BREAK_EVERY_S:
        move.hold(CheckIn(reason="final" if final else "due"))


def until_clock_round(move: Move) -> Wait:
    """A round by the clock ends only in a lull, so that a check-in is never spoken over a player."""
    return Wait(max(LULL_S, move.transient.clock_round_s + CLOCK_ROUND_S - move.now_s), quiet_s=LULL_S)


def by_the_clock(move: Move) -> None:
    """For a game whose rounds are the table's own business: every few minutes count as one."""
    if move.now_s - move.transient.clock_round_s >= CLOCK_ROUND_S:
        move.transient.clock_round_s = move.now_s
        move.transient.softened_until -= 1
        between_rounds(move)
