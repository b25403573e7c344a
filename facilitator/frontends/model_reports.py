"""Telling people about models: what is here, and how a download is going."""

import sys
from pathlib import Path

from tqdm import tqdm

from facilitator.frontends.terminal import show
from facilitator.storage import models
from facilitator.storage.manifest import manifest, model_named
from facilitator.storage.native import check_loads
from facilitator.storage.prompts import load_language
from facilitator.voice import speak_aside

MILESTONES = (25, 50, 75)
BAR = "{desc} {percentage:3.0f}% {bar} {remaining}"


class ModelReports:
    """Progress goes to standard error, which keeps `--json` clean."""

    def __init__(self, aloud: bool) -> None:
        self._aloud = aloud
        self._line = load_language().text

    def list_models(self, needed: list[str]) -> None:
        for name, model in manifest().items():
            if models.is_intact(name):
                state = "models.here"
            elif models.missing([name]):
                state = "models.needed" if name in needed else "models.optional"
            else:
                state = "models.damaged"
            show(self._line(state, name=name, purpose=model.purpose, licence=model.licence), sys.stdout)
        show(self._line("models.folder", folder=str(models.models_folder())), sys.stdout)

    def copy(self, names: list[str], source: Path) -> None:
        for name in names:
            models.copy_in(name, source)
        self._tell(self._line("models.ready"), wait=True)

    def download(self, names: list[str]) -> None:
        wanted = [name for name in dict.fromkeys(names) if not models.is_intact(name)]
        if wanted:
            check_loads(
                "onnxruntime"
            )  # Every launch with sound needs it: find that out before the long wait.
            self._tell(self._line("models.downloading", names=", ".join(wanted)))
            self._fetch(wanted)
        self._tell(self._line("models.ready"), wait=True)

    def _fetch(self, names: list[str]) -> None:
        sizes = {name: model_named(name).size for name in names}
        ahead = list(MILESTONES)
        # A screen reader would read out every redrawing of a bar, so without our voice there is none.
        drawn = self._aloud and sys.stderr.isatty()
        with tqdm(total=100, bar_format=BAR, disable=not drawn, leave=False) as bar:

            def report(share: float) -> None:
                percent = 100 * (finished + share * sizes[name]) / sum(sizes.values())
                bar.update(percent - bar.n)
                if passed := [milestone for milestone in ahead if milestone <= percent]:
                    del ahead[: len(passed)]
                    with tqdm.external_write_mode(sys.stderr):
                        self._tell(self._line("models.milestone", percent=passed[-1]))

            finished = 0
            for name in names:
                bar.set_description_str(name)
                models.fetch(name, report)
                finished += sizes[name]

    def _tell(self, text: str, wait: bool = False) -> None:
        show(text, sys.stderr)
        if self._aloud:
            speak_aside(text, wait=wait)
