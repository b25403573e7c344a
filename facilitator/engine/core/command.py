"""All that there is to know about a command, besides its sentences in prompts/."""

from typing import Literal

from msgspec import Struct

from facilitator.engine.core.move import Handler


class Command(Struct, frozen=True):
    # None if a frame or the game answers it, with a method named `on_` and the command's name.
    handler: Handler | None = None
    # It goes first in the queue, silences the sound, needs no address word, and is never too late.
    safety: bool = False
    # Nothing that is said or shown may follow it, or that would point at its sender.
    private: bool = False
    # It answers no question, so it counts even if the question has moved on since it was sent.
    timeless: bool = False
    # Its words are read back, and can then be corrected.
    reads_back: bool = True
    # If it may have been misheard: ask "did you say...?", or obey all the same. "confirm" asks even if sure.
    doubt: Literal["ask", "honour", "confirm"] = "ask"
    # What is honoured in its place when it is doubtful.
    milder: str = ""
    # Whether it is an action that "undo" takes back. The history is saved, so no safety call is one.
    undo: bool = True
    # What "repeat" says afterwards: this reply, or the earlier one that it may have cut short.
    # "untouched" also leaves the last dictation open to correction.
    repeat: Literal["this", "earlier", "untouched"] = "this"
    # "none" is for what only a key, a page or the session sends.
    wording: Literal["any", "typed", "none"] = "any"
    # Whether a key, a page or typing can give it while the facilitator sleeps.
    in_sleep: bool = False
    # The intent that `--json` gives for it, if not its own.
    reported_as: str = ""
    # A game's command works while play is held only if it asks about the story or amends it.
    # What an amendment replaces after an X card is erased.
    when_held: Literal["no", "asks", "amends"] = "no"
    # For a game's commands: at the wrong time, or in another game, it gets a reason and not silence.
    signature: bool = False


ORDINARY = Command()
QUERY = Command(when_held="asks")
AMENDMENT = Command(when_held="amends")
SIGNATURE = Command(signature=True)
GRAVE = Command(doubt="confirm")
