"""Drawing from the idea decks."""

from zlib import crc32

from facilitator.engine.core.move import Move
from facilitator.engine.messages import Detail


def draw(move: Move, deck: str) -> Detail:
    """An idea that suits the table and has not been offered in this game; blank if none is left."""
    suitable = move.lexicon.ideas(deck, move.state.agreement)
    fresh = [idea for idea in suitable if crc32(idea.encode()) not in move.state.offered]
    if not fresh:
        return Detail()
    idea = move.random.choice(fresh)
    move.state.offered += (crc32(idea.encode()),)
    move.transient.last_idea = Detail(idea)
    return Detail(idea)


def draw_or_refuse(move: Move, deck: str) -> Detail:
    return draw(move, deck) or move.refuse("idea.none_left")


def offer(move: Move, deck: str) -> None:
    move.say("idea.offer", idea=draw_or_refuse(move, deck))
