import os
import tracemalloc

import numpy as np
import pytest
import soundfile

from facilitator.audio.ambience.folder import MOST_NAMED
from facilitator.audio.recordings import open_recording
from facilitator.engine.sounds import Mood
from tests.audio.listening import RATE, hum, level, levels, listen, playing, sharpest_corner


def save(path, seconds, hz=200, amplitude=0.3, rate=RATE, channels=1):
    soundfile.write(path, np.tile(hum(seconds, amplitude, hz, rate)[:, None], channels), rate)


def told(mixer):
    return [(problem.key, *problem.values.values()) for problem in mixer.skipped]


def test_every_format_has_its_turn_at_one_level_with_no_gap_or_click(tmp_path):
    save(tmp_path / "a.WAV", 3, 200, amplitude=0.9, rate=8000)
    save(tmp_path / "b é.flac", 3, 300, amplitude=0.01, rate=96000, channels=2)
    save(tmp_path / "c.ogg", 3, 400, rate=48000)
    save(tmp_path / "d.mp3", 3, 500, rate=44100, channels=2)
    mixer = playing(Mood(str(tmp_path)))
    sound = listen(mixer, 16)[2 * RATE :]
    seconds = sound.reshape(-1, RATE)
    assert {int(np.abs(np.fft.rfft(second)).argmax()) for second in seconds} == {200, 300, 400, 500}
    assert -50 < levels(sound).min() < levels(sound).max() < -43
    assert sharpest_corner(sound) < 0.001
    assert told(mixer) == []


def test_an_unreadable_file_is_named_once_and_skipped(tmp_path):
    save(tmp_path / "good.wav", 1)
    save(tmp_path / "hollow.wav", 0)
    (tmp_path / "broken.mp3").write_bytes(b"not sound")
    (tmp_path / "nothing.flac").touch()
    (tmp_path / "folder.ogg").mkdir()
    for ignored in ("cover.jpg", "notes.txt", "._good.wav"):
        (tmp_path / ignored).write_bytes(b"x")
    mixer = playing(Mood(str(tmp_path)))
    listen(mixer, 1)
    mixer.silence()
    mixer.enqueue(Mood(str(tmp_path)))
    assert level(listen(mixer, 4)[2 * RATE :]) > -50
    names = ("broken.mp3", "folder.ogg", "hollow.wav", "nothing.flac")
    assert sorted(told(mixer)) == [("sound.unreadable", name) for name in names]


def test_a_file_with_a_latin_1_name_is_played_or_named(tmp_path):
    save(os.fsencode(tmp_path) + b"/for\xeat.wav", 3)
    (tmp_path / os.fsdecode(b"cass\xe9.wav")).touch()
    mixer = playing(Mood(str(tmp_path)))
    assert level(listen(mixer, 3)[2 * RATE :]) > -50
    assert told(mixer) == [("sound.unreadable", "cass\ufffd.wav")]


def test_the_recording_of_the_game_is_not_played_back_into_it(tmp_path):
    with open_recording(tmp_path / "game.wav", RATE, inputs=[tmp_path]) as recording:
        recording.write(hum(3))
        recording.flush()
        mixer = playing(Mood(str(tmp_path)))
        listen(mixer, 0.5)
    assert told(mixer) == [("sound.nothing_to_play", str(tmp_path))]


def test_a_file_that_goes_missing_in_play_is_named(tmp_path):
    save(tmp_path / "gone.wav", 0.5)
    save(tmp_path / "kept.wav", 0.5)
    mixer = playing(Mood(str(tmp_path)))
    listen(mixer, 2)
    (tmp_path / "gone.wav").unlink()
    assert level(listen(mixer, 3)[-RATE:]) > -55
    assert told(mixer) == [("sound.unreadable", "gone.wav")]


def test_a_long_list_of_bad_files_is_cut_short(tmp_path):
    for number in range(MOST_NAMED + 3):
        (tmp_path / f"{number}.m4a").write_bytes(b"x")
    mixer = playing(Mood(str(tmp_path)))
    listen(mixer, 1)
    assert told(mixer)[MOST_NAMED:] == [
        ("sound.more_unreadable", 3),
        ("sound.nothing_to_play", str(tmp_path)),
    ]


@pytest.mark.parametrize("name", ["nowhere", "~nobody-of-this-name/sounds", "bad\0name", "x" * 999, ""])
def test_a_missing_folder_is_told_of_and_silent(name):
    mixer = playing(Mood(name))
    assert not listen(mixer, 0.5).any()
    assert told(mixer) == [("sound.no_folder", name)]


def test_a_bang_in_a_quiet_recording_is_held_down(tmp_path):
    soundfile.write(
        tmp_path / "scare.wav", np.concatenate((hum(10, 0.002), hum(2, 1.0), hum(3, 0.002))), RATE
    )
    assert levels(listen(playing(Mood(str(tmp_path), 1, rating="r")), 13)).max() < -40


@pytest.mark.parametrize(("seconds", "amplitude"), [(1 / RATE, 0.5), (0.03, 0.5), (1, 0)])
def test_tiny_and_silent_files_do_no_harm(tmp_path, seconds, amplitude):
    save(tmp_path / "odd.wav", seconds, amplitude=amplitude)
    assert np.abs(listen(playing(Mood(str(tmp_path))), 2)).max() < 0.1


def test_a_long_file_is_not_read_into_memory(tmp_path):
    soundfile.write(tmp_path / "long.wav", np.ones(600 * RATE, np.int16), RATE)  # 58 MB once decoded
    mixer = playing(Mood(str(tmp_path)))
    listen(playing(Mood(str(tmp_path))), 0.1)  # The decoder is imported when it is first needed.
    tracemalloc.start()
    assert listen(mixer, 0.5).any()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 5_000_000
