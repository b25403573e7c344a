"""Reading prompts/, and the table's own folder on top of it."""

from pathlib import Path

from facilitator.language.checks import claims, first_mistake
from facilitator.language.language import Language
from facilitator.language.prompts import Prompts
from facilitator.problem import Problem
from facilitator.storage.files import line_of, read_yaml
from facilitator.storage.folders import own_prompts, package_data
from facilitator.storage.meaning import LazyModel
from facilitator.storage.word_vectors import nearness

MOST_OWN_FILES = 100
ENDINGS = (".yaml", ".yml", ".yaml.txt", ".yml.txt")  # Notepad and TextEdit add .txt, and hide it.


def _yaml_files(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if path.name.lower().endswith(ENDINGS))
    return sorted(path for path in found if not path.name.startswith("."))  # Editors leave hidden copies.


def load_language(with_own: bool = True) -> Language:
    prompts = Prompts()
    for path in _yaml_files(package_data("prompts")):
        prompts.add(read_yaml(path, Prompts))
    own_files = _yaml_files(own_prompts()) if with_own else []
    if len(own_files) > MOST_OWN_FILES:
        raise Problem("prompts.too_many_files", folder=str(own_prompts()), most=MOST_OWN_FILES)
    own = {path: read_yaml(path, Prompts) for path in own_files}
    topics = {*prompts.topics, *(topic for each in own.values() for topic in each.topics)}
    for path, each in own.items():
        _check(path, each, prompts, topics)
    claimed = claims(own.values(), prompts)
    for each in own.values():
        prompts.add(each)
    return Language(prompts, LazyModel(prompts), claimed, nearness)


def _check(path: Path, own: Prompts, usual: Prompts, topics: set[str]) -> None:
    ideas = {idea for deck in own.ideas.values() for idea in deck}

    def has_lost_its_tags(line: str) -> bool:
        idea, sign, _ = line.partition(" #")
        idea = idea.strip().removeprefix("-").strip()
        return bool(sign) and (idea in ideas or idea[1:-1] in ideas)

    # Outside quotes the tags are a comment, and the idea would slip past the table's rating and lines.
    if number := line_of(path, has_lost_its_tags):
        raise Problem("files.tags_need_quotes", file=str(path), line=number)
    if mistake := first_mistake(own, usual, topics):
        number = line_of(path, lambda line: mistake.near in line)
        raise Problem(mistake.key, file=str(path), line=number or 1, name=mistake.name)
