"""Keeps libraries from talking over the game, and from ending it unexplained."""

import atexit
import faulthandler
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from facilitator.frontends.terminal import show
from facilitator.problem import Problem


@cache
def hush_libraries(voice: str | None = "none") -> None:
    """From now on only Python can write to standard error, unless a library ends the program.

    ALSA and PortAudio print lines for each glitch, which a screen reader would read out, and can print
    without end when a device is unplugged. `voice` is as for `report`.
    """
    sys.stderr = os.fdopen(os.dup(2), "w", 1, sys.stderr.encoding, "backslashreplace")
    reader = [sys.executable, "-I", "-S", str(Path(__file__).with_name("last_words.py"))]
    reporter = [sys.executable, "-P", "-m", __name__, voice or ""]
    reading, writing = os.pipe()
    child = subprocess.Popen(
        [*reader, *reporter], stdin=reading, stdout=subprocess.DEVNULL, start_new_session=True
    )
    atexit.register(child.wait)
    atexit.register(child.kill)
    os.dup2(writing, 2)
    os.close(reading)
    os.close(writing)
    faulthandler.enable(2, all_threads=False)  # so that a crash has last words too


def report(problem: Problem, voice: str | None) -> None:
    """Print it, and say it unless `voice`, or else the voice in the settings, is "none"."""
    from facilitator.storage.prompts import load_language

    text = load_language(with_own=False).text(problem.key, **problem.values)
    show(text, sys.stderr)
    if (voice or _usual_voice()) != "none":
        from facilitator.voice import speak_aside

        speak_aside(text, wait=True)


def report_crash(details: str, voice: str | None) -> None:
    for line in details.splitlines():
        show(line, sys.stderr)
    report(Problem("libraries.crashed"), voice)


def _usual_voice() -> str | None:
    from facilitator.storage.settings import load_settings

    try:
        return load_settings().voice
    except Problem:  # The settings may be the very thing that is wrong.
        return None


if __name__ == "__main__":
    report_crash(sys.stdin.buffer.read().decode(errors="replace"), sys.argv[1])
