import os
from pathlib import Path
from typing import Annotated

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from facilitator.problem import Problem
from facilitator.storage import files
from facilitator.storage.files import LARGEST_TEXT_FILE, read_text, read_yaml, write_private


class Idea(msgspec.Struct, forbid_unknown_fields=True):
    text: Annotated[str, msgspec.Meta(max_length=20)]
    weight: Annotated[int, msgspec.Meta(ge=1, le=9)] = 1


class Deck(msgspec.Struct, forbid_unknown_fields=True):
    lines: dict[str, str | list[str]] = {}
    ideas: dict[str, list[str | Idea]] = {}


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "deck.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_yaml(tmp_path / "deck.yaml", Deck)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_are_read_as_editors_save_them(read, encoding, line_end):
    text = line_end.join(["lines:", "  a: Zoë’s £5", "  b: 😀"])
    assert read(text.encode(encoding)).lines == {"a": "Zoë’s £5", "b": "😀"}


def test_no_break_spaces_are_spaces(read):
    assert read("lines:\n\xa0\xa0a:\xa0b").lines == {"a": "b"}


def test_curled_quotes_round_a_whole_value_are_quotes(read):
    lines = read("lines:\n  “a”: “Zoë’s go”\n  b: “One” or “two”\n  c: '“Kept”'").lines
    assert lines == {"a": "Zoë’s go", "b": "“One” or “two”", "c": "“Kept”"}


def test_scalars_stay_words_where_text_is_wanted(read):
    deck = read("lines:\n  no: [yes, off, 007, 1.10, null, 2020-01-01]\nideas:\n  1: [{text: 5, weight: 5}]")
    assert deck == Deck({"no": ["yes", "off", "007", "1.10", "null", "2020-01-01"]}, {"1": [Idea("5", 5)]})


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "---\nlines:\nideas:\n---\n"])
def test_empty_files_and_sections_are_fine(read, text):
    assert read(text) == Deck()


def test_an_alias_repeats_its_anchor(read):
    assert read("lines:\n  a: &both [x, y]\n  b: *both").lines["b"] == ["x", "y"]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 20}]\n" for n in range(1, 12))
LADDER = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 2000))

MISTAKES = [
    ("lines:\n  a: x\n  b: y\n  a: z", "repeated", 4),
    ("lines:\n  a: x\n\tb: y", "tab", 3),
    ('lines:\n  a: "open\n  b: y\n  c: z\n', "syntax", 2),
    ("lines:\n  a: x\n  b: Listen: now", "syntax", 3),
    ("lines:\n  a: x\n b: y", "syntax", 3),
    ("lines:\n  a: !Boom it goes", "needs_quotes", 2),
    ("lines:\n  a: *sigh", "needs_quotes", 2),
    ("lines:\n  a: &self [*self]", "needs_quotes", 2),
    ("lines:\n  [a]: x", "needs_quotes", 2),
    ("lines:\n  é: é\n  b: \x07", "control_character", 3),
    ("lines:\n  a: x\n  b: Zoë".encode("cp1252"), "not_unicode", 3),
    ("lines:\n---\nideas:", "two_documents", 3),
    ("lines:\nidaes:\n  a: [x]", "unknown_name", 2),
    ("lines:\n  a: x\n  b.c:\n    - fine\n    - Listen: now\n  d: y", "wants_text", 5),
    ("lines:\n  a: x\n  b: {name}", "wants_text", 3),
    ("ideas:\n  a: [x]\n  b: x", "wants_list", 3),
    ("lines:\n  - x", "wants_names", 1),
    ("just words", "wants_names", 1),
    ("ideas:\n  a: [x]\n  b:\n    - x\n    - weight: 2", "missing_name", 5),
    ("ideas:\n  a:\n    - text: x\n      weight: 10", "wants_whole_number", 4),
    ("ideas:\n  a:\n    - text: " + "x" * 21, "too_long", 3),
    ("- " * 400_000, "too_deep", 1),
    (LADDER, "too_deep", 21),
    (BOMB, "too_many_values", 5),
]


@pytest.mark.parametrize(("text", "key", "line"), MISTAKES, ids=[key for _, key, _ in MISTAKES])
def test_a_mistake_names_its_file_line_and_cause(read, text, key, line):
    with pytest.raises(Problem) as raised:
        read(text)
    assert (raised.value.key, raised.value.values["line"]) == (f"files.{key}", line)
    assert raised.value.values["file"].endswith("deck.yaml")


PIECES = [
    *"\n\n:-[]{},\"'#?|>!\t",
    "  ",
    ": ",
    "- ",
    "&a ",
    "*a",
    "lines",
    "ideas",
    "text",
    "weight",
    "1",
    "é",
]


@settings(derandomize=True, deadline=None, max_examples=400, suppress_health_check=list(HealthCheck))
@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_file_gives_a_value_or_a_problem_with_a_line(read, content):
    try:
        assert isinstance(read(content), Deck)
    except Problem as problem:
        assert problem.values["line"] >= 1


def test_files_that_cannot_be_text_are_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "large").write_bytes(b"#" * (LARGEST_TEXT_FILE + 1))
    for name, key in {"pipe": "not_a_file", "large": "too_large", "absent": "unreadable"}.items():
        with pytest.raises(Problem, match=key):
            read_text(tmp_path / name)


def refuse(monkeypatch, method, times, winerror):
    """Windows' answer to renaming or deleting a file that another program has open."""
    real, calls = getattr(Path, method), []

    def refusing(*arguments, **options):
        calls.append(arguments)
        if len(calls) <= times:
            error = PermissionError(13, "Access is denied")
            error.winerror = winerror
            raise error
        return real(*arguments, **options)

    monkeypatch.setattr(Path, method, refusing)
    monkeypatch.setattr(files, "PAUSES_FOR_A_HELD_FILE", (0,) * 5)
    return calls


@pytest.mark.parametrize("winerror", [5, 32])
@pytest.mark.parametrize("method", ["replace", "unlink"])
def test_a_write_waits_for_a_virus_scanner(tmp_path, monkeypatch, method, winerror):
    refuse(monkeypatch, method, 3, winerror)
    write_private(tmp_path / "a", b"new")
    assert (tmp_path / "a").read_bytes() == b"new"


@pytest.mark.parametrize(("winerror", "tries"), [(32, 6), (None, 1)])
def test_a_lasting_refusal_is_raised_and_loses_nothing(tmp_path, monkeypatch, winerror, tries):
    write_private(tmp_path / "a", b"old")
    calls = refuse(monkeypatch, "replace", 99, winerror)
    with pytest.raises(PermissionError):
        write_private(tmp_path / "a", b"new")
    assert (len(calls), (tmp_path / "a").read_bytes()) == (tries, b"old")
