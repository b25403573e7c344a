"""Spoken play, on the sound card or with a recording in place of either device."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from facilitator.audio.devices import has_loudspeaker
from facilitator.audio.recordings import open_recording, read_blocks
from facilitator.audio.samples import (
    HEARING_BLOCK,
    HEARING_RATE,
    PLAYING_BLOCK,
    PLAYING_RATE,
    TICK,
    Samples,
    silence,
)
from facilitator.frontends.spoken.audio_input import SILENCE_THAT_ENDS_ALL
from facilitator.frontends.spoken.conversation import Conversation
from facilitator.frontends.spoken.live import POLL, Live
from facilitator.frontends.spoken.lockstep import Lockstep
from facilitator.frontends.spoken.sound_card import SoundCard
from facilitator.frontends.spoken.workers import Metronome, Workers

if TYPE_CHECKING:
    from facilitator.session.loop import Session

LONGEST_FAREWELL = 60.0


class SpokenPlay:
    """Enter it before `session.start()`. Leaving it lets the last words finish."""

    conversation: Conversation
    card: SoundCard | None = None

    def __init__(
        self, session: "Session", input_file: Path | str | None = None, output_file: Path | str | None = None
    ) -> None:
        self.finished = threading.Event()  # the input recording has run out, and been answered
        self._session, self._input_file, self._output_file = session, input_file, output_file
        self._workers = Workers()
        self._leaving = False
        self._blocks: Iterator[Samples] = iter(())
        self._output: Any = None
        self._fault: Exception | None = None

    def __enter__(self) -> Self:
        settings = self._session.settings
        with ExitStack() as stack:
            if self._input_file:
                self._blocks = _whole_blocks(self._input_file)
            if self._output_file:
                inputs = [self._input_file, settings.ambience, settings.own_sounds or None]
                self._output = stack.enter_context(
                    open_recording(self._output_file, PLAYING_RATE, inputs=inputs)
                )
            if self._input_file and (self._output_file or not has_loudspeaker()):
                self._start_in_lockstep()
            else:
                self._start_live(stack)
            stack.callback(self._workers.stop)
            self._resources = stack.pop_all()
        return self

    def __exit__(self, error_type: object, *details: object) -> None:
        with self._resources:
            self._leaving = True
            if error_type is None and self.conversation.started:
                self._let_finish()
        if self._fault and error_type is None:
            raise self._fault

    def _let_finish(self) -> None:
        speaker = self.card.loudspeaker if self.card else None
        deadline = time.monotonic() + LONGEST_FAREWELL
        while self.conversation.narrator.busy and time.monotonic() < deadline:
            if self._workers.stopping.wait(POLL) or (speaker and not speaker.working):
                return
        if speaker:
            speaker.let_finish()

    def _start_live(self, stack: ExitStack) -> None:
        self.conversation = Conversation(self._session, live=True)
        self.card = SoundCard(
            self.conversation, microphone=not self._input_file, loudspeaker=not self._output
        )
        stack.callback(self.card.close)
        self.card.open()
        self.conversation.join()  # Only now: with no device, the session goes on in typed play.
        live = Live(self.conversation, self._workers, self.card.attend)
        live.start()
        self._metronome = Metronome()
        step = self._read_in_time if self._input_file else self._write_in_time
        if self._input_file or self._output:
            self._workers.start(step, lambda error: live.announce(error, "spoken.fault"))

    def _read_in_time(self) -> None:
        self._metronome.wait()
        block = next(self._blocks, None)
        if block is None and not (self.conversation.audio_input.backlog or self.conversation.narrator.busy):
            self.finished.set()
        self.conversation.audio_input.deliver(
            silence(HEARING_BLOCK) if block is None or self._session.muted else block
        )

    def _write_in_time(self) -> None:
        self._metronome.wait()
        self._output.write(self.conversation.play(PLAYING_BLOCK))

    def _start_in_lockstep(self) -> None:
        self._lockstep = Lockstep(self._session)
        self.conversation = self._lockstep.conversation
        self._workers.start(self._step_in_lockstep, self._give_up)

    def _step_in_lockstep(self) -> None:
        if not self.conversation.started:
            time.sleep(TICK)
            return
        block = None if self._leaving else next(self._blocks, None)
        if block is None and self._lockstep.settled:
            self.finished.set()
            time.sleep(TICK)
            return
        played = self._lockstep.tick(silence(HEARING_BLOCK) if block is None else block)
        if self._output:
            self._output.write(played)

    def _give_up(self, error: Exception) -> None:
        """Nobody is at the table to wait for a cure, so the fault is raised on leaving."""
        self._fault = error
        self._workers.stopping.set()
        self.finished.set()


def _whole_blocks(path: Path | str) -> Iterator[Samples]:
    """The recording, then enough silence to end its last word. An unreadable one is refused at once."""
    blocks = read_blocks(path, HEARING_RATE, HEARING_BLOCK)
    first = next(blocks, silence(0))
    quiet = repeat(silence(HEARING_BLOCK), round(SILENCE_THAT_ENDS_ALL / TICK))
    return (np.pad(block, (0, HEARING_BLOCK - len(block))) for block in chain([first], blocks, quiet))
