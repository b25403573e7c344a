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
    """Now for --web. Otherwise for "let phones join", or for a game that had pages open when it stopped."""
    from facilitator.frontends.terminal import show
    from facilitator.storage.pages import load_access

    @cache
    def page() -> "TablePage":
        from facilitator.frontends.page import TablePage

        served = stack.enter_context(TablePage(session, lan=web == "lan"))
        show(session.language.text("phones.page_at", url=served.url), sys.stderr)
        return served

    @cache
    def look_for_pages(save_name: str) -> None:
        if save_name and load_access(save_name):
            serve_aside(to_phones=False)

    def on_reply(reply: "Reply") -> None:
        look_for_pages(session.evening.store.save_name)
        if "open_to_phones" in reply.requests:
            serve_aside(to_phones=True)

    def serve_aside(to_phones: bool) -> None:
        """The server's libraries are slow to load, and play must not wait for them."""
        thread = threading.Thread(target=serve, args=[to_phones], daemon=True)
        thread.start()
        stack.callback(thread.join)

    def serve(to_phones: bool) -> None:
        try:
            with one_at_a_time:
                served = page()
            if to_phones:
                served.open_to_phones()
        except Problem as problem:
            session.announce(problem.key, **problem.values)

    one_at_a_time = threading.Lock()
    if web:
        page()
    session.watch(on_reply)
    look_for_pages(session.evening.store.save_name)
