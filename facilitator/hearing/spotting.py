"""When, and in what, the recogniser searches for the phrases that count anywhere."""

from collections.abc import Collection

from facilitator.audio.samples import Samples
from facilitator.hearing.recogniser import Recogniser
from facilitator.hearing.ring_buffer import FRAME, RingBuffer, frames

SPOT_EVERY, CONTEXT = frames(0.25), frames(3.0)
SPOT_AFTER = frames(0.7)  # of speech, before which the search would only get in a command's way
SPOT_TAIL = frames(0.8)  # of silence, during which it goes on
SPOT_REST = frames(1.2)  # after a call, so that one call is not heard twice


class Spotting:
    def __init__(self, recogniser: Recogniser, buffer: RingBuffer) -> None:
        self._recogniser, self._buffer = recogniser, buffer
        self._start = self._searched_until = self._next = -CONTEXT

    def search(self, phrases: Collection[str]) -> str | None:
        """Does nothing until a search is due."""
        now = self._buffer.now
        if now < self._next or not phrases:
            return None
        start = max(now - CONTEXT, self._start)
        fresh = FRAME * (now - max(start, self._searched_until))
        self._searched_until, self._next = now, now + SPOT_EVERY
        return self._recogniser.spot(self._buffer.since(start), fresh, phrases)

    def forget(self, rest: int) -> None:
        """Leave all sound so far out of later searches, and make none for `rest` frames."""
        self._start, self._next = self._buffer.now, self._buffer.now + rest

    def recent(self) -> Samples:
        return self._buffer.since(self._buffer.now - CONTEXT)
