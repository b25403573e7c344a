"""Sound files, read as mono samples at whatever rate the reader wants, and written."""

import os
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakSet

import numpy as np
import soundfile
import soxr

from facilitator.audio.channels import Downmix
from facilitator.audio.samples import SampleQueue, Samples, silence
from facilitator.problem import Problem

if TYPE_CHECKING:
    from av import AudioFrame

# Files that hold their own sound. FFmpeg also reads playlists, which would open other files and addresses.
FORMATS = "aac,ac3,aiff,amr,ape,asf,au,avi,caf,flac,matroska,mov,mp3,nistsphere,ogg,w64,wav,wv"

_being_written: WeakSet[soundfile.SoundFile] = WeakSet()


def read_blocks(path: Path | str, rate: int, frames: int) -> Iterator[Samples]:
    """Blocks of `frames` samples; only the last may be shorter."""
    pending = SampleQueue()
    for piece in _decode(Path(path), rate):
        pending.put(piece)
        while len(pending) >= frames:
            yield pending.take(frames)
    if len(pending):
        yield pending.take(len(pending))


def read_recording(path: Path | str, rate: int) -> Samples:
    return np.concatenate([silence(0), *_decode(Path(path), rate)])


def open_recording(
    path: Path | str, rate: int, inputs: Iterable[Path | str | None] = ()
) -> soundfile.SoundFile:
    """A new mono file, in the format that its extension names.

    `inputs` are the files, and the folders of files, that the command reads. It refuses to replace one.
    """
    if any(_is_same_file(path, file) for each in inputs if each for file in _files_at(each)):
        raise Problem("launch.output_is_input", file=str(path))
    try:
        # soundfile cannot encode a name that is not Unicode, which only POSIX systems have.
        recording = soundfile.SoundFile(os.fsencode(path) if os.name == "posix" else path, "w", rate, 1)
    except TypeError as error:
        raise Problem("recording.unknown_format", path=str(path)) from error
    except soundfile.LibsndfileError as error:
        raise Problem("recording.unwritable", path=str(path)) from error
    _being_written.add(recording)
    return recording


def is_being_written(path: Path) -> bool:
    return any(_is_same_file(path, os.fsdecode(each.name)) for each in _being_written if not each.closed)


def _files_at(place: Path | str) -> list[Path]:
    path = Path(os.path.expanduser(place))  # noqa: PTH111 (Path's raises on an unknown "~name")
    try:
        return list(path.iterdir())
    except (OSError, ValueError):
        return [path]


def _is_same_file(one: Path | str, other: Path | str) -> bool:
    """By any name: through a link, or in another letter case."""
    try:
        return Path(one).samefile(other)
    except (OSError, ValueError):
        return False


def _decode(path: Path, rate: int) -> Iterator[Samples]:
    import av  # 70 ms and 16 MB, which most games never need

    if not path.exists():
        raise Problem("recording.missing", path=str(path))
    try:
        # Files that were joined end to end may change their form part way.
        for (_, channels, source_rate), frames in groupby(_frames(path), _form):
            to_floats = av.AudioResampler("flt")
            downmix, resampler = Downmix(source_rate, channels), soxr.ResampleStream(source_rate, rate, 1)
            for floats in (floats for frame in frames for floats in to_floats.resample(frame)):
                # A float file can hold anything, and one NaN would poison every filter after it.
                piece = np.nan_to_num(floats.to_ndarray()).clip(-1, 1).reshape(-1, channels)
                yield resampler.resample_chunk(downmix(piece))
            yield resampler.resample_chunk(silence(0), last=True)
    except (av.FFmpegError, OSError) as error:
        raise Problem("recording.unreadable", path=str(path)) from error


def _frames(path: Path) -> Iterator["AudioFrame"]:
    import av

    with av.open(f"file:{path}", options={"format_whitelist": FORMATS}, metadata_errors="ignore") as file:
        if not (file.streams.audio and file.streams.audio[0].sample_rate):
            raise Problem("recording.unreadable", path=str(path))
        good = bad = 0
        for packet in file.demux(file.streams.audio[0]):
            try:
                yield from packet.decode()
                good += bool(packet.size)
            except av.InvalidDataError:  # such as the tag between two joined MP3s
                bad += 1
        if bad > good:
            raise Problem("recording.unreadable", path=str(path))


def _form(frame: "AudioFrame") -> tuple[str, int, int]:
    return frame.format.name, frame.layout.nb_channels, frame.sample_rate
