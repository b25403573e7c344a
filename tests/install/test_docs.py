"""The pages that list things list all of them."""

import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

from facilitator.engine import commands
from facilitator.engine.core.frames import handled_by
from facilitator.engine.routing import Listening
from facilitator.engine.settings import Settings
from facilitator.games import GAMES
from facilitator.storage.manifest import manifest
from facilitator.storage.settings import HOUSE_RULES
from tests.evening import language

ROOT = Path(__file__).parents[2]


def unmentioned(names, page, pattern):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return [name for name in names if not re.search(pattern.format(name), text)]


def test_every_setting_and_model_has_a_row():
    assert (
        unmentioned({*Settings.__struct_fields__, *HOUSE_RULES} - {"house_rules"}, "files.md", r"\| `{}` \|")
        == []
    )
    assert unmentioned(manifest(), "install.md", r"\| `{}` \|") == []


def test_every_dependency_is_credited():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert (
        unmentioned([Requirement(each).name for each in project["dependencies"]], "credits.md", r" {}\b")
        == []
    )


def test_the_card_has_every_command_and_all_on_it_is_understood():
    card = re.findall(r'"([^"]+)"', (ROOT / "docs/commands.md").read_text(encoding="utf-8"))
    names = {"player": (("Ana", 0), ("Ben", 1))} | dict.fromkeys(
        ["relationship", "character"], (("Dolores", 2),)
    )
    ours = {name for name in language().prompts.sentences if "@" not in name}
    understand = language().phrasebook.understand
    meanings = {
        phrase: {name for name in ours if understand(phrase, Listening((name,), tuple(names.items())), True)}
        for phrase in set(card) - {"X card"}
    }
    assert [phrase for phrase in meanings if not meanings[phrase]] == []
    in_play = {name for game in GAMES.values() for name in (*handled_by(type(game)), *handled_by(game.turn))}
    listed = {"x_card", "unmute"}.union(*meanings.values())  # A closed microphone cannot hear "unmute".
    assert "X card" in card and {*commands.STANDING, *in_play} & ours <= listed


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target, heading in re.findall(
            r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8")
        ):
            assert (page.parent / target).exists(), (page.name, target)
            if heading:
                assert f"# {heading.replace('-', ' ')}\n" in (page.parent / target).read_text("utf-8").lower()
