"""The calls that work at any moment. None asks why, or who, or whether the caller is sure."""

from typing import ClassVar

from facilitator.engine.core.frames import Frame, Question, handled_by, intents
from facilitator.engine.core.move import Handler, Move
from facilitator.engine.core.view import View
from facilitator.engine.history import details, undo
from facilitator.engine.intents import Intent
from facilitator.engine.messages import message
from facilitator.engine.safety import erasing
from facilitator.engine.story import ideas

SOFT_ROUNDS = 2
EXITS = intents("rewind", "leave", "end_game")


class Hold(Frame):
    """Play stands still, in silence, until somebody says to go on."""

    silences = stops_play = True
    prompt: ClassVar[str]

    @classmethod
    def asks(cls) -> Question:
        return Question("choice", message(cls.prompt), intents("resume"), EXITS, wordings=("held",))

    def question(self, view: View) -> Question:
        return self.asks()

    def on_resume(self, move: Move, _: Intent) -> None:
        move.close(self)
        if not move.transient.held:
            move.say("calls.resumed")


class Paused(Hold):
    prompt = "calls.paused"


class OnBreak(Hold):
    prompt = "calls.on_break"

    def on_resume(self, move: Move, intent: Intent) -> None:
        move.transient.last_break_s = move.now_s
        super().on_resume(move, intent)


class Asleep(Frame):
    silences = stops_play = deaf = True

    def question(self, view: View) -> Question:
        return Question("choice", message("calls.asleep"), intents("wake_up"))

    def on_wake_up(self, move: Move, _: Intent) -> None:
        move.close(self)
        move.transient.last_break_s = move.now_s
        move.say("calls.awake")


class TalkingItOver(Hold):
    """The Luxton technique."""

    prompt = "calls.talk_it_over"
    leaves_talk_alone = True

    def on_done(self, move: Move, _: Intent) -> None:
        move.close(self)
        move.hold(AfterXCard())

    on_thats_all = on_done


class Replaying(Hold):
    prompt = "calls.replay"

    def open(self, move: Move) -> None:
        move.say("calls.instant_replay")
        move.tell(*(move.play.this_round or move.play.last_round)[-2:])

    on_done = Hold.on_resume


class AfterXCard(Hold):
    """Change it, rewind it or skip it. A "no" at a check-in and a word of distress lead here too."""

    changing: bool = False

    def question(self, view: View) -> Question:
        if not self.changing:
            options = intents("change", "skip", "resume")
            return Question("choice", message("calls.mend"), options, EXITS, wordings=("held",))
        labels = dict.fromkeys(label for label, _ in erasing.erasable(view))
        options = (Intent("resume"), *(Intent.of("erase", detail=label) for label in labels))
        hint = view.own("erase_hint") if labels and view.play.game else ""
        hint = message("calls.erase_idea_hint") if details.on_offer(view.play) else hint
        return Question("choice", message("calls.change", hint=hint), options, EXITS, wordings=("held",))

    def on_change(self, move: Move, _: Intent) -> None:
        self.changing = move.ask_again = True

    def on_skip(self, move: Move, _: Intent) -> None:
        move.close(self)
        move.say("calls.skipped")
        _pass_over(move)

    def on_resume(self, move: Move, intent: Intent) -> None:
        super().on_resume(move, intent)
        ideas.replace_offer(move)  # It may be what was X-carded, and the question would read it out again.

    def on_erase(self, move: Move, intent: Intent) -> None:
        erasing.erase_named(move, intent)
        self.changing = move.ask_again = True


def _pass_over(move: Move) -> None:
    """Ends the turn by the ordinary command, so that the undo history shows no call."""
    move.ask_again = True
    frame = move.play.stack[-1]
    way = next((way for way in ("cancel", "skip") if way in handled_by(type(frame))), None)
    if details.on_offer(move.play):
        ideas.replace_offer(move)
    elif move.play.to_speak and frame.opened and way:
        move.follow_up, move.past_holds = Intent(way), True


def x_card(move: Move, intent: Intent) -> None:
    move.sound("safety")
    move.say(f"calls.{intent.name}")
    move.hold(AfterXCard())


def n_card(move: Move, _: Intent) -> None:
    move.transient.softened_until = move.play.round + SOFT_ROUNDS
    move.sound("safety")
    move.say("calls.n_card")


def o_card(move: Move, _: Intent) -> None:
    # It speaks for one player, so it lifts nothing that another may have called.
    still_held = any(frame.silences for frame in move.transient.held)
    move.say("calls.o_card_held" if still_held else "calls.o_card")
    move.ask_again = move.state.is_stopped


def resume(move: Move, _: Intent) -> None:
    if not move.transient.held:
        move.say("calls.not_paused")
    move.ask_again = True


def rewind(move: Move, _: Intent) -> None:
    move.release(AfterXCard)
    ideas.replace_offer(move)
    undo.rewind(move)


def fast_forward(move: Move, _: Intent) -> None:
    move.release(AfterXCard)
    move.say("calls.fast_forward")
    _pass_over(move)


def frame_by_frame(move: Move, intent: Intent) -> None:
    move.transient.frame_by_frame = intent.name == "frame_by_frame"
    move.say(f"calls.{intent.name}")


def machine_woke(move: Move, _: Intent) -> None:
    if not any(frame.silences for frame in move.transient.held):
        move.say("calls.machine_woke")
        move.hold(Paused())


def holding(kind: type[Frame]) -> Handler:
    return lambda move, _: move.hold(kind())
