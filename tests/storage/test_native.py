import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from types import SimpleNamespace

import piper
import pytest

from facilitator.problem import Problem
from facilitator.storage import native
from facilitator.storage.native import plain_path

# The real espeak-ng, reading its path in the code page of a Western Windows.
SPEAK = """
from piper import espeakbridge
initialize = espeakbridge.initialize
espeakbridge.initialize = lambda path: initialize(path.encode().decode("cp1252"))

from facilitator.voice.voices import open_voice
assert len(open_voice("piper", 0).say("Four.")) > 1000
"""


def test_piper_speaks_when_installed_under_a_name_with_an_accent(tmp_path):
    folder, scratch = tmp_path / "José", tmp_path / "tmp"
    shutil.copytree(Path(piper.__file__).parent, folder / "piper", copy_function=os.symlink)
    scratch.mkdir()
    environment = os.environ | {"PYTHONPATH": str(folder), "TMPDIR": str(scratch)}
    done = subprocess.run([sys.executable, "-c", SPEAK], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert not list(scratch.glob("facilitator*")) and (folder / "piper/espeak-ng-data/phontab").exists()


@pytest.fixture
def jose(tmp_path, monkeypatch):
    """A Windows user's folder, with the temporary folder inside it."""
    (tmp_path / "José/Temp").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "José/Temp"))
    monkeypatch.setenv("PROGRAMDATA", str(tmp_path / "ProgramData"))
    monkeypatch.setattr(native, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setitem(sys.modules, "_winapi", SimpleNamespace(CreateJunction=os.symlink))
    return tmp_path / "José"


def test_a_path_with_an_accent_survives_the_windows_code_page(jose, tmp_path):
    (tmp_path / "ProgramData").mkdir()
    assert jose.samefile(plain_path(jose).encode().decode("cp1252"))
    assert plain_path(tmp_path) == str(tmp_path)


def test_with_nowhere_to_put_a_link_it_says_so(jose):
    with pytest.raises(Problem, match="awkward_path"):
        plain_path(jose)


def test_windows_is_told_where_the_cpp_runtime_is(jose, monkeypatch):
    searched = []
    monkeypatch.setattr(os, "add_dll_directory", searched.append, raising=False)
    native.supply_cpp_runtime()
    assert searched == [sysconfig.get_path("scripts")]
