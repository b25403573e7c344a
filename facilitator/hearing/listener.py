"""From a stream of samples to intents. There is no thread and no clock: time is the samples fed.

An utterance is looked at up to three times as the silence after it grows: a quick match, which may start
the answer; a careful match, by its sound and then by its meaning; and the commit, once it is clear that
the sentence will not go on. All the while, any speech is searched for the phrases that count anywhere,
and for a voice that stands out of the others.
"""

from functools import cache
from typing import Literal

import numpy as np

from facilitator.audio.conditioning import Conditioner
from facilitator.audio.samples import SampleQueue, Samples
from facilitator.engine.commands import SAFETY_CALLS
from facilitator.engine.intents import Intent
from facilitator.hearing.conditions import Conditions
from facilitator.hearing.decisions import Decisions
from facilitator.hearing.dictation import Dictation
from facilitator.hearing.endpointer import Endpointer, Utterance
from facilitator.hearing.events import Event
from facilitator.hearing.nearest_voice import Burst, NearestVoice
from facilitator.hearing.recogniser import LEAD_IN_S, LEAD_OUT_S, Certainty, Recogniser
from facilitator.hearing.ring_buffer import FRAME, RingBuffer, frames, seconds
from facilitator.hearing.self_speech import SelfSpeechFilter
from facilitator.hearing.spotting import SPOT_AFTER, SPOT_REST, SPOT_TAIL, Spotting
from facilitator.hearing.voice_detector import VoiceDetector
from facilitator.hearing.wording import is_safety, is_worth_asking, opens_dictation, read_wording
from facilitator.language.expected import ADDRESSED, Expected, Hypothesis, Reading
from facilitator.language.words import letters
from facilitator.storage.models import model_folder

# Silences, which are detected about 50 ms late. Where there are four, one is for each level of patience.
QUICK_MATCH, MATCH = frames(0.12), frames(LEAD_OUT_S)  # The hush inside "repea-t" must not get an answer.
COMMIT = tuple(map(frames, (0.5, 0.9, 1.3, 2.0)))
THOUGHT = tuple(map(frames, (1.6, 2.4, 3.4, 5.0)))  # ends a dictation
SAID_TWICE = tuple(map(frames, (0.8, 1.2, 1.8, 2.5)))  # "roll, roll" is one roll
ATTENTION = frames(3.0)  # after the address word by itself

LEAD_IN = frames(LEAD_IN_S)
LONGEST_COMMAND = tuple(map(frames, (3.0, 4.0, 5.5, 7.0)))
LONGEST_READ = frames(7.0)  # Of a longer utterance only the end is read, which is this long:
END_OF_TALK = frames(4.5)
LONG_PIECE, LONGEST_PIECE = frames(12), frames(19)  # of dictation: cut at a breath, or else anywhere


class Listener:
    def __init__(self, recogniser: Recogniser, patience: int = 0) -> None:
        self.patience = patience
        self._recogniser = recogniser
        self._incoming, self._conditioner, self._buffer = SampleQueue(), Conditioner(), RingBuffer()
        self._detector, self._endpointer, self._nearest = VoiceDetector(), Endpointer(), NearestVoice()
        self._self_speech, self._conditions = SelfSpeechFilter(), Conditions()
        self._spotting = Spotting(recogniser, self._buffer)
        self._asked = self._expected = Expected({}, {}, lambda text: None)
        self._decisions = Decisions(self._buffer, self._endpointer, self._conditions)
        self._dictation: Dictation | None = None

    @property
    def talking(self) -> bool:
        return self._endpointer.utterance is not None and self._endpointer.utterance.clear

    @property
    def idle(self) -> bool:
        """Nothing is due until somebody speaks."""
        return not (self._endpointer.utterance or self._dictation) and self._silence > SPOT_TAIL

    def expect(self, expected: Expected) -> None:
        if expected is not self._asked:
            # An answer belongs to its question, but "add a line on..." outlasts it.
            if self._expected.dictation or expected.dictation:
                self._dictation = None
            self._asked = self._expected = expected

    def can_hear(self, phrase: str) -> bool:
        return self._recogniser.can_hear(phrase)

    def expect_own_words(self, text: str, lasting_s: float) -> None:
        """These words will come from a loudspeaker within the next `lasting_s`, and must not act."""
        self._self_speech.expect(text, seconds(self._buffer.now), lasting_s)

    def feed(self, block: Samples) -> list[Event]:
        self._incoming.put(np.array(block, np.float32))
        while len(self._incoming) >= FRAME:
            self._step(np.nan_to_num(self._incoming.take(FRAME)).clip(-1, 1))
        return self._decisions.take()

    @property
    def _silence(self) -> int:
        return self._buffer.now - self._endpointer.speech_ended

    @property
    def _dictating(self) -> bool:
        return self._expected.dictation or self._dictation is not None

    def _step(self, raw: Samples) -> None:
        frame = self._conditioner.clean(raw)
        self._buffer.add(frame)
        self._conditions.add(raw, frame)
        chance, now = self._detector.chance(frame), self._buffer.now
        if self._endpointer.is_speech(chance):
            self._decisions.take_back()
            self._endpointer.add_speech(chance, now)
        if utterance := self._endpointer.utterance:
            self._follow(utterance)
        elif self._dictation and self._silence >= THOUGHT[self.patience]:
            self._finish_dictation(self._dictation)
        elif not self._dictation and self._silence >= ATTENTION:
            self._expected = self._asked
        if burst := self._nearest.add(frame, chance, now):
            self._match_burst(burst)
        if self._silence <= SPOT_TAIL and not self._awaits_match():
            self._spot()

    def _follow(self, utterance: Utterance) -> None:
        quiet, short = self._buffer.now - utterance.end, utterance.length <= LONGEST_COMMAND[self.patience]
        may_be_command = short and utterance.whole and not utterance.settled
        if quiet == MATCH and self._call_after_breath(utterance):
            return
        if quiet == QUICK_MATCH and may_be_command and not self._dictating:
            self._quick_match(utterance)
        elif quiet == MATCH and may_be_command:
            self._match(utterance)
        elif quiet >= COMMIT[self.patience]:
            self._commit(utterance)
            self._endpointer.utterance = None
        elif utterance.length > (LONG_PIECE if quiet else LONGEST_PIECE) and self._dictating:
            self._dictate(utterance)
            utterance.start, utterance.whole = utterance.end + LEAD_IN, False

    def _awaits_match(self) -> bool:
        """Spotting would delay the answer to a command, and might mishear one."""
        if not (utterance := self._endpointer.utterance) or not utterance.whole:
            return False
        quiet = self._buffer.now - utterance.end
        ending = 0 < quiet < MATCH and utterance.length < 2 * SPOT_AFTER
        return bool(utterance.likely) or ending or (utterance.length < SPOT_AFTER and not quiet)

    def _quick_match(self, utterance: Utterance) -> None:
        phrases = self._expected.phrases
        phrase = self._recogniser.quick_match(self._buffer.since(utterance.start - LEAD_IN), phrases)
        if not phrase or phrases[phrase].name in SAFETY_CALLS or phrase in self._expected.spotted:
            return
        if self._is_echo(phrase, utterance.start):
            self._settle()
        elif not self._said_twice(utterance.start, phrases[phrase]):
            self._decisions.propose(utterance, Reading(phrases[phrase]))

    def _match(self, utterance: Utterance) -> None:
        match = self._recogniser.match(self._sound(utterance.start, utterance.end), self._expected)
        intent = match and self._expected.whole[match.phrase]
        sure = match is not None and match.certainty >= self._needed(match.phrase)
        if not (sure and utterance.likely and utterance.likely.intent == intent):
            self._decisions.take_back()
        if match and intent and not utterance.likely:
            urgent = intent.name in SAFETY_CALLS or match.phrase in self._expected.spotted
            if self._dictation and not urgent:
                return
            if self._is_echo(match.phrase, utterance.start) or self._said_twice(utterance.start, intent):
                self._settle()
            elif not sure:
                utterance.doubt = (
                    intent if is_worth_asking(intent, utterance.apart) and not self._dictating else None
                )
            elif urgent:
                self._act(Reading(intent))
            else:
                self._decisions.propose(utterance, Reading(intent))
        if not (utterance.likely or utterance.settled or self._dictating):
            self._read(utterance)

    def _call_after_breath(self, utterance: Utterance) -> bool:
        """A safety call needs no more silence before it than a breath, however patient the listener is."""
        start = utterance.resumed
        if start is None or start < self._decisions.settled_at or utterance.end - start > LONGEST_COMMAND[0]:
            return False
        match = self._recogniser.match(self._sound(start, utterance.end), self._expected)
        if not match or match.certainty < self._needed(match.phrase) or self._is_echo(match.phrase, start):
            return False
        if (intent := self._expected.whole[match.phrase]).name in SAFETY_CALLS:
            self._act(Reading(intent))
        return intent.name in SAFETY_CALLS

    def _match_burst(self, burst: Burst) -> None:
        if (
            self._dictating
            or burst.start < self._decisions.settled_at
            or self._endpointer.stood_alone(*burst[:2])
        ):
            return
        sound = self._buffer.between(burst.start - LEAD_IN, burst.end + MATCH)
        match = self._recogniser.match(sound, self._expected, burst.prominence_db)
        if match and match.certainty >= Certainty.SURE and not self._is_echo(match.phrase, burst.start):
            self._decisions.take_back()
            self._act(Reading(self._expected.whole[match.phrase]))

    def _needed(self, phrase: str) -> Certainty:
        return Certainty.PLAIN if self._dictating and phrase not in self._expected.spotted else Certainty.SURE

    def _read(self, utterance: Utterance) -> None:
        """Judge the utterance by its meaning, or the end of it if it is long."""
        if utterance.read or not utterance.clear:
            return
        utterance.read = True
        whole = utterance.whole and utterance.length <= LONGEST_READ
        start = utterance.start if whole else utterance.end - END_OF_TALK
        if utterance.settled:  # Talk has gone on since, and only that is new.
            start, whole = max(start, self._decisions.settled_at + LEAD_IN), False
        if utterance.end - start < (1 if whole else SPOT_AFTER):
            return
        hypotheses = self._recogniser.hypotheses(self._sound(start, utterance.end))
        if not hypotheses or self._self_speech.recited(seconds(start), lambda: hypotheses[0].text):
            return
        whole = whole and not self._dictating
        if whole and opens_dictation(hypotheses[0], self._expected):
            utterance.opens_dictation, utterance.doubt = True, None
            return
        since_asked_s = self._self_speech.silent_for(seconds(start))
        reading = read_wording(hypotheses, self._expected, whole, since_asked_s)
        # A mumble under its own voice is most likely echo. Where it could be a no, it still counts.
        echoes = since_asked_s == 0 and "no" not in self._expected.phrases
        if reading and reading.intent.name == "unclear" and echoes:
            return
        if not reading or (self._dictating and not is_safety(reading.intent)):
            return
        if utterance.doubt and reading.intent.name == "unclear":  # "Did you say seven?" is the better reply.
            return
        if self._said_twice(start, reading.intent):
            self._settle()
        elif reading.sure:
            self._decisions.propose(utterance, reading)
        elif is_worth_asking(reading.intent, utterance.apart) or is_safety(reading.intent):
            utterance.doubt = reading.intent

    def _commit(self, utterance: Utterance) -> None:
        if not utterance.likely:
            self._read(utterance)
        if utterance.likely:
            self._act(utterance.likely)
        elif utterance.doubt:
            self._decisions.doubt(utterance.doubt)
        elif self._dictating or utterance.opens_dictation:
            self._dictate(utterance)

    def _dictate(self, utterance: Utterance) -> None:
        if utterance.settled or not utterance.clear or utterance.length <= 0:
            return
        sound = self._sound(max(utterance.start, utterance.end - LONGEST_PIECE), utterance.end)
        if not self._self_speech.recited(
            seconds(utterance.start), lambda: self._recogniser.transcribe(sound)
        ):
            self._dictation = self._dictation or Dictation(self._recogniser.transcribe)
            self._dictation.add(sound)

    def _finish_dictation(self, dictation: Dictation) -> None:
        text, self._dictation = dictation.text(), None
        if text and (reading := self._expected.interpret([Hypothesis(text)])):
            if reading.sure:
                self._act(reading)
            else:
                self._decisions.doubt(reading.intent)

    def _spot(self) -> None:
        if phrase := self._spotting.search(self._expected.spotted):
            utterance = self._endpointer.utterance
            if self._is_echo(phrase, utterance.start if utterance else self._endpointer.speech_ended):
                self._spotting.forget(SPOT_AFTER)
            else:
                self._act(Reading(self._expected.spotted[phrase]))

    def _sound(self, start: int, end: int) -> Samples:
        return self._buffer.between(start - LEAD_IN, end + MATCH)

    def _settle(self) -> None:
        self._decisions.settle()
        self._spotting.forget(SPOT_AFTER)

    def _act(self, reading: Reading) -> None:
        intent = reading.intent
        self._decisions.hear(reading)
        called = is_safety(intent) or intent in self._expected.spotted.values()
        self._spotting.forget(SPOT_REST if called else SPOT_AFTER)
        if self._expected.dictation:
            self._dictation = None
        self._expected = (intent == ADDRESSED and self._asked.once_addressed) or self._asked

    def _said_twice(self, start: int, intent: Intent) -> bool:
        return self._decisions.heard_since(intent, start - SAID_TWICE[self.patience])

    def _is_echo(self, phrase: str, start: int) -> bool:
        transcript = cache(lambda: self._recogniser.transcribe(self._spotting.recent()))
        spotted, at = self._expected.spotted, seconds(max(start, self._buffer.now - SPOT_REST))
        # "Ex card" may be the echo of "X card". The safe word means the same, but never is.
        ways = {
            phrase,
            *(way for way in spotted if letters(way).removeprefix("e") == letters(phrase).removeprefix("e")),
        }
        return any(self._self_speech.said(way, at, transcript) for way in ways)


def open_recogniser(name: Literal["moonshine", "vosk"]) -> Recogniser:
    if name == "vosk":
        from facilitator.hearing.vosk import VoskRecogniser

        return VoskRecogniser(model_folder("vosk"))
    from facilitator.hearing.moonshine import MoonshineRecogniser

    return MoonshineRecogniser()


def open_listener(recogniser: Literal["moonshine", "vosk"], patience: int = 0) -> Listener:
    return Listener(open_recogniser(recogniser), patience)
