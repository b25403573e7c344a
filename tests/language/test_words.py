import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facilitator.language import words


@pytest.mark.parametrize("pair", ["मौत माता", "रीना रानी", "ข้าว ขาว", "かき かぎ", "мой мои"])
def test_marks_that_make_another_word_count(pair):
    one, other = pair.split()
    assert words.key(one) != words.key(other)
    assert words.letters(one) != words.letters(other)
    assert len(words.split(pair)) == 2


@pytest.mark.parametrize("pair", ["Siobhan Siobhán", "zoe ZOË", "Ελενη Ελένη", "Nguyen Nguyễn", "Jo Jo❤️"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_accents_do_not_count(pair, form):
    one, other = unicodedata.normalize(form, pair).split()
    assert words.key(one) == words.key(other)


@pytest.mark.parametrize("said", ["r- r- roll it", "roll it, roll it", "ruh roll it", "roll i- it"])
def test_stammers(said):
    assert "rollit" in words.unstammered(said)


def test_other_words_are_no_stammer():
    assert not list(words.unstammered("barrel roll"))


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 999))
def test_numbers_come_back_from_words(number):
    assert words.with_digits(f"d {words.number_words(number)} please") == f"d {number} please"
    assert {words.parse_number(way) for way in words.ways_to_say(number)} == {number}
