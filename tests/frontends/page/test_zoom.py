"""A window of 320 by 256, which is 400% zoom, in the largest text and by keyboard alone."""

import pytest
from playwright.sync_api import expect

from tests.frontends.page.table import Table
from tests.frontends.page.tabs import ZOOMED, answer_button, caught_up, fate_of, focused, look, opened

# Whether the element lies wholly between the ticker and the safety bar.
IS_SEEN = """(node) => {
    const { top, bottom, height } = node.getBoundingClientRect();
    return height > 0 && top >= ticker.offsetHeight - 1 && bottom <= bar.offsetTop + 1;
}"""
BROKEN_WORDS = r"""() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    while (walker.nextNode()) {
        if (walker.currentNode.parentElement.closest(".unseen")) continue;
        for (const { 0: word, index } of walker.currentNode.data.matchAll(/\p{L}+/gu)) {
            const range = new Range();
            range.setStart(walker.currentNode, index);
            range.setEnd(walker.currentNode, index + word.length);
            if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
        }
    }
    return broken;
}"""


def zoomed(device, table):
    tab = opened(device(viewport=ZOOMED), table)
    look(tab, size="largest")
    return tab


def is_seen(tab, selector):
    return tab.locator(selector).evaluate(IS_SEEN)


@pytest.mark.parametrize("game", ["waiting", "everyman"])
def test_every_new_question_is_on_screen_with_the_focus_and_its_answers_follow(device, game):
    with Table(game, die=2) as table:
        tab, safety_questions = zoomed(device, table), 0
        tab.locator("#question").focus()
        for _ in range(16):
            options = table.asking.options
            wanted = next(each for each in ("surprise us with both", "roll", *options) if each in options)
            for _ in range(12):
                tab.keyboard.press("Tab")
                assert is_seen(tab, ":focus")
                if focused(tab) == wanted:
                    break
            assert fate_of(tab, lambda: tab.keyboard.press("Enter")) == "taken"
            if table.asking.prompt == table.session.language.text("check_in.anyone_else"):
                table.wait(10)
            assert focused(caught_up(tab, table)) == "question" and is_seen(tab, "#question"), table.asking
            assert tab.get_by_text("Safety question").is_visible() == table.asking.is_safety
            assert tab.evaluate(BROKEN_WORDS) == []
            safety_questions += table.asking.is_safety
        assert safety_questions


def test_focus_leaves_an_answer_whose_question_has_gone_but_not_words_that_are_being_typed(device, table):
    table.begin_play()
    tab = zoomed(device, table)
    answer_button(tab, "roll").focus()
    table.type("done")
    assert focused(caught_up(tab, table)) == "question"
    table.type("n card")
    assert focused(caught_up(tab, table)) in ("telling", "question") and is_seen(tab, "#captions")
    tab.get_by_label("to speak").fill("half a thou")
    table.type("pause")
    assert focused(caught_up(tab, table)) == "narration" and is_seen(tab, ":focus")
    expect(tab.get_by_label("to speak")).to_have_value("half a thou")


def test_a_free_roll_shows_its_result_since_the_question_is_the_same(device):
    with Table("any") as table:
        table.type_until(lambda asking: asking.kind == "play")
        tab = zoomed(device, table)
        fate_of(tab, lambda: answer_button(tab, table.asking.options[0]).press("Enter"))
        assert focused(caught_up(tab, table)) == "telling" and is_seen(tab, ".result")


def test_no_word_breaks_and_no_bar_hides_the_focus_anywhere_on_the_fullest_page(device):
    with Table("everyman") as table:
        table.type_until(lambda asking: asking.endings)
        tab = zoomed(device, table)
        tab.get_by_role("button", name="Display").click()
        tab.evaluate("document.querySelectorAll('details').forEach((drawer) => (drawer.open = true))")
        for width in (390, 320):
            tab.set_viewport_size(ZOOMED | {"width": width})
            assert tab.evaluate(BROKEN_WORDS) == []
        table.type("say " + "m" * 80)
        assert caught_up(tab, table).evaluate("document.documentElement.scrollWidth") <= ZOOMED["width"]
        tab.locator("#question").focus()
        for _ in tab.locator("main :is(button, input, select, summary):visible").all():
            tab.keyboard.press("Tab")
            tab.evaluate("new Promise(requestAnimationFrame)")
            assert is_seen(tab, ":focus"), focused(tab)
