import pytest

from facilitator.problem import Problem
from facilitator.session.loop import open_session
from facilitator.storage.prompts import load_language

OWN = """\
lines:
  waiting.welcome: "Bienvenue à table."
sentences:
  pause: ["hold (on|up) a moment"]
ideas:
  waiting.event:
    - "The soufflé rises # gentle"
"""


def write(home, data):
    (home / "prompts").mkdir(parents=True)
    (home / "prompts" / "Ours.YML").write_bytes(data)


@pytest.mark.parametrize(
    "data", [OWN.encode(), OWN.replace("\n", "\r\n\r\n").encode("utf-8-sig"), OWN.encode("utf-16")]
)
def test_a_table_replaces_lines_and_adds_wordings_and_ideas(home, data):
    write(home, data)
    session = open_session(game="waiting", players=["Ana"])
    assert session.start().said[0] == "Bienvenue à table."
    assert [session.say(said).heard.name for said in ("hold up a moment", "pause")] == ["pause", "pause"]
    assert "The soufflé rises" in session.language.lexicon.ideas(
        "waiting.event", session.evening.outcome.state.agreement
    )


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("lines:\n  waiting.welcom: Hello", "nothing called waiting.welcom"),
        ('lines:\n  waiting.miss: "{score}"', "no value {score}"),
        ('lines:\n  waiting.miss: ""', "empty or too long"),
        ('sentences:\n  roll: ["throw (the die"]', "brackets"),
        ('sentences:\n  roll: ["pause"]', "already means something else"),
        ('sentences:\n  roll: ["roll {player}"]', "same slots"),
        ('sentences:\n  roll: ["go' + " (a|b|c)" * 15 + '"]', "too many wordings"),
        ('ideas:\n  waiting.event: ["Rain # gentel"]', "nothing called gentel"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(home, entry, cause):
    write(home, f"# Ours\n{entry}\n".encode())
    with pytest.raises(Problem) as raised:
        load_language()
    message = load_language(with_own=False).text(raised.value.key, **raised.value.values)
    assert "Ours.YML, line 3" in message and cause in message


def test_a_tables_wording_wins_over_one_of_ours_that_is_no_safety_call(home):
    write(home, b'sentences:\n  help: ["recap"]\n')
    session = open_session(game="waiting", players=["Ana"])
    session.start()
    assert [session.say(said).heard.name for said in ("recap", "status")] == ["help", "status"]
