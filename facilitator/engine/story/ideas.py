"""Drawing from the idea decks, and taking an idea back."""

from collections.abc import Callable
from zlib import crc32

from msgspec.structs import replace

from facilitator.engine.core.frames import Frame, Wait, as_frames
from facilitator.engine.core.move import Move
from facilitator.engine.core.view import View
from facilitator.engine.history import details
from facilitator.engine.messages import Detail

LONG_SILENCE = Wait(seconds=45, quiet_s=45, is_idle=True)


def draw(move: Move, deck: str) -> Detail:
    """An idea that suits the table and has not been offered in this game; blank if none is left."""
    agreement = replace(move.state.agreement, limits=move.state.every_limit)
    suitable = move.lexicon.ideas(deck, agreement, alone=len(move.seats) == 1)
    offered = set(move.state.offered)
    if not (fresh := [idea for idea in suitable if crc32(idea.encode()) not in offered]):
        return Detail()
    idea = move.random.choice(fresh)
    move.state.offered += (crc32(idea.encode()),)
    move.transient.last_idea = move.detail(idea)
    return move.transient.last_idea


def draw_or_refuse(move: Move, deck: str) -> Detail:
    """Like `draw`, but the step is refused if none is left."""
    return draw(move, deck) or move.refuse("idea.none_left")


def offer(move: Move, deck: str) -> None:
    """Reads out an idea that needs no answer."""
    move.say("idea.offer", idea=draw_or_refuse(move, deck))


def accept(move: Move, frame: Frame) -> Detail:
    """The frame's idea. If a private limit has since ruled it out, it is replaced and this is blank."""
    idea = frame.suggestion()
    if not any(move.lexicon.rules_out(move.text(idea), each.text) for each in move.transient.private_limits):
        return idea
    move.say("idea.second_thoughts")
    replace_offer(move)
    return Detail()


def withdraw(move: Move, unsuitable: Callable[[str], bool] = lambda _idea: True) -> None:
    """Erases ideas that nobody has taken. A frame that had one on offer is left with none."""
    limits = move.state.agreement.limits

    def must_go(text: str) -> bool:
        return unsuitable(text) or any(move.lexicon.rules_out(text, limit.text) for limit in limits)

    if going := {idea for idea in details.suggestions(move) if must_go(move.text(idea))}:
        details.erase(move, going)
        move.transient.last_said = ()


def replace_offer(move: Move) -> None:
    """Erases the idea on offer, and has its frame suggest another."""
    offered = details.on_offer(move.play)
    offering = [n for n, frame in enumerate(as_frames(move.play.stack)) if frame.suggestion()]
    if going := offered - {detail for _, detail in details.in_story(move)}:
        details.erase(move, going)
    for index in offering:
        as_frames(move.play.stack)[index].suggest(move)


def wait_for_silence(view: View) -> Wait | None:
    """For a turn's question. Its `on_time` then calls `nudge`. Only a microphone can tell silence."""
    due = view.services.has_microphone and view.transient.nudged_in_turn != view.play.turn
    return LONG_SILENCE if due else None


def nudge(move: Move, deck: str) -> None:
    """Offers one idea to a turn that has been silent for long."""
    if wait_for_silence(move):
        move.transient.nudged_in_turn = move.play.turn
        if idea := draw(move, deck):
            move.say("idea.nudge", idea=idea)
