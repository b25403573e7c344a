"""Runs the page on a thread of its own: on loopback, and on the home network once the host asks."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from threading import Thread
from typing import Any, Self

from aiohttp import web

from facilitator.frontends.page.access import Access, Address, recall, remember
from facilitator.frontends.page.network import lan_address
from facilitator.frontends.page.site import Site
from facilitator.problem import Problem
from facilitator.session.loop import Session
from facilitator.session.reply import Reply
from facilitator.storage.files import cause_of
from facilitator.storage.pages import forget_stale

LOOPBACK = "127.0.0.1"
# Easy to say, and the same each evening, so that a browser keeps its display settings.
USUAL_PORT = 8400
ANY_PORT = 0
GOODBYE_SECONDS = 2  # for a slow phone to fetch the last view; a quick one is not waited for
HANG_UP_SECONDS = 0.1


class TablePage:
    def __init__(
        self, session: Session, lan: bool = False, find_address: Callable[[], str | None] = lan_address
    ) -> None:
        self._session = session
        self._lan = lan
        self._find_address = find_address
        self._site = Site(session)
        self._listening: list[Address] = []
        self._save_name = ""  # of the game whose pages are let in
        self._opening = asyncio.Lock()
        self._errands: set[asyncio.Task[None]] = set()
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, name="page", daemon=True)
        # Both of aiohttp's logs name the phone behind a request, and with it whoever made a safety call.
        no_log = logging.Logger("page")
        no_log.disabled = True
        self._runner = web.AppRunner(
            self._site.app, access_log=None, logger=no_log, shutdown_timeout=HANG_UP_SECONDS
        )

    @property
    def url(self) -> str:
        """For a browser on this machine. It holds the token."""
        return f"http://{LOOPBACK}:{self._port_at(LOOPBACK)}/{self._site.gate.token}/"

    def __enter__(self) -> Self:
        self._thread.start()
        try:
            asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        except OSError as error:
            self.__exit__()
            raise Problem("page.cannot_listen", reason=cause_of(error)) from None
        self._session.watch(self._on_reply)
        self._on_reply(self._session.latest)
        if self._lan:
            self.open_to_phones()
        return self

    def __exit__(self, *_: object) -> None:
        asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def open_to_phones(self) -> None:
        """Returns at once, so that it can be called while the session is telling its watchers."""
        self._in_background(self._open_to_phones)

    def _on_reply(self, reply: Reply) -> None:
        with suppress(RuntimeError):  # The loop has closed, and the session has outlived the page.
            self._loop.call_soon_threadsafe(self._site.feed.show, reply)
            if self._session.evening.store.save_name != self._save_name:
                self._in_background(self._follow_game)

    def _in_background(self, errand: Callable[[], Coroutine[Any, Any, None]]) -> None:
        async def alone() -> None:
            async with self._opening:
                await errand()

        def begin() -> None:
            self._errands.add(task := asyncio.create_task(alone()))
            task.add_done_callback(self._errands.remove)

        self._loop.call_soon_threadsafe(begin)

    async def _start(self) -> None:
        await self._runner.setup()
        await self._let_pages_back()
        await self._listen_anywhere(LOOPBACK)
        await self._remember()

    async def _follow_game(self) -> None:
        if await self._let_pages_back():
            await self._remember()

    async def _let_pages_back(self) -> bool:
        """Tells whether a game has just been saved or picked up, and admits the pages that it had."""
        save_name = self._session.evening.store.save_name
        if save_name in ("", self._save_name):
            return False
        self._save_name = save_name
        earlier = await asyncio.to_thread(recall, save_name)
        self._site.gate.admit(earlier.tokens)
        # On any other network than the one that the host opened it to, the page stays shut.
        here = (LOOPBACK, self._find_address())
        for ip, port in earlier.addresses:
            if ip in here and (ip, port) not in self._listening:
                try:
                    await self._listen(ip, port)
                except OSError:
                    self._session.announce("page.moved")
                else:
                    if ip != LOOPBACK:
                        self._site.show_address(f"{ip}:{port}")
        return True

    async def _remember(self) -> None:
        if self._save_name:
            access = Access(self._site.gate.tokens, tuple(self._listening))
            try:
                await asyncio.to_thread(remember, self._save_name, access)
            except Problem as problem:
                self._session.announce(problem.key, **problem.values)

    def _port_at(self, ip: str) -> int | None:
        return next((port for each, port in self._listening if each == ip), None)

    async def _listen_anywhere(self, ip: str) -> None:
        if self._port_at(ip) is None:
            try:
                await self._listen(ip, USUAL_PORT)
            except OSError:
                await self._listen(ip, ANY_PORT)

    async def _listen(self, ip: str, port: int) -> None:
        await web.TCPSite(self._runner, ip, port).start()
        port = self._runner.addresses[-1][1]
        self._listening.append((ip, port))
        names = (ip, "localhost") if ip == LOOPBACK else (ip,)
        self._site.gate.hosts.update(f"{name}:{port}" for name in names)

    async def _open_to_phones(self) -> None:
        # Looked up each time, since the host may have joined the Wi-Fi after the last try.
        ip = self._find_address()
        if ip is None:
            self._session.announce("page.no_network")
            return
        try:
            await self._listen_anywhere(ip)
        except OSError as error:
            self._session.announce("page.cannot_listen", reason=cause_of(error))
        else:
            await self._remember()
            self._site.invite(f"{ip}:{self._port_at(ip)}")

    async def _stop(self) -> None:
        await asyncio.gather(*self._errands)
        await self._site.say_goodbye(GOODBYE_SECONDS)
        await self._runner.cleanup()
        self._site.taps.close()
        forget_stale()
