"""The page's safety tools, in a real browser."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.frontends.page.table import Table, next_step, until
from tests.frontends.page.tabs import (
    PHONE,
    ZOOMED,
    call_button,
    caught_up,
    enter,
    fate_of,
    open_drawer,
    opened,
)

CALLS = {"X card": "x_card", "N card": "n_card", "O card": "o_card", "Pause": "pause"}


def fall_asleep(tab, asleep=True):
    tab.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        asleep,
    )


def test_the_callers_screen_is_the_same_as_a_neighbours_pixel_for_pixel(device, table):
    table.begin_play()
    caller, neighbour = (opened(device(**PHONE), table) for _ in range(2))
    for name, intent in CALLS.items():
        call_button(caller, name).hover()
        caller.mouse.down()
        assert caller.screenshot() == neighbour.screenshot()
        caller.mouse.up()
        until(lambda intent=intent: table.heard[-1] == intent)
        assert caught_up(caller, table).screenshot() == caught_up(neighbour, table).screenshot()
        assert caller.evaluate("document.activeElement === document.body")


def test_the_calls_keep_their_places_and_come_first_for_the_keyboard(device, table):
    tab = opened(device(**PHONE), table)
    places = [call_button(tab, name).bounding_box() for name in CALLS]
    assert all(min(place["width"], place["height"]) >= 64 for place in places)
    for intent in CALLS.values():
        tab.keyboard.press("Tab")
        tab.keyboard.press("Space")
        until(lambda intent=intent: table.heard[-1:] == [intent])
        caught_up(tab, table)
    tab.get_by_role("button", name="Display").tap()
    tab.get_by_label("Largest").check()
    tab.get_by_text("Said earlier").tap()
    assert [call_button(tab, name).bounding_box() for name in CALLS] == places


def test_a_call_is_seen_however_far_down_a_page_is_scrolled(device, table):
    table.begin_play()
    tab = opened(device(viewport=ZOOMED), table)
    tab.locator("#sheets").scroll_into_view_if_needed()
    place = tab.locator("#sheets").bounding_box()
    said = " ".join(table.type("n card").said)
    expect(tab.locator("#ticker")).to_have_text(said)
    expect(tab.locator("#ticker")).to_be_in_viewport()
    assert tab.locator("#sheets").bounding_box() == pytest.approx(place, abs=1)
    table.type("x card")
    expect(tab.get_by_text("Safety question")).to_be_in_viewport()


def test_escape_is_the_x_card_even_in_a_field(device, table):
    table.type_until(lambda asking: "Escape" in asking.prompt)
    tab = opened(device(), table)
    assert fate_of(tab, lambda: tab.keyboard.press("Escape")) == "taken"
    assert table.heard[-1] == "x_card" and not table.asking.is_safety
    caught_up(tab, table).get_by_label("Type your answer").fill("half a thou")
    fate_of(tab, lambda: tab.keyboard.press("Escape"))
    expect(tab.get_by_text("Safety question")).to_be_visible()
    expect(tab.locator("#answer")).to_have_value("half a thou")


def test_the_drawer_of_calls_shuts_and_leaves_its_page_like_a_neighbours(device, table):
    table.begin_play()
    caller, neighbour = (opened(device(**PHONE), table) for _ in range(2))
    caller.get_by_text("More silent calls").tap()
    fate_of(caller, caller.get_by_role("button", name="Take a break").tap)
    assert caught_up(caller, table).screenshot() == caught_up(neighbour, table).screenshot()
    expect(caller.locator("details[open]:visible")).to_have_count(0)


def test_a_private_veil_is_kept_and_leaves_no_trace_even_after_a_double_tap(device, table):
    table.begin_play()
    tab = opened(device(**PHONE), table)
    open_drawer(tab, "Ask the facilitator")  # so that buttons slide under the finger
    open_drawer(tab, "Add a line or veil").get_by_label("Subject").fill("wasps")
    replies, sent = len(table.replies), []
    tab.on("request", sent.append)
    fate_of(tab, tab.get_by_role("button", name="Add as a veil").tap)
    tab.evaluate("window.milliseconds += 500")
    tab.get_by_role("button", name="Status").tap()
    expect(tab.locator("#limit-news")).to_have_text("Sent.")
    expect(tab.get_by_label("Subject")).to_be_hidden()
    expect(tab.get_by_label("Subject")).to_have_value("")
    assert len(table.replies) == replies and len(sent) == 1
    assert "wasps" not in tab.content().lower()
    assert tab.context.storage_state() == {"cookies": [], "origins": []}
    assert "off screen. Wasps" in " ".join(table.type("read the lines and veils").said)


def test_no_other_page_changes_for_a_private_line_under_any_question(device):
    with Table(die=2) as table:
        phone, other, seen = opened(device(**PHONE), table), opened(device(), table), set()
        while not table.session.latest.over:
            evening = table.session.evening
            if (asked := evening.outcome.listening.asked) not in seen:
                seen.add(asked)
                before, replies = caught_up(other, table).content(), len(table.replies)
                view = table.view()
                idea = evening.outcome.state.details.get(evening.outcome.state.transient.last_idea.id)
                caught_up(phone, table).evaluate("limits.open = true")
                assert (
                    fate_of(phone, partial(enter, phone, "Subject", idea or f"topic {len(seen)}")) == "taken"
                )
                assert (table.view(), other.content(), len(table.replies)) == (view, before, replies), asked
            wants_idea = "give me an idea" in table.asking.options and "use that" not in table.asking.options
            table.type("give me an idea" if wants_idea else next_step(table.asking))
        assert {"limits.any", "before.rehearse", "check_in.final", "rounds.final_turn"} <= seen


def test_a_line_from_before_there_was_a_game_or_from_its_final_round_is_read_out(device):
    tab = device(**PHONE)

    def add(table, subject):
        open_drawer(opened(tab, table), "Add a line or veil")
        assert fate_of(tab, partial(enter, tab, "Subject", subject)) == "taken"

    with Table(players=(), keep=True) as table:
        add(table, "wasps")
    with Table(die=2, keep=True) as table:
        table.type_until(lambda _: table.session.evening.outcome.listening.asked == "rounds.final_turn")
        assert "Wasps" in " ".join(line for reply in table.replies for line in reply.said)
        add(table, "drowning")
        assert "Drowning" in " ".join(table.type("done").said)


def test_what_is_erased_leaves_every_page_even_one_that_slept_through_it(device, table):
    table.begin_play()
    table.type("change the event to the wasps hatch", "status")
    awake, sleeper = (opened(device(), table) for _ in range(2))
    assert "wasps" in sleeper.inner_text("body")
    fall_asleep(sleeper)
    table.type("x card", "change", "erase the event")
    assert "wasps" not in caught_up(awake, table).content()
    assert "wasps" not in sleeper.inner_text("body")
    fall_asleep(sleeper, False)
    assert "wasps" not in caught_up(sleeper, table).content()
