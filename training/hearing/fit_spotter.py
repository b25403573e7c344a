"""Fits the weights of `facilitator.hearing.spotter`, on speakers that the adapters never heard.

python -m training.hearing.fit_spotter CORPUS [--windows N]

Any long word, or pair of words, stands for a safe word. Each window of talk is searched for many at once.
"""

import argparse

import numpy as np

from facilitator.audio.samples import HEARING_RATE
from facilitator.hearing.fitted import weighted
from facilitator.hearing.moonshine import open_scorers
from facilitator.hearing.spotter import confirmation, suspicion, window_for
from training.hearing.fitting import fit_choice, store
from training.hearing.rooms import Rooms, decibels
from training.hearing.speech import Speech

SAFE_WORDS, SEARCHED_AT_ONCE, WINDOWS_TO_A_CALL = 120, 12, 4
ALWAYS_SEARCHED = "x card", "ex card"
SUSPECTED_IN_TALK = 0.02  # of all searches for one phrase; each costs a pass of the slower model
FALSE_IN_TALK = 1 / (3600 * 4)  # once in an hour of unbroken talk, for each phrase, before the last checks
TAIL = 25  # False calls are too rare to count, so their rate is drawn out from this many nearest misses.


def safe_word(speech, random):
    while True:
        clip = speech.readers[random.integers(len(speech.readers))]
        first = random.integers(len(clip.words) - 1)
        piece = clip.piece(first, first + random.integers(2))
        long_enough = min(map(len, piece.words)) > 3 and 7 <= len(" ".join(piece.words)) <= 13
        if long_enough and len(piece.samples) > 0.5 * HEARING_RATE:
            return piece


def searches(corpus, count):
    """Each is a window of sound, the phrases searched for, and whether they are in it."""
    random = np.random.default_rng(0)
    speech = Speech(corpus, True, random)
    rooms = Rooms(corpus, speech.readers, random)
    calls = [safe_word(speech, random) for _ in range(SAFE_WORDS)]
    phrases = sorted({" ".join(call.words) for call in calls})
    window = window_for(ALWAYS_SEARCHED)

    def heard(sound):
        noise = rooms.noise(window) * decibels(-random.uniform(13, 24))
        return rooms.conditioned(rooms.through_microphone(sound + noise))

    for number in range(count):
        if number % WINDOWS_TO_A_CALL == 0:
            call = rooms.any(calls)
            voice = np.pad(call.samples.astype(np.float32), (random.integers(800, 4800), window))[:window]
            talk = rooms.talk(window) * decibels(-random.uniform(4, 14))
            yield heard(rooms.across(voice) + talk), [" ".join(call.words)], True
        clip = rooms.any(speech.readers)
        absent = [phrase for phrase in phrases if not set(phrase.split()) & set(clip.words)]
        start = random.integers(max(1, len(clip.samples) - 2 * window))
        talk = rooms.across(np.resize(clip.samples[start:].astype(np.float32), 2 * window))[window:]
        yield heard(talk), [*ALWAYS_SEARCHED, *random.choice(absent, SEARCHED_AT_ONCE, False).tolist()], False


def fitted_to(rows):
    """The weights, and the log odds that they give the wrong rows, the highest first."""
    weights = fit_choice([([features], [said], 1) for features, said in rows])
    return weights, sorted((weighted(features, weights) for features, said in rows if not said), reverse=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--windows", type=int, default=900)
    args = parser.parse_args()
    quick, careful = open_scorers()
    looks = [
        (sound, suspicion(quick, sound, phrases), said)
        for sound, phrases, said in searches(args.corpus, args.windows)
    ]
    first, wrong = fitted_to([(features, said) for _, found, said in looks for features in found.values()])
    first["constant"] -= wrong[round(SUSPECTED_IN_TALK * len(wrong))]
    rows, searched = [], len(wrong)
    for sound, found, said in looks:
        if suspects := {phrase: each for phrase, each in found.items() if weighted(each, first) > 0}:
            rows += [(features, said) for features in confirmation(careful, sound, suspects).values()]
    second, wrong = fitted_to(rows)
    falling_off = np.mean(wrong[:TAIL]) - wrong[TAIL]
    second["constant"] -= wrong[TAIL] + falling_off * np.log(TAIL / searched / FALSE_IN_TALK)
    store("suspicion", first)
    store("confirmation", second)
    caught = sum(said and weighted(features, second) > 0 for features, said in rows)
    print(f"{caught} of {sum(said for _, _, said in looks)} calls under talk are caught in one window")


if __name__ == "__main__":
    main()
