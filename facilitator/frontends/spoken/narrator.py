"""Plays replies through the mixer: early where it can, and never past an interruption."""

import threading
from collections import deque
from collections.abc import Callable
from itertools import islice

import numpy as np

from facilitator.audio.mixer import Mixer
from facilitator.audio.samples import PLAYING_RATE, Samples, silence
from facilitator.engine.commands import SAFETY_CALLS
from facilitator.engine.settings import Settings
from facilitator.engine.sounds import Mood
from facilitator.frontends.spoken.script import (
    Part,
    Words,
    after_opening,
    notices_not_begun,
    opening_of,
    parts_of,
    pause_between,
)
from facilitator.session.reply import Reply
from facilitator.voice.rendering import Renderer, Style

PARTS_PREPARED = 6


class Narrator:
    """Thread-safe. The mixer gets one part at a time, so it is always known how far a reply has got."""

    def __init__(self, mixer: Mixer, renderer: Renderer, saying: Callable[[str, float], None]) -> None:
        """`saying` is told each piece of speech, and its seconds, as it starts."""
        self.style = Style()
        self.sounds_like: dict[str, str] = {}
        self.needs_voice = threading.Event()
        self._mixer, self._renderer, self._saying = mixer, renderer, saying
        self._lock = threading.RLock()
        self._queue: deque[Part] = deque()
        self._playing: Part | None = None
        # While a command may yet be taken back: the opening of its answer, and what that interrupted.
        self._opening: list[Part] | None = None
        self._set_aside: list[Part] = []
        self._silenced_notices: list[Words] = []
        self._end_of_narration: Part | None = None

    @property
    def busy(self) -> bool:
        with self._lock:
            return bool(self._queue) or self._mixer.busy or self._opening is not None

    def configure(self, settings: Settings) -> None:
        self.style, self.sounds_like = Style.of(settings), settings.sounds_like
        self._mixer.configure(settings)

    def tell(self, reply: Reply) -> None:
        parts = self._parts(reply)
        with self._lock:
            notices, heard = notices_not_begun(self._waiting), reply.heard.name if reply.heard else None
            if heard in SAFETY_CALLS:
                self.silence()
                self._queue.extend(parts)
            elif heard is None or self._narrating:
                self._waiting.extend(parts)
            elif self._opening == opening_of(parts):
                self._queue = deque([*after_opening(parts, len(self._opening) - len(self._queue)), *notices])
                self._opening = None
            else:
                self._replace([*parts, *notices])
            self._queue.extend(self._silenced_notices)
            self._silenced_notices = []
            if heard == "narrate":
                self._end_of_narration = next((p for p in reversed(parts) if isinstance(p, Words)), None)
        self.needs_voice.set()

    def begin(self, preview: Reply) -> None:
        """Start an answer that `tell` will carry on, or `retract` will take back."""
        opening = opening_of(self._parts(preview))
        with self._lock:
            if self._narrating:
                return
            self._set_aside = [*self._queue]
            if isinstance(self._playing, Words) and self._mixer.busy:
                self._set_aside.insert(0, self._playing._replace(notice_piece=None))
            self._replace(opening)
            self._opening = opening
        self.needs_voice.set()

    def retract(self) -> None:
        """Go back to whatever an answer that was begun interrupted, from the start of that sentence."""
        with self._lock:
            if self._opening is not None:
                self._replace(self._set_aside)
        self.needs_voice.set()

    def silence(self) -> None:
        with self._lock:
            self._silenced_notices += notices_not_begun(self._waiting)
            self._replace([])
            self._mixer.silence()

    def render(self, frames: int) -> Samples:
        """Called by the loudspeaker, so it never waits for a voice."""
        with self._lock:
            if not self._mixer.busy:
                self._start_next()
            return self._mixer.render(frames)

    def unrendered(self) -> Words | None:
        """The next words that will be needed, and are not ready."""
        with self._lock:
            soon = [part for part in islice(self._queue, PARTS_PREPARED) if isinstance(part, Words)]
        return next((words for words in soon if self._renderer.cached(words.text, self.style) is None), None)

    def prepare(self) -> bool:
        """Render the next words that need it, if any do. Words that cannot be rendered are skipped."""
        words, style = self.unrendered(), self.style
        if words is None:
            return False
        try:
            self._renderer.render(words.text, style)
        except Exception:
            with self._lock:
                self._queue = deque(part for part in self._queue if part != words)
            raise
        return True

    @property
    def _waiting(self) -> deque[Part] | list[Part]:
        return self._queue if self._opening is None else self._set_aside

    @property
    def _narrating(self) -> bool:
        """A player's own words are being read. Only a safety call may cut them short."""
        playing = [self._playing] if self._playing and self._mixer.busy else []
        return any(part is self._end_of_narration for part in (*playing, *self._queue))

    def _parts(self, reply: Reply) -> list[Part]:
        parts = parts_of(reply.script, self.sounds_like)
        if self.style.voice == "none":
            return [part for part in parts if not isinstance(part, Words)]
        return parts

    def _replace(self, parts: list[Part]) -> None:
        self._mixer.interrupt()
        self._queue, self._playing, self._opening = deque(parts), None, None

    def _start_next(self) -> None:
        if not self._queue:
            self._playing = None
            return
        part = self._queue[0]
        if isinstance(part, Words):
            samples = self._renderer.cached(part.text, self.style)
            if samples is None:
                return
            pause = silence(round(pause_between(self._playing, part) / self.style.speed * PLAYING_RATE))
            self._mixer.enqueue(np.concatenate([pause, samples]))
            self._saying(part.text, (len(pause) + len(samples)) / PLAYING_RATE)
        else:
            self._mixer.enqueue(part)
        self._queue.popleft()
        if not isinstance(part, Mood):
            self._playing = part
        self.needs_voice.set()
