"""Where utterances begin and end, from each frame's chance of being speech. Moments are counted in frames."""

from dataclasses import dataclass

from facilitator.engine.intents import Intent
from facilitator.hearing.ring_buffer import frames
from facilitator.hearing.voice_detector import POSSIBLE
from facilitator.language.expected import Reading

# Shares of an utterance's strongest chance of speech, so that its reverberation counts as silence.
STILL_SPEECH, MERE_NOISE = 0.8, 0.55
CLEARLY_SPEECH = 0.7
BREATH = frames(0.4)  # a silence that may lie between one speaker and the next
APART = frames(1.0)  # before a word that may be meant for us, and so is worth a question
SLACK = frames(0.1)
LONG_AGO = -frames(60)


@dataclass
class Utterance:
    start: int
    end: int  # the frame after its latest speech
    strength: float  # its highest chance of being speech
    apart: bool
    resumed: int | None = None  # where it last went on after a breath
    whole: bool = True  # its beginning has not been cut off
    # What the listener has made of it so far:
    likely: Reading | None = None  # is being answered, unless the speech goes on
    doubt: Intent | None = None  # is worth a question, unless the speech goes on
    read: bool = False  # has been transcribed as far as it goes
    opens_dictation: bool = False
    settled: bool = False  # is accounted for, by an action or as a loudspeaker's

    @property
    def length(self) -> int:
        return self.end - self.start

    @property
    def clear(self) -> bool:
        return self.strength > CLEARLY_SPEECH


class Endpointer:
    def __init__(self) -> None:
        self.utterance: Utterance | None = None
        self.speech_ended = LONG_AGO
        self._latest: Utterance | None = None  # even once it has ended

    def is_speech(self, chance: float) -> bool:
        return chance > max(POSSIBLE, STILL_SPEECH * self.utterance.strength if self.utterance else 0)

    def add_speech(self, chance: float, now: int) -> None:
        utterance = self.utterance
        if not utterance or (utterance.end < now - 1 and utterance.strength < MERE_NOISE * chance):
            utterance = self.utterance = Utterance(now - 1, now, chance, now - self.speech_ended > APART)
        elif now - utterance.end > BREATH:
            utterance.resumed = now - 1
        utterance.end, utterance.strength = now, max(chance, utterance.strength)
        utterance.doubt, utterance.read, utterance.opens_dictation = None, False, False
        if utterance.strength > MERE_NOISE:
            self.speech_ended, self._latest = now, utterance

    def stood_alone(self, start: int, end: int) -> bool:
        """Whether the latest utterance holds little more than these frames, and so is judged by itself."""
        return (
            self._latest is not None and start - SLACK <= self._latest.start < end >= self._latest.end - SLACK
        )
