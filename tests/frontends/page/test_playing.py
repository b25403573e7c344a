"""Whole games, and the ways of answering, in a real browser."""

import random

import pytest
from playwright.sync_api import expect

from tests.frontends.page.table import PLAYERS, Table, until
from tests.frontends.page.tabs import PHONE, answer_button, caught_up, focused, opened

MARKUP = '<img src=x onerror="alert(1)"> & <b>bold'


def choose(table, chance, turns):
    """A phrase that keeps the evening moving, and the field to type it in if it has no button."""
    asking = table.asking
    for hastening in ("start on a d20", "everyone"):  # As written, The Affected takes dozens of rounds.
        if hastening in asking.options:
            return hastening
    if asking.endings and turns > 6:
        return asking.endings[0]
    if asking.kind == "text" and (not asking.options or chance.random() < 0.8):
        return f"the {chance.choice(['grey', 'tall', 'lost'])} {chance.choice(['heron', 'clerk', 'ferry'])}"
    return "roll" if "roll" in asking.options and chance.random() < 0.7 else asking.options[0]


@pytest.mark.parametrize("game", ["waiting", "affected", "everyman"])
def test_a_whole_game_is_played_through_the_page_beside_a_typed_player(device, game):
    chance, turns, steps = random.Random(1), 0, 0
    with Table(game, die=4) as table:
        tab = opened(device(**PHONE), table)
        while not table.session.latest.over:
            steps, turns, count = steps + 1, turns + bool(table.asking.endings), len(table.heard)
            assert steps < 200
            phrase = choose(table, chance, turns)
            if steps % 2:
                table.type(phrase)
            elif phrase in table.asking.endings:
                tab.locator("details:has(#endings)").evaluate("(drawer) => (drawer.open = true)")
                answer_button(tab, phrase).press("Enter")
            elif phrase in table.asking.options:
                answer_button(tab, phrase).press("Enter")
            else:
                tab.get_by_label("Type your answer").fill(phrase)
                tab.keyboard.press("Enter")
            until(lambda count=count: len(table.heard) > count)
            board, shown = table.session.latest.board, caught_up(tab, table).inner_text("main").casefold()
            on_table = [text for seat in board.seats for text in (seat.player, seat.card, *seat.notes)]
            on_table += [text for sheet in board.sheets for row in sheet.rows for text in row]
            assert [text for text in on_table if text.casefold() not in shown] == []
        events = {event["type"] for reply in table.replies for event in reply.events}
        assert {"roll", "ended"} <= events
        table.__exit__()
        expect(tab.get_by_text("The facilitator has finished")).to_be_visible()
        expect(tab.locator("#captions")).to_contain_text(table.session.latest.said[-1])


def test_the_turn_and_the_dice_are_shown(device, table):
    table.begin_play()
    tab = opened(device(), table)
    board = table.type("roll").board
    (player,) = (seat.player for seat in board.seats if seat.has_turn)
    expect(tab.locator("#turn")).to_have_text(f"{player}’s turn")
    expect(tab.locator("[aria-current]")).to_contain_text(player)
    expect(tab.locator(".die")).to_have_text(str(board.dice[0].result))


def test_an_announcement_does_not_push_unread_captions_off_the_stage(device, table):
    welcome, tab = table.session.latest.said, opened(device(), table)
    for key in ("page.locked", "page.no_network"):
        news = [table.session.announce(key)]
        expect(tab.locator("#captions p")).to_have_text(welcome + news)
    expect(tab.locator("#captions p")).to_have_count(len(table.type("status").said))


@pytest.mark.parametrize("sides", [6, 100])
def test_a_real_die_is_entered_by_button_or_for_many_sides_in_a_field(device, sides):
    with Table(die=sides) as table:
        table.begin_play()
        table.type("we use real dice", "roll")
        tab = opened(device(), table)
        if sides == 6:
            answer_button(tab, "5").click()
        else:
            expect(tab.locator("#options button")).to_have_count(0)
            for result in ("101", "5"):
                tab.get_by_label("A number from 1 to 100").fill(result)
                tab.keyboard.press("Enter")
        assert until(lambda: table.session.latest.board.dice)[0].result == 5
        assert table.heard.count("number") == 1


def test_a_double_tap_answers_one_question(device, table):
    table.begin_play()
    tab = opened(device(), table)
    tab.clock.install()
    tab.clock.pause_at(4e9)  # However slow this machine is, the taps come at one instant.
    answer_button(tab, "done").click()
    until(lambda: "done" in table.heard[-1:])
    count = len(table.heard)
    answer_button(caught_up(tab, table), "done").click()
    tab.clock.run_for(1000)
    answer_button(tab, "roll").click()
    until(lambda: "roll" in table.heard)
    assert table.heard[count:] == ["roll"]


def test_focus_stays_put_and_never_lands_on_a_different_answer(device, table):
    table.begin_play()
    tab = opened(device(), table)
    answer_button(tab, "roll").focus()
    table.type("done")
    assert focused(caught_up(tab, table)) == "roll"
    table.type("pause")
    assert focused(caught_up(tab, table)) == "answers"
    tab.keyboard.press("Tab")
    assert focused(tab) == "resume"
    tab.locator("#text").fill("half a thou")
    table.type("resume")
    assert focused(caught_up(tab, table)) == "text"
    expect(tab.locator("#text")).to_have_value("half a thou")


def test_words_that_do_nothing_are_given_back_and_can_be_read_aloud_as_plain_text(device, table):
    table.begin_play()
    tab = opened(device(), table)
    tab.locator("#text").fill(MARKUP)
    tab.keyboard.press("Enter")
    expect(tab.get_by_text("That did nothing")).to_be_visible()
    tab.get_by_role("button", name="Read aloud").click()
    expect(tab.locator("#captions")).to_contain_text(MARKUP)
    table.type(f"change the event to {MARKUP}")
    expect(tab.locator("#sheets")).to_contain_text(MARKUP)
    expect(tab.locator(".story :is(img, b)")).to_have_count(0)


def test_every_fixed_button_is_understood_and_nothing_is_fetched_from_elsewhere(device, table):
    table.begin_play()
    tab, fetched = device(), []
    tab.on("request", lambda request: fetched.append(request.url))
    opened(tab, table).get_by_text("Ask the facilitator").click()
    count = len(table.heard)
    for pressed, button in enumerate(tab.locator(".drawers [data-say]").all(), 1):
        button.press("Enter")
        until(lambda pressed=pressed: len(table.heard) == count + pressed)
        caught_up(tab, table)
    assert table.heard[count:] == ["repeat", "status", "help", "undo", "read_limits", "open_to_phones"]
    assert [url for url in fetched if not url.startswith(table.url)] == []


def test_a_phone_with_an_old_link_joins_by_the_spoken_code(device, table):
    invitation = table.invite()
    host = opened(device(), table)
    expect(host.locator("#invitation")).to_contain_text(invitation["address"])
    expect(host.locator("#qr")).not_to_have_js_property("naturalWidth", 0)
    phone = device(**PHONE)
    phone.goto(f"http://{invitation['address']}/last-evening/")
    phone.get_by_label("Pairing code").fill("1")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("That is not the code")).to_be_visible()
    phone.get_by_label("Pairing code").fill(host.inner_text("#code"))
    phone.keyboard.press("Enter")
    expect(phone.locator("#seats .player")).to_have_text(list(PLAYERS))
