"""A typed step in each game, with few and many players, early and late; and the wait for the first prompt.

uv run python -m benchmarks.engine_steps
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from facilitator.engine.intents import Input
from facilitator.engine.step import step
from facilitator.games import GAMES
from facilitator.session.store import DiskStore, Store
from tests.evening import Evening, invented

LATE_ROUND, STEPS, LAUNCHES = 1000, 200, 9
MOST_STEP_MS, MOST_LAUNCH_S = 5, 0.5
ENDINGS = ("it_happens", "affected")


def go_on(evening, text):
    """Takes back anything that would bring the end nearer."""
    evening.say(text)
    if any(event["type"] in ENDINGS for event in evening.reply.events):
        evening.say("undo")
    evening.transcript.clear()
    evening.events.clear()


def hurry_to(evening, wanted_round):
    while evening.state.play.round < wanted_round:
        options = evening.asking.options
        go_on(evening, next((each for each in ("roll", "pass cards") if each in options), options[0]))


def timed_steps(evening, random):
    """Milliseconds in the engine alone, and from the typed line to its saved and worded reply."""
    session = evening.session
    for _ in range(STEPS):
        text = random.choice(evening.asking.options or [invented(random)])
        intent = session.expected.understand(text)
        began = time.perf_counter()
        step(session.evening.services, evening.state, Input(intent))
        stepped = time.perf_counter()
        session.say(text)
        yield (stepped - began) * 1000, (time.perf_counter() - stepped) * 1000
        if any(event["type"] in ENDINGS for event in evening.reply.events):
            evening.say("undo")


def spread(times):
    return f"{statistics.median(times):.2f}, {statistics.quantiles(times, n=20)[-1]:.2f}"


def launch_seconds():
    command = [Path(sys.executable).with_name("facilitator"), "play", "--text"]
    began = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        program.stdout.readline()
        seconds = time.perf_counter() - began
        program.communicate()
    return seconds


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["FACILITATOR_HOME"] = home
        ready = statistics.median(launch_seconds() for _ in range(LAUNCHES))
        print(f"Typed play is ready after {ready:.2f} s. Milliseconds, as median and 95th percentile:")
        print("| Game | Players | From round | Engine | Typed line to saved reply | Save, kB |")
        slowest = 0
        for name, game in GAMES.items():
            for players in (game.fewest_players, 12):
                evening = Evening(name, players, die=1000).set_up()
                for wanted_round in (1, LATE_ROUND):
                    evening.session.evening.store = Store()
                    hurry_to(evening, wanted_round)
                    evening.session.evening.store = DiskStore()
                    engine, whole = zip(*timed_steps(evening, Random(players)), strict=True)
                    slowest = max(slowest, statistics.quantiles(engine, n=20)[-1])
                    cells = (
                        name,
                        players,
                        wanted_round,
                        spread(engine),
                        spread(whole),
                        len(evening.saved) // 1000,
                    )
                    print("|", " | ".join(map(str, cells)), "|")
    return slowest > MOST_STEP_MS or ready > MOST_LAUNCH_S


if __name__ == "__main__":
    sys.exit(main())
