"""Lines and veils (Ron Edwards)."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from msgspec.structs import replace

from facilitator.engine.core.asides import lacks
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import Limit
from facilitator.engine.core.view import View
from facilitator.engine.history import details
from facilitator.engine.intents import Intent
from facilitator.engine.messages import message
from facilitator.engine.story import ideas

MOST_LIMITS = 100

T = TypeVar("T")


def _limit_in(move: Move, intent: Intent) -> Limit:
    limit = Limit("line" if intent.name.endswith("line") else "veil", move.words(intent))
    if not limit.text:
        move.refuse("not_understood")
    if len(merged(move, [*move.state.every_limit, limit])) > MOST_LIMITS:
        move.refuse("limits.full", most=MOST_LIMITS)
    return limit


def merged(view: View, limits: Iterable[Limit]) -> tuple[Limit, ...]:
    """A line outranks a veil on the same thing: one player cannot soften what another ruled out."""
    return tuple(
        sorted({view.lexicon.key(each.text): each for each in sorted(limits, reverse=True)}.values())
    )


def adopt(move: Move, limits: Collection[Limit]) -> None:
    """Takes limits into the agreement, and withdraws the ideas that touch them."""
    subjects = [limit.text for limit in limits]
    move.agree(limits=merged(move, [*move.state.agreement.limits, *limits]))
    ideas.withdraw(move, lambda idea: any(move.lexicon.touches(idea, subject) for subject in subjects))


def add_limit(move: Move, intent: Intent) -> None:
    if lacks(move, intent, "text", f"limits.ask_{intent.name.removeprefix('add_')}"):
        return
    limit = _limit_in(move, intent)
    known = any(move.lexicon.same(other.text, limit.text) for other in move.state.agreement.limits)
    move.transient.last_limit = None if known else limit
    move.say(f"limits.added_{limit.kind}", text=limit.text)
    move.ask_again = move.play.round == 0 or bool(move.transient.held)
    adopt(move, [limit])
    story = (move.text(detail) for _, detail in details.in_story(move))
    if limit.kind == "line" and any(move.lexicon.touches(text, limit.text) for text in story):
        move.say("limits.touches_story")


def add_private(move: Move, intent: Intent) -> None:
    """It rules out new ideas at once. All else waits, or it would point at the sender."""
    move.transient.private_limits = merged(move, [*move.transient.private_limits, _limit_in(move, intent)])


def read_private(move: Move) -> None:
    """Reads out all the limits if any was given in private. Call it where the table expects a break."""
    if move.transient.private_limits:
        move.say("limits.changed")
        read_limits(move)


def read_if_new(move: Move) -> None:
    if move.state.every_limit != move.transient.limits_read:
        read_limits(move)


def read_limits(move: Move, _: Intent | None = None) -> None:
    private, move.transient.private_limits = move.transient.private_limits, ()
    if private:
        adopt(move, private)
    limits = list(move.state.agreement.limits)
    move.transient.limits_read = tuple(limits)
    if not limits:
        move.say("limits.none")
        return
    move.random.shuffle(limits)
    for kind in ("line", "veil"):
        if texts := [limit.text for limit in limits if limit.kind == kind]:
            move.say(f"limits.read_{kind}s", texts=texts)


def take_back_limit(move: Move, intent: Intent) -> None:
    """Mends the line or veil just dictated. It stands until there are words to replace it."""
    limit = move.transient.last_limit
    assert limit is not None
    if not intent.has("text"):
        move.refuse("limits.how_to_correct")
    move.agree(limits=tuple(other for other in move.state.agreement.limits if other != limit))
    move.transient.last_limit = None
    move.emit("erased")
    move.follow_up = Intent.of(f"add_{limit.kind}", text=intent.text())


def _best_named(view: View, candidates: dict[T, str], words: str) -> list[T]:
    """Those whose text is just these words, or else those whose text mentions them."""
    fitting = [key for key, text in candidates.items() if view.lexicon.mentions(text, words)]
    return [key for key in fitting if view.lexicon.mentions(words, candidates[key])] or fitting


def remove_limit(move: Move, intent: Intent) -> None:
    kind, words, limits = intent.name.removeprefix("remove_"), intent.text(), move.state.agreement.limits
    fitting = _best_named(move, {each: each.text for each in limits if kind in (each.kind, "limit")}, words)
    if not fitting:
        other = _best_named(move, {each: each.text for each in limits}, words)
        move.refuse(f"limits.is_a_{other[0].kind}" if other else "limits.not_found")
    limit, items = fitting[0], move.lexicon.items(fitting[0].text)
    # Of "spiders and drowning", only what was named goes.
    found = [_best_named(move, {item: item for item in items}, each) for each in move.lexicon.items(words)]
    whole = move.lexicon.mentions(words, limit.text)
    if len(fitting) > 1 or not (whole or all(len(each) == 1 for each in found)):
        move.refuse("limits.which")
    named = [item for item in items if whole or [item] in found]
    rest = [item for item in items if item not in named]
    left = Limit(limit.kind, move.lexicon.listed(rest)) if rest else None
    _replace_everywhere(move, limit, left)
    gone = move.lexicon.listed(named) if left else limit.text
    move.promise("limits.removed", "limits.removed_unsaved", kind=message(f"limits.{limit.kind}"), text=gone)
    if left:
        move.say("limits.stays", text=left.text)
    move.transient.last_said = ()  # "Repeat" must not read it out again.
    move.emit("erased")


def _replace_everywhere(move: Move, old: Limit, new: Limit | None) -> None:
    """In what was kept from earlier games too, or it would come back next time."""

    def changed(limits: tuple[Limit, ...]) -> tuple[Limit, ...]:
        same = [each for each in limits if move.lexicon.same(each.text, old.text)]
        return merged(
            move, [*(each for each in limits if each not in same), *([new] if new and same else [])]
        )

    state = move.state
    move.agree(limits=changed(state.agreement.limits))
    state.known_tables = tuple(
        replace(table, agreement=replace(table.agreement, limits=changed(table.agreement.limits)))
        if table.players in state.inherited or is_this_table(move, table.players)
        else table
        for table in state.known_tables
    )


def is_this_table(view: View, players: Iterable[str]) -> bool:
    key = view.lexicon.key
    return set(map(key, players)) == set(map(key, view.names(view.seats)))
