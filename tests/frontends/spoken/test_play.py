"""SpokenPlay with its threads: on the virtual sound card, and on recordings."""

import sys
import threading
from contextlib import ExitStack, contextmanager

import numpy as np
import pytest
import soundfile

from facilitator.audio import devices
from facilitator.audio.samples import HEARING_RATE
from facilitator.engine.intents import Intent
from facilitator.frontends.demo.players import open_demo
from facilitator.frontends.spoken import SpokenPlay
from facilitator.hearing.listener import Listener
from facilitator.problem import Problem
from facilitator.voice import speak_aside, system
from facilitator.voice.rendering import Renderer
from tests.players import spoken
from tests.soundcard import FACILITATOR, VirtualCard, wait_for
from tests.table import new_session, record_intents, skip_to_play


@pytest.fixture(scope="module")
def card():
    with VirtualCard() as card:
        devices.rescan()
        yield card
    devices.rescan()


class Evening:
    def __init__(self, card, session, play):
        self.card, self.session, self.play, self.said = card, session, play, []
        session.watch(lambda reply: self.said.extend(reply.said))
        session.start()
        skip_to_play(session)
        self.heard = record_intents(session)

    def told(self, key, **values):
        line = self.session.language.text(key, **values)
        wait_for(lambda: line in self.said, key)

    def hears(self, words="what can I say", intent="help"):
        self.heard.clear()
        self.card.say(spoken(words))
        wait_for(lambda: intent in self.heard, words)


@contextmanager
def evening(card, output_file=None, **settings):
    session = new_session(**{"ambience": "off"} | settings)
    with SpokenPlay(session, output_file=output_file) as play:
        yield Evening(card, session, play)
        play.conversation.narrator.silence()


def test_a_whole_game_by_voice(card):
    session, players = open_demo("waiting", seed=1)
    heard, time_to_object = record_intents(session), session.language.text("check_in.anyone_else")
    with SpokenPlay(session) as play, ExitStack() as stack:
        session.start()
        stack.enter_context(session.running())
        wait_for(lambda: card.sounding(FACILITATOR), "the welcome")
        tries = 0
        while not session.latest.over:
            wait_for(lambda: session.latest.asking.prompt != time_to_object, "the check-in to end")
            asked = session.latest.asking
            for utterance in players.turn(session.latest, tries):
                card.say(spoken(utterance.text))
                card.wait(1)
                wait_for(lambda: play.conversation.audio_input.backlog < 0.05, "the listener")
            tries = tries + 1 if session.latest.asking == asked else 0
            assert tries < 6 and len(heard) < 80, asked
        play.conversation.narrator.silence()
    assert {"x_card", "done", "roll"} <= set(heard)


def test_a_stalled_recogniser_loses_no_audio(card, monkeypatch):
    feed, go_on = Listener.feed, threading.Event()
    monkeypatch.setattr(Listener, "feed", lambda self, block: go_on.wait() and feed(self, block))
    with evening(card) as now:
        card.say(spoken("what can I say"))
        card.wait(2)
        assert now.heard == []
        go_on.set()
        wait_for(lambda: now.heard == ["help"], "the command")


def test_mute_closes_the_microphone(card):
    with evening(card) as now:
        assert card.microphones_open() == 1
        now.session.act(Intent("mute"))
        wait_for(lambda: card.microphones_open() == 0, "the microphone to close")
        assert now.session.muted
        card.say(spoken("X card"))
        now.session.act(Intent("unmute"))
        wait_for(card.microphones_open, "the microphone to open")
        assert now.heard == ["mute", "unmute"]
        now.hears()
        assert now.heard == ["help"]


@pytest.mark.parametrize("device", ["microphone", "loudspeaker"])
def test_an_unplugged_device_is_announced_and_reopened(card, device):
    with evening(card, speed=3.0) as now:
        card.unplug(device)
        try:
            now.told(f"devices.{device}_lost")
        finally:
            card.plug_in(device)
        now.told(f"devices.{device}_back")
        now.hears()
        since = card.now
        wait_for(lambda: card.sounding(FACILITATOR, since), "the answer")


def test_exact_zeros_get_a_spoken_hint(card, monkeypatch):
    monkeypatch.setattr(card, "hiss", 0)
    with evening(card) as now:
        now.play.conversation.narrator.silence()
        now.told("devices.dead_silence")
        since = card.now
        wait_for(lambda: card.sounding(FACILITATOR, since), "the hint")


def test_a_remembered_device_that_is_absent_gives_way_to_the_default(card):
    with evening(card, microphone="tin can") as now:
        now.told("devices.using_default", name="tin can")
        now.hears()


def test_a_listener_that_dies_is_announced_and_restarted(card, monkeypatch):
    with evening(card) as now:
        for _ in range(2):
            now.said.clear()
            with monkeypatch.context() as broken:
                broken.setattr(Listener, "feed", lambda self, block: 1 / 0)
                now.told("spoken.hearing_failed")
            now.told("spoken.hearing_back")
        now.hears()


def test_a_voice_that_cannot_load_is_announced_in_another_and_holds_nothing_up(card, monkeypatch):
    monkeypatch.setattr(Renderer, "voice", lambda self, style: 1 / 0)
    since = card.now
    with evening(card, cues=False) as now:
        now.told("voice.failed")
        wait_for(lambda: not now.play.conversation.narrator.busy, "the queue to empty")
        wait_for(lambda: card.sounding(FACILITATOR, since), "the system voice")
        speak_aside("", wait=True)


def test_a_hung_voice_times_out_while_listening_goes_on(card, monkeypatch):
    monkeypatch.setattr(system, "COMMAND", [sys.executable, "-c", "import time; time.sleep(600)"])
    monkeypatch.setattr(system, "TIMEOUT", 1)
    with evening(card, voice="system") as now:
        now.hears("X card", "x_card")
        now.told("voice.system_failed")


def test_a_key_stops_speech_and_ambience(card):
    with evening(card, ambience="rain", cues=False, voice="none") as now:
        wait_for(lambda: max(pair[FACILITATOR] for pair in card.levels[-10:]) > 0.002, "the rain")
        now.session.act(Intent("x_card"))
        wait_for(lambda: not any(pair[FACILITATOR] for pair in card.levels[-100:]), "silence")


def test_likely_replies_are_rendered_ahead(card):
    with evening(card) as now:
        conversation = now.play.conversation
        first = now.session.evening.likely_speech()[0].split(". ")[0].rstrip(".")
        wait_for(lambda: any(text.startswith(first[:15]) for text, _ in list(conversation.renderer._cache)))


def test_leaving_lets_the_last_words_finish(card):
    session = new_session(ambience="off")
    with SpokenPlay(session) as play:
        session.start()
        play.conversation.narrator.silence()
        since = card.now
        session.announce("devices.microphone_back")
    card.wait(0.2)
    assert len(card.sounding(FACILITATOR, since)) > 200


def test_the_microphone_with_a_file_for_a_loudspeaker(card, tmp_path):
    with evening(card, tmp_path / "out.flac") as now:
        now.hears()
    assert soundfile.read(tmp_path / "out.flac")[0].std() > 0.01


def recording(path, *lines):
    soundfile.write(
        path, np.concatenate([np.pad(spoken(line), HEARING_RATE) for line in lines]), HEARING_RATE
    )
    return path


def play_recording(*files):
    session = new_session(speed=3.0)
    heard = record_intents(session)
    with SpokenPlay(session, *files) as play:
        session.start()
        assert play.finished.wait(120)
    return heard


def test_a_recording_for_a_microphone(card, tmp_path):
    since = card.now
    assert play_recording(recording(tmp_path / "in.wav", "pause")) == ["pause"]
    assert card.sounding(FACILITATOR, since)


def test_two_files_give_the_same_sound_every_time(tmp_path):
    source = recording(tmp_path / "in.wav", "I walk to the window", "what can I say", "X card")
    for name in "a.wav", "b.wav":
        assert play_recording(source, tmp_path / name) == ["help", "x_card"]
    assert (tmp_path / "a.wav").read_bytes() == (tmp_path / "b.wav").read_bytes()
    assert soundfile.read(tmp_path / "a.wav")[0].std() > 0.01


def test_the_output_never_writes_over_the_input(tmp_path):
    source = recording(tmp_path / "in.wav", "pause")
    before = source.read_bytes()
    with pytest.raises(Problem, match="output_is_input"), SpokenPlay(new_session(), source, source):
        pass
    assert source.read_bytes() == before


def test_an_unreadable_recording_is_refused_before_play(tmp_path):
    (tmp_path / "in.wav").write_text("not sound")
    with (
        pytest.raises(Problem, match=r"recording\.unreadable"),
        SpokenPlay(new_session(), tmp_path / "in.wav"),
    ):
        pass
