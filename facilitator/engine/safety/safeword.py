"""The table's own word for the X card."""

from facilitator.engine.core.asides import lacks
from facilitator.engine.core.frames import Frame, Question, intents
from facilitator.engine.core.move import Move
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import message

LONGEST_SAFEWORD = 40


def is_taken(move: Move, word: str) -> bool:
    return move.lexicon.is_command(word) or any(move.lexicon.same(word, n) for n in move.names(move.seats))


def check_safeword(move: Move, word: str) -> None:
    if len(word) > LONGEST_SAFEWORD:
        move.refuse("safeword.too_long", most=LONGEST_SAFEWORD)
    if is_taken(move, word):
        move.refuse("safeword.taken")
    if not move.lexicon.syllables(word) or not move.services.can_hear(word):
        move.refuse("safeword.cannot_hear")


def set_safeword(move: Move, intent: Intent) -> None:
    if lacks(move, intent, "text", "safeword.ask"):
        return
    check_safeword(move, intent.text())
    if move.lexicon.syllables(intent.text()) < 2:
        move.refuse("safeword.too_short")
    move.hold(SafewordTrial(word=intent.text()))


class SafewordTrial(Frame):
    word: str

    def question(self, view: View) -> Question:
        options = (Intent.of("safeword_heard", trial=self.word), *intents("cancel"))
        prompt = message("safeword.try", word=self.word)
        return Question("text", prompt, options, names={"trial": ((self.word, self.word),)})

    def on_safeword_heard(self, move: Move, _: Intent) -> None:
        move.close(self)
        move.agree(safeword=self.word)
        move.say("safeword.set", word=self.word)

    def on_dictation(self, move: Move, _: Intent) -> None:
        move.close(self)
        move.say("safeword.failed")

    def on_cancel(self, move: Move, _: Intent) -> None:
        move.close(self)
        move.say("cancelled")

    on_undo = on_cancel


def adopt(move: Move, word: str) -> None:
    """One that was given at launch, and so has no trial."""
    if word:
        check_safeword(move, word)
        move.agree(safeword=word)
