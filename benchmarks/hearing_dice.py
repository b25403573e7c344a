"""Spoken dice in `play any`, with synthetic voices in simulated rooms.

uv run python -m benchmarks.hearing_dice [--rolls N] [--seed N] [--verbose]

Needs flite. A roll is wrong if anything else was done; a question back or a refusal is not.
Exits with 1 unless 90% are right near the microphone, and under 1% are wrong in all.
"""

import argparse
import sys
from collections import Counter

import numpy as np

from benchmarks.hearing_scenes import LATEST_S, VOICES, scene
from facilitator.audio.samples import HEARING_RATE
from facilitator.engine.intents import Intent
from facilitator.hearing.events import Heard, Unsure
from facilitator.hearing.listener import open_listener
from facilitator.language.dice import describe, parse
from facilitator.language.words import number_words
from tests.evening import Evening
from tests.players import spoken

LEAST_RIGHT, MOST_WRONG = 0.9, 0.01
REFUSALS = (Intent("roll_dice"), Intent("roll"), Intent("unclear"))  # each only asks for the dice again
OTHERS = (
    "a dee twenty with advantage",
    "a dee twenty with disadvantage",
    "four dee six drop the lowest",
    "three dee six exploding",
    "four fate dice",
    "percentile dice",
    "six dee ten counting seven or more",
    "a dee eight and two dee six",
)


def some_dice(random):
    if random.random() < 0.25:
        return str(random.choice(OTHERS))
    count, sides = random.choice([1, 1, 1, 2, 2, 3, 4, 5, 6, 8]), random.choice([4, 6, 6, 8, 10, 12, 20, 20])
    bonus = f" {random.choice(['plus', 'plus', 'minus'])} {number_words(int(random.integers(1, 10)))}"
    how_many = "a" if count == 1 else number_words(int(count))
    return f"{how_many} dee {number_words(int(sides))}{bonus * (random.random() < 0.5)}"


def verdict(wanted, events):
    done = [each.intent for each in events if isinstance(each, Heard) and each.intent not in REFUSALS]
    return "right" if done == [wanted] else "wrong" if done else "asked" if events else "missed"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rolls", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true")
    args = parser.parse_args()
    random, listener = np.random.default_rng(args.seed), open_listener("moonshine")
    listener.expect(Evening("any", 4).set_up().session.expected)
    counts, elapsed = {}, 0.0
    for place in ("near", "table"):
        rolls = [some_dice(random) for _ in range(args.rolls)]
        clips = [
            (
                spoken(f"roll {dice}", random.choice(VOICES)),
                Intent.of("roll_dice", pool=describe(parse(dice))),
            )
            for dice in rolls
        ]
        room, counts[place] = scene(place, "play", clips, place, random, gap=LATEST_S), Counter()
        events = [each for each in listener.feed(room.audio) if isinstance(each, Heard | Unsure)]
        for label in room.labels:
            own = [each for each in events if label.start <= each.at - elapsed < label.end + LATEST_S]
            counts[place][outcome := verdict(label.meaning, own)] += 1
            if args.verbose and outcome != "right":
                print(f"  {outcome}: {label.meaning.value}: {[each.intent for each in own]}")
        elapsed += len(room.audio) / HEARING_RATE
        print(
            f"{place}, of {args.rolls}:", ", ".join(f"{n} {kind}" for kind, n in counts[place].most_common())
        )
    wrong = sum(each["wrong"] for each in counts.values()) / (2 * args.rolls)
    sys.exit(counts["near"]["right"] < LEAST_RIGHT * args.rolls or wrong >= MOST_WRONG)


if __name__ == "__main__":
    main()
