"""What a page may send, and how it reaches the session without holding up the event loop."""

import asyncio
from collections import defaultdict
from concurrent.futures import Future
from functools import partial
from typing import Annotated, Literal

from aiolimiter import AsyncLimiter
from msgspec import Meta, Struct

from facilitator.engine.commands import SAFETY_CALLS
from facilitator.engine.intents import Intent
from facilitator.session.loop import Session
from facilitator.session.reply import Reply

LONGEST_TEXT = 1000
BURST, BURST_SECONDS = 40, 4
TAPS_REMEMBERED = 1024

Text = Annotated[str, Meta(min_length=1, max_length=LONGEST_TEXT)]


class Sent(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    # Drawn afresh for each tap, so it names no phone. A page resends until answered; this makes that safe.
    id: Annotated[str, Meta(max_length=64)]


class Call(Sent, frozen=True, tag="call"):
    name: str

    def __post_init__(self) -> None:
        if self.name not in SAFETY_CALLS:
            raise ValueError("not a safety call")


class Say(Sent, frozen=True, tag="say"):
    text: Text
    question: int | None = None


class Private(Sent, frozen=True, tag="private"):
    limit: Literal["line", "veil"]
    text: Text


Tap = Call | Say | Private


class TooFast(Exception):
    """The tap was not taken, and should be sent again in a moment."""


class Taps:
    """Use it from the event loop only."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._recent: dict[str, Future[Reply]] = {}
        self._allowances: defaultdict[str, AsyncLimiter] = defaultdict(
            partial(AsyncLimiter, BURST, BURST_SECONDS)
        )

    async def take(self, tap: Tap, sender: str) -> bool:
        """Acts on the tap, once however often it is sent, and tells whether the game took it up."""
        if not (isinstance(tap, Call) or tap.id in self._recent):
            if not self._allowances[sender].has_capacity():
                raise TooFast
            await self._allowances[sender].acquire()
        if tap.id not in self._recent:
            self._recent[tap.id] = self._start(tap)
            if len(self._recent) > TAPS_REMEMBERED:
                del self._recent[next(iter(self._recent))]
        reply = await asyncio.wrap_future(self._recent[tap.id])
        return reply.heard is not None

    async def announce(self, key: str, **values: str | int) -> None:
        self._session.announce(key, **values)

    def _start(self, tap: Tap) -> Future[Reply]:
        match tap:
            case Say():
                return self._session.send_text(tap.text, "page", tap.question)
            case Private():
                return self._session.send(Intent.of(f"private_{tap.limit}", text=tap.text), "page")
            case Call():
                return self._session.send(Intent(tap.name), "page")
