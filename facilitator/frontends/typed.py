"""The terminal: typed lines and keys in, plain lines or JSON out."""

import json
import sys
import threading
from collections.abc import Iterable
from concurrent.futures import Future

from facilitator.engine.intents import Intent
from facilitator.frontends.terminal import Key, show
from facilitator.session.loop import Session
from facilitator.session.reply import Reply


def as_json(reply: Reply) -> str:
    asking, heard = reply.asking, reply.heard
    extras = {"exits": asking.exits, "endings": asking.endings, "held": asking.held}
    return json.dumps(
        {
            "heard": heard and {"intent": heard.name, "value": heard.value},
            "said": reply.said,
            "events": reply.events,
            "asking": {"kind": asking.kind, "options": asking.options}
            | {k: v for k, v in extras.items() if v},
            "over": reply.over,
        }
    )


class TypedPlay:
    def __init__(self, session: Session, json_lines: bool, text_only: bool) -> None:
        self._session, self._json_lines, self._text_only = session, json_lines, text_only
        self._first = True
        self.over = threading.Event()
        session.watch(self._print)

    def read(self, keyboard: Iterable[str | Key], waits: bool = True) -> None:
        """Sends what is typed, from a thread of its own.

        Lines from a pipe are a script, so each `waits` for its reply. At a terminal Escape must not.
        """
        threading.Thread(target=self._read, args=[keyboard, waits], name="typing", daemon=True).start()

    def _read(self, keyboard: Iterable[str | Key], waits: bool) -> None:
        try:
            for typed in keyboard:
                if typed is Key.END and self._text_only:
                    break
                reply = self._send(typed)
                if waits:
                    reply.result()
                if self.over.is_set():
                    break
        finally:
            if self._text_only:  # With a microphone, play goes on without a keyboard.
                self._session.settle()
                self.over.set()

    def _send(self, typed: str | Key) -> Future[Reply]:
        if isinstance(typed, str):
            return self._session.send_text(typed, "typed")
        mute = "unmute" if self._session.muted else "mute"
        keys = {Key.X_CARD: "x_card", Key.NEXT: "next", Key.MUTE: mute, Key.END: "quit"}
        return self._session.send(Intent(keys[typed]), "key")

    def _print(self, reply: Reply) -> None:
        answers_a_line = self._text_only and reply.answers_line
        acted = reply.heard is not None or reply.events or (reply.said and not self._text_only)
        try:
            if not self._json_lines:
                for text in reply.said:
                    show(text, sys.stdout)
            elif self._first or answers_a_line or acted:
                print(as_json(reply), flush=True)
            else:
                for text in reply.said:
                    show(text, sys.stderr)
        except BrokenPipeError:  # Whoever was reading has gone.
            self.over.set()
        self._first = False
        if reply.over:
            self.over.set()
