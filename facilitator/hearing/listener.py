"""From a stream of samples to intents. There is no thread and no clock: time is the samples fed.

An utterance is looked at up to three times as the silence after it grows: a glance, which may start
the answer; a careful match; and the commit, once it is clear that the sentence will not go on.
All the while, any speech is searched for the phrases that count anywhere.
"""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from facilitator.audio.samples import SampleQueue, Samples
from facilitator.engine.commands import SAFETY_CALLS
from facilitator.engine.intents import Intent
from facilitator.hearing.activity import POSSIBLE, Activity
from facilitator.hearing.dictation import Dictation
from facilitator.hearing.events import Event, Heard, Likely, TakenBack, Unsure
from facilitator.hearing.loudspeakers import Loudspeakers
from facilitator.hearing.recogniser import LEAD_IN_S, Certainty, Recogniser
from facilitator.hearing.spelling import letters
from facilitator.hearing.tape import FRAME, Tape, frames, seconds
from facilitator.language.expected import ADDRESSED, Expected
from facilitator.storage.models import model_folder

# Silences, which are detected about 50 ms late. Where there are four, one is for each level of patience.
GLANCE, MATCH = frames(0.12), frames(0.19)  # The hush inside "repea-t" must not get an answer.
COMMIT = tuple(map(frames, (0.5, 0.9, 1.3, 2.0)))
THOUGHT = tuple(map(frames, (1.6, 2.4, 3.4, 5.0)))  # ends a dictation
SAID_TWICE = tuple(map(frames, (0.8, 1.2, 1.8, 2.5)))  # "roll, roll" is one roll
ATTENTION = frames(3.0)  # after the address word by itself
APART = frames(1.0)  # before a word that may be meant for us, and so is worth a question

LEAD_IN = frames(LEAD_IN_S)
LONGEST_COMMAND = tuple(map(frames, (3.0, 4.0, 5.5, 7.0)))
LONG_PIECE, LONGEST_PIECE = frames(12), frames(19)  # of dictation: cut at a breath, or else anywhere
SPOT_EVERY, SPOT_AFTER, SPOT_TAIL, SPOT_REST = map(frames, (0.25, 0.7, 0.8, 1.2))
CONTEXT = frames(3.0)

# Shares of an utterance's strongest chance of speech, so that its reverberation counts as silence.
STILL_SPEECH, MERE_NOISE = 0.8, 0.55
CLEARLY_SPEECH = 0.7
NEVER_CONFIRMED = frozenset({"x_card", "n_card", "pause"})


@dataclass
class _Utterance:
    start: int
    end: int  # the frame after its latest speech
    strength: float
    apart: bool
    resumed: int | None = None  # where it went on after a silence that only patience bridged
    whole: bool = True  # its beginning has not been cut off for dictation
    likely: Intent | None = None
    doubt: Intent | None = None
    settled: bool = False  # a safety call, or a loudspeaker, has accounted for it


class Listener:
    def __init__(self, recogniser: Recogniser, patience: int = 0) -> None:
        self.patience = patience
        self._recogniser = recogniser
        self._activity = Activity()
        self._loudspeakers = Loudspeakers()
        self._tape = Tape()
        self._incoming = SampleQueue()
        self._asked = self._expected = Expected({}, {}, lambda text: None)
        self._events: list[Event] = []
        self._utterance: _Utterance | None = None
        self._dictation: Dictation | None = None
        self._speech_ended = -CONTEXT
        self._last_heard: tuple[Intent | None, int] = None, 0
        self._spot_from = self._spotted_until = self._next_spot = -CONTEXT

    @property
    def talking(self) -> bool:
        return self._utterance is not None and self._utterance.strength > CLEARLY_SPEECH

    @property
    def idle(self) -> bool:
        """Nothing is due until somebody speaks."""
        return not (self._utterance or self._dictation) and self._tape.now > self._speech_ended + SPOT_TAIL

    def expect(self, expected: Expected) -> None:
        if expected is not self._asked:
            # An answer belongs to its question, but "add a line on..." outlasts it.
            if self._expected.dictation or expected.dictation:
                self._dictation = None
            self._asked = self._expected = expected

    def can_hear(self, phrase: str) -> bool:
        return self._recogniser.can_hear(phrase)

    def beware(self, text: str, seconds: float) -> None:
        """These words may come from a loudspeaker in the next `seconds`, and must not act."""
        self._loudspeakers.add(text, self._at, seconds)

    def feed(self, block: Samples) -> list[Event]:
        self._incoming.put(np.array(block, np.float32))
        while len(self._incoming) >= FRAME:
            self._step(np.nan_to_num(self._incoming.take(FRAME)).clip(-1, 1))
        events, self._events = self._events, []
        return events

    @property
    def _at(self) -> float:
        return seconds(self._tape.now)

    def _step(self, frame: Samples) -> None:
        self._tape.add(frame)
        self._track(self._activity.chance(frame))
        now = self._tape.now
        if self._utterance:
            self._follow(self._utterance)
        elif self._dictation and now - self._speech_ended >= THOUGHT[self.patience]:
            text, self._dictation = self._dictation.text(), None
            if text and (intent := self._expected.understand(text)):
                self._hear(intent)
        elif not self._dictation and now - self._speech_ended >= ATTENTION:
            self._expected = self._asked
        if self._next_spot <= now <= self._speech_ended + SPOT_TAIL and not self._awaits_match():
            self._spot()

    def _track(self, chance: float) -> None:
        now, utterance = self._tape.now, self._utterance
        if chance <= max(POSSIBLE, STILL_SPEECH * utterance.strength if utterance else 0):
            return
        if utterance:
            self._take_back(utterance)
            if now - utterance.end > COMMIT[0]:
                utterance.resumed = now - 1
        if not utterance or (utterance.end < now - 1 and utterance.strength < MERE_NOISE * chance):
            utterance = self._utterance = _Utterance(now - 1, now, chance, now - self._speech_ended > APART)
        utterance.end, utterance.strength, utterance.doubt = now, max(chance, utterance.strength), None
        if utterance.strength > MERE_NOISE:
            self._speech_ended = now

    def _follow(self, utterance: _Utterance) -> None:
        quiet, length = self._tape.now - utterance.end, utterance.end - utterance.start
        may_be_command = (
            utterance.whole and length <= LONGEST_COMMAND[self.patience] and not utterance.settled
        )
        if quiet == MATCH and (call := self._call_by_itself(utterance)):
            self._call(call)
        elif quiet == GLANCE and may_be_command and not self._dictating:
            self._glance(utterance)
        elif quiet == MATCH and may_be_command:
            self._match(utterance)
        elif quiet >= COMMIT[self.patience]:
            self._utterance = None
            self._commit(utterance)
        elif length > (LONG_PIECE if quiet else LONGEST_PIECE):
            self._consider_as_text(utterance)
            utterance.start, utterance.whole = utterance.end + LEAD_IN, False

    def _awaits_match(self) -> bool:
        """Spotting would delay the answer to a command, and might mishear one."""
        if not (utterance := self._utterance) or not utterance.whole:
            return False
        quiet, length = self._tape.now - utterance.end, utterance.end - utterance.start
        ending = 0 < quiet < MATCH and length < 2 * SPOT_AFTER
        return bool(utterance.likely) or ending or (length < SPOT_AFTER and not quiet)

    @property
    def _dictating(self) -> bool:
        return self._expected.dictation or self._dictation is not None

    def _glance(self, utterance: _Utterance) -> None:
        phrases = self._expected.phrases
        phrase = self._recogniser.glance(self._tape.since(utterance.start - LEAD_IN), phrases)
        if not phrase or phrases[phrase].name in SAFETY_CALLS or phrase in self._expected.spotted:
            return
        if self._is_echo(phrase, utterance):
            self._settle(utterance)
        elif not self._said_twice(utterance, phrases[phrase]):
            self._propose(utterance, phrases[phrase])

    def _match(self, utterance: _Utterance) -> None:
        phrases, spotted = self._expected.whole, self._expected.spotted
        match = self._recogniser.match(self._tape.since(utterance.start - LEAD_IN), self._expected)
        if not match:
            return self._take_back(utterance)
        intent = phrases[match.phrase]
        urgent = intent.name in SAFETY_CALLS or match.phrase in spotted
        needed = self._needed(match.phrase)
        if intent != utterance.likely or match.certainty < needed:
            self._take_back(utterance)
        if utterance.likely or (self._dictation and not urgent):
            return None
        if self._is_echo(match.phrase, utterance) or self._said_twice(utterance, intent):
            return self._settle(utterance)
        if match.certainty < needed:
            utterance.doubt = intent
        elif urgent:
            self._call(intent)
        else:
            self._propose(utterance, intent)
        return None

    def _needed(self, phrase: str) -> Certainty:
        return Certainty.PLAIN if self._dictating and phrase not in self._expected.spotted else Certainty.SURE

    def _call_by_itself(self, utterance: _Utterance) -> Intent | None:
        """Patience with slow speech must not lengthen the silence that a safety call needs before it."""
        if utterance.resumed is None or utterance.end - utterance.resumed > LONGEST_COMMAND[0]:
            return None
        match = self._recogniser.match(self._tape.since(utterance.resumed - LEAD_IN), self._expected)
        if (
            not match
            or match.certainty < self._needed(match.phrase)
            or self._is_echo(match.phrase, utterance)
        ):
            return None
        intent = self._expected.whole[match.phrase]
        return intent if intent.name in SAFETY_CALLS and utterance.resumed > self._spot_from else None

    def _commit(self, utterance: _Utterance) -> None:
        if utterance.likely:
            self._settle(utterance)
            self._hear(utterance.likely)
        elif not self._consider_as_text(utterance) and not self._dictating and utterance.apart:
            self._ask(utterance.doubt)

    def _ask(self, intent: Intent | None) -> None:
        if intent and intent.name not in NEVER_CONFIRMED:
            self._events.append(Unsure(self._at, intent))

    def _consider_as_text(self, utterance: _Utterance) -> bool:
        """Add the utterance to the dictation, if one is wanted or it opens one."""
        if utterance.settled or utterance.strength < CLEARLY_SPEECH or utterance.end <= utterance.start:
            return False
        sound = self._tape.between(utterance.start - LEAD_IN, utterance.end + MATCH)
        transcript = cache(lambda: self._recogniser.transcribe(sound))
        if not self._dictating:
            openers = self._expected.openers
            if not (utterance.whole and openers and self._recogniser.may_open_with(sound, openers)):
                return False
            if not letters(transcript()).startswith(tuple(map(letters, openers))):
                return False
        if not self._loudspeakers.recited(seconds(utterance.start), transcript):
            self._dictation = self._dictation or Dictation(self._recogniser.transcribe)
            self._dictation.add(sound)
        return True

    def _spot(self) -> None:
        now, spotted = self._tape.now, self._expected.spotted
        start = max(now - CONTEXT, self._spot_from)
        fresh = FRAME * (now - max(start, self._spotted_until))
        self._spotted_until, self._next_spot = now, now + SPOT_EVERY
        if spotted and (phrase := self._recogniser.spot(self._tape.since(start), fresh, spotted)):
            if self._is_echo(phrase, self._utterance):
                self._forget_spotted(SPOT_AFTER)
            else:
                self._call(spotted[phrase])

    def _call(self, intent: Intent) -> None:
        if self._utterance:
            self._settle(self._utterance)
        if self._expected.dictation:
            self._dictation = None
        self._forget_spotted(SPOT_REST)
        self._hear(intent)

    def _settle(self, utterance: _Utterance) -> None:
        utterance.settled = True
        self._forget_spotted(SPOT_AFTER)

    def _forget_spotted(self, rest: int) -> None:
        self._spot_from, self._next_spot = self._tape.now, self._tape.now + rest

    def _propose(self, utterance: _Utterance, intent: Intent) -> None:
        utterance.likely = intent
        self._events.append(Likely(self._at, intent))

    def _take_back(self, utterance: _Utterance) -> None:
        if utterance.likely:
            utterance.likely = None
            self._events.append(TakenBack(self._at))

    def _hear(self, intent: Intent) -> None:
        self._last_heard = intent, self._speech_ended
        self._expected = (intent == ADDRESSED and self._asked.once_addressed) or self._asked
        self._events.append(TakenBack(self._at) if intent == ADDRESSED else Heard(self._at, intent))

    def _said_twice(self, utterance: _Utterance, intent: Intent) -> bool:
        last, ended = self._last_heard
        return last == intent and utterance.start - ended < SAID_TWICE[self.patience]

    def _is_echo(self, phrase: str, utterance: _Utterance | None) -> bool:
        began = max(utterance.start if utterance else self._speech_ended, self._tape.now - SPOT_REST)
        transcript = cache(lambda: self._recogniser.transcribe(self._tape.since(self._tape.now - CONTEXT)))
        return self._loudspeakers.said(phrase, seconds(began), transcript)


def open_recogniser(name: Literal["moonshine", "vosk"]) -> Recogniser:
    if name == "vosk":
        from facilitator.hearing.vosk import VoskRecogniser

        return VoskRecogniser(model_folder("vosk"))
    from facilitator.hearing.moonshine import MoonshineRecogniser

    return MoonshineRecogniser()


def open_listener(recogniser: Literal["moonshine", "vosk"], patience: int = 0) -> Listener:
    return Listener(open_recogniser(recogniser), patience)
