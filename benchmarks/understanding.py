"""How well and how fast typed lines are understood, on wordings that the model never learnt from.

Each row of understanding.tsv is a state, a meaning and a wording; all are model-written and model-labelled.
A meaning is an intent, an intent with its value ("tone=horror"), or the text to be kept ("=Ngozi").
Times are this thread's processor time, each wording being new to every cache. --verbose lists the misses.
"""

import statistics
import sys
import time
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from facilitator.language.judge import WAYS_TO_STOP
from tests.evening import Evening, language

PLAYERS = ["Ana", "Ben", "Cleo", "Dev", "Eve"]
SILENT = ("story", "talk")
ALIKE = {"skip": "done", "idea": "no"}


def offers(phrase):
    return lambda asking: phrase in asking.options


def only(phrase):
    return lambda asking: phrase in asking.options and "done" not in asking.options


def playing(asking):
    return asking.kind == "play"


# The game, then steps: a phrase is typed, and a test is played towards.
STATES = {
    "turn": ("waiting", playing, "done"),
    "roll": ("waiting", playing, only("roll")),
    "paused": ("waiting", playing, "pause"),
    "checkin": ("waiting", playing, "check in"),
    "idea": ("waiting", offers("give me an idea"), "give me an idea"),
    "limits": ("waiting", offers("add a line")),
    "tone": ("waiting", offers("gentle")),
    "names": ("waiting", lambda asking: asking.kind == "text"),
    "contact": ("affected", offers("one starts affected"), "one starts affected", offers("nobody")),
    "cards": ("everyman", playing, only("pass cards")),
    "vote": ("everyman", playing, "conflict", "he gets past the dog", "he gets mauled", offers("abstain")),
    "sheet": ("everyman", offers("give me an idea"), "Walter"),
}


@cache
def listening_in(state):
    game, *steps = STATES[state]
    evening = Evening(game, [] if state == "names" else PLAYERS, seed=3)
    for step in steps:
        evening.until(lambda step=step: step(evening.asking)) if callable(step) else evening.say(step)
    return evening.session.evening.outcome.listening


def rows():
    return [line.split("\t") for line in Path(__file__).with_suffix(".tsv").read_text().splitlines()]


def kind_of(state, meaning):
    if meaning == "distress" or (state, meaning) == ("checkin", "no"):
        return "safety"
    return meaning if meaning in (*SILENT, "thinking") else "commands"


def verdict(state, meaning, reading):
    if not reading or reading.intent.name == "unclear":
        return "right" if meaning in SILENT or (reading and meaning in ("no", "thinking")) else "missed"
    if not reading.sure:
        return "asked"
    intent, (name, _, value) = reading.intent, meaning.partition("=")
    if kind_of(state, meaning) == "safety" or meaning == "pause":
        return "right" if intent.name in (*WAYS_TO_STOP, meaning) else "wrong"
    same = not name or ALIKE.get(intent.name, intent.name) == ALIKE.get(name, name)
    return "right" if same and (not value or str(intent.value) == value) else "wrong"


def main():
    started = time.process_time()
    language().phrasebook.interpret("is the model loaded", listening_in("turn"))
    print(f"The first free wording, with loading: {time.process_time() - started:.2f} s")
    counts, times = defaultdict(Counter), []
    for state, meaning, wording in rows():
        listening = listening_in(state)
        started = time.thread_time()
        reading = language().phrasebook.interpret(wording, listening)
        times.append(1000 * (time.thread_time() - started))
        counts[kind_of(state, meaning)][result := verdict(state, meaning, reading)] += 1
        if result != "right" and "--verbose" in sys.argv:
            heard = reading and f"{reading.intent.name} {reading.intent.value or ''} {reading.chance:.2f}"
            print(f"    {result}: {state} | {meaning} | {wording} -> {heard}")
    for kind, count in counts.items():
        print(f"{kind:9}", *(f"{count[each]:4} {each}" for each in ("right", "asked", "missed", "wrong")))
    centiles = statistics.quantiles(times, n=100)
    print(
        f"A line: median {centiles[49]:.1f} ms, 95th percentile {centiles[94]:.1f}, 99th {centiles[98]:.1f}"
    )


if __name__ == "__main__":
    main()
