"""A conversation in real time: one thread listens, two render speech, and one keeps house."""

import gc
import sys
import time
from collections.abc import Callable

from facilitator.frontends.spoken.conversation import Conversation
from facilitator.frontends.spoken.workers import Workers
from facilitator.problem import Problem
from facilitator.voice import speak_aside

POLL = 0.02
# The sound card's callbacks are Python too. By default each may wait 5 ms, many times over, for its turn.
SWITCH_INTERVAL = 0.0005
# Seconds of unheard audio at which rendering ahead gives way, and at which the table is told.
BUSY_BACKLOG, WORRYING_BACKLOG = 0.1, 15.0
SECONDS_BETWEEN_REPEATS = 120
# A quiet room is cheaper to hear a few blocks at a time. No command is over, with its silence, this soon.
DOZE = 0.08


class Live:
    def __init__(self, conversation: Conversation, workers: Workers, attend: Callable[[], None]) -> None:
        """`attend` is more housekeeping, to be called often."""
        self._conversation, self._workers, self._attend = conversation, workers, attend
        self._deaf = self._frozen = False
        self._announced: dict[str, float] = {}

    def start(self) -> None:
        sys.setswitchinterval(SWITCH_INTERVAL)
        self._workers.start(self._speak, self._voice_failed)
        self._workers.start(self._listen, self._hearing_failed)
        self._workers.start(self._render_ahead, self._voice_failed)
        self._workers.start(self._keep_house, lambda error: self.announce(error, "spoken.fault"))

    def announce(self, error: Exception | None, otherwise: str) -> str | None:
        """Say what went wrong, unless it has just been said."""
        problem = error if isinstance(error, Problem) else Problem(otherwise)
        if time.monotonic() < self._announced.get(problem.key, 0) or not self._wait_for_start():
            return None
        self._announced[problem.key] = time.monotonic() + SECONDS_BETWEEN_REPEATS
        return self._conversation.session.announce(problem.key, **problem.values)

    def _wait_for_start(self) -> bool:
        while not self._conversation.started and not self._workers.stopping.wait(POLL):
            pass
        return self._conversation.started

    def _speak(self) -> None:
        narrator = self._conversation.narrator
        if narrator.style.voice != "none" and not self._conversation.started:
            self._conversation.renderer.voice(narrator.style)  # loaded before there is anything to say
        narrator.needs_voice.clear()
        try:
            if not narrator.prepare():
                narrator.needs_voice.wait(5 * POLL)
        except Exception as error:  # No rest after this: dice and cues are waiting behind the skipped words.
            self._voice_failed(error)

    def _render_ahead(self) -> None:
        conversation = self._conversation
        needed_elsewhere = (
            conversation.audio_input.backlog > BUSY_BACKLOG or conversation.narrator.unrendered()
        )
        if needed_elsewhere or not conversation.render_ahead():
            time.sleep(POLL)

    def _listen(self) -> None:
        audio_input = self._conversation.audio_input
        audio_input.listener()
        if not self._frozen:
            gc.freeze()  # A sweep through all that is now loaded would outlast the sound card's buffer.
            self._frozen = True
        if self._wait_for_start():
            if audio_input.idle and not audio_input.backlog:
                time.sleep(DOZE)
            self._conversation.listen(timeout=5 * POLL)
            if self._deaf and not audio_input.backlog:
                self._deaf = False
                self._announced.pop("spoken.hearing_failed", None)  # The next failure is news again.
                self._conversation.session.announce("spoken.hearing_back")

    def _keep_house(self) -> None:
        time.sleep(POLL)
        if self._wait_for_start():
            self._conversation.poll()
            self._attend()
            if self._conversation.audio_input.backlog > WORRYING_BACKLOG and not self._deaf:
                self.announce(None, "spoken.falling_behind")

    def _voice_failed(self, error: Exception) -> None:
        if text := self.announce(error, "voice.failed"):
            speak_aside(text)

    def _hearing_failed(self, error: Exception) -> None:
        self._conversation.narrator.retract()
        self._conversation.audio_input.restart()
        if self._frozen:  # Or the old listener's models would never be freed.
            gc.unfreeze()
            gc.collect()
            self._frozen = False
        self._deaf |= bool(self.announce(error, "spoken.hearing_failed"))
