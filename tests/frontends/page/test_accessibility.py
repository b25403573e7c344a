"""WCAG 2.2 AA by axe-core, and what axe cannot check: reflow, hidden focus and live regions."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from facilitator.frontends.page import feed
from tests.frontends.page.table import TALK, Table
from tests.frontends.page.tabs import PHONE, ZOOMED, caught_up, enter, look, opened

DESKTOP = {"width": 1280, "height": 800}
LOOKS = ((DESKTOP, "night"), (PHONE["viewport"], "day"), (ZOOMED, "yellow"), (DESKTOP, "black"))
STANDARD = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
TWELVE = ("Ana", "Ben", "Chidi", "Dee", "Emeka", "Farah", "Gus", "Hiro", "Imogen", "Jo", "Kwame", "Lucinda")


def open_everything(tab):
    tab.get_by_role("button", name="Display").click()
    tab.evaluate("document.querySelectorAll('details').forEach((drawer) => (drawer.open = true))")


def violations(tab, rules):
    found = tab.evaluate("(runOnly) => axe.run({ runOnly, resultTypes: ['violations'] })", rules)
    assert found["passes"]
    return [(rule["id"], node["html"]) for rule in found["violations"] for node in rule["nodes"]]


def audit(tab, looks=LOOKS):
    """Every rule, in each theme and at each size."""
    if not tab.evaluate("'axe' in window"):
        tab.evaluate(Axe().axe_script)
    for window, theme in looks:
        # As tall as the page, since axe cannot judge what is scrolled under the safety bar.
        tab.set_viewport_size(window | {"height": 8000})
        look(tab, theme=theme)
        assert violations(tab, STANDARD) == [], theme
        assert tab.evaluate("document.documentElement.scrollWidth") <= window["width"]


def test_no_violation_in_any_kind_of_question(device, monkeypatch):
    monkeypatch.setattr(feed, "RATTLE_SECONDS", 3600)
    with Table(die=6) as table:
        tab = opened(device(reduced_motion="reduce"), table)
        table.type_until(lambda asking: asking.kind == "yes-no")
        audit(caught_up(tab, table), LOOKS[:1])
        table.begin_play()
        for lines, kind in [
            (["done"], "play"),
            (["x card"], "choice"),
            (["resume", "add a line"], "text"),
            (["wasps", "we use real dice", "roll"], "number"),
        ]:
            assert table.type(*lines).asking.kind == kind
            audit(caught_up(tab, table), LOOKS if table.asking.is_safety else LOOKS[:2])
        table.session.evening.has_microphone = True
        table.type("roll")
        expect(tab.locator(".rolling")).to_be_visible()
        audit(tab, LOOKS[:2])
        table.__exit__()
        expect(tab.get_by_text("The facilitator has finished")).to_be_visible()
        audit(tab, LOOKS[:2])


def test_no_violation_with_a_number_field_every_drawer_open_or_the_link_lost(device):
    with Table(die=100) as table:
        table.begin_play()
        assert table.type("we use real dice", "roll").asking.kind == "number"
        table.invite()
        tab = opened(device(), table)
        open_everything(tab)
        enter(tab, "Type any command", TALK)
        expect(tab.get_by_text("That does nothing")).to_be_visible()
        audit(tab)
        tab.route_web_socket("**/live", lambda socket: socket.close())
        tab.reload()
        expect(tab.get_by_text("Out of touch")).to_be_visible()
        audit(tab, LOOKS[:2])


def test_no_violation_in_pairing(device, table):
    tab = device()
    tab.goto(f"http://{table.host}/")
    audit(tab, LOOKS[:1])
    tab.get_by_label("Pairing code").fill("123456")
    tab.keyboard.press("Enter")
    expect(tab.get_by_text("No code works")).to_be_visible()
    audit(tab, LOOKS[1:3])


def test_no_violation_at_the_fullest_table(device):
    with Table("everyman", TWELVE) as table:
        table.type_until(lambda asking: asking.endings)
        table.type("say " + "m" * 80)
        audit(opened(device(), table), LOOKS[1:3])


@pytest.mark.parametrize(
    ("has_voice", "choice", "announced"),
    [(False, None, True), (True, None, False), (True, "Always, for braille", True), (False, "Never", False)],
)
def test_live_regions_do_not_double_the_voice_unless_asked(device, table, has_voice, choice, announced):
    table.session.evening.has_microphone = has_voice
    tab = opened(device(), table)
    if choice:
        tab.get_by_role("button", name="Display").click()
        tab.get_by_label(choice).check()
    said = " ".join(table.type("help").said)
    live = caught_up(tab, table).locator("[aria-live], [role=status], [role=alert], [role=log]")
    assert "".join(live.all_text_contents()) == (said if announced else "")


def test_a_device_starts_from_its_own_preferences_and_remembers_a_choice(device, table):
    tab = opened(device(color_scheme="dark", contrast="more"), table)
    expect(tab.locator("body")).to_have_css("color", "rgb(255, 255, 0)")
    tab.get_by_role("button", name="Display").click()
    tab.get_by_label("Black on white").check()
    tab.get_by_label("Largest").check()
    tab.reload()
    expect(tab.locator("body")).to_have_css("color", "rgb(0, 0, 0)")
    expect(tab.locator("html")).to_have_css("font-size", "44.8px")
