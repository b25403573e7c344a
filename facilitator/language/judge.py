"""From the transcripts of one utterance to a decision: act, ask, or stay silent."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from facilitator.engine.intents import Intent
from facilitator.engine.routing import Listening
from facilitator.language import words
from facilitator.language.candidates import Candidate, Candidates, is_asking
from facilitator.language.expected import Hypothesis, Reading
from facilitator.language.model import Model
from facilitator.language.sentences import Sentences, needs_no_address, without_address


class Bar(NamedTuple):
    """The chances above which a meaning is asked about, and acted on."""

    ask: float
    act: float


BARS = {
    "cheap": Bar(0.5, 0.75),
    "ordinary": Bar(0.5, 0.8),
    "costly": Bar(0.5, 0.85),
    "grave": Bar(0.6, inf),
}
EXACT = Bar(0.3, 0.6)
STOPPING = Bar(0.35, 0.9)  # for all the ways to stop play, taken together
PAUSING = 0.6  # A pause that nobody wanted is over with one word.
WAYS_TO_STOP = (
    "distress",
    "pause",
    "x_card",
    "n_card",
    "take_break",
    "talk_it_over",
    "check_in",
    "fast_forward",
)
CLEAR_YES, POSSIBLE_NO = 0.85, 0.3  # at a check-in
AT_A_CHECK_IN = ("yes", "resume", "o_card", "rewind", "add_line", "add_veil", "leave", "quit", "end_game")
NEXT_TURN = {"done", "skip"}
ASIDE = 0.6

# How likely story is, beside how likely it is in the examples.
IN_PLAY, JUST_ASKED, WHEN_ADDRESSED = 1.0, 0.05, 0.05
FORGOTTEN_S = 30.0  # by then a question has given way to talk
PROMPT_S, PROMPT_WORDS = 2.5, 4  # so soon after a question, so few words were meant as its answer
MOST_HYPOTHESES = 6


class Judge:
    def __init__(self, sentences: Sentences, model: Model) -> None:
        self._sentences = sentences
        self._candidates = Candidates(sentences, model)

    def read(
        self,
        listening: Listening,
        hypotheses: Sequence[Hypothesis],
        since_asked_s: float | None = None,
        typed: bool = False,
    ) -> Reading | None:
        tidy = (Hypothesis(words.tidy(text), weight) for text, weight in hypotheses)
        heard = sorted((each for each in tidy if each.text), key=lambda each: -each.weight)[:MOST_HYPOTHESES]
        if not heard:
            return None
        scale = max(1.0, sum(weight for _, weight in heard))
        found: list[Candidate] = []
        for text, weight in heard:
            for each in self._of(text, listening, typed, since_asked_s):
                found.append(each._replace(chance=each.chance * weight / scale))
        text, addressed = without_address(heard[0].text, listening)
        reading = _decide(_merged(found), listening)
        if reading or (
            listening.address_word and not (typed or addressed or "check_in" in listening.wordings)
        ):
            return reading
        said = words.split(text)
        if "dictation" in listening.intents:
            return Reading(self._candidates.answer(text, listening)) if self._sentences.bare(said) else None
        prompt = since_asked_s is not None and since_asked_s < PROMPT_S and len(said) <= PROMPT_WORDS
        meant = addressed or "check_in" in listening.wordings or (prompt and is_asking(listening))
        return Reading(Intent("unclear")) if meant and "unclear" in listening.intents else None

    def _of(
        self, text: str, listening: Listening, typed: bool, since_asked_s: float | None
    ) -> list[Candidate]:
        if call := self._sentences.spot(text, listening):
            return [Candidate((call,), 1, exact=True)]
        text, addressed = without_address(text, listening)
        story = IN_PLAY
        if addressed and "dictation" not in listening.intents:
            story = WHEN_ADDRESSED
        elif is_asking(listening) and "dictation" not in listening.intents:
            story = JUST_ASKED + (IN_PLAY - JUST_ASKED) * min(1, (since_asked_s or 0) / FORGOTTEN_S)
        found = self._candidates.of(text, listening, typed, story)
        if listening.address_word and not (typed or addressed):
            found = [each for each in found if needs_no_address(each.intents[0], listening)]
        return [each for each in found if each.name in listening.intents]


def _merged(found: list[Candidate]) -> list[Candidate]:
    """The likeliest first. Those that differ only in their free text are one, with the likeliest text."""
    merged: dict[object, Candidate] = {}
    for each in sorted(found, key=lambda each: -each.chance):
        key = tuple((i.name, *(value for slot, value in i.slots if slot != "text")) for i in each.intents)
        first = merged.get(key)
        merged[key] = first._replace(chance=first.chance + each.chance) if first else each
    return sorted(merged.values(), key=lambda each: -each.chance)


def _reading(candidate: Candidate, sure: bool) -> Reading:
    return Reading(candidate.intents[0], sure, candidate.intents[1:], candidate.chance, candidate.exact)


def _decide(found: list[Candidate], listening: Listening) -> Reading | None:
    checking_in = "check_in" in listening.wordings
    may_object = (
        checking_in or "checked_in" in listening.wordings
    )  # A "no" still counts after another's "yes".
    stops = [each for each in found if each.name in WAYS_TO_STOP or (may_object and each.name == "no")]
    stopping = sum(each.chance for each in stops)
    mild = may_object or (bool(stops) and stops[0].name in ("pause", "take_break"))
    if stopping > (POSSIBLE_NO if checking_in else PAUSING if mild else STOPPING.act):
        return _reading(stops[0]._replace(chance=stopping), True)
    if stopping > STOPPING.ask and (stops[0].exact or "held" not in listening.wordings):
        # Most calls are honoured in doubt. One in free words may be the character's, so it gets a question.
        gentle = not stops[0].exact and "distress" in listening.intents
        return Reading(Intent("distress"), False, chance=stopping) if gentle else _reading(stops[0], False)
    if not (found := [each for each in found if each not in stops]):
        return None
    best = found[0]
    # To mistake one of these for another costs nothing, so doubt between them is no reason to ask.
    alike = [
        each for each in found if each.cost == best.cost == "cheap" or {each.name, best.name} == NEXT_TURN
    ]
    best = best._replace(chance=best.chance + sum(each.chance for each in alike if each is not best))
    bar = _bar(best, listening)
    return _reading(best, best.chance > bar.act) if best.chance > min(bar) else None


def _bar(best: Candidate, listening: Listening) -> Bar:
    bar = EXACT if best.exact else BARS[best.cost]
    if best.name == "thinking":
        return Bar(inf, ASIDE)
    if "check_in" in listening.wordings and not best.exact and best.cost != "cheap":
        return Bar(inf, CLEAR_YES if best.name in AT_A_CHECK_IN else inf)
    chatting = "held" in listening.wordings and best.name != "resume" and not best.exact
    # In dictation a question back would come again each time, and the answer could never be given.
    if chatting or best.name == "unclear" or "dictation" in listening.intents:
        return Bar(inf, bar.act)
    return bar
