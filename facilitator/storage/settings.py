"""settings.yaml: written by the facilitator, and open to editing by hand."""

import os
from pathlib import Path

import yaml
from msgspec.structs import asdict, replace

from facilitator.engine.settings import Settings
from facilitator.engine.sounds import AMBIENCES
from facilitator.problem import Problem
from facilitator.storage.files import cause_of, line_of, read_yaml, sole_writer, write_private
from facilitator.storage.folders import home


def settings_file() -> Path:
    return home() / "settings.yaml"


def load_settings() -> Settings:
    # Unlike Path.exists, this does not raise for a folder that cannot be entered.
    there = os.path.exists(settings_file())  # noqa: PTH110
    settings = read_yaml(settings_file(), Settings) if there else Settings()
    return replace(settings, ambience=_ambience(settings.ambience))


def _ambience(written: str) -> str:
    if (word := written.lower() or "auto") in AMBIENCES:
        return word
    if Path(written).name != written:  # A folder that is away just now is announced in play.
        return written
    line = line_of(settings_file(), lambda line: "ambience" in line and written in line) or 1
    raise Problem("settings.no_such_bed", file=str(settings_file()), line=line, choices=", ".join(AMBIENCES))


def save_settings(settings: Settings, before: Settings | None = None) -> None:
    """With `before`, saves only what differs from it, keeping changes made elsewhere meanwhile."""
    try:
        with sole_writer(home()):
            values = asdict(settings)
            if before is not None:
                changes = {name: value for name, value in values.items() if value != getattr(before, name)}
                values = asdict(load_settings()) | changes
            text = yaml.safe_dump(values, sort_keys=False, allow_unicode=True)
            write_private(settings_file(), text.encode())
    except OSError as error:
        raise Problem("settings.cannot_save", folder=str(home()), cause=cause_of(error)) from error
