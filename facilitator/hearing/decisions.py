"""What the listener has decided, as events. It keeps their promise: each Likely is heard or taken back."""

from facilitator.engine.intents import Intent
from facilitator.hearing.conditions import Conditions
from facilitator.hearing.endpointer import LONG_AGO, Endpointer, Utterance
from facilitator.hearing.events import Event, Heard, HearingBadly, Likely, TakenBack, Unsure
from facilitator.hearing.ring_buffer import RingBuffer, seconds
from facilitator.hearing.wording import is_safety
from facilitator.language.expected import ADDRESSED, Reading


class Decisions:
    def __init__(self, buffer: RingBuffer, endpointer: Endpointer, conditions: Conditions) -> None:
        self.settled_at = LONG_AGO  # all sound before this frame is accounted for
        self._buffer, self._endpointer, self._conditions = buffer, endpointer, conditions
        self._events: list[Event] = []
        self._last_heard: tuple[Intent | None, int] = None, LONG_AGO

    def take(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def propose(self, utterance: Utterance, reading: Reading) -> None:
        """A safety call is never taken back, so one that is only proposed is kept quiet until it is heard."""
        utterance.likely = reading
        if not is_safety(reading.intent):
            self._events.append(Likely(self._at, reading.intent, reading.more))

    def take_back(self) -> None:
        if (utterance := self._endpointer.utterance) and utterance.likely:
            if not is_safety(utterance.likely.intent):
                self._events.append(TakenBack(self._at))
            utterance.likely = None

    def settle(self) -> None:
        if utterance := self._endpointer.utterance:
            utterance.settled, utterance.doubt = True, None
        self.settled_at = self._buffer.now

    def hear(self, reading: Reading) -> None:
        intent = reading.intent
        self.settle()
        self._conditions.after_hit()
        self._last_heard = intent, self._endpointer.speech_ended
        self._events.append(
            TakenBack(self._at) if intent == ADDRESSED else Heard(self._at, intent, reading.more)
        )

    def doubt(self, intent: Intent) -> None:
        self.settle()
        if intent != ADDRESSED:
            self._events.append(Unsure(self._at, intent))
        # Advice about the microphone must never be the answer to a safety call.
        if not is_safety(intent) and (key := self._conditions.after_miss(self._at)):
            self._events.append(HearingBadly(self._at, key))

    def heard_since(self, intent: Intent, frame: int) -> bool:
        last, ended = self._last_heard
        return last == intent and ended > frame

    @property
    def _at(self) -> float:
        return seconds(self._buffer.now)
