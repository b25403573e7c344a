"""Runs the page on a thread of its own: on loopback, and on the home network once the host asks."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Self

from aiohttp import web

from facilitator.frontends.page.network import lan_address
from facilitator.frontends.page.site import Site
from facilitator.problem import Problem
from facilitator.session.loop import Session
from facilitator.session.reply import Reply
from facilitator.storage.files import cause_of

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
        self._listening: dict[str, str] = {}  # from an IP address to the same with its port
        self._opening = asyncio.Lock()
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
        return f"http://{self._listening[LOOPBACK]}/{self._site.gate.token}/"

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
        asyncio.run_coroutine_threadsafe(self._open_to_phones(), self._loop)

    def _on_reply(self, reply: Reply) -> None:
        with suppress(RuntimeError):  # The loop has closed, and the session has outlived the page.
            self._loop.call_soon_threadsafe(self._site.feed.show, reply)

    async def _start(self) -> None:
        await self._runner.setup()
        self._site.gate.hosts.add((await self._listen(LOOPBACK)).replace(LOOPBACK, "localhost"))

    async def _listen(self, ip: str) -> str:
        if ip not in self._listening:
            try:
                await web.TCPSite(self._runner, ip, USUAL_PORT).start()
            except OSError:
                await web.TCPSite(self._runner, ip, ANY_PORT).start()
            self._listening[ip] = f"{ip}:{self._runner.addresses[-1][1]}"
            self._site.gate.hosts.add(self._listening[ip])
        return self._listening[ip]

    async def _open_to_phones(self) -> None:
        async with self._opening:
            # Looked up each time, since the host may have joined the Wi-Fi after the last try.
            ip = self._find_address()
            if ip is None:
                await self._site.taps.announce("page.no_network")
                return
            try:
                address = await self._listen(ip)
            except OSError as error:
                await self._site.taps.announce("page.cannot_listen", reason=cause_of(error))
            else:
                await self._site.invite(address)

    async def _stop(self) -> None:
        async with self._opening:
            await self._site.say_goodbye(GOODBYE_SECONDS)
            await self._runner.cleanup()
