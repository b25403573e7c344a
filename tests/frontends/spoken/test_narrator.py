import numpy as np
import pytest

from facilitator.audio.mixer import Mixer
from facilitator.audio.samples import PLAYING_BLOCK, PLAYING_RATE, TICK
from facilitator.engine.commands import SAFETY_CALLS
from facilitator.engine.intents import Intent
from facilitator.engine.settings import Settings
from facilitator.engine.sounds import Mood, Sound
from facilitator.frontends.spoken.narrator import Narrator
from facilitator.session.reply import Asking, Board, Reply, Speech
from facilitator.voice.rendering import Renderer

RENDERER = Renderer()
RAIN = Mood("rain", 0.8)


def reply(heard, *script):
    return Reply(heard and Intent(heard), script, (), Asking(1, "play", "", ()), Board())


def roll(outcome):
    return reply("roll", Sound("dice", (6,)), Speech("Four.", result=True), Sound(outcome), RAIN)


class Stage:
    def __init__(self):
        self.said = []
        self.narrator = Narrator(
            Mixer(PLAYING_RATE, 0), RENDERER, lambda text, seconds: self.said.append(text)
        )

    def play(self, seconds):
        blocks = []
        for _ in range(round(seconds / TICK)):
            self.narrator.prepare()
            blocks.append(self.narrator.render(PLAYING_BLOCK))
        return np.concatenate(blocks)


@pytest.fixture
def stage():
    return Stage()


def test_an_announcement_waits_and_a_command_interrupts(stage):
    stage.narrator.tell(reply(None, Speech("One. Two.")))
    stage.narrator.tell(reply(None, Speech("Three. Never said.")))
    while "Three." not in stage.said:
        stage.play(TICK)
    stage.narrator.tell(reply("done", Speech("Four.")))
    stage.play(2)
    assert stage.said == ["One.", "Two.", "Three.", "Four."]
    assert not stage.narrator.busy


@pytest.mark.parametrize("early", [False, True])
def test_a_notice_outlasts_a_command_unless_it_has_begun(stage, early):
    stage.narrator.tell(reply(None, Speech("One. Never said.", notice=True), Speech("Two.", notice=True)))
    stage.play(0.1)
    answer = reply("done", Speech("Three."))
    if early:
        stage.narrator.begin(answer)
    stage.narrator.tell(answer)
    stage.play(3)
    assert stage.said == ["One.", "Three.", "Two."]


def test_a_notice_outlasts_a_safety_call(stage):
    stage.narrator.tell(reply(None, Speech("Never said."), Speech("Two.", notice=True)))
    stage.narrator.silence()
    stage.narrator.tell(reply("pause", Speech("One.")))
    stage.play(2)
    assert stage.said == ["One.", "Two."]


@pytest.mark.parametrize(
    ("then", "said"), [("done", ["One.", "Two.", "Three."]), ("pause", ["One.", "Three."])]
)
def test_only_a_safety_call_cuts_a_players_narration_short(stage, then, said):
    stage.narrator.tell(reply("narrate", Speech("One. Two."), RAIN))
    stage.play(0.1)
    stage.narrator.begin(reply(then, Speech("Three.")))
    stage.narrator.tell(reply(then, Speech("Three.")))
    stage.play(3)
    assert stage.said == said


@pytest.mark.parametrize("committed_after", [0.01, 0.3, 0.9])
def test_an_answer_begun_early_goes_on_without_a_seam(committed_after):
    answer = reply("done", Speech("Round two. Ben, your turn."))
    early, plain = Stage(), Stage()
    early.narrator.begin(answer)
    before = early.play(committed_after)
    early.narrator.tell(answer)
    plain.narrator.tell(answer)
    assert np.array_equal(np.concatenate([before, early.play(3)]), plain.play(committed_after + 3))


def test_until_the_command_is_certain_a_hit_and_a_miss_sound_the_same():
    hit, miss = Stage(), Stage()
    hit.narrator.begin(roll("arrival"))
    miss.narrator.begin(roll("release"))
    rattle = hit.play(4)
    assert np.array_equal(rattle, miss.play(4))
    assert rattle[: PLAYING_RATE // 10].any() and not rattle[-PLAYING_RATE:].any()
    assert hit.said == []
    hit.narrator.tell(roll("arrival"))
    assert hit.play(2)[-100:].any()
    assert hit.said == ["Four."]


def test_an_answer_taken_back_gives_way_to_what_it_interrupted(stage):
    stage.narrator.tell(reply(None, Speech("One. Two.")))
    stage.play(0.1)
    stage.narrator.begin(reply("done", Speech("Three. Never said.")))
    stage.play(0.1)
    stage.narrator.retract()
    stage.play(3)
    assert stage.said == ["One.", "Three.", "One.", "Two."]


def test_another_command_replaces_an_answer_begun(stage):
    stage.narrator.begin(reply("done", Speech("Three. Never said.")))
    stage.play(0.1)
    stage.narrator.tell(reply("status", Speech("Four.")))
    stage.narrator.retract()
    stage.play(2)
    assert stage.said == ["Three.", "Four."]


@pytest.mark.parametrize("call", sorted(SAFETY_CALLS))
def test_a_safety_call_stops_speech_and_ambience(stage, call):
    stage.narrator.tell(reply("done", RAIN, Speech("Round two. Ben, your turn.")))
    assert stage.play(1.3).any()
    stage.narrator.tell(reply(call))
    assert not stage.play(1)[PLAYING_RATE // 20 :].any()


def test_a_result_has_a_pause_before_it(stage):
    stage.narrator.tell(reply("number", Speech("Four.", result=True)))
    assert 0.3 < np.flatnonzero(stage.play(1))[0] / PLAYING_RATE < 0.6


def test_new_settings_apply_to_words_already_waiting(stage):
    stage.narrator.tell(reply(None, Speech("Round two.")))
    stage.narrator.configure(Settings(speed=3))
    assert 0 < np.flatnonzero(stage.play(1))[-1] / PLAYING_RATE < 0.4


def test_with_no_voice_the_dice_still_rattle(stage):
    stage.narrator.configure(Settings(voice="none"))
    stage.narrator.tell(roll("release"))
    assert stage.play(3).any()
    assert stage.said == []
    assert not stage.narrator.busy
