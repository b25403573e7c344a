import os
import subprocess
import sys
import threading
import time
from unittest.mock import Mock

import numpy as np
import pytest
import sounddevice

from facilitator.audio import devices
from facilitator.audio.devices import Loudspeaker, Microphone
from facilitator.audio.samples import HEARING_BLOCK, HEARING_RATE, PLAYING_RATE
from facilitator.engine.settings import Settings
from facilitator.frontends.spoken.sound_card import SoundCard
from facilitator.problem import Problem
from tests.soundcard import VirtualCard, wait_for

PITCH = 700


@pytest.fixture(scope="module")
def card():
    with VirtualCard(echo=True) as card:
        devices.rescan()
        yield card
    devices.rescan()


def pitch_that_comes_back(name=""):
    """Play a tone, and hear it through the card's echo."""
    blocks, played = [], 0

    def tone(frames):
        nonlocal played
        played += frames
        return (0.3 * np.sin(2 * np.pi * PITCH * np.arange(played - frames, played) / PLAYING_RATE)).astype(
            "f4"
        )

    with Loudspeaker(tone), Microphone(blocks.append, name):
        wait_for(lambda: sum(block.std() > 0.03 for block in list(blocks)) > 40, "the tone")
    assert {len(block) for block in blocks} == {HEARING_BLOCK}
    return np.abs(np.fft.rfft(np.concatenate(blocks[-40:]), HEARING_RATE)).argmax()


def test_the_default_devices_play_and_hear(card):
    assert pitch_that_comes_back() == pytest.approx(PITCH, abs=10)


@pytest.mark.parametrize(("only_rate", "only_channels"), [(48000, 1), (44100, 2), (8000, 1)])
def test_a_device_with_one_format_works(card, monkeypatch, only_rate, only_channels):
    # PulseAudio takes any format, so the refusal is put in front of it. The streams are real.
    def fussy(stream):
        def opened(rate, **options):
            if (rate, options["channels"]) != (only_rate, only_channels):
                raise sounddevice.PortAudioError("Error opening stream: Invalid sample rate", -9997)
            return stream(rate, **options)

        return opened

    look_up = devices.Device._look_up
    monkeypatch.setattr(devices.Device, "_look_up", lambda self: look_up(self)._replace(rate=only_rate))
    monkeypatch.setattr(sounddevice, "InputStream", fussy(sounddevice.InputStream))
    monkeypatch.setattr(sounddevice, "OutputStream", fussy(sounddevice.OutputStream))
    assert pitch_that_comes_back() == pytest.approx(PITCH, abs=10)


def test_a_device_is_chosen_by_part_of_its_name(card):
    assert devices.find_device("input", "HEAD") == "headset"
    assert pitch_that_comes_back("HEAD") == pytest.approx(PITCH, abs=10)


def pactl(*arguments):
    return subprocess.run(["pactl", *arguments], capture_output=True, text=True, check=True).stdout.strip()


@pytest.fixture
def plug_in(card):
    """Adds a source to the sound server. It hears the wire, whose right channel is the loudspeaker."""
    modules = []

    def plug_in(arguments):
        modules.append(
            pactl("load-module", "module-remap-source", f"master=wire.monitor remix=no {arguments}")
        )

    yield plug_in
    for module in modules:
        pactl("unload-module", module)


def test_hardware_is_reached_through_the_sound_server(plug_in, monkeypatch):
    plug_in(
        "source_name=usb channels=1 channel_map=mono master_channel_map=front-right "
        """source_properties='device.description="Jabra Speak" alsa.card_name="Jabra 410 USB"'"""
    )
    monkeypatch.setenv("PULSE_SOURCE", "spare.monitor")  # The default hears nothing.
    assert devices.find_device("input", "Jabra 410 USB: Audio (hw:2,0)") == "Jabra Speak"
    assert pitch_that_comes_back("jabra speak") == pytest.approx(PITCH, abs=10)
    assert os.environ["PULSE_SOURCE"] == "spare.monitor" and "PIPEWIRE_NODE" not in os.environ


@pytest.mark.parametrize(
    ("positions", "wiring"),
    [
        ("front-left,front-right", (1, -1)),
        ("front-left,front-right,front-center,lfe", (0, 0, 0, 1)),
        ("aux0,aux1,aux2,aux3,aux4,aux5", (0, 0, 0, 0, 1, 0)),
    ],
)
def test_a_microphone_hears_however_its_channels_are_wired(card, monkeypatch, positions, wiring):
    form = [f"rate={HEARING_RATE}", f"channels={len(wiring)}"]
    module = pactl(
        "load-module", "module-null-sink", f"sink_name=array norewinds=1 channel_map={positions}", *form
    )
    source = pactl("load-module", "module-remap-source", "master=array.monitor", "source_name=mics")
    monkeypatch.setenv("PULSE_SOURCE", "mics")
    tone = 0.3 * np.sin(2 * np.pi * PITCH * np.arange(HEARING_RATE // 2) / HEARING_RATE)
    blocks = []
    try:
        with Microphone(blocks.append):
            play = [
                "pacat",
                "-d",
                "array",
                "--format=float32le",
                f"--channel-map={positions}",
                *(f"--{each}" for each in form),
            ]
            subprocess.run(play, input=np.outer(tone, wiring).astype("<f4").tobytes(), check=True)
    finally:
        pactl("unload-module", source)
        pactl("unload-module", module)
    assert sum(block.std() == pytest.approx(tone.std(), rel=0.1) for block in blocks) > 15


def test_sound_comes_back_after_portaudio_once_fails_to_start(card, monkeypatch):
    def fail():
        raise sounddevice.PortAudioError("Error initializing PortAudio: Unanticipated host error", -9999)

    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(sounddevice, "_initialize", fail)
        for _ in range(2):
            with pytest.raises(Problem, match="portaudio_failed"):
                devices.rescan()
    with Microphone(lambda block: None) as microphone:
        assert microphone.working


@pytest.mark.parametrize(("seconds_away", "told"), [(3600, []), (0, ["devices.microphone_lost"])])
def test_a_stream_that_a_sleep_stopped_is_reopened_without_a_word(card, seconds_away, told):
    session = Mock(settings=Settings(), muted=False)
    sound_card = SoundCard(Mock(session=session), microphone=True, loudspeaker=False)
    sound_card.open()
    try:
        sound_card.microphone._stream.stop()
        sound_card.microphone._last_callback -= 60
        sound_card._attended_at = time.time() - seconds_away
        sound_card.attend()
        assert [call.args[0] for call in session.announce.call_args_list] == told
        assert sound_card.microphone.working == (not told)
    finally:
        sound_card.close()


def test_an_unknown_name_is_a_problem(card):
    with pytest.raises(Problem) as raised:
        Microphone(print, "tin can").open()
    assert (raised.value.key, raised.value.values) == ("devices.microphone_not_found", {"name": "tin can"})


def test_a_stream_that_will_not_close_is_left_behind(card):
    stuck, entered = threading.Event(), threading.Event()
    try:
        with Microphone(lambda block: entered.set() or stuck.wait()) as microphone:
            assert entered.wait(60)
        assert not microphone.is_open
        assert pitch_that_comes_back() == pytest.approx(PITCH, abs=10)
    finally:
        stuck.set()
    wait_for(lambda: not card.microphones_open(), "it to close after all")


OPEN_A_LOUDSPEAKER = """
from facilitator.audio.devices import Loudspeaker
from facilitator.engine.settings import Settings
from facilitator.frontends.spoken.sound_card import SoundCard
from facilitator.problem import Problem
try:
    Loudspeaker(print).open()
except Problem as problem:
    print(problem.key)
"""


def test_no_device_is_a_problem(tmp_path, monkeypatch):
    (tmp_path / "alsa.conf").write_text("pcm.nothing { type empty }")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    result = subprocess.run([sys.executable, "-c", OPEN_A_LOUDSPEAKER], capture_output=True, text=True)
    assert result.stdout == "devices.no_loudspeaker\n"


def test_missing_portaudio_is_a_problem():
    hidden = "import ctypes.util; ctypes.util.find_library = lambda name: None"
    result = subprocess.run(
        [sys.executable, "-c", hidden + OPEN_A_LOUDSPEAKER], capture_output=True, text=True
    )
    assert result.stdout == "devices.no_portaudio\n"


# The real sounddevice on the real PortAudio, which reports that one of its host APIs would not start.
ONE_HOST_API_FAILS = """
import _sounddevice
ffi = _sounddevice.ffi

class Failing:
    def __init__(self, real): self.real = real
    def __getattr__(self, name): return getattr(self.real, name)
    def dlopen(self, name): return Failing(ffi.dlopen(name))
    def Pa_Initialize(self): return self.real.paInternalError

_sounddevice.ffi = Failing(ffi)
"""


def test_portaudio_that_fails_as_it_is_imported_is_a_problem():
    program = ONE_HOST_API_FAILS + OPEN_A_LOUDSPEAKER
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("devices.portaudio_failed\n", "")
