import socket

import pytest

from facilitator.frontends.page import server
from facilitator.frontends.page.pairing import TRIES
from tests.frontends.page.table import LAN, Table, until

X_CARD = '{"kind": "call", "name": "x_card", "id": "1", "question": 0}'
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def pair(table, invitation, code):
    return table.request("POST", "/", f"code={code}", host=invitation["address"])


def other_than(code):
    return f"{(int(code) + 1) % 10**6:06}"


def test_it_listens_on_loopback_alone_until_the_host_asks(table):
    ip, port = table.host.split(":")
    assert ip == "127.0.0.1"
    assert [address[0] for address in table.page._runner.addresses] == [ip]
    assert table.view()["invitation"] is None
    assert table.request("POST", "/", "code=000000").status == 403
    assert table.request("GET", table.path, Host=f"localhost:{port}", Origin=None).status == 200


def test_two_tables_on_one_machine_have_their_own_port_and_token(table, monkeypatch):
    monkeypatch.setattr(server, "USUAL_PORT", table.port)
    with Table() as other:
        assert other.host != table.host
        assert other.request("GET", table.path).status == 303
        assert other.request("GET", other.path).status == 200


@pytest.mark.parametrize("token", ["guess", "%C3%A9", "%ff"])
def test_nothing_of_the_game_is_served_without_the_token(table, token):
    table.invite()
    for name in ("", "main.js", "qr.svg", "live"):
        assert table.request("GET", f"/{token}/{name}").getheader("Location") == "/"
    assert table.request("GET", f"/{token}/live", **UPGRADE).status == 403
    assert table.request("POST", f"/{token}/tap", X_CARD).status == 403
    assert table.path.strip("/") not in table.request("GET", "/").text
    assert table.heard == []


def test_only_the_pages_own_files_are_served(table):
    for name in ("../site.py", "..%2Fsite.py", "site.py"):
        assert table.request("GET", table.path + name).status == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": None},
    ],
)
def test_another_site_is_refused_even_with_the_token(table, headers):
    assert table.request("POST", f"{table.path}tap", X_CARD, **headers).status == 403
    assert table.request("GET", f"{table.path}live", **UPGRADE, **headers).status == 403
    assert table.heard == []
    assert table.request("GET", f"{table.path}live", **UPGRADE).status == 101


def test_browsers_are_told_to_store_nothing_and_load_nothing_from_elsewhere(table):
    for path in ("/", table.path):
        response = table.request("GET", path)
        assert response.getheader("Cache-Control") == "no-store"
        assert "default-src 'none'" in response.getheader("Content-Security-Policy")
        assert "unsafe" not in response.getheader("Content-Security-Policy")


def test_the_address_and_code_are_read_out_and_the_code_buys_the_token(table):
    invitation = table.invite()
    said = " ".join(table.replies[-1].said)
    assert invitation["address"].startswith(LAN)
    assert invitation["address"] in said and " ".join(invitation["code"]) in said
    assert pair(table, invitation, other_than(invitation["code"])).status == 403
    assert pair(table, invitation, "+".join(invitation["code"])).getheader("Location") == table.path
    assert table.request("GET", f"{table.path}qr.svg", host=invitation["address"]).status == 200
    assert table.invite() == invitation


def test_asking_for_the_network_at_launch_reads_the_address_out():
    with Table(lan=True) as table:
        until(lambda: any(LAN in line for reply in table.replies for line in reply.said))


def test_guessing_locks_the_code_until_the_host_asks_for_another(table):
    invitation = table.invite()
    for slip in ("", "12", "words") * TRIES:
        pair(table, invitation, slip)
    for _ in range(TRIES - 1):
        pair(table, invitation, other_than(invitation["code"]))
    assert pair(table, invitation, invitation["code"]).status == 303
    pair(table, invitation, other_than(invitation["code"]))
    assert pair(table, invitation, invitation["code"]).status == 403
    until(lambda: table.replies[-1].said == [table.session.language.text("page.locked")])
    assert table.view()["invitation"]["code"] is None
    assert table.tap(kind="call", name="pause").status == 200
    renewed = table.invite()
    assert pair(table, renewed, renewed["code"]).status == 303


def test_with_no_home_network_it_says_so():
    with Table(address=None) as table:
        assert table.invite() is None
        assert table.replies[-1].said == [table.session.language.text("page.no_network")]


def test_no_request_is_logged_however_malformed(table, caplog, capfd):
    caplog.set_level("INFO")
    table.tap(kind="call", name="x_card")
    table.tap(kind="words", name="private_line", text="wasps")
    assert table.request("POST", "/", b"code=\xff").status == 400
    ip, port = table.host.split(":")
    with socket.create_connection((ip, int(port))) as garbled:
        garbled.sendall(b"GET / HTTP/1.1\r\nnot a header\r\n\r\n")
        assert b"400" in garbled.recv(100)
    table.__exit__()
    assert caplog.text == ""
    assert capfd.readouterr() == ("", "")
