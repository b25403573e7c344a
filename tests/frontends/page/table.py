"""A real session with its page, and the ways in which the tests reach them."""

import asyncio
import json
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import aiohttp

from facilitator.frontends.page import TablePage
from facilitator.session.loop import open_session

PLAYERS = ("Ana", "Ben", "Chidi", "Dee")
TALK = "Then the old walrus hands me his marmalade and we wander down to the pier"
PATIENCE_SECONDS = 20
MOMENT = 2  # seconds after which a tap is no longer the double of the one before
# Stands in for the home network, so that no test listens on a real one.
LAN = "127.0.0.2"


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)
    return result


def next_step(asking):
    return "use that" if "use that" in asking.options else next(iter(asking.options), "a lighthouse")


class Table:
    def __init__(self, game="waiting", players=PLAYERS, address=LAN, lan=False, keep=False, **options):
        self.session = open_session(keep=keep, game=game, players=players, seed=3, **options)
        # Time stands still unless a test moves it, so that what is a double tap never rests on the load.
        self.seconds, self.replies = 0, []
        self.session.clock = lambda: self.seconds
        self.session.watch(self.replies.append)
        self.page = TablePage(self.session, lan, lambda: address)

    def __enter__(self):
        self.session.start()
        self._running = self.session.running()
        self._running.__enter__()
        self.page.__enter__()
        self.url = self.page.url
        self.host, self.path = urlsplit(self.url)[1:3]
        self.port, self.closed = urlsplit(self.url).port, False
        return self

    def __exit__(self, *_):
        if not self.closed:
            self.closed = True
            self.page.__exit__()
            self._running.__exit__(None, None, None)
            self.session.close()

    @property
    def asking(self):
        return self.session.latest.asking

    @property
    def heard(self):
        return [reply.heard.name for reply in self.replies if reply.heard]

    @property
    def turn(self):
        return next(seat.player for seat in self.session.latest.board.seats if seat.has_turn)

    def wait(self, seconds):
        self.seconds += seconds
        self.session.settle()

    def type(self, *lines):
        return [self.session.say(line) for line in lines][-1]

    def type_until(self, wanted):
        for _ in range(300):
            if wanted(self.asking):
                return
            self.type(next_step(self.asking))
        raise AssertionError(f"never got past {self.asking}")

    def begin_play(self):
        self.type_until(lambda asking: asking.kind == "play" and "roll" in asking.options)
        self.wait(MOMENT)

    def request(self, method, path, body=None, host=None, **headers):
        """Sends what a browser on the page would, but for the headers given. None leaves one out."""
        host = host or self.host
        headers = {"Origin": f"http://{host}", "Content-Type": "application/x-www-form-urlencoded"} | headers
        connection = HTTPConnection(host, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, path, body, {name: value for name, value in headers.items() if value})
            response = connection.getresponse()
            response.text = response.read().decode()
            return response
        finally:
            connection.close()

    def tap(self, **tap):
        tap = {"id": secrets.token_hex(), "question": self.asking.id, **tap}
        return self.request("POST", f"{self.path}tap", json.dumps(tap))

    def connect(self, client):
        return client.ws_connect(f"{self.url}live", origin=f"http://{self.host}")

    def view(self):
        """What a page that connects now is sent."""

        async def fetch():
            async with aiohttp.ClientSession() as client, self.connect(client) as socket:
                await socket.send_str("next")
                return await socket.receive_json()

        with ThreadPoolExecutor(1) as aside:  # Playwright may have this thread's event loop.
            return aside.submit(asyncio.run, fetch()).result()

    def invite(self):
        """Opens the page to phones, and gives the address and code once they have been read out."""
        count = len(self.replies)
        self.page.open_to_phones()
        until(lambda: len(self.replies) > count)
        return self.view()["invitation"]
