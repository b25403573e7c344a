"""The microphone and the loudspeaker, whatever their rate and number of channels."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from itertools import product
from typing import Any, Self

import soxr

from facilitator.audio.channels import Downmix
from facilitator.audio.endpoints import (
    Direction,
    Endpoint,
    cause_of,
    default_endpoint,
    endpoints,
    find_endpoint,
    portaudio,
)
from facilitator.audio.samples import (
    HEARING_BLOCK,
    HEARING_RATE,
    PLAYING_BLOCK,
    PLAYING_RATE,
    SampleQueue,
    Samples,
)
from facilitator.audio.sound_server import routed_to
from facilitator.problem import Problem

# Seconds. The buffers add to every reply's time, but they are what rides out a late callback.
# A device that needs more gets more: Windows' MME asks for 90 ms.
BUFFER = 0.04
# An unplugged device often raises no error: its callbacks just stop.
SECONDS_TO_GIVE_UP = 2.0


def device_names(direction: Direction) -> list[str]:
    return [endpoint.name for endpoint in endpoints(direction)]


def has_loudspeaker() -> bool:
    try:
        return bool(device_names("output"))
    except Problem:
        return False


def rescan() -> None:
    """PortAudio lists devices only as it starts, so restart it. Every stream must be closed first."""
    portaudio()._terminate()
    portaudio()


def find_device(direction: Direction, name: str) -> str | None:
    """The full name of the device that `name` stands for."""
    endpoint = find_endpoint(direction, name)
    return endpoint.name if endpoint else None


class Device(ABC):
    """A stream that can be closed and opened again. With no name, it is the system's default."""

    direction: Direction
    role: str
    rate: int

    def __init__(self, name: str) -> None:
        self.name = name
        self.opened_name = ""
        self.glitches = 0  # underruns or overflows
        self._stream: Any = None
        self._last_callback = 0.0

    @classmethod
    def full_name(cls, name: str) -> str:
        if full := find_device(cls.direction, name):
            return full
        raise Problem(f"devices.{cls.role}_not_found", name=name)

    def __enter__(self) -> Self:
        self.open()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def is_open(self) -> bool:
        return self._stream is not None

    @property
    def working(self) -> bool:
        return self.is_open and time.monotonic() - self._last_callback < SECONDS_TO_GIVE_UP

    def open(self) -> None:
        endpoint = self._look_up()
        self.opened_name = endpoint.name
        options = {"device": endpoint.device, "latency": max(BUFFER, endpoint.least_latency)}
        # Our own rate comes first: the system's resampler, where there is one, lags 20 ms less than ours.
        for channels, rate in dict.fromkeys(
            product(self._channels_to_try(endpoint), (self.rate, endpoint.rate))
        ):
            try:
                with routed_to(endpoint.node, self.direction):
                    self._stream = self._new_stream(rate, channels, **options)
                    self._last_callback = time.monotonic()
                    self._stream.start()
                return
            except portaudio().PortAudioError as error:
                self.close()
                cause = cause_of(error)
        # Windows gives no error of its own for a microphone that its privacy settings withhold.
        denied = self.direction == "input" and endpoint.host_api == "MME"
        key = "devices.microphone_denied" if denied else f"devices.{self.role}_refused"
        raise Problem(key, name=endpoint.name, cause=cause)

    def close(self) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            # If a device goes during an underrun, PortAudio can loop for ever (its issue 1037).
            closing = threading.Thread(target=stream.close, daemon=True)
            closing.start()
            closing.join(SECONDS_TO_GIVE_UP)

    def _look_up(self) -> Endpoint:
        if (
            endpoint := find_endpoint(self.direction, self.name)
            if self.name
            else default_endpoint(self.direction)
        ):
            return endpoint
        if self.name:
            raise Problem(f"devices.{self.role}_not_found", name=self.name)
        raise Problem(f"devices.no_{self.role}")

    @abstractmethod
    def _channels_to_try(self, endpoint: Endpoint) -> tuple[int, ...]: ...

    @abstractmethod
    def _new_stream(self, rate: int, channels: int, **options: float) -> Any: ...


class Microphone(Device):
    """Hands blocks of HEARING_BLOCK samples to `deliver`, which must not wait for anything."""

    direction, role, rate = "input", "microphone", HEARING_RATE

    def __init__(self, deliver: Callable[[Samples], None], name: str = "") -> None:
        super().__init__(name)
        self._deliver = deliver

    def _channels_to_try(self, endpoint: Endpoint) -> tuple[int, ...]:
        # All of them: asked for one, a system gives the first, which may be dead, or a sum, which may cancel.
        return endpoint.channels, 2, 1

    def _new_stream(self, rate: int, channels: int, **options: float) -> Any:
        downmix, convert, pending = Downmix(rate, channels), _converter(rate, self.rate), SampleQueue()

        def callback(frames: Samples, count: int, times: Any, status: Any) -> None:
            self._last_callback = time.monotonic()
            self.glitches += status.input_overflow
            pending.put(convert(downmix(frames)))
            while len(pending) >= HEARING_BLOCK:
                self._deliver(pending.take(HEARING_BLOCK))

        return portaudio().InputStream(rate, channels=channels, callback=callback, **options)


class Loudspeaker(Device):
    """Plays `render(PLAYING_BLOCK)`, silence too: a Bluetooth speaker that has dozed off drops words."""

    direction, role, rate = "output", "loudspeaker", PLAYING_RATE

    def __init__(self, render: Callable[[int], Samples], name: str = "") -> None:
        super().__init__(name)
        self._render = render

    def let_finish(self) -> None:
        """Wait until all that has been rendered so far has been heard."""
        if self.working:
            time.sleep(self._stream.latency + 0.1)

    def _channels_to_try(self, endpoint: Endpoint) -> tuple[int, ...]:
        return 1, 2, endpoint.channels

    def _new_stream(self, rate: int, channels: int, **options: float) -> Any:
        convert, pending = _converter(self.rate, rate), SampleQueue()

        def callback(frames: Samples, count: int, times: Any, status: Any) -> None:
            self._last_callback = time.monotonic()
            self.glitches += status.output_underflow
            while len(pending) < count:
                pending.put(convert(self._render(PLAYING_BLOCK)))
            frames[:] = pending.take(count)[:, None]

        return portaudio().OutputStream(rate, channels=channels, callback=callback, **options)


def _converter(source: int, target: int) -> Callable[[Samples], Samples]:
    convert: Callable[[Samples], Samples] = soxr.ResampleStream(source, target, 1).resample_chunk
    return convert if source != target else lambda samples: samples
