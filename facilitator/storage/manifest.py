"""The list of models, and what a whole copy of each looks like."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from facilitator.problem import Problem
from facilitator.storage.folders import package_data

# Vosk has used two layouts. Each row must be matched by one of its files.
VOSK_PARTS = (
    ("am/final.mdl", "final.mdl"),
    ("conf/mfcc.conf", "mfcc.conf"),
    # Only models with a graph that is built at run time can listen under a grammar.
    ("graph/Gr.fst", "Gr.fst"),
    ("graph/HCLr.fst", "HCLr.fst"),
)


class ModelFile(msgspec.Struct, frozen=True):
    path: str
    size: int
    sha256: str


class Archive(msgspec.Struct, frozen=True):
    size: int
    sha256: str


class Model(msgspec.Struct, frozen=True):
    purpose: Literal["hearing", "voice"]
    source: str
    revision: str
    licence: str
    # Empty for Vosk, which comes as an archive, or as any model folder that the user names.
    files: tuple[ModelFile, ...] = ()
    archive: Archive | None = None

    @property
    def size(self) -> int:
        return self.archive.size if self.archive else sum(file.size for file in self.files)

    def lacks(self, folder: Path) -> list[str]:
        """Files that are absent or cut short. Quick enough for every launch."""
        if self.files:
            return [file.path for file in self.files if _size(folder / file.path) != file.size]
        return [names[0] for names in VOSK_PARTS if not any(_size(folder / name) for name in names)]


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


@cache
def manifest() -> dict[str, Model]:
    text = (package_data("models") / "manifest.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, Model])


def adapter_file(family: str) -> Path:
    """Our own changes to a hearing model, which ship with the package."""
    return package_data("models") / f"{family}-rooms.safetensors"


def model_named(name: str) -> Model:
    if name not in manifest():
        raise Problem("models.unknown", name=name, names=", ".join(manifest()))
    return manifest()[name]
