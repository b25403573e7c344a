"""Keeps the devices open, or closed when muted, and says so when one comes or goes."""

import contextlib
import time

from facilitator.audio.devices import Device, Loudspeaker, Microphone, find_device, rescan
from facilitator.audio.samples import TICK, Samples
from facilitator.frontends.awake import SHORTEST_SLEEP
from facilitator.frontends.spoken.conversation import Conversation
from facilitator.problem import Problem
from facilitator.voice import speak_aside

SECONDS_BETWEEN_TRIES, MOST_SECONDS_BETWEEN_RESCANS = 2.0, 15.0
BLOCKS_OF_DEAD_SILENCE = round(3 / TICK)


class SoundCard:
    def __init__(self, conversation: Conversation, *, microphone: bool, loudspeaker: bool) -> None:
        self._conversation, self._session = conversation, conversation.session
        settings = self._session.settings
        self.microphone = Microphone(self._hear, settings.microphone) if microphone else None
        self.loudspeaker = Loudspeaker(conversation.play, settings.loudspeaker) if loudspeaker else None
        self._devices: list[Device] = [device for device in (self.loudspeaker, self.microphone) if device]
        self._lost: set[Device] = set()
        # A sleep stops streams whose devices are still there, so these are reopened once without a word.
        self._slept: set[Device] = set()
        self._attended_at = time.time()
        self._absent_names: list[str] = []
        self._next_try = self._lost_at = self._rescanned_at = 0.0
        self._silent_blocks = 0
        self._hinted = False

    def open(self) -> None:
        for device in self._devices:
            if device.name and not find_device(device.direction, device.name):
                # The remembered headset may be at home. One lost in mid-game is waited for instead.
                self._absent_names.append(device.name)
                device.name = ""
            device.open()

    def close(self) -> None:
        for device in self._devices:
            device.close()

    def attend(self) -> None:
        """Call often, from one thread."""
        if time.time() - self._attended_at > SHORTEST_SLEEP:
            self._slept = set(self._devices)
        self._attended_at = time.time()
        while self._absent_names:
            self._session.announce("devices.using_default", name=self._absent_names.pop())
        for device in self._devices:
            if not self._is_wanted(device):
                self._close(device)
            elif device not in self._lost:
                if device in self._slept and not device.working:
                    self._slept.remove(device)
                    self._close(device)
                if not device.is_open:
                    self._reopen(device)
                if not device.working:
                    self._lose(device)
        if any(map(self._is_wanted, self._lost)) and time.monotonic() > self._next_try:
            self._look_for_lost()
        # Once only: a microphone with a noise gate sends zeros whenever the room is quiet.
        if self._silent_blocks >= BLOCKS_OF_DEAD_SILENCE and not self._hinted:
            self._hinted = True
            self._session.announce("devices.dead_silence")

    def _hear(self, block: Samples) -> None:
        if not self._session.muted:
            self._silent_blocks = 0 if block.any() else self._silent_blocks + 1
            self._conversation.audio_input.deliver(block)

    def _is_wanted(self, device: Device) -> bool:
        return not (device is self.microphone and self._session.muted)

    def _lose(self, device: Device) -> None:
        self._close(device)
        self._lost.add(device)
        self._lost_at = time.monotonic()
        self._next_try = time.monotonic() + SECONDS_BETWEEN_TRIES
        text = self._session.announce(f"devices.{device.role}_lost")
        if device is self.loudspeaker and self._session.settings.voice != "none":
            speak_aside(text)  # The system may have another speaker to say it on.

    def _look_for_lost(self) -> None:
        # A rescan closes the device that still works too, so it waits until that is idle, and grows rarer.
        rest = min((self._rescanned_at - self._lost_at) / 2, MOST_SECONDS_BETWEEN_RESCANS)
        due = time.monotonic() > self._rescanned_at + rest
        speaking = self._conversation.narrator.busy and self.loudspeaker not in self._lost
        if due and not (speaking or self._conversation.audio_input.talking):
            self.close()
            with contextlib.suppress(Problem):  # Opening a device tries to start PortAudio again.
                rescan()
            self._rescanned_at = time.monotonic()
        closed = [device for device in self._devices if self._is_wanted(device) and not device.is_open]
        # All are opened before any is announced, so that an answer to the news is heard.
        for device in [device for device in closed if self._reopen(device)]:
            if device in self._lost:
                self._lost.remove(device)
                self._session.announce(f"devices.{device.role}_back")
        self._next_try = time.monotonic() + SECONDS_BETWEEN_TRIES

    def _reopen(self, device: Device) -> bool:
        if device is self.microphone:
            self._conversation.audio_input.gap()
        with contextlib.suppress(Problem):
            device.open()
        return device.is_open

    def _close(self, device: Device) -> None:
        if device.is_open:
            device.close()
            if device is self.microphone:
                self._conversation.audio_input.gap()
