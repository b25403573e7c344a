"""settings.yaml: written by the facilitator, and open to editing by hand."""

import os
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import yaml
from msgspec import NODEFAULT, Meta, defstruct, field
from msgspec.structs import asdict, fields, replace

from facilitator.engine.settings import Settings
from facilitator.engine.sounds import AMBIENCES
from facilitator.games import GAMES
from facilitator.problem import Problem
from facilitator.storage.files import cause_of, line_of, read_yaml, sole_writer, write_private
from facilitator.storage.folders import home

HOUSE_RULES = {name: rule for game in GAMES.values() for name, rule in game.house_rules.items()}


def settings_file() -> Path:
    return home() / "settings.yaml"


def load_settings() -> Settings:
    # Unlike Path.exists, this does not raise for a folder that cannot be entered.
    there = os.path.exists(settings_file())  # noqa: PTH110
    values = asdict(read_yaml(settings_file(), _file_type())) if there else {}
    rules = {
        name: value
        for name, rule in HOUSE_RULES.items()
        if (value := values.pop(name, rule.default)) != rule.default
    }
    settings = Settings(**values, house_rules=rules)
    return replace(settings, ambience=_ambience(settings.ambience))


@cache
def _file_type() -> Any:
    """In the file, a game's house rules stand beside the other settings."""
    usual: list[Any] = [
        (
            each.name,
            each.type,
            field(default=each.default) if each.default is not NODEFAULT else field(default_factory=dict),
        )
        for each in fields(Settings)
        if each.name != "house_rules"
    ]
    rules = [
        (name, Annotated[int, Meta(ge=r.least, le=r.most)], r.default) for name, r in HOUSE_RULES.items()
    ]
    return defstruct("Settings", [*usual, *rules], forbid_unknown_fields=True)


def _flattened(settings: Settings) -> dict[str, object]:
    values: dict[str, Any] = asdict(settings)
    rules = {name: rule.default for name, rule in HOUSE_RULES.items()} | values.pop("house_rules")
    return {**values, **rules}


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
            values = _flattened(settings)
            if before is not None:
                changes = {name: value for name, value in values.items() if value != _flattened(before)[name]}
                values = _flattened(load_settings()) | changes
            text = yaml.safe_dump(values, sort_keys=False, allow_unicode=True)
            write_private(settings_file(), text.encode())
    except OSError as error:
        raise Problem("settings.cannot_save", folder=str(home()), cause=cause_of(error)) from error
