"""From microphone blocks to what the listener makes of them."""

import threading
from collections import deque
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from facilitator.audio.echo import EchoCanceller
from facilitator.audio.samples import HEARING_BLOCK, TICK, Samples, silence
from facilitator.engine.settings import Settings
from facilitator.hearing.events import Event
from facilitator.language.expected import Expected

if TYPE_CHECKING:
    from facilitator.hearing.listener import Listener

T = TypeVar("T")

LONGEST_BACKLOG = 60.0
SILENCE_THAT_ENDS_ALL = 3.0


class Tick(NamedTuple):
    """One block heard, with all that went to the loudspeaker since the one before."""

    heard: Samples
    played: list[Samples]
    words: list[tuple[str, float]]


class AudioInput:
    """The sound card's threads only hand things in. One other thread calls `listen`, and may be slow."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.talking = self.idle = False
        self._ticks: SimpleQueue[Tick | None] = SimpleQueue()  # None is a gap in the audio
        self._played: deque[Samples] = deque(maxlen=round(2 / TICK))
        self._words: deque[tuple[str, float]] = deque(maxlen=64)
        self._echo = EchoCanceller()
        self._lock = threading.RLock()
        self._listeners: dict[str, Listener] = {}
        self._expected: Expected | None = None

    @property
    def backlog(self) -> float:
        """Seconds of audio that the listener has yet to get."""
        return self._ticks.qsize() * TICK

    def played(self, block: Samples) -> None:
        self._played.append(block)

    def expect_own_words(self, text: str, seconds: float) -> None:
        """These words are about to come from a loudspeaker."""
        self._words.append((text, seconds))

    def deliver(self, block: Samples) -> None:
        if self.backlog < LONGEST_BACKLOG:
            self._ticks.put(Tick(block, _drain(self._played), _drain(self._words)))

    def gap(self) -> None:
        """A device has closed or opened: end any utterance, and look for the echo afresh."""
        self._played.clear()
        self._words.clear()
        self._ticks.put(None)

    def listen(self, expected: Expected, timeout: float) -> list[Event]:
        """Hear the next block, if one comes in time."""
        listener = self.listener()
        try:
            tick = self._ticks.get(timeout=timeout)
        except Empty:
            return []
        with self._lock:
            if expected is not self._expected:
                listener.expect(expected)
                self._expected = expected
            listener.patience = self.settings.patience
            events = listener.feed(self._cleaned(tick, listener))
            self.talking, self.idle = listener.talking, listener.idle
        return events

    def can_hear(self, phrase: str) -> bool:
        with self._lock:
            return self.listener().can_hear(phrase)

    def listener(self) -> "Listener":
        # Imported here, on the listening thread, so that the first words need not wait for it.
        from facilitator.hearing.listener import open_listener

        with self._lock:
            recogniser = self.settings.recogniser
            if recogniser not in self._listeners:
                self.restart()
                self._listeners[recogniser] = open_listener(recogniser, self.settings.patience)
            return self._listeners[recogniser]

    def restart(self) -> None:
        with self._lock:
            self._listeners.clear()
            self._echo, self._expected, self.talking = EchoCanceller(), None, False

    def _cleaned(self, tick: Tick | None, listener: "Listener") -> Samples:
        if tick is None:
            self._echo = EchoCanceller()
            return silence(round(SILENCE_THAT_ENDS_ALL / TICK) * HEARING_BLOCK)
        for text, seconds in tick.words:
            listener.expect_own_words(text, seconds)
        for block in tick.played:
            self._echo.played(block)
        return self._echo.clean(tick.heard)


def _drain(waiting: deque[T]) -> list[T]:
    return [waiting.popleft() for _ in range(len(waiting))]
