"""State to bytes and back: for copies, for undo and for saves."""

from collections.abc import Iterator
from copy import copy
from functools import cache
from typing import Any, Union

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from facilitator.engine.core.frames import Frame, Game
from facilitator.engine.core.state import Agreement, Play, Snapshot, State

encode = msgspec.json.encode


class Saved(Struct):
    """Format 1. A change here, or in any Frame or Game that it holds, needs a migration."""

    seed: int
    draws: int
    die: int
    offered: tuple[int, ...]
    agreement: Agreement
    play: Raw
    history: tuple[Snapshot, ...]


def _descendants(kind: type[Struct]) -> Iterator[type[Struct]]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)


@cache
def _decoder(games_known: frozenset[type]) -> "msgspec.json.Decoder[Any]":
    union: Any = Union
    games, frames = union[(*games_known, None)], union[tuple(_descendants(Frame))]
    fields: list[Any] = [("game", games, None), ("stack", list[frames], [])]  # type: ignore[valid-type]
    return msgspec.json.Decoder(msgspec.defstruct("Play", fields, bases=(Play,), omit_defaults=True))


def decode_play(data: bytes | Raw) -> Play:
    playable = frozenset(game for game in _descendants(Game) if hasattr(game, "name"))
    play: Play = _decoder(playable).decode(data)
    return play


def working_copy(state: State) -> State:
    transient = replace(
        state.transient, held=[copy(f) for f in state.transient.held], uses=dict(state.transient.uses)
    )
    return replace(state, play=decode_play(encode(state.play)), transient=transient)


def to_save(state: State) -> bytes:
    play = Raw(encode(state.play))
    return encode(
        Saved(state.seed, state.draws, state.die, state.offered, state.agreement, play, state.history)
    )


def from_save(data: bytes) -> State:
    """Raises ValueError for anything but a game in progress."""
    try:
        saved = msgspec.json.decode(data, type=Saved)
        play, *earlier = (decode_play(raw) for raw in (saved.play, *(past.play for past in saved.history)))
    except msgspec.MsgspecError as error:
        raise ValueError(str(error)) from error
    for each in (play, *earlier):
        if not each.stack or not set(each.to_speak) <= set(each.seats) <= set(range(len(each.names))):
            raise ValueError("the table does not add up")
    if play.game is None:
        raise ValueError("no game")
    return State(saved.seed, play, saved.agreement, saved.history, saved.draws, saved.offered, saved.die)
