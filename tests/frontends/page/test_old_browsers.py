"""The page keeps to Safari 15.0 and Chrome 91. Neither is run: Chromium is made to lack what they do."""

import re
from importlib.resources import files

from playwright.sync_api import expect

from tests.frontends.page.tabs import (
    answer_button,
    call_button,
    caught_up,
    enter,
    fate_of,
    open_drawer,
    opened,
)

LATER_FUNCTIONS = """
    AbortSignal.timeout AbortSignal.any Array.prototype.at String.prototype.at Array.prototype.findLast
    Array.prototype.findLastIndex Array.prototype.toReversed Array.prototype.toSorted
    Array.prototype.toSpliced Array.prototype.with Array.fromAsync Object.hasOwn Object.groupBy
    Map.groupBy Promise.withResolvers
    Set.prototype.union Set.prototype.difference Set.prototype.intersection window.structuredClone
    window.reportError window.requestIdleCallback Crypto.prototype.randomUUID Navigator.prototype.wakeLock
    SubmitEvent.prototype.submitter HTMLFormElement.prototype.requestSubmit Element.prototype.checkVisibility
""".split()  # noqa: SIM905
LATER_SYNTAX = (
    r":has\(|@container|@layer|\d(cq[iwhb]|[dsl]v[hw])\b|color-mix|subgrid|anywhere|^\s*&|\b(rotate|translate):"
    r"|\(\?<[=!]|\bstatic \{|^await |\binert\b|\bpopover\b|<dialog"
)


def test_no_file_uses_later_syntax():
    static = list((files("facilitator.frontends.page") / "static").iterdir())
    found = {file.name: re.search(LATER_SYNTAX, file.read_text("utf-8"), re.MULTILINE) for file in static}
    assert "main.js" in found and not any(found.values()), found


def test_the_policy_names_the_socket_since_old_safari_does_not_count_it_as_the_pages_own(table):
    policy = table.request("GET", table.path).getheader("Content-Security-Policy")
    assert f"connect-src 'self' ws://{table.host}" in policy


def test_every_kind_of_tap_works_without_later_functions(device, table):
    tab = device()
    tab.add_init_script(";".join(f"delete {name}" for name in LATER_FUNCTIONS))
    assert opened(tab, table).evaluate("[AbortSignal.timeout, [].at]") == [None, None]
    open_drawer(tab, "Add a line or veil").get_by_label("Subject").fill("wasps")
    for deed in (
        tab.get_by_role("button", name="Add as a veil").click,
        answer_button(tab, "funny").click,
        lambda: enter(tab, "to speak", "Hello."),
        call_button(tab, "X card").click,
    ):
        assert fate_of(tab, deed) == "taken"
        caught_up(tab, table)


def test_a_page_whose_scripts_fail_or_never_run_says_so(device, table):
    tab = opened(device(), table)
    tab.evaluate("delete window.fetch")
    call_button(tab, "X card").click()
    expect(tab.locator("#link")).to_contain_text("This page has failed")
    assert "fetch" in str(device.faults.pop())
    tab.route("**/main.js", lambda route: route.abort())
    tab.reload()
    expect(tab.locator("#link")).to_contain_text("Safari 15")
