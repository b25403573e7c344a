"""Forgetting details. Their words are kept once, so one deletion reaches every past."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import force_setattr

from facilitator.engine.core.frames import as_frames
from facilitator.engine.core.game import game_of
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import Happening, Play, State
from facilitator.engine.core.view import View
from facilitator.engine.history.codec import decode_play
from facilitator.engine.messages import Detail


def _swap_details(value: Any, swap: Callable[[Detail], Detail]) -> Any:
    """Passes each Detail inside the value through `swap`. Structs are changed in place."""
    if isinstance(value, Detail):
        return swap(value)
    if isinstance(value, list | tuple):
        return type(value)(_swap_details(inner, swap) for inner in value)
    if isinstance(value, dict):
        return {key: _swap_details(inner, swap) for key, inner in value.items()}
    if isinstance(value, Struct):
        for name in value.__struct_fields__:
            force_setattr(value, name, _swap_details(getattr(value, name), swap))
    return value


def ids_in(value: object) -> set[int]:
    found: set[int] = set()

    def collect(detail: Detail) -> Detail:
        found.add(detail.id)
        return detail

    _swap_details(value, collect)
    return found - {0}


def noted(happening: Happening) -> list[Detail]:
    return [atom for atom in happening.what.atoms() if isinstance(atom, Detail)] if happening.noted else []


def blank_erased(state: State) -> None:
    """Puts a blank in the play for each detail whose words are gone, and drops the notes that held one."""
    play = state.play
    _swap_details(play, lambda detail: Detail() if detail and detail.id not in state.details else detail)
    play.chronicle = [happening for happening in play.chronicle if all(noted(happening))]
    play.characters = {player: name for player, name in play.characters.items() if name}


def erase(move: Move, details: set[Detail]) -> None:
    """Forgets these for good, in the undo history and the save too."""
    state = move.state
    state.details = {id: text for id, text in state.details.items() if Detail(id) not in details}
    blank_erased(state)
    if move.transient.last_idea in details:
        move.transient.last_idea = Detail()
    move.emit("erased")


def drop_unused(state: State) -> None:
    """Forgets the words that nothing refers to any more, such as a dictation that was undone."""
    transient = state.transient
    used = ids_in([state.play, transient.last_idea, transient.last_said]).union(*state.exported.values())
    for past in reversed(state.history):
        if used >= state.details.keys():
            return
        used |= ids_in(decode_play(past.play))
    state.details = {id: text for id, text in state.details.items() if id in used}


def in_story(view: View) -> list[tuple[str, Detail]]:
    """All that the table has taken into its story, each under the name by which it can be erased."""
    play, game = view.play, game_of(view)
    notes = [("notes", detail) for happening in play.chronicle for detail in noted(happening)]
    characters = [("characters", name) for name in play.characters.values()]
    held = [*(game.details() if game else []), ("scene", play.scene), *characters, *notes]
    return [(label, detail) for label, detail in held if detail]


def on_offer(play: Play) -> set[Detail]:
    return {frame.suggestion() for frame in as_frames(play.stack)} - {Detail()}


def suggestions(view: View) -> set[Detail]:
    """The ideas that are on offer, or that undo or repeat would offer again, and that nobody has taken."""
    plays = (view.play, *(decode_play(past.play) for past in view.state.history))
    offered = {view.transient.last_idea}.union(*map(on_offer, plays))
    return {idea for idea in offered if view.text(idea)} - {detail for _, detail in in_story(view)}
