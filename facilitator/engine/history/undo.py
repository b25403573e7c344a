"""Going back: undo, correction and rewind."""

from itertools import takewhile

from msgspec import Raw

from facilitator.engine.core.frames import as_frames
from facilitator.engine.core.game import game_of
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import Play, Snapshot, State
from facilitator.engine.history.codec import decode_play, encode
from facilitator.engine.history.details import blank_erased
from facilitator.engine.intents import Intent

UNDO_DEPTH = 40
DEEPEST_REWIND = 120  # within one round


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
    blank_erased(move.state)
    if move.play.stack != left.stack:
        move.transient.held = [frame for frame in as_frames(move.transient.held) if frame.outlasts_undo()]
    move.ask_again = True
    if game := game_of(move):
        game.restored(move)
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


def rewind(move: Move) -> None:
    """To the start of the turn; said again, of the round; then of each round before."""
    play, history = move.play, move.state.history
    if play.round and (game := game_of(move)) and not game.has_turns():
        move.ask_again = True
        move.say("rewind.no_further")
        return
    if play.round == 0:
        wanted, key = min(1, len(history)), "rewind.question"
    elif move.transient.rewinds == 0:
        wanted, key = sum(past.turn == play.turn for past in history), "rewind.turn"
    else:
        wanted = sum(past.round == play.round for past in history)
        wanted = wanted or sum(past.round == play.round - 1 > 0 for past in history)
        key = "rewind.round" if wanted else "rewind.no_further"
    # The open door stays open: a rewind never brings back somebody who has left.
    reach = len(list(takewhile(lambda past: past.seats == tuple(play.seats), reversed(history))))
    if steps := min(wanted, reach):
        go_back(move, steps)
    move.transient.rewinds += 1
    move.ask_again = True
    if play.round:
        key = key if steps == wanted else "rewind.no_further"
        move.say(key, round=move.own("progress", round=move.play.round))
    else:
        move.say(key)
