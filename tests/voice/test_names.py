import pytest

from facilitator.voice.names import respell

SOUNDS = {
    "Siobhán": "shiv awn",
    "Job": "jobe",
    "Job Lee": "yob lee",
    "jo": r"\1 Job",
    "O'Dea": "oh day",
    "राम": "rahm",
}


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("Siobhán's turn, SIOBHÁN.", "shiv awn's turn, shiv awn."),
        ("Siobha\u0301n and O’Dea", "shiv awn and oh day"),
        ("Job has a job at Jobson's with Job Lee.", "jobe has a job at Jobson's with yob lee."),
        ("Jo, go.", r"\1 Job, go."),
        ("राम, रामू", "rahm, रामू"),
    ],
)
def test_a_name_is_given_its_sound_and_nothing_else_changes(written, spoken):
    assert respell(written, SOUNDS) == spoken


def test_an_empty_name_changes_nothing():
    assert respell("Ana, go.", {"": "x", " ": "y"}) == "Ana, go."
