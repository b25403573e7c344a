import subprocess
import sys

import pytest

EXPLANATION = "I had to stop"


def run_in_place_of_a_command(code):
    program = f"""
import ctypes, os, sys
from facilitator.cli import ambience, main
def run(args):
    {code}
ambience.run = lambda args: run(args) or 0
sys.argv[1:] = ["ambience", "rain"]
raise SystemExit(main.main())
"""
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120)


@pytest.fixture(autouse=True)
def no_voice(home):
    home.mkdir()
    (home / "settings.yaml").write_text("voice: none")


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("from piper import espeakbridge; espeakbridge.initialize('/nowhere')", "phontab"),
        (
            "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); ctypes.string_at(0)",
            "Segmentation",
        ),
        ("raise ImportError('no such DLL')", "no such DLL"),
    ],
)
def test_no_library_ends_the_program_unexplained(code, cause):
    done = run_in_place_of_a_command(f"os.write(2, b'ALSA lib pcm.c: underrun\\n'); {code}")
    assert done.returncode != 0 and "\nALSA" not in f"\n{done.stderr}"
    assert cause in done.stderr and EXPLANATION in done.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    "code", ["os.write(2, b'a warning\\n')", "os.write(2, b'ALSA lib: underrun\\n'); os.kill(os.getpid(), 9)"]
)
def test_an_ordinary_end_or_a_kill_is_not_called_a_crash(code):
    assert run_in_place_of_a_command(code).stderr == ""


def test_a_library_that_complains_in_an_endless_loop_is_made_to_rest():
    """As PortAudio does in its issue 1037. Unchecked, it takes a million turns a second."""
    code = """import time
    end, turns = time.monotonic() + 0.5, 0
    while time.monotonic() < end:
        os.write(2, b"Expression 'self->capture.ready || self->playback.ready' failed in alsa.c\\n")
        turns += 1
    print(turns)"""
    assert int(run_in_place_of_a_command(code).stdout) < 3000
