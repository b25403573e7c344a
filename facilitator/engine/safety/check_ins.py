"""Check-ins, between rounds and on request."""

from typing import Literal

from facilitator.engine.core.frames import Frame, Game, Question, intents
from facilitator.engine.core.move import Move
from facilitator.engine.intents import Intent
from facilitator.engine.messages import message
from facilitator.engine.safety.calls import EXITS, AfterXCard
from facilitator.engine.safety.limits import read_limits

GRACE_S = 4.0
BREAK_EVERY_S = 3600


class CheckIn(Frame):
    reason: Literal["called", "due", "final"] = "called"
    yeses: int = 0

    def outlasts_undo(self) -> bool:
        return self.reason == "called"

    def open(self, move: Move) -> None:
        move.transient.rounds_unchecked = 0
        if move.now_s - move.transient.last_break_s >= BREAK_EVERY_S:
            move.transient.last_break_s = move.now_s
            move.say("check_in.offer_break")

    def question(self, move: Move) -> Question:
        key = "solo" if len(move.seats) == 1 else "final" if self.reason == "final" else "ask"
        wait_s = GRACE_S if self.yeses else 0
        prompt = message("check_in.anyone_else" if self.yeses else f"check_in.{key}")
        return Question("yes-no", prompt, intents("yes", "no"), EXITS, wordings=("check_in",), wait_s=wait_s)

    def on_yes(self, move: Move, intent: Intent) -> None:
        # One voice cannot speak for the table: the others get a few seconds to say otherwise.
        self.yeses += 1
        all_tapped = self.yeses == len(move.seats) and not move.services.has_microphone
        if move.typed or all_tapped or len(move.seats) == 1:
            self.on_time(move, intent)

    on_o_card = on_yes

    def on_time(self, move: Move, _: Intent) -> None:
        if self.yeses:
            move.close(self)
            move.say("check_in.thanks")

    def on_no(self, move: Move, _: Intent) -> None:
        move.close(self)
        move.say("check_in.no")
        move.hold(AfterXCard())


def withdraw_consent(move: Move) -> None:
    """A call in the seconds after a "yes" means that the table must be asked afresh."""
    for frame in move.transient.held:
        if isinstance(frame, CheckIn):
            frame.yeses = 0


def between_rounds(move: Move, final: bool = False) -> None:
    """Every game calls this as a round ends."""
    if move.transient.unread_limits:
        move.say("limits.changed")
        read_limits(move)
    gap = move.state.settings.rounds_between_check_ins
    if move.transient.frame_by_frame:
        gap = 1
    elif move.state.agreement.tone == "horror" or move.game(Game).needs_extra_care():
        gap = max(1, gap // 2)
    move.transient.rounds_unchecked += 1
    if (
        final
        or move.transient.rounds_unchecked >= gap
        or move.now_s - move.transient.last_break_s >= BREAK_EVERY_S
    ):
        move.hold(CheckIn(reason="final" if final else "due"))
