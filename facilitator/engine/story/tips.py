"""What every game teaches once play is under way, so that nobody has to hear it before."""

from facilitator.engine.core.move import Move
from facilitator.engine.messages import Spoken

MOST_SAID_BEFORE = 2  # messages


def has_room(move: Move) -> bool:
    """Whether the reply so far is short enough to bear a tip."""
    return sum(isinstance(part, Spoken) for part in move.script) <= MOST_SAID_BEFORE


def teach_next(move: Move) -> bool:
    """Gives the next general tip, and tells whether there was one. A reply that is already long gets none."""
    if not has_room(move):
        return False
    tips = ["tips.solo"] if len(move.seats) == 1 else []
    return any(map(move.teach, [*tips, "before.tools", "tips.notes", "tutorial.speech"]))
