"""What a page may send, and how it reaches the session without holding up the event loop."""

import asyncio
from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor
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
# "late" if the question had moved on, and "nothing" if the tap means nothing now.
Fate = Literal["taken", "late", "nothing"]


class Sent(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    # Drawn afresh for each tap, so it names no phone. A page resends until answered; this makes that safe.
    id: Annotated[str, Meta(max_length=64)]
    question: int  # the one that its sender had before them


class Call(Sent, frozen=True, tag="call"):
    name: str

    def __post_init__(self) -> None:
        if self.name not in SAFETY_CALLS:
            raise ValueError("not a safety call")


class Say(Sent, frozen=True, tag="say"):
    """An answer or a command, read as a typed line is."""

    text: Text


class Ask(Sent, frozen=True, tag="ask"):
    """A button that is always there. It is sent by name, since a table's own prompts can reword it."""

    name: Literal["repeat", "status", "help", "undo", "story_so_far", "read_limits", "open_to_phones"]


class Words(Sent, frozen=True, tag="words"):
    """Text that is kept or read out as it stands, and never taken for a command."""

    name: Literal["narrate", "note", "set_scene", "name_character", "private_line", "private_veil"]
    text: Text
    player: int | None = None


Tap = Call | Say | Ask | Words


class TryLater(Exception):
    """The tap was not taken, and should be sent again in a moment."""


class Taps:
    """Use it from the event loop only."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._recent: dict[str, asyncio.Task[Fate]] = {}
        self._previous: dict[str, Fate] = {}
        self._allowances: defaultdict[str, AsyncLimiter] = defaultdict(
            partial(AsyncLimiter, BURST, BURST_SECONDS)
        )
        # Reading a line can take a language model's time. There is one reader, so that taps keep their order.
        self._reader = ThreadPoolExecutor(1, "page taps")

    async def take(self, tap: Tap, sender: str) -> Fate:
        """Acts on the tap, once however often it is sent."""
        if not (isinstance(tap, Call) or tap.id in self._recent):
            if not self._allowances[sender].has_capacity():
                raise TryLater
            await self._allowances[sender].acquire()
        if tap.id not in self._recent:
            if self._session.latest.over:  # The page keeps it for when the game is picked up.
                raise TryLater
            self._recent[tap.id] = asyncio.create_task(self._act_on(tap))
            if len(self._recent) > TAPS_REMEMBERED:
                del self._recent[next(iter(self._recent))]
        return await asyncio.shield(self._recent[tap.id])

    def close(self) -> None:
        self._reader.shutdown()

    async def _act_on(self, tap: Tap) -> Fate:
        if isinstance(tap, Words) and not self._is_seated(tap.player):
            return "late"
        if isinstance(tap, Call):
            sent = self._send(tap)
        else:
            sent = await asyncio.wrap_future(self._reader.submit(self._send, tap))
        reply = await asyncio.wrap_future(sent)
        if isinstance(tap, Words):
            return _fate(tap, reply)
        meaning = tap.text if isinstance(tap, Say) else tap.name
        if reply.dropped == "twice":  # It shares the fate of the one before, which may be another phone's.
            return self._previous.get(meaning, "taken")
        self._previous = {meaning: _fate(tap, reply)}
        return self._previous[meaning]

    def _is_seated(self, player: int | None) -> bool:
        return player is None or any(seat.id == player for seat in self._session.latest.board.seats)

    def _send(self, tap: Tap) -> Future[Reply]:
        match tap:
            case Say():
                return self._session.send_text(tap.text, "page", tap.question)
            case Words():
                whose = {} if tap.player is None else {"player": tap.player}
                intent = Intent.of(tap.name, text=tap.text, **whose)
            case Call() | Ask():
                intent = Intent(tap.name)
        return self._session.send(intent, "page", tap.question)


def _fate(tap: Tap, reply: Reply) -> Fate:
    return "taken" if reply.heard else "late" if tap.question != reply.asking.id else "nothing"
