"""Device lists as PortAudio gives them on Windows, and on Linux with no sound server."""

from unittest.mock import Mock

import pytest
import sounddevice

from facilitator.audio import endpoints
from facilitator.audio.devices import Microphone, device_names, find_device
from facilitator.problem import Problem

ARRAY = "Microphone Array (Realtek(R) Audio)"
HEADSETS = ["Headset Microphone (Plantronics C320)", "Headset Microphone (Plantronics C520)"]
WINDOWS = [
    *((name[:31], "MME", 0.09) for name in (ARRAY, *HEADSETS, "Line (USB)")),
    *((name, "Windows DirectSound", 0.12) for name in (ARRAY, *HEADSETS, "Line (USB)")),
    *((name, "Windows WASAPI", 0.003) for name in (*HEADSETS, "Line (USB)", ARRAY)),
    ("Microphone Array 1 (Realtek HD Audio Mic input)", "Windows WDM-KS", 0.01),
]


@pytest.fixture
def machine(monkeypatch):
    def machine(devices):
        listed = [
            {"name": name, "index": index, "hostapi": api, "max_input_channels": 2}
            | {"default_samplerate": 44100.0, "default_low_input_latency": latency}
            for index, (name, api, latency) in enumerate(devices)
        ]
        monkeypatch.setattr(sounddevice, "query_devices", lambda kind=None: listed[0] if kind else listed)
        monkeypatch.setattr(sounddevice, "query_hostapis", lambda api: {"name": api})
        monkeypatch.setattr(sounddevice, "InputStream", stream := Mock())
        monkeypatch.setattr(endpoints, "nodes", lambda direction: [])
        return stream

    return machine


def test_windows_lists_each_device_once_by_its_whole_name(machine):
    machine(WINDOWS)
    assert device_names("input") == [ARRAY, *HEADSETS, "Line (USB)"]
    assert find_device("input", ARRAY[:31]) == ARRAY


def test_windows_opens_a_device_through_mme_with_the_buffer_that_it_asks_for(machine):
    stream = machine(WINDOWS)
    with Microphone(print, "c520"):
        assert {"device": 2, "latency": 0.09, "channels": 2}.items() <= stream.call_args.kwargs.items()


@pytest.mark.parametrize(
    ("devices", "key"), [(WINDOWS, "denied"), ([("Mic", "Core Audio", 0.01)], "refused")]
)
def test_only_on_windows_does_a_refusal_point_to_the_privacy_setting(machine, devices, key):
    error = "Error opening InputStream: Unanticipated host error", -9999, (0, 1, "Undefined external error.")
    machine(devices).side_effect = sounddevice.PortAudioError(*error)
    with pytest.raises(Problem, match=f"microphone_{key}"):
        Microphone(print).open()


def test_an_alsa_device_is_found_again_under_another_card_number(machine):
    names = ["HDA Intel: - (hw:0,0)", "HDA Intel: - (hw:0,2)", "Jabra 410 USB: Audio (hw:3,0)"]
    stream = machine([(name, "ALSA", 0.008) for name in names])
    assert device_names("input") == ["HDA Intel: -", "HDA Intel: - 2", "Jabra 410 USB: Audio"]
    with Microphone(print, "Jabra 410 USB: Audio (hw:2,0)"):
        assert {"device": 2, "latency": 0.04}.items() <= stream.call_args.kwargs.items()
