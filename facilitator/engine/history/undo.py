"""Going back: undo, correction, rewind, and erasing a detail from every past."""

import re
from itertools import takewhile

from msgspec import Raw, json
from msgspec.structs import replace

from facilitator.engine.core.move import Move
from facilitator.engine.core.state import Play, Snapshot, State
from facilitator.engine.history.codec import decode_play, encode
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Detail, message

UNDO_DEPTH = 40
DEEPEST_REWIND = 120  # within one round
ENCODED_DETAIL = re.compile(rb'\{"type":"Detail","text":"(?:[^"\\]|\\.)+"\}')


def record(state: State, before: Play, action: Intent) -> None:
    if action.has("text"):
        action = action.with_slots(text="")
    player = before.names[before.to_speak[0]] if before.to_speak else ""
    past = Snapshot(Raw(encode(before)), action, player, before.round, before.turn, tuple(before.seats))
    history = (*state.history, past)[-DEEPEST_REWIND:]
    this_round = sum(snapshot.round == before.round for snapshot in history)
    state.history = history[-max(UNDO_DEPTH, this_round) :]


def go_back(move: Move, steps: int) -> Snapshot:
    past = move.state.history[-steps]
    move.state.history = move.state.history[:-steps]
    left, move.state.play = move.play, decode_play(past.play)
    if move.play.stack != left.stack:
        move.transient.held = [frame for frame in move.transient.held if frame.outlasts_undo()]
    move.undoable, move.ask_again = False, True
    if move.play.game:
        move.play.game.restored(move)
    return past


def undo(move: Move, _: Intent) -> None:
    if not move.state.history:
        move.refuse("undo.nothing")
    past = go_back(move, 1)
    if past.action.has("text"):
        move.say("undo.dictation")
    elif past.action.name in ("done", "skip") and past.player:
        move.say("undo.turn", player=past.player)
    elif past.action.name in ("roll", "rolled"):
        move.say("undo.roll")
    else:
        move.say("undo.action", action=past.action)
    move.emit("undone")


def last_dictation(state: State) -> Intent | None:
    action = state.history[-1].action if state.history else None
    return action if action and action.has("text") else None


def correct(move: Move, intent: Intent) -> None:
    """Takes the last dictation back and puts other words in its place, in one step."""
    move.follow_up = go_back(move, 1).action.with_slots(text=intent.text())
    move.undoable = True


def rewind(move: Move) -> None:
    """To the start of the turn; said again, of the round; then of each round before."""
    play = move.play
    # The open door stays open: a rewind never brings back somebody who has left.
    reach = list(takewhile(lambda past: past.seats == tuple(play.seats), reversed(move.state.history)))
    if play.round == 0:
        steps, key = min(1, len(reach)), "rewind.question"
    elif move.transient.rewinds == 0:
        steps, key = sum(past.turn == play.turn for past in reach), "rewind.turn"
    else:
        steps = sum(past.round == play.round for past in reach)
        steps = steps or sum(past.round == play.round - 1 > 0 for past in reach)
        key = "rewind.round" if steps else "rewind.no_further"
    beyond = move.state.history[: len(move.state.history) - steps][-1:]
    if play.round and beyond and _same_stretch(beyond[0], reach[steps - 1] if steps else play, key):
        key = "rewind.no_further"  # A change of seats stopped it short.
    if steps:
        go_back(move, steps)
    move.transient.rewinds += 1
    move.undoable, move.ask_again = False, True
    move.tell(message(key, round=move.own("progress", round=move.play.round)) if play.round else message(key))


def _same_stretch(past: Snapshot, reached: Snapshot | Play, key: str) -> bool:
    return past.turn == reached.turn if key == "rewind.turn" else past.round == reached.round


def every_detail(state: State) -> set[Detail]:
    """All story text that is held anywhere: in play, in its notes, or in a past that undo can reach."""
    everything = b"".join([encode(state.play), *(bytes(past.play) for past in state.history)])
    return {json.decode(found, type=Detail) for found in set(ENCODED_DETAIL.findall(everything))}


def suggestions(state: State) -> set[Detail]:
    """The ideas that are on offer, or that undo would put on offer again."""
    plays = (state.play, *(decode_play(past.play) for past in state.history))
    return {state.transient.last_idea, *(frame.suggestion() for play in plays for frame in play.stack)} - {
        Detail()
    }


def erase(move: Move, details: set[Detail]) -> None:
    def scrubbed(data: bytes) -> Raw:
        for detail in details:
            data = data.replace(encode(detail), encode(Detail()))
        return Raw(data)

    state = move.state
    state.play = decode_play(scrubbed(encode(state.play)))
    state.history = tuple(replace(past, play=scrubbed(bytes(past.play))) for past in state.history)
    move.transient.last_idea = Detail()
    move.undoable = False
    move.emit("erased")
