import threading
import time

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facilitator.audio.ambience.scene import Scene
from facilitator.audio.mixer import VOLUMES, Mixer
from facilitator.engine.settings import LOUDEST, Settings
from facilitator.engine.sounds import BEDS, CUES, Mood, Sound
from tests.audio.listening import RATE, hum, level, listen, playing, sharpest_corner

DRONE = Mood("drone", 0.5)


def settled(**options):
    mixer = playing(DRONE, **options)
    listen(mixer, 2.5)
    return mixer


def test_speech_is_played_untouched_and_in_order():
    first, second = hum(0.013), hum(0.02, hz=300)
    mixer = playing(first, np.zeros(0, np.float32), second)
    assert mixer.busy
    assert np.array_equal(mixer.render(len(first) + len(second)), np.concatenate((first, second)))
    assert not mixer.busy
    assert not mixer.render(100).any()


def test_a_mood_waits_its_turn():
    mixer = playing(np.zeros(RATE, np.float32), DRONE)
    assert not listen(mixer, 1).any()
    assert listen(mixer, 1).any()


@pytest.mark.parametrize("offset", [1000, 1017, 1030])
def test_an_interruption_fades_the_queue_without_a_click(offset):
    mixer = playing(hum(1), Sound("accepted"))
    before = mixer.render(offset)
    mixer.interrupt()
    after = listen(mixer, 1)
    assert not mixer.busy
    assert not after[RATE // 200 :].any()
    assert sharpest_corner(np.concatenate((before, after))) < 0.001


def test_the_bed_outlasts_an_interruption():
    mixer = settled()
    mixer.interrupt()
    assert np.array_equal(listen(mixer, 0.5), listen(settled(), 0.5))


@pytest.mark.parametrize("stop", [Mixer.silence, lambda mixer: mixer.enqueue(Mood(None))])
def test_the_bed_stops_within_five_milliseconds_without_a_click_and_comes_back_gently(stop):
    mixer = settled()
    mixer.enqueue(Sound("arrival"))
    before = listen(mixer, 1)
    stop(mixer)
    after = listen(mixer, 1)
    assert not after[RATE // 200 :].any()
    assert sharpest_corner(np.concatenate((before[-2:], after))) <= sharpest_corner(before)
    mixer.enqueue(DRONE)
    assert level(listen(mixer, 0.2)) < level(listen(mixer, 2)) - 12


def test_a_safety_call_drops_the_moods_that_were_waiting():
    mixer = playing(hum(0.1), DRONE)
    listen(mixer, 0.05)
    mixer.silence()
    assert not listen(mixer, 1)[RATE // 200 :].any()


def change_in_the_bed(act, seconds=1.0, **options):
    mixer, untouched = settled(**options), settled()
    act(mixer)
    late = slice(-RATE // 2, None)
    return level(listen(mixer, seconds)[late]) - level(listen(untouched, seconds)[late])


def test_the_bed_ducks_for_the_facilitator_and_recovers():
    def speak(mixer):
        mixer.enqueue(np.zeros(RATE, np.float32))

    assert change_in_the_bed(speak) == pytest.approx(-7, abs=0.2)
    assert change_in_the_bed(speak, seconds=5) == pytest.approx(0, abs=0.2)


def test_the_bed_ducks_for_players():
    assert change_in_the_bed(lambda mixer: setattr(mixer, "players_talking", True)) == pytest.approx(
        -6, abs=0.2
    )


def test_the_bed_holds_its_breath_after_the_dice():
    mixer, untouched = settled(), settled()
    mixer.enqueue(Sound("dice", (20,)))
    heard, usual = [], []
    while mixer.busy:
        heard.append(listen(mixer, 0.01))
        usual.append(listen(untouched, 0.01))
    assert level(heard[-30:]) < level(usual[-30:]) - 18


def test_the_bed_stays_20_db_under_the_voice_even_turned_up_and_swelling():
    mixer = playing(Mood("drone", 1, "driving", "r"), settings=Settings(ambience_volume=LOUDEST))
    listen(mixer, 4)
    mixer.enqueue(Sound("arrival"))
    mixer.enqueue(np.zeros(4 * RATE, np.float32))
    assert -43 < level(listen(mixer, 4)[RATE:]) < -40


def test_every_step_of_volume_is_heard():
    mixers = [playing(hum(1), settings=Settings(volume=n + 1)) for n in range(LOUDEST)]
    voices = [level(listen(mixer, 1)[RATE // 2 :]) for mixer in mixers]
    assert len(VOLUMES) == LOUDEST
    assert np.diff(voices).min() > 1.9


def test_the_ambience_has_a_volume_of_its_own():
    quieter = Settings(ambience_volume=6)
    assert change_in_the_bed(lambda mixer: mixer.configure(quieter)) == pytest.approx(-4, abs=0.2)
    assert np.array_equal(listen(playing(hum(1), settings=quieter), 1), hum(1))


def test_a_change_of_volume_does_not_click():
    mixer = playing(hum(1))
    before = mixer.render(1030)
    mixer.configure(Settings(volume=1))
    assert sharpest_corner(np.concatenate((before, listen(mixer, 0.5)))) < 0.001


def test_nothing_clips_and_nothing_that_is_not_a_number_gets_out():
    voice = hum(0.5, amplitude=1.0)
    voice[[5, 6, 7]] = np.nan, np.inf, -np.inf
    assert 0.9 < np.abs(listen(playing(voice, settings=Settings(volume=LOUDEST)), 0.5)).max() < 0.99


def test_with_cues_and_ambience_off_only_the_dice_sound():
    off = Settings(cues=False, ambience="off")
    quiet = playing(*map(Sound, CUES), Sound("release"), Sound("arrival"), settings=off)
    assert not listen(quiet, 1).any()
    assert listen(playing(Sound("dice", (6,)), settings=off), 0.01).any()


@pytest.mark.parametrize("swell", ["release", "arrival"])
def test_a_swell_does_not_hold_up_the_queue(swell):
    mixer = settled()
    mixer.enqueue(Sound(swell))
    mixer.render(1)
    assert not mixer.busy


@pytest.mark.parametrize("rate", [8000, 11025, 16000, 44100, 48000, 96000])
def test_it_sounds_as_loud_at_any_rate(rate):
    assert level(listen(settled(rate=rate), 1)) == pytest.approx(level(listen(settled(), 1)), abs=0.2)


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.sampled_from([8000, 24000, 44100]), st.lists(st.integers(0, 5000), min_size=1, max_size=12))
def test_block_sizes_do_not_change_the_sound(rate, sizes):
    def start():
        return playing(Mood("rain"), hum(0.05, rate=rate), Sound("accepted"), Sound("dice", (4,)), rate=rate)

    mixer = start()
    assert np.allclose(
        np.concatenate([mixer.render(n) for n in sizes]), start().render(sum(sizes)), atol=1e-5
    )


ITEMS = st.one_of(
    st.builds(
        Mood, st.sampled_from([*BEDS, None]), st.floats(), st.sampled_from(["plain", "jagged", "driving"])
    ),
    st.builds(Sound, st.sampled_from([*CUES, "release", "arrival"])),
    st.builds(Sound, st.just("dice"), st.lists(st.integers(1, 10**6), max_size=40).map(tuple)),
    st.sampled_from([Mixer.interrupt, Mixer.silence]),
)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.tuples(ITEMS, st.integers(0, 6000)), max_size=10))
def test_any_order_of_calls_gives_sound_that_is_in_range_and_can_be_silenced(steps):
    mixer = playing()
    for item, frames in steps:
        item(mixer) if callable(item) else mixer.enqueue(item)
        block = mixer.render(frames)
        assert (block.shape, block.dtype) == ((frames,), np.float32)
        assert (np.abs(block) < 0.7).all()
    mixer.silence()
    assert not mixer.render(1000)[RATE // 200 :].any()


def render_until(mixer, condition):
    blocks, deadline = [mixer.render(240)], time.monotonic() + 60
    while not condition(blocks[-1]):
        assert time.monotonic() < deadline
        time.sleep(0.005)
        blocks.append(mixer.render(240))
    return np.concatenate(blocks)


def test_a_live_mixer_never_waits_for_the_ambience(monkeypatch):
    """The worker is held up, as by a slow disk: the bed dips without a click, and speech goes on."""
    free, threads, hop = threading.Event(), set(), Scene.hop

    def held_up(*arguments):
        threads.add(threading.current_thread())
        free.wait(60)
        return hop(*arguments)

    monkeypatch.setattr(Scene, "hop", held_up)
    free.set()
    mixer = Mixer(RATE, 0, live=True)
    mixer.enqueue(DRONE)
    before = render_until(mixer, lambda block: level(block) > -50)
    free.clear()
    dip = np.concatenate([mixer.render(240) for _ in range(100)])
    mixer.enqueue(hum(0.1))
    speech = listen(mixer, 0.1)
    free.set()
    assert np.array_equal(speech, hum(0.1))
    assert sharpest_corner(np.concatenate((before, dip))) < 0.0005
    render_until(mixer, lambda block: level(block) > -60)
    mixer.silence()
    assert not listen(mixer, 0.1)[RATE // 200 :].any()
    assert threading.current_thread() not in threads
