"""The page beside the real voice and mixer, on a simulated loudspeaker."""

import pytest
from playwright.sync_api import expect

from facilitator.audio.samples import PLAYING_BLOCK, PLAYING_RATE
from facilitator.frontends.page import feed
from facilitator.frontends.spoken.conversation import Conversation
from tests.frontends.page.table import Table
from tests.frontends.page.tabs import PHONE, answer_button, call_button, caught_up, enter, fate_of, opened

STORY = "The lamp goes out, and something begins to climb the stairs, one slow step after another."


@pytest.fixture
def table():
    with Table(die=1000, overrides={"ambience": "off", "cues": False}) as table:
        table.begin_play()
        table.conversation = Conversation(table.session, live=False)
        table.conversation.join()
        table.type("status")
        table.conversation.narrator.silence()
        yield table


def loudness(table, seconds):
    """The peak of each block that the loudspeaker plays meanwhile."""
    peaks = []
    for _ in range(round(seconds * PLAYING_RATE / PLAYING_BLOCK)):
        table.conversation.narrator.prepare()
        peaks.append(abs(table.conversation.narrator.render(PLAYING_BLOCK)).max())
    return peaks


def test_words_are_read_aloud_until_an_x_cuts_them_off(device, table):
    tab, narrator = opened(device(**PHONE), table), table.conversation.narrator
    fate_of(tab, lambda: enter(tab, "to speak", STORY))
    assert max(loudness(table, 1)) > 0.05
    fate_of(caught_up(tab, table), call_button(tab, "X card").tap)
    # The announcement has not been rendered, so whatever sounds now would be the story.
    blocks = [narrator.render(PLAYING_BLOCK) for _ in range(PLAYING_RATE // 2 // PLAYING_BLOCK)]
    assert not any(block.any() for block in blocks[len(blocks) // 5 :])
    assert narrator.unrendered().text.lower().startswith(("x card", "ex card"))
    assert max(loudness(table, 1)) > 0.05


def test_a_result_is_held_back_while_the_dice_rattle(device, table, monkeypatch):
    tab = opened(device(**PHONE), table)
    monkeypatch.setattr(feed, "RATTLE_SECONDS", 3600)
    fate_of(tab, answer_button(tab, "roll").tap)
    (result,) = (part.text for part in table.replies[-1].script if getattr(part, "result", False))
    expect(tab.locator(".rolling")).to_be_visible()
    assert max(loudness(table, 0.5)) > 0.01
    assert result not in tab.content() and "Round 2" not in tab.content()
    fate_of(tab, call_button(tab, "Pause").tap)
    expect(tab.locator("#earlier")).to_contain_text(result)
