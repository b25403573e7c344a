import os

import av
import numpy as np
import pytest
import soundfile

from facilitator.audio.recordings import open_recording, read_blocks, read_recording
from facilitator.problem import Problem


def tone(rate, seconds=2):
    return 0.3 * np.sin(2 * np.pi * 400 * np.arange(seconds * rate) / rate)


@pytest.mark.parametrize(
    ("name", "rate", "channels"),
    [
        ("a.wav", 8000, 1),
        ("a.flac", 96000, 2),
        ("é b.ogg", 44100, 2),
        ("a.mp3", 48000, 2),
        ("a.WAV", 16000, 6),
    ],
)
def test_any_format_comes_back_as_the_same_tone(tmp_path, name, rate, channels):
    soundfile.write(tmp_path / name, np.tile(tone(rate)[:, None], channels), rate)
    samples = read_recording(tmp_path / name, 16000)
    assert samples.dtype == np.float32
    assert np.abs(samples - tone(16000))[800:-800].max() < 0.03


def encode(path, codec, sound, rate, **options):
    with av.open(str(path), "w", options=options) as file:
        stream = file.add_stream(codec, rate, layout="mono")
        frame = av.AudioFrame.from_ndarray(sound[None].astype("f4"), format="flt", layout="mono")
        frame.sample_rate = rate
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def seconds_of_tone(path):
    samples = read_recording(path, 16000)
    tenths = samples[: len(samples) // 1600 * 1600].reshape(-1, 1600)
    return np.sum(np.abs(np.fft.rfft(tenths))[:, 40] > 100) / 10


@pytest.mark.parametrize(
    ("name", "codec"), [("memo.m4a", "aac"), ("memo.m4a", "alac"), ("note.webm", "libopus"), ("a.aac", "aac")]
)
def test_what_phones_record_is_read(tmp_path, name, codec):
    path = encode(tmp_path / name, codec, tone(48000), 48000)
    assert seconds_of_tone(path) == pytest.approx(2, abs=0.15)
    assert seconds_of_tone(path.rename(tmp_path / "misnamed.wav")) == pytest.approx(2, abs=0.15)


def test_a_variable_rate_mp3_with_no_header_is_read_to_its_end(tmp_path):
    loud_start = np.concatenate([np.random.default_rng(0).uniform(-0.5, 0.5, 44100), tone(44100, 9)])
    soundfile.write(tmp_path / "a.mp3", loud_start, 44100, bitrate_mode="VARIABLE", compression_level=0)
    whole = (tmp_path / "a.mp3").read_bytes()
    (tmp_path / "a.mp3").write_bytes(whole[whole.index(whole[:2], 200) :])
    assert b"Xing" in whole and b"Xing" not in (tmp_path / "a.mp3").read_bytes()
    assert seconds_of_tone(tmp_path / "a.mp3") == pytest.approx(9, abs=0.2)


@pytest.mark.parametrize("second_rate", [44100, 22050])
def test_joined_mp3s_are_both_read(tmp_path, second_rate):
    parts = [
        encode(tmp_path / "part.mp3", "mp3", tone(rate, 3), rate).read_bytes()
        for rate in (44100, second_rate)
    ]
    (tmp_path / "a.mp3").write_bytes(b"".join(parts))
    assert seconds_of_tone(tmp_path / "a.mp3") == pytest.approx(6, abs=0.3)


@pytest.mark.parametrize(("riff", "data"), [(0, 0), (36, 0), (8, 0), (2**32 - 1, 2**32 - 1)])
def test_a_wav_whose_recorder_never_wrote_its_length_is_read(tmp_path, riff, data):
    soundfile.write(tmp_path / "a.wav", tone(16000), 16000)
    wav = bytearray((tmp_path / "a.wav").read_bytes())
    wav[4:8], wav[40:44] = riff.to_bytes(4, "little"), data.to_bytes(4, "little")
    (tmp_path / "a.wav").write_bytes(wav)
    assert seconds_of_tone(tmp_path / "a.wav") == 2


def test_a_tag_in_an_old_code_page_does_no_harm(tmp_path):
    with soundfile.SoundFile(tmp_path / "a.wav", "w", 16000, 1) as file:
        file.title = "cafX"
        file.write(tone(16000))
    (tmp_path / "a.wav").write_bytes((tmp_path / "a.wav").read_bytes().replace(b"cafX", b"caf\xe9"))
    assert seconds_of_tone(tmp_path / "a.wav") == 2


@pytest.mark.parametrize("name", [os.fsdecode(b"caf\xe9.wav"), "pipe:1.wav", "10%d?.wav"])
def test_any_file_name_is_only_a_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    with open_recording(name, 16000) as recording:
        recording.write(tone(16000))
    assert seconds_of_tone(name) == 2


def test_a_playlist_is_not_followed(tmp_path):
    soundfile.write(tmp_path / "other.wav", tone(16000), 16000)
    (tmp_path / "a.mp3").write_text("ffconcat version 1.0\nfile other.wav\n")
    with pytest.raises(Problem, match="unreadable"):
        read_recording(tmp_path / "a.mp3", 16000)


@pytest.mark.parametrize("wiring", [(0, 1), (1, -1), (0, 0, 0, 0, 0, 1, 0, 0), (1, -1) * 8, (0,) * 17 + (1,)])
def test_a_recording_is_heard_however_its_channels_were_wired(tmp_path, wiring):
    soundfile.write(tmp_path / "a.wav", np.outer(tone(48000), wiring), 48000)
    assert read_recording(tmp_path / "a.wav", 16000)[1600:].std() == pytest.approx(
        tone(16000).std(), rel=0.05
    )


@pytest.mark.parametrize("output", ["sounds/rain.wav", "sounds/../sounds/rain.wav", "soft.wav", "hard.wav"])
@pytest.mark.parametrize("source", ["sounds", "sounds/rain.wav", "~/sounds"])
def test_no_output_replaces_an_input(tmp_path, monkeypatch, output, source):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    rain = tmp_path / "sounds/rain.wav"
    rain.parent.mkdir()
    rain.write_bytes(b"precious")
    (tmp_path / "soft.wav").symlink_to(rain)
    (tmp_path / "hard.wav").hardlink_to(rain)
    with pytest.raises(Problem, match="output_is_input"):
        open_recording(output, 16000, inputs=[None, "auto", source])
    assert rain.read_bytes() == b"precious"


def test_blocks_are_the_whole_recording(tmp_path):
    soundfile.write(tmp_path / "a.wav", tone(44100), 44100)
    blocks = list(read_blocks(tmp_path / "a.wav", 16000, 300))
    assert {len(block) for block in blocks[:-1]} == {300}
    assert np.array_equal(np.concatenate(blocks), read_recording(tmp_path / "a.wav", 16000))


def test_a_recording_of_no_length_is_no_fault(tmp_path):
    soundfile.write(tmp_path / "a.wav", [], 16000)
    assert not len(read_recording(tmp_path / "a.wav", 16000))


def test_impossible_samples_are_made_harmless(tmp_path):
    soundfile.write(tmp_path / "a.wav", [np.nan, np.inf, -1e30] * 500, 16000, subtype="FLOAT")
    assert np.abs(read_recording(tmp_path / "a.wav", 16000)).max() <= 1


@pytest.mark.parametrize(
    ("name", "content", "key"),
    [
        ("a.wav", None, "missing"),
        ("a.wav", b"", "unreadable"),
        ("a.raw", b"words", "unreadable"),
        ("a.flac", b"words" * 999, "unreadable"),
    ],
)
def test_a_bad_recording_is_a_problem(tmp_path, name, content, key):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(Problem, match=f"recording.{key}"):
        read_recording(tmp_path / name, 16000)


@pytest.mark.parametrize(
    ("name", "key"), [("game.txt", "unknown_format"), ("nowhere/game.wav", "unwritable")]
)
def test_a_bad_place_to_record_is_a_problem(tmp_path, name, key):
    with pytest.raises(Problem, match=f"recording.{key}"):
        open_recording(tmp_path / name, 24000)
