from functools import cache
from itertools import combinations

import numpy as np
import pytest
import soundfile

from facilitator.audio.ambience.scene import SYNTHESISED
from facilitator.engine.sounds import BEDS, Mood, Sound
from tests.audio.listening import RATE, level, levels, listen, octave_levels, playing, sharpest_corner

every_bed = pytest.mark.parametrize("bed", BEDS)


@cache
def heard(mood, seconds=16):
    """Once it has faded in and settled."""
    return listen(playing(mood), 4 + seconds)[4 * RATE :]


def calm(bed):
    return heard(Mood(bed, 0, rating="r"))


def tense(bed):
    return heard(Mood(bed, 1, rating="r"))


def test_every_bed_that_the_game_can_ask_for_is_synthesised():
    assert set(SYNTHESISED) == set(BEDS)


@every_bed
def test_tension_gathers_from_a_calm_that_can_still_be_heard(bed):
    assert -52 < level(calm(bed)) < level(tense(bed)) - 3


@every_bed
def test_at_its_wildest_a_bed_is_20_db_under_speech_with_no_peak_above_it(bed):
    mixer = playing(Mood(bed, 1, "driving", "r"))
    sound = listen(mixer, 6)
    mixer.enqueue(Sound("arrival"))
    sound = np.concatenate((sound, listen(mixer, 5)))
    assert -43 < levels(sound, 1.0).max() < -40
    assert np.abs(sound).max() < 0.1


@every_bed
def test_a_bed_never_repeats_itself(bed):
    """A held note or a tick resembles itself, but only a loop matches a stretch sample for sample."""
    sound = calm(bed).astype(float)
    stretch, rest = sound[: 4 * RATE], sound[RATE // 2 :]
    size = len(rest)
    matches = np.fft.irfft(np.fft.rfft(rest) * np.fft.rfft(stretch, size).conj())[: size - len(stretch)]
    energy = np.cumsum(rest**2)
    likeness = matches / np.sqrt((energy[len(stretch) :] - energy[: -len(stretch)]) * (stretch @ stretch))
    assert likeness.max() < 0.95


def test_each_bed_has_a_spectrum_of_its_own():
    for one, other in combinations(BEDS, 2):
        assert np.abs(octave_levels(calm(one)) - octave_levels(calm(other))).max() > 5, (one, other)


@pytest.fixture
def blank(tmp_path):
    """A bed with no sound of its own, which leaves only what the game adds to every bed."""
    soundfile.write(tmp_path / "silence.wav", np.zeros(10 * RATE), RATE)
    return str(tmp_path)


def test_the_rating_and_the_n_card_hold_tension_back():
    mild = level(heard(Mood("drone", 1, rating="g")))
    assert mild < level(tense("drone")) - 1.5
    assert level(heard(Mood("drone", 1, rating="r", softened=True))) < mild - 4


def test_menace_needs_a_rating_that_allows_it(blank):
    assert not heard(Mood(blank, 1, rating="g"), 4).any()
    assert not heard(Mood(blank, 1, rating="r", softened=True), 4).any()
    assert (
        -70 < level(heard(Mood(blank, 1, rating="pg"), 4)) < level(heard(Mood(blank, 1, rating="r"), 4)) - 4
    )


def test_the_normal_gm_is_steady_and_the_chaos_gm_fitful(blank):
    normal, chaos = (levels(heard(Mood(blank, 0, colour))) for colour in ("warm", "jagged"))
    assert np.percentile(normal, 15) > normal.max() - 15 > -65
    assert np.percentile(chaos, 15) < chaos.max() - 25
    assert chaos.max() > -50


def test_a_conflict_builds(blank):
    sound = heard(Mood(blank, 0, "driving", "r"), 24)
    assert level(sound[-5 * RATE :]) > level(sound[: 5 * RATE]) + 3


@every_bed
def test_release_and_arrival_differ_and_neither_leaps_out(bed):
    sounds = []
    for swell in ("release", "arrival"):
        mixer = playing(Mood(bed, 0.5, rating="r"))
        before = listen(mixer, 3)
        mixer.enqueue(Sound(swell))
        sounds.append(listen(mixer, 3))
        assert level(sounds[-1][: RATE // 5]) < levels(before, 0.2).max() + 3
    assert level(sounds[1]) > level(sounds[0]) + 1


def test_one_bed_fades_into_the_next_with_no_gap_or_click():
    mixer = playing(Mood("drone"))
    before = listen(mixer, 3)
    mixer.enqueue(Mood("rain"))
    change = listen(mixer, 2.5)
    assert sharpest_corner(np.concatenate((before[-2:], change[: RATE // 20]))) < 0.001
    assert levels(change).min() > -54
    assert np.abs(octave_levels(listen(mixer, 4)) - octave_levels(calm("rain"))).max() < 6
