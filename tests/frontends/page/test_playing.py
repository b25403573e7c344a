"""Whole games, and the ways of answering, in a real browser."""

import random
from functools import partial

import pytest
from playwright.sync_api import expect

from facilitator.engine.intents import Intent
from tests.frontends.page.table import PLAYERS, TALK, Table, until
from tests.frontends.page.tabs import PHONE, answer_button, caught_up, enter, fate_of, open_drawer, opened

MARKUP = '<img src=x onerror="alert(1)"> & <b>bold'


def choose(table, chance, turns):
    """A phrase that keeps the evening moving, and the field to type it in if it has no button."""
    asking = table.asking
    for hastening in ("start on a d20", "everyone"):  # As written, The Affected takes dozens of rounds.
        if hastening in asking.options:
            return hastening
    if "surprise us with both" in asking.options and chance.random() < 0.3:
        return "surprise us with both"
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
                open_drawer(tab, "End the story")
                answer_button(tab, phrase).press("Enter")
            elif phrase in table.asking.options:
                answer_button(tab, phrase).press("Enter")
            else:
                enter(tab, "Type your answer", phrase)
            until(lambda count=count: len(table.heard) > count)
            if table.session.latest.over:
                break
            if table.asking.prompt == table.session.language.text("check_in.anyone_else"):
                table.wait(10)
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
    welcome, tab = table.session.latest.said[:-1], opened(device(), table)
    for key in ("page.locked", "page.no_network"):
        news = [table.session.announce(key)]
        expect(tab.locator("#captions p")).to_have_text(welcome + news)
    expect(tab.locator("#captions p")).to_have_text(table.type("funny").said[:-1])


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
            for result in ("101", "00"):
                fate_of(caught_up(tab, table), partial(enter, tab, "A number from 1 to 100", result))
        assert until(lambda: table.session.latest.board.dice)[0].result == (5 if sides == 6 else 100)


def test_a_coin_has_heads_and_tails(device):
    with Table(die=2) as table:
        table.begin_play()
        table.type("we use real dice", "roll")
        tab = opened(device(), table)
        expect(tab.locator("#options button")).to_have_text(["Heads", "Tails"])
        fate_of(tab, tab.get_by_role("button", name="Tails").click)
        assert table.session.latest.board.dice[0].result == 2


def test_a_vote_and_how_the_story_stands_can_be_followed_without_hearing(device):
    with Table("everyman") as table:
        table.type_until(lambda asking: asking.endings)
        tab = opened(device(), table)
        table.type("conflict", "the bridge falls", "they get across", "that's all")
        first = table.turn
        fate_of(caught_up(tab, table), tab.get_by_role("button", name="the bridge falls").click)
        expect(tab.locator("#sheets")).to_contain_text(f"Backed by {first}")
        expect(tab.locator("#prompt")).to_contain_text(table.turn)
        expect(tab.locator("[aria-current]")).to_contain_text(table.turn)
        expect(tab.locator("#turn")).to_be_empty()

        table.type("cancel", "the story is cooperative", "yes")
        table.type("the Protagonist reached their goal", "yes")
        for news in ("cooperative", "goal reached"):
            expect(tab.locator("#sheets")).to_contain_text(news, ignore_case=True)


def test_an_ending_asks_first_and_a_double_tap_does_not_answer(device):
    with Table("everyman") as table:
        table.type_until(lambda asking: asking.endings)
        tab = open_drawer(opened(device(), table), "End the story")
        fate_of(tab, answer_button(tab, "everyone is dead").click)
        answer_button(caught_up(tab, table, after=0.1), "yes").click()
        fate_of(caught_up(tab, table), answer_button(tab, "no").click)
        assert table.heard[-2:] == ["unsure", "no"]
        expect(caught_up(tab, table).locator("#endings")).to_be_hidden()


def test_it_shows_whether_it_listens_what_it_heard_and_what_it_doubts(device, table):
    table.begin_play()
    tab = opened(device(), table)
    expect(tab.locator("#microphone")).to_have_text("No microphone")
    table.session.evening.has_microphone = True
    for line, shown in [("mute", "Microphone closed"), ("unmute", "Listening"), ("go to sleep", "Asleep")]:
        table.type(line)
        expect(tab.locator("#microphone")).to_have_text(shown)
    table.type("wake up", "I'm finished")
    expect(tab.locator("#understood")).to_have_text("Heard “done”")
    table.session.send(Intent("skip"), "voice", sure=False).result()
    expect(tab.locator("#prompt")).to_have_text('Did you say "skip"?')
    fate_of(caught_up(tab, table), answer_button(tab, "yes").click)
    assert table.turn == "Chidi"


def test_a_question_shows_once_however_briefly_it_was_said_and_not_after_the_goodbye(device, table):
    table.begin_play()
    tab = opened(device(), table)
    table.type("brief prompts")
    brief = table.type("done").said[-1]
    assert brief != table.asking.prompt
    expect(tab.locator("#prompt")).to_have_text(table.asking.prompt)
    expect(tab.locator("#captions")).not_to_contain_text("Ben")
    goodbye = table.type("quit", "yes").said
    expect(tab.locator("#captions p")).to_have_text(goodbye)
    expect(tab.locator("#question")).to_be_hidden()


def test_read_aloud_is_never_a_command_or_an_answer_and_is_plain_text(device):
    with Table(players=()) as table:
        tab = opened(device(), table)
        for before, words in [
            ((), "😀"),
            (("Ana and Ben", "yes"), "That again?"),
            (("go to sleep",), MARKUP),
        ]:
            before and table.type(*before)
            asking = table.asking
            assert fate_of(caught_up(tab, table), partial(enter, tab, "to speak", words)) == "taken"
            assert (table.heard[-1], table.replies[-1].said, table.asking) == ("narrate", [words], asking)
            expect(tab.locator("#captions")).to_have_text(words)
        expect(tab.locator("#news")).to_be_empty()
        expect(tab.locator(".story :is(img, b)")).to_have_count(0)


def test_a_note_the_scene_and_a_character_are_given_from_the_page(device, table):
    table.begin_play()
    tab = open_drawer(opened(device(), table), "Notes, scene")
    tab.get_by_label("Whose character").select_option("Chidi")
    for label, words in [("to remember", MARKUP), ("Where the story", "roll"), ("character’s name", "Mab")]:
        assert fate_of(caught_up(tab, table), partial(enter, tab, label, words)) == "taken"
    assert table.heard[-3:] == ["note", "set_scene", "name_character"]
    expect(tab.locator("#sheets")).to_contain_text(MARKUP)
    expect(tab.locator("#seats li", has_text="Chidi")).to_contain_text("Mab")
    expect(tab.locator(".story :is(img, b)")).to_have_count(0)


def test_every_fixed_button_and_any_typed_command_works_and_nothing_is_fetched_from_elsewhere(device, table):
    table.begin_play()
    tab, fetched = device(), []
    tab.on("request", lambda request: fetched.append(request.url))
    open_drawer(opened(tab, table), "Ask the facilitator")
    assert fate_of(tab, lambda: enter(tab, "Type any command", TALK)) == "nothing"
    expect(tab.get_by_label("Type any command")).to_have_value(TALK)
    fate_of(tab, lambda: enter(tab, "Type any command", "Dee is away"))
    assert table.heard[-1] == "away"
    for button in tab.locator("[data-ask]").all():
        fate_of(caught_up(tab, table), button.click)
        assert table.heard[-1] == button.get_attribute("data-ask")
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
