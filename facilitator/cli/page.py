"""Serves the table page for `play`."""

import sys
import threading
from contextlib import ExitStack
from functools import cache
from typing import TYPE_CHECKING

from facilitator.problem import Problem

if TYPE_CHECKING:
    from facilitator.frontends.page import TablePage
    from facilitator.session.loop import Session
    from facilitator.session.reply import Reply


def serve_page(stack: ExitStack, session: "Session", web: str | None) -> None:
    """Now for --web, and otherwise as soon as somebody says "let phones join"."""
    from facilitator.frontends.terminal import show

    @cache
    def page() -> "TablePage":
        from facilitator.frontends.page import TablePage

        served = stack.enter_context(TablePage(session, lan=web == "lan"))
        show(session.language.text("phones.page_at", url=served.url), sys.stderr)
        return served

    def on_reply(reply: "Reply") -> None:
        if "open_to_phones" in reply.requests:
            threading.Thread(target=open_to_phones, daemon=True).start()

    def open_to_phones() -> None:
        try:
            with one_at_a_time:
                page().open_to_phones()
        except Problem as problem:
            session.announce(problem.key, **problem.values)

    one_at_a_time = threading.Lock()
    if web:
        page()
    session.watch(on_reply)
