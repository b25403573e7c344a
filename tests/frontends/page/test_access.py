"""Which pages get back in after a restart."""

import os
import socket
import stat
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from facilitator.frontends.page import server
from facilitator.storage.kept import ONE_EVENING_S
from tests.frontends.page.table import LAN, Table, until
from tests.frontends.page.tabs import call_button, opened


@contextmanager
def saved_table(**options):
    with Table(keep=True, **options) as table:
        table.type("funny")
        table.invite()
        yield table


@pytest.fixture
def earlier():
    with saved_table() as table:
        return table


def admits(table, earlier):
    return table.request("GET", earlier.path).status == 200


def ips(table):
    return {address[0] for address in table.page._runner.addresses}


def test_a_resumed_game_has_its_old_addresses_but_no_spoken_code(earlier):
    with Table(keep=True, resume=True) as table:
        assert admits(table, earlier) and table.url == earlier.url and LAN in ips(table)
        assert table.view()["invitation"]["code"] is None


def test_on_another_network_it_stays_shut_to_phones(earlier):
    with Table(keep=True, resume=True, address="127.0.0.3") as table:
        assert ips(table) == {"127.0.0.1"}


def test_if_its_address_has_been_taken_it_says_so(earlier):
    with socket.create_server(("127.0.0.1", earlier.port)), Table(keep=True, resume=True) as table:
        until(lambda: table.session.language.text("page.moved") in table.session.latest.said)
        assert table.port != earlier.port


def test_old_pages_get_in_only_once_their_game_is_picked_up(earlier):
    with Table(None, (), keep=True) as table:
        assert not admits(table, earlier) and LAN not in ips(table)
        table.type("yes")
        until(lambda: admits(table, earlier))
        assert admits(table, table)
    with Table(keep=True, resume=True) as again:
        assert admits(again, earlier) and admits(again, table)


def test_another_game_lets_no_old_page_in_and_takes_none_of_its_taps(device, monkeypatch):
    with saved_table() as earlier:
        tab = opened(device(), earlier)
        tab.route("**/tap", lambda route: route.abort())
        call_button(tab, "X card").click()
    monkeypatch.setattr(server, "USUAL_PORT", earlier.port)
    with saved_table() as table:  # The very same players and seed.
        assert not admits(table, earlier)
        with tab.expect_response(lambda response: response.url.endswith("tap") and response.status == 403):
            tab.unroute("**/tap")
        expect(tab.get_by_role("link", name="join with a code")).to_be_visible()
        assert "x_card" not in table.heard


@pytest.mark.parametrize("harm", ["age", "damage"])
def test_a_record_from_another_evening_or_a_damaged_one_lets_nobody_in(earlier, home, harm):
    (record,) = home.glob("pages/*.page")
    if harm == "age":
        os.utime(record, (0, record.stat().st_mtime - ONE_EVENING_S - 1))
    else:
        record.write_bytes(record.read_bytes()[:-1])
    with Table(keep=True, resume=True) as table:
        assert not admits(table, earlier) and LAN not in ips(table)


def test_the_record_is_its_owners_alone_and_goes_with_the_game(home):
    with saved_table(die=2) as table:
        (record,) = home.glob("pages/*.page")
        assert sys.platform == "win32" or stat.S_IMODE(record.stat().st_mode) == 0o600
        table.type_until(lambda _: table.session.latest.over)
    assert not record.exists()


def test_if_the_record_cannot_be_written_it_says_so_and_plays_on(home):
    home.mkdir()
    (home / "pages").touch()
    with Table(keep=True) as table:
        table.type("funny")
        until(lambda: "join again" in " ".join(table.replies[-1].said))
        assert table.tap(kind="call", name="x_card").status == 200
