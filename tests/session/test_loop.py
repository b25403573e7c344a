"""The queue and the loop: what goes first, what is dropped, and what a fault leaves behind."""

import threading

import pytest

from facilitator.engine.core.frames import Frame
from facilitator.engine.core.move import Move
from facilitator.engine.history.codec import decode_play, encode
from facilitator.engine.intents import Intent
from facilitator.games.waiting import rules
from facilitator.session.store import DiskStore, Store
from tests.evening import Evening

PATIENCE_S = 30


def playing(**options):
    return Evening("waiting", 4, die=1000, **options).set_up()


class SlowDisk(Store):
    def __init__(self):
        super().__init__()
        self.writing, self.may_finish, self.threads = threading.Event(), threading.Event(), set()
        self.may_finish.set()

    def keep(self, *arguments, **options):
        self.threads.add(threading.current_thread().name)
        self.writing.set()
        return self.may_finish.wait(PATIENCE_S)


@pytest.mark.parametrize(
    "call",
    [
        lambda session: session.send(Intent("x_card"), "key"),
        lambda session: session.send(Intent("x_card"), "voice", sure=False),
        lambda session: session.send_text("X card", "page"),
    ],
)
def test_a_call_cuts_the_sound_during_a_slow_save_and_overtakes_what_waits(call):
    evening = playing(store=(disk := SlowDisk()))
    session, silenced, heard = evening.session, [], []
    session.silence = lambda: silenced.append(True)
    session.watch(lambda reply: heard.append(reply.heard and reply.heard.name))
    disk.threads.clear(), disk.writing.clear(), disk.may_finish.clear()
    with session.running():
        session.send_text("done", "typed")
        assert disk.writing.wait(PATIENCE_S)
        waiting = [session.send_text(text, "typed") for text in ("status", "roll")]
        call(session)
        assert silenced and not heard
        disk.may_finish.set()
        waiting[-1].result(PATIENCE_S)
    assert heard[:3] == ["done", "x_card", "status"] and not evening.of_type("roll")
    assert disk.threads == {"session"}


def test_a_step_is_on_disk_before_it_is_published(home):
    evening, seen = playing(store=DiskStore()), []
    evening.session.watch(lambda _: seen.append(next(home.glob("saves/*.save")).read_bytes()))
    evening.say("done")
    assert seen[0].endswith(evening.saved)


def break_it(monkeypatch, method):
    def broken(*_):
        raise RuntimeError("a fault in the game")

    monkeypatch.setattr(rules.Waiting, method, broken)


@pytest.mark.parametrize("method", ["at_seat", "sheets", "names", "suspense"])
def test_a_step_that_fails_is_not_saved_and_a_call_still_stops_play(monkeypatch, home, method):
    evening = playing(store=DiskStore())
    [save] = home.glob("saves/*.save")
    before = save.read_bytes()
    with monkeypatch.context() as patch:
        break_it(patch, method)
        assert "Something went wrong" in evening.say("done") and evening.turn == "Ana"
        assert "We've stopped" in evening.say("X card") and evening.asking.held
        assert save.read_bytes() == before and save.with_suffix(".held").exists()
    evening.say("resume", "done")
    assert evening.turn == "Ben"


def test_a_broken_front_end_keeps_no_call_from_the_others():
    evening, told = playing(), []
    evening.session.watch(lambda _: 1 / 0)
    evening.session.watch(told.append)
    evening.say("pause")
    assert told[0].asking.held


def test_leaving_during_the_debrief_breaks_nothing():
    evening = Evening("waiting", 3, die=100, store=DiskStore()).set_up()
    assert "Thank you for playing, Ana" in evening.say("roll", "end the game", "yes", "Ana is leaving")
    assert "X card. We've stopped" in evening.say("X card")
    evening.session.close()
    assert "damaged" not in " ".join(Evening(None, [], store=DiskStore(), resume=True).transcript)


@pytest.mark.parametrize("lifting", ["resume", "fast_forward", "rewind", "skip"])
def test_nothing_lifts_a_hold_that_its_sender_had_not_seen(lifting):
    evening = playing()
    seen = evening.asking.id
    evening.tap("x_card", seen)
    assert evening.tap(lifting, seen).dropped == "late" and evening.asking.held
    assert not evening.tap(lifting, evening.asking.id).asking.held


def test_a_second_call_is_not_lifted_by_a_resume_that_crossed_it():
    evening = playing()
    evening.tap("pause")
    seen = evening.asking.id
    evening.tap("pause", seen)
    assert evening.tap("resume", seen).asking.held


def test_an_x_that_comes_late_stops_play_once():
    evening = playing()
    seen = evening.asking.id
    evening.say("done")
    assert evening.tap("x_card", seen).asking.held
    assert evening.tap("x_card", seen).dropped == "twice"


@pytest.mark.parametrize("intent", ["done", "next", "fast_forward"])
def test_a_double_tap_ends_one_turn(intent):
    evening = playing()
    evening.tap(intent)
    assert evening.tap(intent, after=0.1).dropped == "twice" and evening.turn == "Ben"
    evening.tap(intent)
    assert evening.turn == "Chidi"


def test_a_double_tap_at_the_practice_is_no_real_x_card():
    evening = Evening("waiting")
    evening.until(lambda: evening.asking.options == ("X card",)).tap("x_card")
    assert not evening.tap("x_card", after=0.4).asking.held


def test_a_check_in_waits_for_somebody_who_is_still_speaking():
    evening = playing()
    evening.session.evening.has_microphone = True
    evening.session.last_talk = lambda: evening.seconds
    evening.say("check in", "yes")
    evening.wait()
    assert evening.asking.held
    evening.session.last_talk = lambda: 0
    evening.wait()
    assert not evening.asking.held


@pytest.mark.parametrize("said", ["the walrus has a point", "status", "slower"])
def test_anything_but_a_yes_in_the_wait_has_the_table_asked_afresh(said):
    evening = playing()
    evening.session.evening.has_microphone = True
    evening.say("check in", "yes", said)
    evening.wait()
    assert evening.asking.held


def test_a_no_just_after_a_check_in_has_closed_still_stops_play():
    evening = playing()
    evening.say("check in", "yes", "no")
    assert evening.asking.held


def test_two_games_may_use_one_class_name_but_none_may_go_without_an_id():
    begin = type("Begin", (Frame,), {}, tag="another_game.begin")
    evening = playing()
    move = Move(evening.session.evening.services, evening.state)
    with pytest.raises(TypeError, match="needs a tag"):
        move.ask(type("Begin", (Frame,), {})())
    move.ask(begin(), rules.Begin())
    assert [type(frame) for frame in decode_play(encode(move.play)).stack[-2:]] == [rules.Begin, begin]


def test_an_o_card_that_crossed_a_check_in_is_not_its_yes():
    evening = playing()
    seen = evening.asking.id
    evening.say("check in")
    evening.tap("o_card", seen)
    evening.wait()
    assert evening.asking.held


def test_an_x_that_was_sent_before_the_practice_is_a_real_one():
    evening = Evening("waiting")
    seen = evening.asking.id
    evening.until(lambda: evening.asking.options == ("X card",))
    assert "We've stopped" in evening.tap("x_card", seen).said[0]
