"""How long a tap takes to reach the engine, and to be painted on all of twelve open pages.

uv run python -m benchmarks.page_taps [--taps N] [--late-round N]
"""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import closing

from playwright.sync_api import sync_playwright

from facilitator.frontends.page import TablePage
from facilitator.session.loop import open_session
from tests.evening import NAMES

PAGES = 12
MOST_MS = 100
SETTLE_SECONDS = 0.5
WARM_UP_SECONDS = 3  # Twelve browser processes have only just started.
STAGES = ("engine has replied", "all pages updated", "all pages painted")
BUTTONS = ('[data-call="x_card"]', '[data-say="resume"]', "#options button:first-child")
# Date.now() and time.time() read the same clock. A task queued from a frame callback runs after the paint.
STOPWATCH = """() => {
    addEventListener("click", () => (window.tapped = Date.now()), true);
    new MutationObserver(() => {
        window.changed = Date.now();
        requestAnimationFrame(() => setTimeout(() => (window.painted = Date.now())));
    }).observe(document.querySelector("#telling"), { childList: true, subtree: true });
}"""


def measure(session, tabs, taps):
    """Milliseconds from each click to the engine's reply, the last page's update and the last paint."""
    replied = []
    session.watch(lambda _: replied.append(time.time() * 1000))
    for tap in range(taps):
        tapper = tabs[tap % PAGES]
        replied.clear()
        tapper.tap(BUTTONS[tap % len(BUTTONS)])
        time.sleep(SETTLE_SECONDS)  # Asking the pages sooner would take the processor from them.
        tapped = tapper.evaluate("tapped")
        for tab in tabs:
            tab.wait_for_function("(tapped) => window.painted >= tapped", arg=tapped)
        changed, painted = zip(*(tab.evaluate("[changed, painted]") for tab in tabs), strict=True)
        yield replied[0] - tapped, max(changed) - tapped, max(painted) - tapped


def play_to(session, wanted_round):
    """Types the way to the start of a round, and takes back any roll that would end the game first."""
    reply = session.latest
    while reply.asking.held or not reply.board.progress.endswith(f" {wanted_round}"):
        reply = session.say(reply.asking.options[0])
        if any(event["type"] == "it_happens" for event in reply.events):
            reply = session.say("undo")


def open_tab(browser, url):
    tab = browser.new_page(viewport={"width": 390, "height": 760}, has_touch=True)
    tab.goto(url)
    tab.wait_for_selector("#options button")
    tab.evaluate(STOPWATCH)
    return tab


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--taps", type=int, default=60, help="in each of the two rounds")
    parser.add_argument("--late-round", type=int, default=200)
    args = parser.parse_args()
    print(f"{args.taps} taps, {PAGES} pages; milliseconds from the click (median, 95th percentile, worst)")
    slowest = 0
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["FACILITATOR_HOME"] = home  # Each step is saved, as in a real game.
        session = open_session(game="waiting", players=NAMES, die=1000, seed=1)
        session.start()
        for wanted_round in (1, args.late_round):
            play_to(session, wanted_round)
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            with TablePage(session) as page, closing(browser):
                tabs = [open_tab(browser, page.url) for _ in range(PAGES)]
                time.sleep(WARM_UP_SECONDS)
                columns = list(zip(*measure(session, tabs, args.taps), strict=True))
            print(f"From round {wanted_round}")
            for name, times in zip(STAGES, columns, strict=True):
                high = statistics.quantiles(times, n=20, method="inclusive")[-1]
                print(f"  {name:20}{statistics.median(times):6.0f}{high:6.0f}{max(times):6.0f}")
            slowest = max(slowest, *columns[1])
    return 0 if slowest <= MOST_MS else 1


if __name__ == "__main__":
    sys.exit(main())
