import asyncio

import numpy as np
import pytest

from facilitator.audio import dice, notes
from facilitator.engine.intents import Intent
from facilitator.frontends.page import feed
from tests.frontends.page.table import PATIENCE_SECONDS, Table


@pytest.fixture
def table():
    table = Table()
    table.session.start()
    table.begin_play()
    table.session.evening.has_microphone = True
    return table


def views_after(table, *steps):
    """The view after each step, with no time passing between them."""

    async def run():
        shown, views = feed.Feed(table.session), []
        shown.show(table.session.latest)
        for step in steps:
            shown.show(step())
            views.append(shown.view)
        return views

    return asyncio.run(run())


def words(view):
    return [line.text for caption in view.captions for line in caption.lines]


def test_nothing_gives_a_result_away_until_the_dice_have_rattled(table, monkeypatch):
    monkeypatch.setattr(feed, "RATTLE_SECONDS", 0.01)

    async def roll():
        shown, before = feed.Feed(table.session), table.session.latest
        shown.show(before)
        reply = table.type("roll")
        shown.show(reply)
        (result,) = (part.text for part in reply.script if getattr(part, "result", False))
        assert shown.view.rolling == (reply.board.dice[0].sides,)
        assert (shown.view.board, shown.view.asking) == (before.board, before.asking)
        assert result not in words(shown.view)
        await shown.after(shown.json, PATIENCE_SECONDS)
        assert (shown.view.board, shown.view.asking, shown.view.rolling) == (reply.board, reply.asking, ())
        assert words(shown.view) == before.said + reply.said

    asyncio.run(roll())


def test_the_wait_outlasts_every_rattle():
    for seed, thrown in enumerate([(2,), (4,), (20,), (100,), (6,) * 12] * 3):
        assert len(dice.rattle(thrown, np.random.default_rng(seed))) / notes.RATE < feed.RATTLE_SECONDS


def test_with_no_voice_there_is_no_rattle_to_wait_for(table):
    table.session.evening.has_microphone = False
    (view,) = views_after(table, lambda: table.type("roll"))
    assert view.board.dice and not view.rolling


def test_with_voice_none_the_captions_are_left_to_a_screen_reader(table):
    unvoiced = Table(overrides={"voice": "none"})
    unvoiced.session.evening.has_microphone = True  # There is still a microphone, and sound.
    assert views_after(table, lambda: table.type("status"))[0].has_voice
    assert not views_after(unvoiced, unvoiced.session.start)[0].has_voice


def test_an_announcement_waits_for_the_dice_but_a_safety_call_does_not(table):
    rolling, announced, called = views_after(
        table,
        lambda: table.type("roll"),
        lambda: (table.session.announce("page.no_network"), table.session.settle(), table.session.latest)[-1],
        lambda: table.type("x card"),
    )
    assert rolling.rolling and announced == rolling
    assert called.asking.held and not called.rolling
    said = [line for reply in table.replies[-3:] for line in reply.said]
    assert words(called)[-len(said) :] == said


def test_a_private_line_changes_nothing_that_anyone_sees_even_in_mid_roll(table):
    private = Intent.of("private_line", text="wasps")
    rolling, after = views_after(table, lambda: table.type("roll"), lambda: table.session.act(private))
    assert rolling.rolling and after == rolling


def test_the_scrollback_is_short_and_ignored_talk_leaves_it_alone(table):
    steps = [lambda: table.type("status")] * (feed.CAPTIONS_KEPT + 3)
    *_, full, after_talk = views_after(table, *steps, lambda: table.session.say("I open the door slowly"))
    assert len(full.captions) == feed.CAPTIONS_KEPT
    assert after_talk == full
