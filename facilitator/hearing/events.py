"""What the listener reports. `at` is how many seconds of audio it had consumed."""

from msgspec import Struct

from facilitator.engine.intents import Intent


class Likely(Struct, frozen=True):
    """Start the answer now. Exactly one Heard, with the same intent, or one TakenBack follows."""

    at: float
    intent: Intent
    more: tuple[Intent, ...] = ()


class TakenBack(Struct, frozen=True):
    """The last Likely was no command after all."""

    at: float


class Heard(Struct, frozen=True):
    """Act on it. What is decided late, or must act at once, comes with no Likely before it."""

    at: float
    intent: Intent
    more: tuple[Intent, ...] = ()  # further answers in the same breath


class Unsure(Struct, frozen=True):
    """Something that looked addressed to the facilitator, and is worth a "did you say...?"."""

    at: float
    intent: Intent


class HearingBadly(Struct, frozen=True):
    """Commands are being missed. `key` names the message that says why, and what to do."""

    at: float
    key: str


Event = Likely | TakenBack | Heard | Unsure | HearingBadly
