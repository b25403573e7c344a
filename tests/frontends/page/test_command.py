"""The page as a host gets it: from the command line, or by asking in mid-game."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack, closing
from threading import Timer

import pytest
from playwright.sync_api import expect

from tests.frontends.page.table import LAN, PATIENCE_SECONDS
from tests.frontends.page.tabs import PHONE, answer_button, call_button, enter, open_drawer

# The real program, but for its port and the address that stands in for a home network.
PROGRAM = f"""
from facilitator.cli.main import main
from facilitator.frontends.page import network, server
server.USUAL_PORT = server.ANY_PORT
network.likeliest_address = lambda interfaces: {LAN!r}
raise SystemExit(main())
"""
NEW_GAME = ("waiting", "--players", "Ana,Ben", "--seed", "1")


class Host:
    def __init__(self, home, *options):
        self.process = subprocess.Popen(
            [sys.executable, "-c", PROGRAM, "play", "--text", *options],
            env=os.environ | {"FACILITATOR_HOME": str(home)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._deadline = Timer(4 * PATIENCE_SECONDS, self.process.kill)
        self._deadline.start()

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def read(self, pattern):
        found = next(filter(None, (re.search(pattern, line) for line in self.process.stdout)), None)
        assert found, f"the program ended without printing {pattern}"
        return found

    def close(self):
        self._deadline.cancel()
        with self.process:
            self.process.kill()


@pytest.fixture
def start(tmp_path):
    with ExitStack() as hosts:
        yield lambda *options: hosts.enter_context(closing(Host(tmp_path, *options)))


def test_web_serves_the_game_that_is_being_typed_and_ends_with_it(start, device):
    host, tab = start(*NEW_GAME, "--web"), device()
    tab.goto(host.read(r"http://127\.0\.0\.1:\S+")[0])
    answer_button(tab, "funny").click()
    host.read("Funny it is")
    host.type("pause")
    expect(tab.get_by_text("Safety question")).to_be_visible()
    expect(tab.locator("#phones")).to_be_hidden()
    host.process.stdin.close()
    expect(tab.get_by_text("The facilitator has finished")).to_be_visible()
    assert host.process.wait() == 0


def test_a_phone_joins_by_the_code_that_is_read_out_at_launch(start, device):
    host, phone = start(*NEW_GAME, "--web", "lan"), device(**PHONE)
    join(host, phone)
    call_button(phone, "X card").tap()
    host.read("X card. We've stopped")


def test_pages_come_back_after_a_kill_and_after_a_quit_with_what_was_tapped_meanwhile(start, device):
    host, laptop, phone = start(*NEW_GAME), device(), device(**PHONE)
    host.type("funny")
    host.type("let phones join")
    laptop.goto(host.read(r"http://127\.0\.0\.1:\S+")[0])
    join(host, phone)
    host.close()
    expect(phone.locator("#link")).to_contain_text("Out of touch")
    call_button(phone, "X card").tap()
    enter(open_drawer(phone, "Add a line or veil"), "Subject", "wasps")
    expect(phone.locator("#limit-news")).to_contain_text("Not sent yet")

    host = start("--resume")
    for tab in laptop, phone:
        expect(tab.locator("#captions")).to_contain_text("X card. We've stopped")
    expect(phone.locator("#limit-news")).not_to_contain_text("Not sent yet")
    host.process.stdin.close()
    expect(phone.locator("#link")).to_contain_text("finished")
    assert host.process.wait() == 0

    host = start()
    host.read("pick it up")
    host.type("yes")
    host.type("read the lines and veils")
    for tab in laptop, phone:
        expect(tab.locator("#captions")).to_contain_text("Wasps")
        expect(call_button(tab, "X card")).to_be_visible()


def join(host, phone):
    address, code = host.read(r"open (\S+) and enter ([\d ]+)").groups()
    assert address.startswith(LAN)
    phone.goto(f"http://{address}")
    enter(phone, "Pairing code", code)
    expect(phone.locator("#seats .player")).to_have_text(["Ana", "Ben"])
