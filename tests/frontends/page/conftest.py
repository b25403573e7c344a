import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from facilitator.frontends.page import server
from tests.frontends.page.table import PATIENCE_SECONDS, Table
from tests.frontends.page.tabs import STILL_CLOCK


@pytest.fixture(autouse=True)
def any_port(monkeypatch):
    """Tests run side by side, and one must not take the port that another's pages will come back to."""
    monkeypatch.setattr(server, "USUAL_PORT", server.ANY_PORT)


@pytest.fixture
def table():
    with Table() as table:
        yield table


# Not for the whole run: while Playwright is open, no other test on this thread can start an event loop.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "The tests of the table page need Chromium on PATH."
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def device(browser):
    """Opens a tab on a device of its own. A script error or a breach of the page's policy fails the test."""
    faults = []
    with ExitStack() as devices:

        def open_tab(**options):
            tab = devices.enter_context(browser.new_context(**options)).new_page()
            tab.add_init_script(STILL_CLOCK)
            tab.on("pageerror", faults.append)
            tab.on("console", lambda note: "Content Security" in note.text and faults.append(note.text))
            return tab

        open_tab.faults = faults
        yield open_tab
    assert faults == []
