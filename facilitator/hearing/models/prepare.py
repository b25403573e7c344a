"""Building each model's graphs once, and keeping them beside the downloads."""

import hashlib
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from filelock import FileLock

from facilitator.problem import Problem
from facilitator.storage.files import cause_of, replace_file
from facilitator.storage.folders import cache
from facilitator.storage.manifest import adapter_file, model_named
from facilitator.storage.models import model_folder


def prepared(family: str) -> Path:
    """The folder of graphs for "moonshine" or "whisper"."""
    name = f"{family}-base"
    source = model_folder(name)
    folder = cache() / "prepared" / f"{name}-{_recipe(family, model_named(name).revision)}"
    try:
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.parent / f".{name}.lock"):
                if not folder.exists():
                    _build(family, source, folder)
    except OSError as error:
        raise Problem(
            "hearing.cannot_prepare", name=name, folder=str(folder.parent), cause=cause_of(error)
        ) from error
    return folder


def _recipe(family: str, revision: str) -> str:
    """Changes with the weights, and with the code that shapes the graphs."""
    modules = "adapters", "graph", family, f"{family}_graphs"
    files = [adapter_file(family), *(Path(__file__).with_name(f"{name}.py") for name in modules)]
    return hashlib.sha256(b"".join([revision.encode(), *map(Path.read_bytes, files)])).hexdigest()[:12]


def _build(family: str, source: Path, folder: Path) -> None:
    for stale in folder.parent.glob(f"{family}-*"):
        shutil.rmtree(stale, ignore_errors=True)
    partial = folder.with_suffix(".partial")
    partial.mkdir()
    # In a process of its own, so that play does not keep the memory that building needs.
    command = [sys.executable, "-P", "-m", __name__, family, str(source), str(partial)]
    built = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if built.returncode:
        raise OSError(built.stderr.strip().rpartition("\n")[2])
    replace_file(partial, folder)


if __name__ == "__main__":
    import_module(f"facilitator.hearing.models.{sys.argv[1]}_graphs").build(
        Path(sys.argv[2]), Path(sys.argv[3])
    )
