"""State to bytes and back: for copies, for undo and for saves."""

from collections.abc import Iterator
from copy import copy
from functools import cache
from typing import Any, Union

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from facilitator.engine.core.state import FrameState, GameState, Play, Record, Saved, State

encode = msgspec.json.encode


class Save(Saved, kw_only=True):
    play: Raw


def _descendants(kind: type[Record]) -> Iterator[type[Record]]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)


@cache
def _decoder(records: tuple[type[Record], ...]) -> "msgspec.json.Decoder[Any]":
    union: Any = Union
    saved = [kind for kind in records if kind.__struct_config__.tag]
    games = union[(*(kind for kind in saved if issubclass(kind, GameState)), None)]
    frames = union[tuple(kind for kind in saved if issubclass(kind, FrameState))]
    fields: list[Any] = [("game", games, None), ("stack", list[frames], [])]  # type: ignore[valid-type]
    return msgspec.json.Decoder(msgspec.defstruct("Play", fields, bases=(Play,), omit_defaults=True))


def decode_play(data: bytes | Raw) -> Play:
    play: Play = _decoder(tuple(_descendants(Record))).decode(data)
    return play


def working_copy(state: State) -> State:
    held, uses = [copy(frame) for frame in state.transient.held], dict(state.transient.uses)
    transient = replace(state.transient, held=held, uses=uses)
    return replace(state, play=decode_play(encode(state.play)), transient=transient)


def _saved_fields(saved: Saved) -> dict[str, Any]:
    return {name: getattr(saved, name) for name in Saved.__struct_fields__}


def to_save(state: State) -> bytes:
    """Limits that were given in private are saved among the others, so that none stands out."""
    save = Save(**_saved_fields(state), play=Raw(encode(state.play)))
    return encode(replace(save, agreement=replace(state.agreement, limits=state.every_limit)))


def from_save(data: bytes) -> State:
    """Raises ValueError for anything but a game in progress."""
    try:
        saved = msgspec.json.decode(data, type=Save)
        play, *earlier = (decode_play(raw) for raw in (saved.play, *(past.play for past in saved.history)))
    except msgspec.MsgspecError as error:
        raise ValueError(str(error)) from error
    for each in (play, *earlier):
        if not each.stack or not set(each.to_speak) <= set(each.seats) <= set(range(len(each.names))):
            raise ValueError("the table does not add up")
    if play.game is None:
        raise ValueError("no game")
    return State(**_saved_fields(saved), play=play)
