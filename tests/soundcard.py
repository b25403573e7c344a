"""A private PulseAudio server that sounddevice takes for the machine's only sound card.

Everything crosses one two-channel wire, the table on the left and the facilitator on the right, so
a recording of the wire times both by the same clock.
"""

import os
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from unittest import mock

import numpy as np

from facilitator.audio.samples import HEARING_RATE, SampleQueue
from facilitator.frontends.crashes import hush_libraries

STEP = 0.005  # seconds for each entry in `levels`
FRAMES = round(STEP * HEARING_RATE)
TABLE, FACILITATOR = 0, 1
AUDIBLE = 0.005

ALSA_DEVICES = """
pcm.default { type pulse }
pcm.headset { type pulse; device "microphone" }
"""


def wait_for(condition, what="a condition", seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


class VirtualCard:
    """While it is entered, this process and its children reach this card and no other."""

    def __init__(self, echo=False, hiss=2e-4):
        """With `echo` the microphone hears the loudspeaker as well as the table."""
        self.levels = []  # the peak of each channel, for each STEP
        self.hiss = hiss
        self._echo = echo
        self._to_say = SampleQueue()
        self._lock = threading.Lock()

    def __enter__(self):
        hush_libraries()  # Or an unplugged device could fill the disk with captured output.
        with ExitStack() as self._stack:
            folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="card")))
            (folder / "alsa.conf").write_text(ALSA_DEVICES)
            # A stream must die with its device, as it does on bare hardware.
            (folder / "daemon.conf").write_text("rescue-streams = no\nexit-idle-time = -1\n")
            environment = {
                "ALSA_CONFIG_PATH": f"{folder}/alsa.conf",
                "PULSE_CONFIG": f"{folder}/daemon.conf",
                "PULSE_COOKIE": f"{folder}/cookie",
                "PULSE_RUNTIME_PATH": str(folder),
                "PULSE_STATE_PATH": str(folder),
                "PULSE_SERVER": f"unix:{folder}/native",
                "PULSE_SINK": "loudspeaker",
                "PULSE_SOURCE": "microphone",
            }
            self._stack.enter_context(mock.patch.dict(os.environ, environment))
            self._start("pulseaudio", "-n", "-L", "module-native-protocol-unix auth-anonymous=1")
            wait_for(
                lambda: subprocess.run(["pactl", "info"], capture_output=True).returncode == 0, "PulseAudio"
            )
            self._load("cli-protocol-unix", "")
            self._load("null-sink", "sink_name=wire rate=48000 channels=2 norewinds=1")
            # Streams follow the default device when it changes, so make that one which nothing uses.
            self._load("null-sink", "sink_name=spare")
            self._pactl("set-default-sink", "spare")
            self._pactl("set-default-source", "spare.monitor")
            self._modules = {}
            for device in "table", "loudspeaker", "microphone":
                self.plug_in(device)
            self._connect(self._feed_table, "pacat", "table", 1, stdin=subprocess.PIPE)
            self._connect(self._watch_wire, "parec", "wire.monitor", 2, stdout=subprocess.PIPE)
            wait_for(lambda: self.levels, "the wire")
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def plug_in(self, device):
        if device == "microphone":
            side = "mono" if self._echo else "front-left remix=no"
            kind, master = "source", "wire.monitor"
        else:
            side = f"{'front-left' if device == 'table' else 'front-right'} remix=no"
            kind, master = "sink", "wire"
        arguments = (
            f"{kind}_name={device} master={master} channels=1 channel_map=mono master_channel_map={side}"
        )
        self._modules[device] = self._load(f"remap-{kind}", arguments)

    def unplug(self, device):
        if device == "microphone":  # Its streams would be moved to another source, whatever daemon.conf says.
            for stream in self._microphone_streams():
                subprocess.run(["pacmd", "kill-source-output", stream], check=True)
        self._pactl("unload-module", self._modules.pop(device))

    def microphones_open(self):
        return len(self._microphone_streams())

    def _microphone_streams(self):
        sources, streams = (
            [row.split() for row in self._pactl("list", "short", kind).splitlines()]
            for kind in ("sources", "source-outputs")
        )
        return [stream[0] for stream in streams if [stream[1], "microphone"] in (row[:2] for row in sources)]

    @property
    def now(self):
        return len(self.levels)

    def say(self, samples):
        """Play 16 kHz samples at the table, and return when they have crossed the wire."""
        began = self.now
        with self._lock:
            self._to_say.put(samples)
        wait_for(lambda: not len(self._to_say), "the table to speak", 60 + len(samples) / HEARING_RATE)
        wait_for(lambda: self.sounding(TABLE, began) and not self.sounding(TABLE, self.now - 10), "its end")

    def sounding(self, channel, since=0):
        """The steps, from `since` on, in which that channel could be heard."""
        since = max(0, since)
        return [since + n for n, pair in enumerate(self.levels[since:]) if pair[channel] > AUDIBLE]

    def wait(self, seconds):
        """By the card's own clock."""
        until = self.now + seconds / STEP
        wait_for(lambda: self.now >= until, "the card's clock", 60 + seconds)

    def _feed_table(self, process):
        random = np.random.default_rng(0)
        written, block = 0, 4 * FRAMES
        with suppress(OSError, ValueError):
            while process.poll() is None:
                # The pipe would hold a second of audio, and `say` would be that late.
                if written > self.now * FRAMES + HEARING_RATE // 4:
                    time.sleep(0.02)
                    continue
                with self._lock:
                    samples = self._to_say.take(block)
                process.stdin.write((samples + random.normal(0, self.hiss, block)).astype("<f4").tobytes())
                written = max(written, self.now * FRAMES) + block

    def _watch_wire(self, process):
        pending = b""
        with suppress(OSError, ValueError):
            while data := process.stdout.read(1 << 16):
                pending += data
                whole = len(pending) - len(pending) % (FRAMES * 8)
                steps = np.frombuffer(pending[:whole], "<f4").reshape(-1, FRAMES, 2)
                self.levels += np.abs(steps).max(axis=1, initial=0).tolist()
                pending = pending[whole:]

    def _connect(self, job, program, device, channels, **pipe):
        form = f"--raw --format=float32le --rate={HEARING_RATE} --channels={channels}"
        latency = "--latency-msec=" + ("80" if program == "pacat" else "20")
        process = self._start(program, "-d", device, latency, *form.split(), bufsize=0, **pipe)
        threading.Thread(target=job, args=[process], daemon=True).start()

    def _start(self, *command, **options):
        process = self._stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
        self._stack.callback(process.kill)
        return process

    def _load(self, module, arguments):
        return self._pactl("load-module", f"module-{module}", arguments).strip()

    def _pactl(self, *arguments):
        return subprocess.run(["pactl", *arguments], capture_output=True, text=True, check=True).stdout
