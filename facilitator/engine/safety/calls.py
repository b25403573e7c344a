"""The calls that work at any moment. None asks why, or who, or whether the caller is sure."""

from collections.abc import Callable
from typing import ClassVar

from facilitator.engine.core.frames import Frame, Question, handled_by, intents
from facilitator.engine.core.move import Move
from facilitator.engine.history import undo
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Detail, message

SOFT_ROUNDS = 2
EXITS = intents("rewind", "leave", "end_game")


class Hold(Frame):
    """Play stands still, in silence, until somebody says to go on."""

    silences: ClassVar[bool] = True
    prompt: ClassVar[str]

    def question(self, move: Move) -> Question:
        return Question("choice", message(self.prompt), intents("resume"), EXITS, wordings=("held",))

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
    silences = True
    deaf = True

    def question(self, move: Move) -> Question:
        return Question("choice", message("calls.asleep"), intents("wake_up"))

    def on_wake_up(self, move: Move, _: Intent) -> None:
        move.close(self)
        move.transient.last_break_s = move.now_s
        move.say("calls.awake")


class TalkingItOver(Hold):
    """The Luxton technique."""

    prompt = "calls.talk_it_over"

    def on_done(self, move: Move, _: Intent) -> None:
        move.close(self)
        move.hold(AfterXCard())

    on_thats_all = on_done


def _on_offer(move: Move) -> list[Detail]:
    return [frame.suggestion() for frame in move.play.stack if frame.suggestion()]


def erasable(move: Move) -> list[tuple[str, Detail]]:
    held = move.play.game.details() if move.play.game else []
    ideas = [("idea", idea) for idea in (move.transient.last_idea, *_on_offer(move))]
    return [(label, detail) for label, detail in [*held, *ideas] if detail]


def _meant_by(words: str, move: Move) -> set[Detail]:
    """One shared word picks a detail that is in play. An older one must hold them all: it is out of sight."""
    texts = {detail.text for _, detail in erasable(move)}
    texts.update(
        detail.text
        for detail in undo.every_detail(move.state)
        if move.lexicon.names_part_of(words, detail.text)
    )
    return {Detail(text) for text in move.lexicon.closest(words, texts)}


class AfterXCard(Hold):
    """After an X card or a "no": change it, rewind it or skip it."""

    changing: bool = False

    def question(self, move: Move) -> Question:
        if not self.changing:
            options = intents("change", "skip", "resume")
            return Question("choice", message("calls.mend"), options, EXITS, wordings=("held",))
        labels = dict.fromkeys(label for label, _ in erasable(move))
        options = (Intent("resume"), *(Intent.of("erase", detail=label) for label in labels))
        hint = (
            message("calls.erase_idea_hint") if _on_offer(move) else move.own("erase_hint") if labels else ""
        )
        return Question("choice", message("calls.change", hint=hint), options, EXITS, wordings=("held",))

    def on_change(self, move: Move, _: Intent) -> None:
        self.changing = move.ask_again = True

    def on_skip(self, move: Move, _: Intent) -> None:
        move.close(self)
        move.say("calls.skipped")
        _pass_over(move)

    def on_erase(self, move: Move, intent: Intent) -> None:
        held = erasable(move)
        if intent.has("text"):
            details = _meant_by(intent.text(), move)
        else:
            details = {detail for label, detail in held if label == intent.text("detail")}
        if not details:
            move.refuse("calls.nothing_to_erase")
        undo.erase(move, details)
        if game := move.play.game:
            game.restored(move)
            game.erased(move, {label for label, detail in held if detail in details})
        self.changing = move.ask_again = True
        move.say("calls.erased")


def _pass_over(move: Move) -> None:
    """Ends the turn by the ordinary command, so that the undo history shows no call."""
    move.ask_again = True
    frame = move.play.stack[-1]
    ways = [way for way in ("cancel", "skip") if way in handled_by(type(frame))]
    if offered := _on_offer(move):  # Or the question would read it out again.
        undo.erase(move, set(offered))
    elif move.play.to_speak and frame.opened and ways:
        move.follow_up, move.past_holds = Intent(ways[0]), True


def x_card(move: Move, _: Intent) -> None:
    move.release(Paused)
    move.sound("safety")
    move.say("calls.x_card")
    move.hold(AfterXCard())


def n_card(move: Move, _: Intent) -> None:
    move.transient.softened_until = move.play.round + SOFT_ROUNDS
    move.sound("safety")
    move.say("calls.n_card")


def o_card(move: Move, _: Intent) -> None:
    # It speaks for one player, so it lifts nothing that another may have called.
    still_held = any(frame.silences for frame in move.transient.held)
    move.say("calls.o_card_held" if still_held else "calls.o_card")
    move.ask_again = still_held


def resume(move: Move, _: Intent) -> None:
    if not move.transient.held:
        move.say("calls.not_paused")
    move.ask_again = True


def rewind(move: Move, _: Intent) -> None:
    move.release(AfterXCard)
    undo.rewind(move)


def fast_forward(move: Move, _: Intent) -> None:
    move.release(AfterXCard)
    move.say("calls.fast_forward")
    _pass_over(move)


def frame_by_frame(move: Move, intent: Intent) -> None:
    move.transient.frame_by_frame = intent.name == "frame_by_frame"
    move.say(f"calls.{intent.name}")


class Replaying(Hold):
    prompt = "calls.replay"

    def open(self, move: Move) -> None:
        move.say("calls.instant_replay")
        move.tell(*(move.play.this_round or move.play.last_round)[-2:])

    on_done = Hold.on_resume


def holding(kind: type[Frame]) -> Callable[[Move, Intent], None]:
    return lambda move, _: move.hold(kind())
