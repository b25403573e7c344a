"""Whether the ambience gets in the way of hearing, with synthetic voices in a simulated room.

uv run python -m benchmarks.sound_hearing [--commands N] [--minutes N] [--beds NAME ...] [--seed N]

Needs flite and espeak-ng. Exits with 1 if a bed costs over 3 points, or causes an action by itself.
"""

import argparse
import itertools
import sys

import numpy as np
import soxr

from facilitator.audio.mixer import Mixer
from facilitator.audio.notes import decibels
from facilitator.audio.samples import HEARING_RATE, PLAYING_RATE, silence
from facilitator.engine.sounds import BEDS, Mood
from facilitator.hearing.events import Heard
from tests.audio.overhearing import bed_alone, overhear
from tests.players import VOICES, spoken

COMMANDS = {
    "roll": "roll",
    "pass cards": "pass_cards",
    "done": "done",
    "undo": "undo",
    "repeat": "repeat",
    "help": "help",
    "pause": "pause",
    "X card": "x_card",
}
SLOT = 3 * HEARING_RATE
MOST_POINTS_LOST = 3
# How much louder than a player the facilitator's voice is at the microphone, and whether echo is cancelled.
PATHS = {"no echo canceller": (0, False), "echo canceller, speaker 10 dB up": (10, True)}


def table_talk(count, random):
    """A command every three seconds, each up to 6 dB softer than the facilitator, and a room's echo."""
    talk, intents = silence((count + 1) * SLOT), []
    turns = itertools.cycle(itertools.product((*VOICES, "kal16", "espeak"), COMMANDS))
    for slot, (voice, text) in enumerate(itertools.islice(turns, count), 1):
        throat = random.uniform(0.9, 1.1)
        words = soxr.resample(spoken(text, voice, decibels(-20)), HEARING_RATE * throat, HEARING_RATE)
        words = np.convolve(words * decibels(random.uniform(-6, 0)), room_response(random))
        start = slot * SLOT + random.integers(SLOT // 10)
        talk[start : start + len(words)] += words
        intents.append(COMMANDS[text])
    return talk, intents


def room_response(random):
    tail = random.normal(size=5600) * np.logspace(0, -3, 5600)
    return np.concatenate(([1], 0.4 * tail / np.linalg.norm(tail)))


def percent_right(bed, talk, intents, seed, gain=0, cancelling=False):
    mixer = Mixer(PLAYING_RATE, seed)
    mixer.enqueue(Mood(bed, 1, "driving", "r"))
    events = overhear(mixer, talk, gain=gain, cancelling=cancelling)
    heard = {(int(e.at * HEARING_RATE) // SLOT, e.intent.name) for e in events if isinstance(e, Heard)}
    return 100 * len(heard & set(enumerate(intents, 1))) / len(intents)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commands", type=int, default=120)
    parser.add_argument("--minutes", type=float, default=10, help="of each bed alone")
    parser.add_argument("--beds", nargs="+", choices=BEDS, default=BEDS)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    failed = False
    if args.commands:
        talk, intents = table_talk(args.commands, np.random.default_rng(args.seed))
        usual = percent_right(None, talk, intents, args.seed)
        print(f"no bed: {usual:.1f}% of {args.commands} commands right", flush=True)
        for bed, (path, options) in itertools.product(args.beds, PATHS.items()):
            right = percent_right(bed, talk, intents, args.seed, *options)
            print(f"{bed}, {path}: {right:.1f}%", flush=True)
            failed |= right < usual - MOST_POINTS_LOST
    for bed in args.beds if args.minutes else ():
        events = bed_alone(bed, 60 * args.minutes, args.seed)
        print(f"{bed} alone for {args.minutes:g} minutes: {len(events)} actions", *events, flush=True)
        failed |= bool(events)
    sys.exit(failed)


if __name__ == "__main__":
    main()
