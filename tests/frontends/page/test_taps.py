import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import aiohttp
import pytest

from facilitator.engine.commands import SAFETY_CALLS
from facilitator.engine.intents import Intent
from facilitator.frontends.page import site, taps
from tests.frontends.page.table import PATIENCE_SECONDS, Table, until


@pytest.mark.parametrize("name", sorted(SAFETY_CALLS))
def test_a_tapped_call_is_announced_exactly_as_any_other(table, name):
    table.begin_play()
    table.tap(kind="call", name=name)
    with Table() as other:
        other.begin_play()
        assert table.replies[-1].said == other.session.act(Intent(name)).said != []


def test_a_late_answer_is_dropped_but_a_late_safety_call_is_not(table):
    table.begin_play()
    question = table.asking.id
    assert json.loads(table.tap(kind="say", text="done", question=question).text) == {"fate": "taken"}
    table.wait(1)
    assert json.loads(table.tap(kind="say", text="done", question=question).text) == {"fate": "late"}
    table.tap(kind="say", text="x card", question=question)
    assert table.heard[-2:] == ["done", "x_card"]


def test_two_phones_that_are_too_late_with_one_call_are_both_told(table):
    table.begin_play()
    question = table.asking.id
    table.type("x card")
    for _ in range(2):
        assert "late" in table.tap(kind="call", name="fast_forward", question=question).text


def test_a_character_is_named_only_for_somebody_who_is_seated(table):
    assert "late" in table.tap(kind="words", name="name_character", text="Mab", player=99).text
    assert table.heard == []


def test_a_tap_after_the_table_has_quit_is_left_with_the_page(table):
    assert table.type("quit", "yes").over
    assert table.tap(kind="call", name="x_card").status == 429


def test_a_line_that_is_slow_to_read_holds_up_no_page_and_no_call(table, monkeypatch):
    reading, may_finish, read = threading.Event(), threading.Event(), table.session.evening.read

    def slowly(*arguments):
        reading.set()
        may_finish.wait(PATIENCE_SECONDS)
        return read(*arguments)

    monkeypatch.setattr(table.session.evening, "read", slowly)
    with ThreadPoolExecutor(1) as phone:
        phone.submit(table.tap, kind="say", text="say hello")
        assert reading.wait(PATIENCE_SECONDS)
        table.tap(kind="call", name="x_card")
        assert table.view()["asking"]["is_safety"] and table.heard == ["x_card"]
        may_finish.set()


def test_a_tap_that_is_sent_again_acts_once(table):
    for _ in range(3):
        assert table.tap(kind="call", name="n_card", id="same").status == 200
    assert table.heard == ["n_card"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"[]", 400),
        (b'{"kind": "call", "id": "1", "name": "fast_forward"}', 400),
        (b'{"kind": "say", "id": "1", "question": 1, "text": "\xff"}', 400),
        (b'{"kind": "say", "id": "1", "question": 1, "text": "\\ud800"}', 400),
        (b'{"kind": "call", "id": "1", "question": 1, "name": "quit"}', 400),
        (b'{"kind": "words", "id": "1", "question": 1, "name": "quit", "text": "wasps"}', 400),
        pytest.param(
            b'{"kind": "say", "id": "1", "question": 1, "text": "%s"}' % (b"a" * 1001), 400, id="long"
        ),
        pytest.param(b" " * 9000, 413, id="large"),
    ],
)
def test_a_bad_message_is_refused_and_changes_nothing(table, body, status):
    assert table.request("POST", f"{table.path}tap", body).status == status
    assert len(table.replies) == 1


def test_a_flood_is_limited_but_no_safety_call_is(monkeypatch):
    monkeypatch.setattr(taps, "BURST_SECONDS", 3600)
    with Table() as table:
        statuses = [table.tap(kind="say", text="repeat").status for _ in range(taps.BURST + 5)]
        assert statuses == [200] * taps.BURST + [429] * 5
        for _ in range(2 * taps.BURST):
            assert table.tap(kind="call", name="x_card").status == 200
        assert table.heard.count("x_card") >= 1


def test_a_busy_session_holds_up_no_page_and_a_call_overtakes_the_waiting_taps(table):
    busy, free = threading.Event(), threading.Event()
    table.session.watch(lambda _: (busy.set(), free.wait(PATIENCE_SECONDS)))
    with ThreadPoolExecutor(12) as phones:
        for number in range(10):
            phones.submit(table.tap, kind="say", text=f"say number {number}")
        assert busy.wait(PATIENCE_SECONDS)
        phones.submit(table.tap, kind="call", name="x_card")
        until(lambda: len(table.page._site.taps._recent) == 11)
        assert table.view()["captions"]
        assert table.heard == ["narrate"]
        free.set()
    assert table.heard.index("x_card") == 1


def test_a_stalled_phone_holds_up_nobody_and_then_skips_to_the_present(table):
    table.begin_play()

    async def next_view(socket):
        await socket.send_str("next")
        return await socket.receive_json()

    async def play():
        async with aiohttp.ClientSession() as client, table.connect(client) as stalled:
            async with table.connect(client) as awake:
                await next_view(stalled)
                for _ in range(200):
                    table.type("help")
                    await next_view(awake)
                question = table.type("pause").asking.id
                while (latest := await next_view(awake))["asking"]["id"] != question:
                    pass
            assert await next_view(stalled) == latest
            table.__exit__()  # A phone that asks for nothing cannot keep the program from ending, either.

    asyncio.run(play())


def test_open_pages_are_limited_but_a_safety_call_still_gets_in(table, monkeypatch):
    monkeypatch.setattr(site, "MOST_PAGES", 3)

    async def crowd():
        async with aiohttp.ClientSession() as client, AsyncExitStack() as pages:
            for _ in range(3):
                await pages.enter_async_context(table.connect(client))
            with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
                await table.connect(client)
            table.tap(kind="call", name="x_card")

    asyncio.run(crowd())
    assert table.heard == ["x_card"]
