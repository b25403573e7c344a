"""What may be taken from the open transcripts of an utterance that matched no phrase."""

from collections.abc import Sequence

from facilitator.engine.commands import SAFETY_CALLS, in_doubt
from facilitator.engine.intents import Intent
from facilitator.language.expected import Expected, Hypothesis, Reading
from facilitator.language.words import letters, spoken

# A table talks all evening and types little, so a doubtful reading needs more here than a typed one does.
LEAST_CHANCE, LEAST_CHANCE_ENDING_TALK = 0.6, 0.75
ANSWERS = {"yes", "no", "number", *SAFETY_CALLS}  # These hold whatever follows them.


def is_safety(intent: Intent) -> bool:
    return intent.name in SAFETY_CALLS


def is_worth_asking(intent: Intent, apart: bool) -> bool:
    """A doubtful word straight after talk is most likely more talk. But it could be a no at a check-in."""
    return apart or intent.name == "no"


def opens_dictation(best: Hypothesis, expected: Expected) -> bool:
    """As "add a line on..." does, whose free part may follow a pause for thought."""
    return letters(best.text).startswith(tuple(map(letters, expected.openers)))


def read_wording(
    hypotheses: Sequence[Hypothesis], expected: Expected, whole: bool, since_asked_s: float | None
) -> Reading | None:
    """`whole` is false for the end of longer talk, which can only end a turn or stop play."""
    if not (reading := expected.interpret(hypotheses, since_asked_s)):
        return None
    # The safe word is left to the search for it, which can tell it from its echo and its sound-alikes.
    if reading.exact and reading.intent in expected.spotted.values():
        return None
    if not reading.sure and not reading.exact:
        # One ill-heard word is too little to stop play for, as an unsure call would.
        too_little = is_safety(reading.intent) and len(hypotheses[0].text.split()) == 1
        if too_little or reading.chance < (LEAST_CHANCE if whole else LEAST_CHANCE_ENDING_TALK):
            return None
    if not whole:
        return reading if reading.intent.name == "done" or is_safety(reading.intent) else None
    # The models write a full stop at any pause, which must not make a command of "Undo... the top button".
    first, _, rest = hypotheses[0].text.partition(". ")
    if rest and expected.whole.get(spoken(first)) == reading.intent and reading.intent.name not in ANSWERS:
        return expected.interpret([Hypothesis(rest, hypotheses[0].weight)])
    # The match has found that phrase wanting, and on more evidence than a transcript holds.
    if expected.whole.get(spoken(hypotheses[0].text)) == reading.intent:
        return None if in_doubt(reading.intent) else reading._replace(sure=False)
    return reading
