"""A yes-or-no oracle, for a player with nobody else to ask."""

from facilitator.engine.core.move import Move
from facilitator.engine.intents import Intent
from facilitator.engine.messages import message

ANSWERS = ("no_and", "no", "no_but", "yes_but", "yes", "yes_and")


def oracle(move: Move, _: Intent) -> None:
    """The question is the player's own business, so it is neither read back nor kept."""
    answer = move.random.choice(ANSWERS)
    move.sound("dice", (len(ANSWERS),))
    move.tell(message(f"oracle.{answer}"), result=True)
    move.emit("oracle", answer=answer)
