"""The queue between the ways to play and the loop. Any thread may put; only the loop takes."""

import heapq
import threading
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import count

from facilitator.engine.intents import Input
from facilitator.engine.messages import Message
from facilitator.engine.routing import Listening
from facilitator.session.reply import Reply

# A finger bounces, and two players reach for one button. Nobody means the same thing twice this quickly.
TWICE_S, CALL_TWICE_S = 0.3, 1.5


@dataclass(frozen=True)
class Text:
    """The words behind an input. They are read again if the question has changed by their turn."""

    words: str
    read_under: Listening


@dataclass(frozen=True)
class SpeechEnded:
    step: int  # the count of steps when it ended


@dataclass(frozen=True)
class Job:
    what: Input | Message | SpeechEnded | None  # a Message is a notice; None only wakes the loop
    text: Text | None = None
    is_call: bool = False
    reply: Future[Reply] = field(default_factory=Future)


class Inbox:
    def __init__(self) -> None:
        self._jobs: list[tuple[bool, int, Job]] = []
        self._order = count()
        self._ready = threading.Condition()
        self._previous: Input | None = None

    def __bool__(self) -> bool:
        return bool(self._jobs)

    def put(self, job: Job) -> None:
        """Safety calls go first, and all else in the order that it came."""
        with self._ready:
            heapq.heappush(self._jobs, (not job.is_call, next(self._order), job))
            self._ready.notify()

    def take(self, timeout: float | None = 0) -> Job | None:
        with self._ready:
            return heapq.heappop(self._jobs)[-1] if self._ready.wait_for(self.__bool__, timeout) else None

    def is_twice(self, given: Input, is_call: bool, question_now: int) -> bool:
        """Whether a key or a tap only repeats the input before it. If not, the next is compared with this."""
        with self._ready:
            previous, pressed = self._previous, ("key", "page")
            # Nobody types words twice by accident, but a phone that was out of touch sends all at once.
            same = previous and given.intent == previous.intent and not given.intent.has("text")
            if previous and same and {given.source, previous.source} <= {*pressed}:
                soon = given.made_at - previous.made_at < (CALL_TWICE_S if is_call else TWICE_S)
                if soon or (is_call and given.question == previous.question not in (None, question_now)):
                    return True
            self._previous = given
            return False
