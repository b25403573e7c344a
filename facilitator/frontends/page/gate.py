"""Who may come in, and what the browser may do with what it is sent."""

import logging
import secrets
from collections.abc import Iterable

from aiohttp import web
from aiohttp.typedefs import Handler

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; connect-src 'self'"
)
HEADERS = {
    "Cache-Control": "no-store",  # Nothing from the table may reach a phone's disk either.
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # "no-referrer" would blank the Origin of the pairing form.
    "X-Content-Type-Options": "nosniff",
}


class Gate:
    def __init__(self) -> None:
        # A token travels in the path: a cookie would be shown to every other server on this machine.
        self.tokens: tuple[str, ...] = (secrets.token_urlsafe(18),)
        self.hosts: set[str] = set()

    @property
    def token(self) -> str:
        """The one that is handed out."""
        return self.tokens[0]

    def admit(self, earlier: Iterable[str]) -> None:
        """Takes the tokens that this game's pages were given before a restart."""
        self.tokens = tuple(dict.fromkeys((*earlier, *self.tokens)))

    @web.middleware
    async def guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host")
        if host not in self.hosts:  # A site that has pointed its own name at this machine.
            raise web.HTTPForbidden
        only_reads = request.method in ("GET", "HEAD") and "Upgrade" not in request.headers
        origin = request.headers.get("Origin")
        if origin != f"http://{host}" and not (only_reads and origin is None):
            raise web.HTTPForbidden
        token = request.match_info.get("token")
        if token is not None and not self._is_known(token):
            # Most likely a phone that still has last evening's page open: offer it the pairing form.
            raise web.HTTPSeeOther("/") if only_reads else web.HTTPForbidden()
        try:
            return await handler(request)
        except (web.HTTPException, ConnectionError):
            raise
        except Exception:
            # aiohttp's own report would name the phone, so its log is off and faults are told here.
            logging.getLogger(__name__).exception("The table page could not serve a request")
            raise web.HTTPInternalServerError from None

    async def add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        host = request.headers.get("Host")
        # Before 15.4, Safari does not count the page's own socket as 'self'.
        socket = f" ws://{host}" if host in self.hosts else ""
        response.headers.update({**HEADERS, "Content-Security-Policy": POLICY + socket})

    def _is_known(self, token: str) -> bool:
        return token.isascii() and any(secrets.compare_digest(token, known) for known in self.tokens)
