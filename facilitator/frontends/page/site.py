"""The page's addresses. Only the pairing form and its style sheet are served without the token."""

import asyncio
import io
from contextlib import suppress
from importlib.resources import files
from pathlib import PurePath
from string import Template

import msgspec
import segno
from aiohttp import web

from facilitator.frontends.page.feed import Feed, Invitation
from facilitator.frontends.page.gate import Gate
from facilitator.frontends.page.pairing import Pairing
from facilitator.frontends.page.taps import Tap, Taps, TryLater
from facilitator.session.loop import Session

LARGEST_REQUEST = 8192
MOST_PAGES = 64
HEARTBEAT_SECONDS = 2  # static/connection.js gives up on a socket that misses two.
STALLED_SECONDS = 30
# Named here because Windows takes them from a registry, which often calls a script plain text.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Site:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.gate = Gate()
        self.feed = Feed(session)
        self.taps = Taps(session)
        self._pairing: Pairing | None = None
        self._open_pages: set[asyncio.Future[None]] = set()  # each is done when its page has gone
        self._static = {
            file.name: file.read_text("utf-8")
            for file in (files(__package__) / "static").iterdir()
            if PurePath(file.name).suffix in TYPES
        }
        self.app = web.Application(middlewares=[self.gate.guard], client_max_size=LARGEST_REQUEST)
        self.app.on_response_prepare.append(self.gate.add_headers)
        self.app.add_routes(
            [
                web.get("/", self._ask_for_code),
                web.post("/", self._pair),
                web.get(r"/{name:base\.css}", self._file),
                web.get("/{token}/live", self._live),
                web.post("/{token}/tap", self._tap),
                web.get("/{token}/qr.svg", self._qr_code),
                web.get("/{token}/{name:[^/]*}", self._file),
            ]
        )

    def show_address(self, address: str) -> None:
        """For the QR code alone: no spoken code works until the host asks for one."""
        if self.feed.view.invitation is None:
            self.feed.update(invitation=Invitation(address, None))

    def invite(self, address: str) -> None:
        if self._pairing is None or self._pairing.locked:
            self._pairing = Pairing()
        self.feed.update(invitation=Invitation(address, self._pairing.code))
        # Spaced, so that the voice gives digits and not hundreds of thousands.
        self._session.announce("page.join", address=address, code=" ".join(self._pairing.code))

    async def say_goodbye(self, seconds: float) -> None:
        """Gives the open pages a moment to fetch the last view."""
        self.feed.end()
        if self._open_pages:
            await asyncio.wait(self._open_pages, timeout=seconds)

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "table.html"
        if name not in self._static:
            raise web.HTTPNotFound
        return web.Response(text=self._static[name], content_type=TYPES[PurePath(name).suffix])

    async def _ask_for_code(self, _request: web.Request) -> web.Response:
        return self._pairing_form("asking", 200)

    async def _pair(self, request: web.Request) -> web.Response:
        try:
            typed = str((await request.post()).get("code", ""))
        except (ValueError, LookupError):  # Not text, or in no known encoding.
            raise web.HTTPBadRequest from None
        pairing, invitation = self._pairing, self.feed.view.invitation
        if pairing is None or invitation is None or pairing.locked:
            return self._pairing_form("closed", 403)
        if pairing.accepts(typed):
            raise web.HTTPSeeOther(f"/{self.gate.token}/")
        if not pairing.locked:
            return self._pairing_form("wrong", 403)
        self.feed.update(invitation=Invitation(invitation.address, None))
        self._session.announce("page.locked")
        return self._pairing_form("closed", 403)

    def _pairing_form(self, state: str, status: int) -> web.Response:
        form = Template(self._static["pair.html"]).substitute(state=state)
        return web.Response(text=form, content_type="text/html", status=status)

    async def _qr_code(self, _request: web.Request) -> web.Response:
        if self.feed.view.invitation is None:
            raise web.HTTPNotFound
        picture = io.BytesIO()
        link = f"http://{self.feed.view.invitation.address}/{self.gate.token}/"
        segno.make_qr(link).save(picture, kind="svg", light="white", omitsize=True)
        return web.Response(body=picture.getvalue(), content_type=TYPES[".svg"])

    async def _tap(self, request: web.Request) -> web.Response:
        try:
            tap = msgspec.json.decode(await request.read(), type=Tap)
        except (msgspec.DecodeError, UnicodeError):
            raise web.HTTPBadRequest from None
        try:
            return web.json_response({"fate": await self.taps.take(tap, request.remote or "")})
        except TryLater:
            raise web.HTTPTooManyRequests from None

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        """Sends a view only when the page asks for the next, so nothing piles up behind a stalled phone."""
        if len(self._open_pages) >= MOST_PAGES:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(receive_timeout=STALLED_SECONDS, max_msg_size=64, compress=False)
        gone = asyncio.get_running_loop().create_future()
        self._open_pages.add(gone)
        try:
            await socket.prepare(request)
            seen = ""
            with suppress(TimeoutError):
                async for _ in socket:
                    seen = await self.feed.after(seen, HEARTBEAT_SECONDS)
                    is_last = self.feed.view.over
                    await socket.send_str(seen)
                    if is_last:
                        break
        finally:
            self._open_pages.remove(gone)
            gone.set_result(None)
        return socket
