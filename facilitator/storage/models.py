"""The models on this machine. Only `fetch` touches the network."""

import hashlib
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from facilitator.engine.settings import Settings
from facilitator.problem import Problem
from facilitator.storage.files import cause_of, replace_file
from facilitator.storage.folders import cache
from facilitator.storage.manifest import Model, manifest, model_named

# Told the share of a download that has arrived, from 0 to 1.
Progress = Callable[[float], None]


def model_folder(name: str) -> Path:
    if missing([name]):
        raise Problem("models.missing", name=name)
    return _place(name)


def missing(names: Iterable[str]) -> list[str]:
    return [name for name in names if model_named(name).lacks(_place(name))]


def needed_models(settings: Settings) -> list[str]:
    hearing = ["vosk"] if settings.recogniser == "vosk" else ["moonshine-base", "whisper-base"]
    return hearing + (["piper"] if settings.voice == "piper" else [])


def piper_voices() -> list[Path]:
    """The .onnx file of each Piper voice on this machine, the default first."""
    return [
        _place(name) / model.files[0].path
        for name, model in manifest().items()
        if model.purpose == "voice" and not missing([name])
    ]


def is_intact(name: str) -> bool:
    """Reads every byte, so it is for `models` and `doctor`, not for each launch."""
    return not _faults(model_named(name), _place(name))


def fetch(name: str, progress: Progress = lambda share: None) -> None:
    """Download a model, unless a sound copy is here already."""
    from facilitator.storage.downloads import download  # Play never loads an HTTP client.

    model = model_named(name)
    with _workshop(name) as workshop:
        if is_intact(name):  # Asked under the lock: another facilitator may just have fetched it.
            return
        folder = download(name, model, workshop, progress)
        if _faults(model, folder):
            raise Problem("models.broken_download", name=name)
        _put_in_place(folder, name)


def copy_in(name: str, source: Path) -> None:
    """Take a model from its own folder, or from a copy of another machine's models folder."""
    model = model_named(name)
    if (source / name).is_dir():
        source /= name
    if faults := _faults(model, source):
        raise Problem("models.wrong_folder", name=name, folder=str(source), file=faults[0])
    with _workshop(name) as workshop:
        copy = workshop / name
        paths = [source / file.path for file in model.files] or filter(Path.is_file, source.rglob("*"))
        for path in list(paths):
            target = copy / path.relative_to(source)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
        _put_in_place(copy, name)


def models_folder() -> Path:
    return cache() / "models"


def _place(name: str) -> Path:
    return models_folder() / name


def _faults(model: Model, folder: Path) -> list[str]:
    return model.lacks(folder) or [f.path for f in model.files if _sha256(folder / f.path) != f.sha256]


def _sha256(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


@contextmanager
def _workshop(name: str) -> Iterator[Path]:
    """An empty folder in which a model is put together, out of sight of `model_folder`."""
    workshop = models_folder() / f".{name}.partial"
    try:
        models_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(models_folder() / f".{name}.lock"):
            shutil.rmtree(workshop, ignore_errors=True)  # Left by a download that was killed.
            workshop.mkdir()
            try:
                yield workshop
            finally:
                shutil.rmtree(workshop, ignore_errors=True)
    except OSError as error:
        raise Problem(
            "models.cannot_store", name=name, folder=str(models_folder()), cause=cause_of(error)
        ) from error


def _put_in_place(folder: Path, name: str) -> None:
    # Renames only, so that a kill at any instant leaves a whole model or none.
    if _place(name).exists():
        replace_file(_place(name), folder.with_name(".replaced"))
    replace_file(folder, _place(name))
