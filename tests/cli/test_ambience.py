import subprocess
import sys

import soundfile

from tests.audio.listening import RATE, hum, level


def ambience(*arguments):
    command = [sys.executable, "-c", "from facilitator.cli.main import main; raise SystemExit(main())"]
    done = subprocess.run([*command, "ambience", *map(str, arguments)], capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done


def test_a_preview_goes_from_calm_to_arrival(tmp_path):
    assert ambience("Drone", "--output", tmp_path / "drone.flac", "--seed", 1).returncode == 0
    sound, rate = soundfile.read(tmp_path / "drone.flac")
    calm, tense, arrival = (level(sound[at * rate : (at + 3) * rate]) for at in (3, 30, 36))
    assert calm + 3 < tense < arrival < -40
    assert abs(sound[-1]) < 1e-4


def test_an_unreadable_file_is_named_and_the_rest_are_played(tmp_path):
    soundfile.write(tmp_path / "good.wav", hum(5), RATE)
    (tmp_path / "broken.wav").write_bytes(b"RIFF")
    done = ambience(tmp_path, "--output", tmp_path / "preview.wav")
    assert done.returncode == 0
    assert "broken.wav" in done.stderr
    assert level(soundfile.read(tmp_path / "preview.wav")[0][3 * RATE : 6 * RATE]) > -50


def test_an_unknown_name_is_answered_with_the_choices(tmp_path):
    done = ambience("jungle", "--output", tmp_path / "preview.wav")
    assert done.returncode != 0
    assert "jungle" in done.stderr
    assert "drone" in done.stderr


def test_an_empty_folder_is_refused_and_nothing_is_written(tmp_path):
    done = ambience(tmp_path, "--output", tmp_path / "preview.wav")
    assert done.returncode != 0
    assert "no sound" in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_preview_never_replaces_one_of_its_sources(tmp_path):
    soundfile.write(tmp_path / "rain.wav", hum(1), RATE)
    before = (tmp_path / "rain.wav").read_bytes()
    done = ambience(tmp_path, "--output", tmp_path / "rain.wav")
    assert done.returncode != 0 and "write over" in done.stderr
    assert (tmp_path / "rain.wav").read_bytes() == before
