"""What libraries written in C and C++ need from the machine before they will load."""

import atexit
import os
import shutil
import sys
import sysconfig
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

from facilitator.problem import Problem


@cache
def plain_path(folder: Path) -> str:
    """An ASCII path to `folder`, good until the program ends.

    espeak-ng and Vosk are given paths as UTF-8, and on Windows open them in the local code page, so they
    find nothing under a user called José. espeak-ng then ends the process.
    """
    if str(folder).isascii():
        return str(folder)
    # On Windows the temporary folder is inside the user's own, so it has the same fault.
    for place in filter(str.isascii, (tempfile.gettempdir(), os.environ.get("PROGRAMDATA", "/tmp"))):
        try:
            holder = tempfile.mkdtemp(prefix="facilitator-", dir=place)
            atexit.register(shutil.rmtree, holder, ignore_errors=True)  # It does not follow links.
            _link(link := Path(holder, "data"), folder.absolute())
        except OSError:
            continue
        return str(link)
    raise Problem("libraries.awkward_path", folder=str(folder))


def supply_cpp_runtime() -> None:
    """On Windows, let libraries find the msvc-runtime package's DLLs, ahead of any older ones."""
    if sys.platform == "win32":
        # They are put beside the environment's python.exe, but that only launches the real one.
        os.add_dll_directory(sysconfig.get_path("scripts"))


def check_loads(library: str) -> None:
    try:
        import_module(library)
    except (ImportError, OSError) as error:
        key = "libraries.needs_cpp_runtime" if "DLL" in str(error) else "libraries.will_not_load"
        raise Problem(key, name=library, cause=str(error).rstrip(".")) from error


def _link(link: Path, folder: Path) -> None:
    if sys.platform == "win32":
        import _winapi

        _winapi.CreateJunction(str(folder), str(link))  # Unlike a symbolic link, it needs no privilege.
    else:
        link.symlink_to(folder)
