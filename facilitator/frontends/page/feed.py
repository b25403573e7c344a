"""The one view that every page shows. It is the same for all, so it cannot tell who did what."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from itertools import count, takewhile

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from facilitator.engine.sounds import Mood, Sound
from facilitator.session.loop import Session
from facilitator.session.reply import Asking, Board, Microphone, Reply, Speech, erases

CAPTIONS_KEPT = 12
RATTLE_SECONDS = 1.3  # A little over the longest throw in audio/dice.py, which typed play must not import.
LETTERS_A_SECOND = 15

Script = Sequence[Speech | Sound | Mood]


class Caption(Struct, frozen=True):
    id: int
    lines: tuple[Speech, ...]
    # An announcement. It joins the caption before it, which may not have been read yet.
    aside: bool = False
    understood: str = ""  # the command that it answers, however that was given


class Invitation(Struct, frozen=True):
    address: str
    code: str | None  # None while no code works


class View(Struct, frozen=True):
    """Always whole, so that a page that has missed any number of them catches up with one."""

    captions: tuple[Caption, ...] = ()  # oldest first
    asking: Asking | None = None
    board: Board = Board()
    rolling: tuple[int, ...] = ()  # the sides of the dice that are still rattling
    has_voice: bool = False
    microphone: Microphone = "none"
    invitation: Invitation | None = None
    over: bool = False


class Feed:
    """Turns replies into views. Use it from the event loop only."""

    def __init__(self, session: Session) -> None:
        self._session = session
        # A page that has lived through a restart tells new captions by their higher ids.
        self._caption_ids = count(time.time_ns() // 1_000_000)
        self._held: deque[Reply] = deque()
        self._reveal_timer: asyncio.TimerHandle | None = None
        self._changed = asyncio.Event()
        self.view = View()
        self.json = msgspec.json.encode(self.view).decode()

    def show(self, reply: Reply) -> None:
        if self._held and not (reply.heard and reply.said) and not erases(reply.events):
            self._held.append(reply)  # The voice will say it after the result, too.
            return
        self._reveal()
        lead_in = _before_result(reply.script)
        dice = tuple(sides for part in lead_in if isinstance(part, Sound) for sides in part.dice)
        if not (dice and self._session.has_voice) or erases(reply.events):
            self._apply(reply)
            return
        # The board and the next question give a result away as surely as its caption does.
        self._held.append(replace(reply, script=reply.script[len(lead_in) :]))
        # Even with no words it takes the stage, where the last caption would pass for this throw's result.
        caption = Caption(next(self._caption_ids), _lines(lead_in), understood=reply.understood)
        self.update(captions=(*self.view.captions, caption), rolling=dice)
        letters = sum(len(line.text) for line in caption.lines)
        seconds = RATTLE_SECONDS + letters / (LETTERS_A_SECOND * self._session.settings.speed)
        self._reveal_timer = asyncio.get_running_loop().call_later(seconds, self._reveal)

    def update(self, **changes: object) -> None:
        view = replace(self.view, **changes)
        if view != self.view:
            self.view, self.json = view, msgspec.json.encode(view).decode()
            self._changed.set()
            self._changed = asyncio.Event()

    async def after(self, seen: str, seconds: float) -> str:
        """The view as JSON, as soon as it is not `seen`, or after `seconds` whatever it is."""
        if self.json == seen:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._changed.wait()
        return self.json

    def end(self) -> None:
        self._reveal()
        self.update(over=True, asking=None, microphone="none")

    def _reveal(self) -> None:
        if self._reveal_timer:
            self._reveal_timer.cancel()
        while self._held:
            self._apply(self._held.popleft())

    def _apply(self, reply: Reply) -> None:
        earlier = () if erases(reply.events) else self.view.captions
        aside = reply.heard is None and reply.asking == self.view.asking
        lines = _lines(reply.script)
        if reply.over:  # The goodbye is told like a prompt, but nothing is asked any more.
            lines = tuple(replace(line, asks=False) for line in lines)
        captions = (*earlier, Caption(next(self._caption_ids), lines, aside, reply.understood))
        self.update(
            captions=tuple(caption for caption in captions if caption.lines)[-CAPTIONS_KEPT:],
            asking=None if reply.over else reply.asking,
            board=reply.board,
            rolling=(),
            has_voice=self._session.has_voice and self._session.settings.voice != "none",
            microphone=reply.microphone,
        )


def _lines(script: Script) -> tuple[Speech, ...]:
    return tuple(part for part in script if isinstance(part, Speech))


def _before_result(script: Script) -> Script:
    return tuple(takewhile(lambda part: not (isinstance(part, Speech) and part.result), script))
