"""Decks of 20 and 5,000 cards: the launch, choosing one, and a step from typed line to saved reply.

uv run python -m benchmarks.deck_steps
"""

import os
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from benchmarks.engine_steps import LAUNCHES, launch_seconds, spread
from facilitator.session.store import DiskStore
from tests.evening import Evening, invented

STEPS = 200
LIMITS = ("spiders", "drowning", "harm to children", "hospitals", "gambling")


def timed(evening, line):
    began, cpu = time.perf_counter(), time.process_time()
    evening.say(line)
    return (time.perf_counter() - began) * 1000, (time.process_time() - cpu) * 1000


def measure(count, players):
    evening = Evening(None, players, store=DiskStore(), settings={"tutorial_done": True})
    _, chosen = timed(evening, f"deck{count}")
    evening.set_up().say(*(f"add a line on {limit}" for limit in LIMITS))
    steps = []
    while len(steps) < STEPS:
        steps.append(timed(evening, "yes" if evening.asking.held else "done"))
        if evening.game.answered == count // 2:
            evening.say(*["undo"] * 5)
    assert len(evening.of_type("card")) > STEPS / 2
    wall, cpu = zip(*steps, strict=True)
    size = len(evening.saved) // 1000
    evening.until(lambda: not evening.asking.held)
    _, emptied = timed(evening, "add a line on parcels")  # It rules out every card that is left.
    assert evening.state.play.ended
    print(f"| {count} | {players} | {chosen:.0f} | {spread(wall)} | {spread(cpu)} | {emptied:.0f} | {size} |")
    evening.session.close()


def main():
    random = Random(0)
    with tempfile.TemporaryDirectory() as home:
        os.environ["FACILITATOR_HOME"] = home
        empty = statistics.median(launch_seconds() for _ in range(LAUNCHES))
        (folder := Path(home, "games")).mkdir()
        for count in (20, *range(5000, 5020)):
            cards = (
                f"Who left the {invented(random)} with parcel {n}, and why have you said nothing?"
                for n in range(count)
            )
            (folder / f"deck{count}.txt").write_text("\n".join(cards))
        full = statistics.median(launch_seconds() for _ in range(LAUNCHES))
        print(
            f"Typed play is ready after {empty:.2f} s, and after {full:.2f} s with 20 decks of 5,000 cards."
        )
        print("With five lines set. Milliseconds, as median and 95th percentile:")
        print(
            "| Cards | Players | Choosing it, CPU | A step | A step, CPU | Ruling out all, CPU | Save, kB |"
        )
        for count in 20, 5000:
            for players in 1, 12:
                measure(count, players)


if __name__ == "__main__":
    main()
