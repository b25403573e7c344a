import re
from pathlib import Path
from textwrap import dedent

import pytest

from facilitator.problem import Problem
from facilitator.storage.prompts import MOST_OWN_FILES, load_language


@pytest.fixture
def write(home):
    (home / "prompts").mkdir(parents=True)
    return lambda text, name="ours.yaml": (home / "prompts" / name).write_text(text, encoding="utf-8")


def refusal():
    with pytest.raises(Problem) as raised:
        load_language()
    return raised.value.key, raised.value.values.get("line")


def test_the_example_in_the_manual_works(write):
    manual = (Path(__file__).parents[2] / "docs" / "files.md").read_text(encoding="utf-8")
    write(dedent(re.search(r"^    lines:\n(    .*\n)+", manual, re.MULTILINE)[0]))
    assert load_language().text("rounds.begin", round=3) == "Round 3, friends."


def test_a_file_that_notepad_has_renamed_is_read_and_an_editors_hidden_copy_is_not(write):
    write("lines:\n  calls.paused: Tea break.", "Ours.yaml.txt")
    write("\0", "._Ours.yaml")
    assert load_language().text("calls.paused") == "Tea break."


@pytest.mark.parametrize("idea", ["Wasps hatch # horror", '"Wasps hatch"  #horror', "“Wasps hatch # horror”"])
def test_an_idea_whose_tags_would_be_lost_as_a_comment_is_refused(write, idea):
    write(f'ideas:\n  waiting.event: # ours\n    - Bees\n    - "Bees # horror"\n    - {idea}\n')
    assert refusal() == ("files.tags_need_quotes", 5)


def test_a_mistake_is_not_placed_in_a_comment_that_mentions_it(write):
    write("# calls.pawsed is ours\nlines:\n  calls.pawsed: Tea break.")
    assert refusal() == ("prompts.unknown_name", 3)


def test_too_many_files_are_refused_unread(write):
    for number in range(MOST_OWN_FILES + 1):
        write("\0", f"{number}.yaml")
    assert refusal() == ("prompts.too_many_files", None)
