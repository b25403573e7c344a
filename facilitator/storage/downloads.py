"""The only code that uses the network. It fills a scratch folder; models.py checks the result."""

import errno
import hashlib
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import huggingface_hub
import requests
from tqdm import tqdm

from facilitator.problem import Problem
from facilitator.storage.files import replace_file
from facilitator.storage.manifest import Archive, Model

SECONDS_OF_SILENCE = 60
CHUNK = 1 << 16
DISK_FAULTS = {errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.EFBIG}


def download(name: str, model: Model, workshop: Path, progress: Callable[[float], None]) -> Path:
    """Returns the folder, inside `workshop`, that holds the model."""
    try:
        if model.archive:
            return _from_archive(model.source, model.archive, workshop, progress)
        return _from_hub(model, workshop, progress)
    except zipfile.BadZipFile as error:
        raise Problem("models.broken_download", name=name) from error
    except Exception as error:  # The hub's client passes on whatever its HTTP back ends raise.
        if isinstance(error, OSError) and error.errno in DISK_FAULTS:
            raise
        raise Problem("models.unreachable", name=name) from error


def _from_hub(model: Model, workshop: Path, progress: Callable[[float], None]) -> Path:
    huggingface_hub.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    counts: list[int] = []  # bytes of this file, by each of its bars
    finished = 0

    class Relay(tqdm):  # type: ignore[type-arg]
        """The hub's client reports progress only through bars, so these draw nothing.

        Its Xet transport has two for each file: bytes received, and bytes written. Either may be ahead.
        """

        def __init__(self, **options: Any) -> None:
            super().__init__(disable=True)
            self._place = len(counts)
            counts.append(0)

        def update(self, n: float | None = 1) -> None:
            counts[self._place] += int(n or 0)
            progress((finished + min(max(counts), file.size)) / model.size)

    folder = workshop / "model"
    for file in model.files:
        fetched = huggingface_hub.hf_hub_download(
            model.source,
            file.path,
            revision=model.revision,
            local_dir=workshop / "hub",
            token=False,
            tqdm_class=Relay,
        )
        (folder / file.path).parent.mkdir(parents=True, exist_ok=True)
        replace_file(Path(fetched), folder / file.path)
        finished += file.size
        counts.clear()
    return folder


def _from_archive(address: str, wanted: Archive, workshop: Path, progress: Callable[[float], None]) -> Path:
    archive, checksum = workshop / "model.zip", hashlib.sha256()
    with (
        requests.get(address, stream=True, timeout=SECONDS_OF_SILENCE) as response,
        archive.open("wb") as file,
    ):
        response.raise_for_status()
        for chunk in response.iter_content(CHUNK):
            file.write(chunk)
            checksum.update(chunk)
            if file.tell() > 2 * wanted.size:  # It cannot be the right file, and must not fill the disk.
                break
            progress(min(file.tell() / wanted.size, 1))
    if checksum.hexdigest() != wanted.sha256:
        raise zipfile.BadZipFile("wrong checksum")
    with zipfile.ZipFile(archive) as zipped:
        zipped.extractall(workshop / "unpacked")
    # Vosk's archives hold one folder, named like the archive.
    return workshop / "unpacked" / Path(address).stem
