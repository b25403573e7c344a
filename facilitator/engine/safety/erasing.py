"""What "erase" takes: all that was named, and nothing else."""

from facilitator.engine.core.asides import lacks
from facilitator.engine.core.game import game_of
from facilitator.engine.core.move import Handler, Move
from facilitator.engine.core.view import View
from facilitator.engine.history import details
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Detail


def erasable(view: View) -> list[tuple[str, Detail]]:
    ideas = {view.transient.last_idea, *details.on_offer(view.play)} - {Detail()}
    return [*details.in_story(view), *(("idea", idea) for idea in ideas)]


def _mentioning(view: View, words: str) -> set[Detail]:
    """Among all that is held: in play, in its notes, or in a past that undo can reach."""
    return {Detail(id) for id, text in view.state.details.items() if view.lexicon.mentions(text, words)}


def _is_a_name(view: View, detail: Detail) -> bool:
    game = game_of(view)
    names = {words for values in (game.names(view) if game else {}).values() for words, _ in values}
    return view.text(detail) in names or detail in view.play.characters.values()


def erase_named(move: Move, intent: Intent) -> None:
    if intent.has("text"):
        going = _mentioning(move, intent.text())
        named = {detail for detail in going if move.lexicon.mentions(intent.text(), move.text(detail))}
        # "The prison" may mean the riot or the yard, and erasing cannot be undone.
        unclear = len(going) > 1 and not named
        if unclear and lacks(move, intent, "confirmed", "calls.erase_several", count=len(going)):
            return
    else:
        named = {detail for label, detail in erasable(move) if label == intent.text("detail")}
        going = named.union(*(_mentioning(move, move.text(each)) for each in named if _is_a_name(move, each)))
    if not going:
        move.refuse("calls.nothing_to_erase")
    labels = {label for label, detail in erasable(move) if detail in going}
    others = len(going - named) if named else 0
    move.promise("calls.erased_too" if others else "calls.erased", "calls.erased_unsaved", count=others)
    _erase(move, going)
    if game := game_of(move):
        game.erased(move, labels)


def _erase(move: Move, going: set[Detail]) -> None:
    if any(Detail(id) in going for ids in move.state.exported.values() for id in ids):
        move.promise("calls.erased_from_sheet", "calls.sheet_unchanged")
    details.erase(move, going)
    if game := game_of(move):
        game.restored(move)


def erasing_what_it_replaces(amend: Handler) -> Handler:
    """What a table changes after an X card is what was X-carded, so undo must not bring it back."""

    def handler(move: Move, intent: Intent) -> None:
        before = {detail for _, detail in details.in_story(move)}
        amend(move, intent)
        if replaced := before - {detail for _, detail in details.in_story(move)}:
            _erase(move, replaced)
        move.ask_again = True

    return handler
