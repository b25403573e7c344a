"""How much a table has to listen to: before the first turn, in each turn, and in the longest reply.

uv run python -m benchmarks.words_spoken

Words are counted over 10 seeds.
Seconds are the usual voice's at normal speed, with its pauses and without cues.
"""

import os
import statistics
import sys
import tempfile
from itertools import pairwise

from facilitator.audio.samples import PLAYING_RATE
from facilitator.frontends.spoken.script import Words, parts_of, pause_between
from facilitator.voice.rendering import Renderer, Style
from tests.evening import NAMES, Evening

SEEDS, ROUNDS, LONGEST_S = range(10), 8, 20
BUDGETS = {"waiting": (200, 300), "affected": (None, None), "everyman": (450, 550)}
SHORTEST = ("surprise us with both", "surprise us", "d12", "one starts affected")


def count(replies):
    return sum(len(text.split()) for reply in replies for text in reply.said)


def replies_until(evening, last_round, favourites=()):
    replies = []
    while evening.state.play.round < last_round and not evening.state.play.ended:
        options = evening.asking.options
        evening.say(next((option for option in favourites if option in options), options[0]))
        replies.append(evening.reply)
    return replies


def before_play(game, seed, first_evening):
    evening = Evening(None, [], seed) if first_evening else Evening(game, 4, seed)
    replies = [evening.reply]
    for text in ("ready", game, *NAMES[:4], "that's all") if first_evening else ():
        evening.say(text)
        replies.append(evening.reply)
    return replies + replies_until(evening, 1, SHORTEST)


def seconds(renderer, reply):
    parts = [part for part in parts_of(reply.script) if isinstance(part, Words)]
    pauses = sum(pause_between(*pair) for pair in pairwise(parts))
    return pauses + sum(len(renderer.render(part.text, Style())) for part in parts) / PLAYING_RATE


def main():
    renderer, failed = Renderer(), False
    print("| Game | Before play | On a first evening | A turn, 4 players | 12 players | Longest reply, s |")
    for game, budgets in BUDGETS.items():
        openings = [[before_play(game, seed, first) for seed in SEEDS] for first in (False, True)]
        most = [max(map(count, each)) for each in openings]
        # A reply to "surprise us" was asked for.
        replies = [r for each in openings[1] for r in each if not (r.heard and "surprise" in r.heard.name)]
        turns = []
        for players in 4, 12:
            evenings = [Evening(game, players, seed, die=1000).set_up() for seed in SEEDS]
            played = [replies_until(evening, ROUNDS) for evening in evenings]
            turns.append(
                statistics.mean(
                    count(each) / e.state.play.turn for each, e in zip(played, evenings, strict=True)
                )
            )
            replies += [reply for each in played for reply in each]
        wordiest = sorted(replies, key=lambda reply: count([reply]))[-8:]
        longest = max(wordiest, key=lambda reply: seconds(renderer, reply))
        lasts = seconds(renderer, longest)
        print(f"| {game} | {most[0]} | {most[1]} | {turns[0]:.1f} | {turns[1]:.1f} | {lasts:.1f} |")
        print(" ".join(longest.said), file=sys.stderr)
        failed |= lasts > LONGEST_S or any(bar and n > bar for n, bar in zip(most, budgets, strict=True))
    return failed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FACILITATOR_HOME"] = home
        sys.exit(main())
