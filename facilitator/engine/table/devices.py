"""Commands that a front end carries out."""

from facilitator.engine.core.move import Move
from facilitator.engine.intents import Intent


def microphone(move: Move, intent: Intent) -> None:
    if not move.services.has_microphone:
        move.refuse("microphone.none")
    move.requests.append(intent.name)
    move.say(f"microphone.{intent.name}")


def open_to_phones(move: Move, _: Intent) -> None:
    move.requests.append("open_to_phones")
    move.say("phones.opening")
