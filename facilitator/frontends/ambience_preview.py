"""Sends the preview of a bed to the loudspeaker or to a file, and tells of sound files that were skipped."""

import os
import sys
import threading
from pathlib import Path

import numpy as np

from facilitator.audio.ambience.folder import SILENT_FOLDER
from facilitator.audio.ambience.preview import preview
from facilitator.audio.devices import Loudspeaker, device_names
from facilitator.audio.mixer import Mixer
from facilitator.audio.recordings import open_recording
from facilitator.audio.samples import PLAYING_BLOCK, PLAYING_RATE, Samples, silence
from facilitator.engine.sounds import BEDS
from facilitator.frontends.terminal import show
from facilitator.problem import Problem
from facilitator.storage.prompts import load_language
from facilitator.storage.settings import load_settings
from facilitator.voice import speak_aside


def write_preview(name: str, seed: int | None, path: Path) -> None:
    """At default volumes, so that the file is the same whatever was last said at the table."""
    mixer = Mixer(PLAYING_RATE, seed)
    bed, blocks = _bed_called(name), []
    for block in preview(mixer, bed, PLAYING_BLOCK):
        blocks.append(block)
        _tell_of_skipped_files(mixer, aloud=False)
    with open_recording(path, PLAYING_RATE, inputs=[bed]) as recording:
        recording.write(np.concatenate(blocks))
    show(load_language().text("sound.preview_written", path=str(path)), sys.stderr)


def play_preview(name: str, seed: int | None) -> None:
    settings = load_settings()
    mixer = Mixer(PLAYING_RATE, seed, live=True)
    mixer.configure(settings)
    blocks, finished = preview(mixer, _bed_called(name), PLAYING_BLOCK), threading.Event()

    def render(frames: int) -> Samples:
        if (block := next(blocks, None)) is None:
            finished.set()
            return silence(frames)
        return block

    language = load_language()
    if not device_names("output"):
        raise Problem("sound.no_loudspeaker")
    with Loudspeaker(render, settings.loudspeaker) as speaker:
        show(language.text("sound.previewing", name=name), sys.stderr)
        while not finished.wait(0.1):
            _tell_of_skipped_files(mixer, aloud=settings.voice != "none")
            if not speaker.working:
                raise Problem("sound.preview_cut_short")
        speaker.let_finish()


def _bed_called(name: str) -> str:
    if name.casefold() in BEDS:
        return name.casefold()
    if not os.path.isdir(os.path.expanduser(name)):  # noqa: PTH111, PTH112 (Path's raise on odd names)
        raise Problem("sound.unknown_bed", name=name, beds=", ".join(BEDS))
    return name


def _tell_of_skipped_files(mixer: Mixer, aloud: bool) -> None:
    while mixer.skipped:
        problem = mixer.skipped.pop(0)
        if problem.key in SILENT_FOLDER:
            raise problem
        line = load_language().text(problem.key, **problem.values)
        show(line, sys.stderr)
        if aloud:
            speak_aside(line)
