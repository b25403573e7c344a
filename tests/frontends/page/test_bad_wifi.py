"""A tap happens once, in order, or its player is told that it did not."""

import pytest
from playwright.sync_api import expect

from tests.frontends.page.table import until
from tests.frontends.page.tabs import (
    PHONE,
    answer_button,
    call_button,
    caught_up,
    enter,
    fate_of,
    more_call,
    open_drawer,
    opened,
    out_of_touch,
)

TOO_LATE = "Not done: play had moved on."


@pytest.fixture
def phone(device, table):
    table.begin_play()
    return opened(device(**PHONE), table)


def test_nothing_lifts_a_hold_that_its_sender_had_not_seen(phone, table):
    for before, deed in [
        ("status", lambda: more_call(phone, "Fast forward")),
        ("pause", answer_button(phone, "resume").tap),
    ]:
        table.type("resume", before)
        with out_of_touch(caught_up(phone, table)):
            deed()
            table.tap(kind="call", name="x_card")
            held = table.asking
        expect(phone.locator("#news")).to_have_text(TOO_LATE)
        assert table.asking == held and table.turn == "Ana"


def test_an_o_from_before_a_check_in_is_no_yes_to_it(phone, table):
    with out_of_touch(phone):
        call_button(phone, "O card").tap()
        table.type("check in")
    until(lambda: table.heard[-1] == "o_card")
    table.wait(60)
    assert table.asking.is_safety


def test_an_x_made_out_of_touch_stops_play_once_and_the_bar_warns_meanwhile(phone, table):
    phone.locator("#sheets").scroll_into_view_if_needed()
    place = call_button(phone, "X card").bounding_box()
    with out_of_touch(phone):
        expect(phone.locator("#link")).to_be_in_viewport(ratio=1)
        assert call_button(phone, "X card").bounding_box() == place
        for _ in range(3):
            call_button(phone, "X card").tap()
        table.type("done")
    expect(phone.get_by_text("Safety question")).to_be_in_viewport()
    expect(phone.locator("#link")).to_be_empty()
    assert table.heard[-2:] == ["done", "x_card"]


def test_a_page_whose_taps_fail_does_not_look_live_and_an_answer_that_was_lost_is_not_acted_on_again(
    phone, table
):
    phone.route("**/tap", lambda route: (route.fetch(), route.abort()))
    call_button(phone, "N card").tap()
    expect(phone.locator("#link")).to_contain_text("Out of touch")
    table.wait(60)
    phone.unroute_all(behavior="wait")
    expect(phone.locator("#link")).to_be_empty()
    assert table.heard.count("n_card") == 1


def test_sentences_from_an_outage_are_read_in_order(phone, table):
    sentences = ["One.", "No.", "No.", "Four."]
    with out_of_touch(phone):
        for sentence in sentences:
            enter(phone, "to speak", sentence)
    expect(phone.locator("#captions")).to_have_text("Four.")
    assert [reply.said[0] for reply in table.replies[-4:]] == sentences


def test_words_begun_under_one_question_are_not_sent_to_the_next_unasked(device, table):
    table.type_until(lambda asking: asking.takes_words)
    tab = opened(device(), table)
    tab.get_by_label("Type your answer").fill("the last")
    table.type("a comet")
    caught_up(tab, table).keyboard.type(" train")
    assert fate_of(tab, lambda: tab.keyboard.press("Enter")) == "late"
    expect(tab.locator("#news")).to_have_text(TOO_LATE)
    expect(tab.get_by_label("Type your answer")).to_have_value("the last train")
    assert fate_of(tab, lambda: tab.keyboard.press("Enter")) == "taken"


def test_two_enters_or_two_pages_end_one_turn(device, phone, table):
    other = opened(device(), table)
    fate_of(phone, lambda: answer_button(phone, "done").press("Enter"))
    caught_up(phone, table, after=0.1).keyboard.press("Enter")
    # Too late for the session to take it for a double, and too soon for its player to have read the question.
    table.wait(0.3)
    assert fate_of(caught_up(other, table, after=0.2), answer_button(other, "done").click) == "late"
    assert table.turn == "Ben"
    fate_of(caught_up(phone, table), answer_button(phone, "done").tap)
    answer_button(caught_up(phone, table, after=0.1), "skip").tap()
    fate_of(phone, call_button(phone, "N card").tap)
    assert table.turn == "Chidi"


def test_two_phones_at_once_make_one_call(device, phone, table):
    other = opened(device(**PHONE), table)
    table.type("done", "done")
    for name in ("Fast forward", "Rewind"):
        count, tabs = len(table.heard), [caught_up(tab, table) for tab in (phone, other)]
        buttons = [open_drawer(tab, "More silent").locator("#calls").get_by_text(name) for tab in tabs]
        for tab, button in zip(tabs, buttons, strict=True):
            fate_of(tab, button.tap)
        assert len(table.heard) == count + 1


def test_a_double_tap_on_x_is_one_x_at_the_practice_and_in_play(device, table):
    table.type_until(lambda asking: asking.options == ("X card",))
    tab = opened(device(**PHONE), table)
    for count, stops in [(1, False), (2, True)]:
        for _ in range(2):
            fate_of(tab, call_button(tab, "X card").tap)
            caught_up(tab, table, after=0.3)
        assert (table.heard.count("x_card"), table.asking.is_safety) == (count, stops)
        table.wait(5)


def test_no_number_of_os_closes_a_check_in_and_each_is_seen_to_be_taken(phone, table):
    table.type("check in")
    shown = set()
    for _ in range(5):
        fate_of(caught_up(phone, table), call_button(phone, "O card").tap)
        until(lambda: phone.inner_text("#telling") not in shown and "O card" in phone.inner_text("#telling"))
        shown.add(phone.inner_text("#telling"))
        assert table.asking.is_safety
    table.wait(5)
    expect(phone.locator("#turn")).to_have_text("Ana’s turn")
