import os
import subprocess
import sys
from pathlib import Path

import pytest

from facilitator.storage.prompts import load_language
from facilitator.storage.settings import load_settings
from tests.players import spoken
from tests.soundcard import FACILITATOR, VirtualCard

DOCTOR = [Path(sys.executable).with_name("facilitator"), "doctor"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("FACILITATOR_HOME", str(tmp_path))
    (tmp_path / "settings.yaml").write_text("speed: 2.5\n")


def line(key, **values):
    return load_language().text(key, **values)


def examine(card, answer, *options):
    """What it prints and its exit status, when a player gives `answer` to its request."""
    printed = []
    with subprocess.Popen([*DOCTOR, *options], stdout=subprocess.PIPE, text=True) as doctor:
        for text in doctor.stdout:
            printed.append(text.strip())
            if printed[-1] == line("doctor.say_x_card"):
                card.wait(3)
                card.say(answer)
    return printed, doctor.returncode


def test_a_sound_machine_is_found_well_aloud():
    with VirtualCard(echo=True) as card:
        printed, status = examine(card, spoken("X card"))
        assert len(card.sounding(FACILITATOR)) > 1000
    assert any(text.startswith("The echo is under control") for text in printed)
    assert (printed[-1], status) == (line("doctor.well"), 0)


def test_an_overloaded_microphone_is_named():
    with VirtualCard() as card:
        printed, status = examine(card, spoken("X card", level=3).clip(-1, 1), "--voice", "none")
    assert line("doctor.no_echo") in printed
    assert line("doctor.too_loud") in printed
    assert status == 1


def doctor(*options, **environment):
    command = [*DOCTOR, "--voice", "none", *options]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def test_devices_are_listed_chosen_by_name_and_remembered():
    with VirtualCard():
        assert "headset" in doctor("--list", "--microphone", "HEAD").stdout
        assert load_settings().microphone == "headset"
        refused = doctor("--list", "--microphone", "tin can")
        assert line("devices.microphone_not_found", name="tin can") in refused.stderr
        assert load_settings().microphone == "headset"
        doctor("--list", "--microphone", "default")
        assert load_settings().microphone == ""


def test_with_no_devices_or_models_each_lack_is_named(tmp_path):
    (tmp_path / "alsa.conf").write_text("pcm.nothing { type empty }")
    result = doctor(ALSA_CONFIG_PATH=str(tmp_path / "alsa.conf"), XDG_CACHE_HOME=str(tmp_path))
    assert line("devices.no_microphone") in result.stdout
    assert line("devices.no_loudspeaker") in result.stdout
    assert line("models.missing", name="moonshine-base") in result.stdout
    assert (result.returncode, result.stderr) == (1, "")
