"""How much echo is removed, and how many commands are heard over the facilitator's voice.

uv run python -m benchmarks.echo [--calls N]

The rooms are simulated, with ambience playing, and the players are Flite's voices, 4 dB under the echo.
"""

import argparse
import time

import numpy as np

from facilitator.audio.echo import EchoCanceller
from facilitator.audio.samples import PLAYING_BLOCK, TICK
from tests.players import VOICES, spoken
from tests.room import Room
from tests.table import Table

ROOMS = [
    {"delay": 0.02},
    {"delay": 0.3},
    {"delay": 0.1, "drift": 200},
    {"delay": 0.15, "drift": -60, "distortion": 1},
    {"delay": 1.0, "distortion": 1},
]
CALLS = [("X card", "x_card"), ("status", "status"), ("pause", "pause"), ("repeat", "repeat")]


def keep_talking(table, seconds):
    table.session.say("help")
    table.session.announce("doctor.echo_strong")
    table.heard.clear()
    return table.wait(seconds)


def removal(room):
    """Decibels removed once it has settled, and the share of a core that it takes."""
    played = keep_talking(Table(ambience="rain"), 20).reshape(-1, PLAYING_BLOCK)
    heard, canceller, cleaned = [room.hear(block) for block in played], EchoCanceller(), []
    began = time.thread_time()
    for out, back in zip(played, heard, strict=True):
        canceller.played(out)
        cleaned.append(canceller.clean(back))
    cores = (time.thread_time() - began) / 20
    settled = round(6 / TICK)
    return 20 * np.log10(np.std(heard[settled:]) / np.std(cleaned[settled:])), cores


def calls_heard(room, calls):
    table, right, false = Table(room, ambience="rain"), 0, 0
    keep_talking(table, 6)
    for number in range(calls):
        false += len(table.heard)
        while table.session.latest.asking.held:
            table.session.say(table.session.latest.asking.options[0])
        keep_talking(table, 2 + number * 0.37 % 2)
        words, intent = CALLS[number % len(CALLS)]
        table.say(spoken(words, VOICES[number % len(VOICES)], 0.06), then=1.2)
        if intent in table.heard:
            right += 1
            table.heard.remove(intent)
    return right, false + len(table.heard)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=12)
    calls = parser.parse_args().calls
    for seed, options in enumerate(ROOMS):
        decibels, cores = removal(Room(seed=seed, **options))
        right, false = calls_heard(Room(seed=seed, **options), calls)
        print(f"{options}: {decibels:.0f} dB removed for {cores:.3f} of a core; ", end="")
        print(f"{right} of {calls} heard over the voice, {false} false", flush=True)


if __name__ == "__main__":
    main()
