"""What the browser tests ask of a tab."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.frontends.page.table import MOMENT

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True}
# A window of 1280 by 1024 at 400% zoom, which is what WCAG's rule on reflow names.
ZOOMED = {"width": 320, "height": 256}
# The page tells a double tap by this clock, which moves only when a test moves it.
STILL_CLOCK = "window.milliseconds = 0; performance.now = () => window.milliseconds"


def opened(tab, table):
    tab.goto(table.url)
    return caught_up(tab, table)


def caught_up(tab, table, after=MOMENT):
    """Waits until the tab shows the session's latest words and its open question. Then time passes."""
    script = next(reply.script for reply in reversed(table.replies) if reply.said)
    said = [part.text for part in script if hasattr(part, "asks") and not part.asks]
    tab.wait_for_function(
        """([said, question, milliseconds]) => {
            const shown = (id) => document.getElementById(id).textContent;
            return document.body.dataset.link === "live"
                && document.querySelector("#asking").dataset.question === question
                && said.every((text) => (shown("captions") + shown("prompt")).includes(text))
                && ((window.milliseconds += milliseconds), true);
        }""",
        arg=[said, str(table.asking.id), after * 1000],
        polling=10,
    )
    table.wait(after)
    return tab


def fate_of(tab, deed):
    """Does something on the tab, and gives the facilitator's answer to the tap that it sends."""
    with tab.expect_response("**/tap") as answer:
        deed()
    return answer.value.json()["fate"]


def answer_button(tab, phrase):
    return tab.locator(f'#answers [data-say="{phrase}"]')


def call_button(tab, name):
    return tab.get_by_role("region", name="Silent safety calls").get_by_role("button", name=name)


def open_drawer(tab, name):
    tab.locator("summary", has_text=name).click()
    return tab


def more_call(tab, name):
    open_drawer(tab, "More silent calls").locator("#calls").get_by_role("button", name=name).click()


def enter(tab, label, text):
    tab.get_by_label(label).fill(text)
    tab.keyboard.press("Enter")


def look(tab, **settings):
    tab.evaluate("(settings) => Object.assign(document.documentElement.dataset, settings)", settings)


def focused(tab):
    return tab.evaluate("document.activeElement.id || document.activeElement.textContent")


@contextmanager
def out_of_touch(tab):
    tab.context.set_offline(True)
    expect(tab.locator("#link")).to_contain_text("Out of touch")
    yield tab
    tab.context.set_offline(False)
