"""What a page may send, and how it reaches the session without holding up the event loop."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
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
        # Safety calls have a lane of their own, so that they never queue behind other taps.
        self._lane = ThreadPoolExecutor(1, "page-taps")
        self._safety_lane = ThreadPoolExecutor(1, "page-safety")
        self._latest_calls: dict[str, Future[bool]] = {}
        self._recent: dict[str, Future[bool]] = {}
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
        # Shielded, because a phone that hangs up must not take its call back.
        return await asyncio.shield(asyncio.wrap_future(self._recent[tap.id]))

    async def announce(self, key: str, **values: str | int) -> None:
        await asyncio.wrap_future(self._lane.submit(partial(self._session.announce, key, **values)))

    def close(self) -> None:
        self._lane.shutdown(cancel_futures=True)
        self._safety_lane.shutdown()

    def _start(self, tap: Tap) -> Future[bool]:
        match tap:
            case Say():
                return self._after_calls(lambda: self._session.say(tap.text, tap.question, typed=True))
            case Private():
                intent = Intent.of(f"private_{tap.limit}", text=tap.text)
                return self._after_calls(lambda: self._session.act(intent))
            case Call():
                # In place of a rate limit: a call joins the same call if that has yet to be made.
                call = self._latest_calls.get(tap.name)
                if call is None or call.running() or call.done():
                    call = self._safety_lane.submit(
                        self._is_heard, lambda: self._session.act(Intent(tap.name))
                    )
                    self._latest_calls[tap.name] = call
                return call

    def _after_calls(self, step: Callable[[], Reply]) -> Future[bool]:
        # The session's lock is not fair: a busy lane would win it again and again over a waiting call.
        self._lane.submit(lambda: wait(tuple(self._latest_calls.values())))
        return self._lane.submit(self._is_heard, step)

    def _is_heard(self, step: Callable[[], Reply]) -> bool:
        with self._session.announcing_faults():
            return step().heard is not None
        return False
