"""Tries each part of spoken play in turn, and says what to mend."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Self

import numpy as np

from facilitator.audio.devices import Device, Loudspeaker, Microphone, device_names
from facilitator.audio.echo import EchoCanceller
from facilitator.audio.mixer import Mixer
from facilitator.audio.samples import HEARING_RATE, PLAYING_RATE, TICK, Samples, silence
from facilitator.engine.settings import Settings
from facilitator.frontends.spoken.audio_input import AudioInput
from facilitator.hearing.conditions import CLIPPING, LEAST_ABOVE_NOISE, conditions_of
from facilitator.hearing.events import Heard
from facilitator.language.outside import expected_outside_a_game
from facilitator.problem import Problem
from facilitator.storage import models
from facilitator.voice import speak_aside
from facilitator.voice.pronunciation import pieces
from facilitator.voice.rendering import Renderer, Style

if TYPE_CHECKING:
    from facilitator.language.language import Language

SECONDS_TO_ANSWER = 10
LEAST_ECHO_REMOVED = 15  # decibels


class Doctor:
    def __init__(self, settings: Settings, language: "Language", show: Callable[[str], None]) -> None:
        self.faults = 0
        self._faults_told: set[str] = set()
        self._settings, self._language, self._show = settings, language, show
        self._style = Style.of(settings)
        if settings.voice != "piper" or models.missing(["piper"]) or not models.is_intact("piper"):
            self._style = self._style._replace(voice="system")
        self._renderer, self._mixer, self._audio_input = Renderer(), Mixer(PLAYING_RATE), AudioInput(settings)
        self._mixer.configure(settings)
        self._loudspeaker = Loudspeaker(self._play, settings.loudspeaker)
        self._microphone = Microphone(self._hear, settings.microphone)
        self._audio: list[tuple[Device, Samples]] = []  # in the order that it came and went
        self._devices = ExitStack()

    def __enter__(self) -> Self:
        self._open(self._loudspeaker)
        return self

    def __exit__(self, *exception: object) -> None:
        with self._devices:
            self._loudspeaker.let_finish()

    def list_devices(self) -> None:
        for device in self._microphone, self._loudspeaker:
            names = "; ".join(device_names(device.direction))
            self._tell(f"doctor.{device.role}s" if names else f"devices.no_{device.role}", names=names)
        self._tell("doctor.how_to_choose")

    def examine(self) -> None:
        has_models = self._check_models()
        if self._open(self._microphone):
            self._tell("doctor.microphone", name=self._microphone.opened_name)
            if self._loudspeaker.is_open:
                self._check_echo()
            if has_models:
                self._check_hearing()
        self._tell("doctor.unwell" if self.faults else "doctor.well")

    def _check_models(self) -> bool:
        faults = self.faults
        for name in models.needed_models(self._settings):
            if models.missing([name]):
                self._fault("models.missing", name=name)
            elif not models.is_intact(name):
                self._fault("doctor.model_damaged", name=name)
        if self.faults == faults:
            self._tell("doctor.models_well")
        return self.faults == faults

    def _check_echo(self) -> None:
        line = self._language.text("doctor.loudspeaker", name=self._loudspeaker.opened_name)
        if self._settings.voice != "none":  # It must be played, and a screen reader would talk over it.
            self._show(line)
        if not self._speak(line):
            if self._loudspeaker.is_open:
                self._loudspeaker.close()
                self._fault("devices.loudspeaker_lost")
            return
        canceller, heard, cleaned = EchoCanceller(), [], []
        for device, block in list(self._audio):
            if device is self._loudspeaker:
                canceller.played(block)
            else:
                heard.append(block)
                cleaned.append(canceller.clean(block))
        delay = canceller.alignment.delay
        if delay is None:
            self._tell("doctor.no_echo")
            return
        learnt = len(heard) // 2
        removed = round(_level(heard[learnt:], 90) - _level(cleaned[learnt:], 90))
        # In a noisy room little can be seen to go, and the noise gets a finding of its own.
        audible = _level(cleaned[learnt:], 90) - _level(heard, 5) > LEAST_ABOVE_NOISE
        if _clips(heard) or (removed < LEAST_ECHO_REMOVED and audible):
            self._fault("doctor.echo_strong")
        else:
            self._tell("doctor.echo_well", milliseconds=round(delay * 1000), decibels=removed)

    def _check_hearing(self) -> None:
        expected = expected_outside_a_game(self._language, "play")
        self._audio_input.listener()
        while self._audio_input.backlog:  # Before asking, or a prompt answer would be thrown away with it.
            self._audio_input.listen(expected, 0)
        self._audio_input.expect_own_words(self._language.text("doctor.say_x_card"), SECONDS_TO_ANSWER)
        self._tell("doctor.say_x_card")
        began, deadline, called = len(self._audio), time.monotonic() + SECONDS_TO_ANSWER, False
        while not called and time.monotonic() < deadline:
            events = self._audio_input.listen(expected, 0.1)
            called = any(isinstance(event, Heard) and event.intent.name == "x_card" for event in events)
        heard = [block for device, block in self._audio[began:] if device is self._microphone]
        sound = np.concatenate([silence(0), *heard])
        if len(sound) < HEARING_RATE // 2 or not sound.any():
            return self._fault("devices.dead_silence")
        conditions = conditions_of(sound)
        if cause := conditions.cause():
            return self._fault(f"doctor.{cause}")
        if not called:
            return self._fault("doctor.not_understood")
        return self._tell("doctor.heard", decibels=round(conditions.decibels_above_noise))

    def _open(self, device: Device) -> bool:
        try:
            self._devices.enter_context(device)
        except Problem as problem:
            if problem.key not in self._faults_told:  # PortAudio fails alike for both devices.
                self._faults_told.add(problem.key)
                self._fault(problem.key, **problem.values)
        return device.is_open

    def _fault(self, key: str, **values: str | int) -> None:
        self.faults += 1
        self._tell(key, **values)

    def _tell(self, key: str, **values: str | int) -> None:
        self._show(line := self._language.text(key, **values))
        if self._settings.voice == "none":
            return
        if self._loudspeaker.is_open:
            self._speak(line)
        else:
            speak_aside(line, wait=True)

    def _speak(self, line: str) -> bool:
        try:
            for piece in pieces(line):
                self._mixer.enqueue(self._renderer.render(piece, self._style))
                self._mixer.enqueue(silence(PLAYING_RATE // 5))
        except Problem as problem:
            self._loudspeaker.close()  # so that this is printed once, and not tried again
            self._fault(problem.key, **problem.values)
        while self._mixer.busy and self._loudspeaker.working:
            time.sleep(TICK)
        return self._loudspeaker.working

    def _play(self, frames: int) -> Samples:
        block = self._mixer.render(frames)
        self._audio.append((self._loudspeaker, block))
        self._audio_input.played(block)
        return block

    def _hear(self, block: Samples) -> None:
        self._audio.append((self._microphone, block))
        self._audio_input.deliver(block)


def _level(blocks: list[Samples], percentile: int) -> float:
    return float(20 * np.log10(np.percentile([block.std() for block in blocks] or [0], percentile) + 1e-6))


def _clips(blocks: list[Samples]) -> bool:
    return sum(np.abs(block).max() > CLIPPING for block in blocks) > 5
