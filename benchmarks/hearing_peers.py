"""Our listener beside other offline voice loops, on the same audio, in one run.

uv run --group bench --with moonshine-voice==0.0.49 --with pocketsphinx --with faster-whisper \\
    python -m benchmarks.hearing_peers [--plot FILE.png]

A reply is the wait until the command is known, plus the time to get its first sentence from Piper. Ours is
shown twice: for a reply that was rendered ahead, and for one that was not. The peers render on demand.

Needs flite. Exits with 1 unless the first of those takes at most half the time of the fastest peer's.
"""

import argparse
import multiprocessing
import re
import resource
import sys
import time
import timeit
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import numpy as np

from benchmarks.hearing_loops import LOOPS
from benchmarks.hearing_scenes import LATEST_S, SAFEWORD, answered, recorded_scenes, synthetic_scenes
from facilitator.audio.samples import HEARING_RATE
from facilitator.engine.intents import Intent
from facilitator.hearing.events import Heard, Likely, TakenBack
from facilitator.hearing.ring_buffer import FRAME
from facilitator.language.expected import Expected
from facilitator.language.outside import expected_outside_a_game
from facilitator.storage.prompts import load_language
from facilitator.voice.rendering import Renderer, Style, render

REPLY = "Ben rolls."
UNFORESEEN = "facilitator, reply not rendered ahead"
DICTATION = Expected({}, {}, lambda text: Intent.of("dictation", text=text), dictation=True)


class Action(NamedTuple):
    at: float  # when its answer could start, on the clock of a live microphone
    intent: Intent


def play(loop, audio):
    """Feed the loop as a microphone would: a block waits for its own end, and for the work before it."""
    clock, began, actions = 0.0, None, []
    for start in range(0, len(audio) - FRAME, FRAME):
        before = time.perf_counter()
        events = loop.feed(audio[start : start + FRAME])
        clock = max(clock, (start + FRAME) / HEARING_RATE) + time.perf_counter() - before
        for event in events:
            if isinstance(event, Heard):
                actions.append(Action(began or clock, event.intent))
            if isinstance(event, Likely | TakenBack | Heard):
                began = clock if isinstance(event, Likely) else None
    return actions


def word_errors(said, heard):
    said, heard = (re.findall(r"[\w']+", text.lower()) for text in (said, heard))
    row = list(range(len(heard) + 1))
    for count, word in enumerate(said, 1):
        above, row = row, [count]
        for at, other in enumerate(heard):
            row.append(min(above[at] + (word != other), above[at + 1] + 1, row[at] + 1))
    return row[-1]


def measure(name, scenes, args):
    loop, language = LOOPS[name](args), load_language()
    right, total, cpu, lengths, false, waits = Counter(), Counter(), Counter(), Counter(), 0, []
    for scene in scenes:
        dictated = scene.expect == "dictation"
        loop.expect(DICTATION if dictated else expected_outside_a_game(language, scene.expect, SAFEWORD))
        before = time.process_time()
        actions = play(loop, scene.audio)
        cpu[scene.name] += time.process_time() - before
        lengths[scene.name] += len(scene.audio) / HEARING_RATE
        if dictated:
            for label in scene.labels:
                heard = [a.intent.text() for a in actions if label.start < a.at < label.end + LATEST_S + 0.5]
                right[scene.name] += word_errors(label.meaning, " ".join(heard))
                total[scene.name] += len(label.meaning.split())
            continue
        pairs = answered(scene.labels, actions)
        right[scene.name] += len(pairs)
        total[scene.name] += len(scene.labels)
        false += len(actions) - len(pairs)
        waits += [action.at - label.end for label, action in pairs if scene.name in ("near", "table")]
    shares = {name: right[name] / count for name, count in total.items() if count}
    cores = {name: cpu[name] / lengths[name] for name in cpu}
    return {
        "shares": shares,
        "false": false,
        "waits": np.array(waits),
        "cores": cores,
        "memory": peak_megabytes(),
    }


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def voice_seconds():
    """To get the reply's sound on demand, and to get it when it has been rendered ahead."""
    renderer = Renderer()
    ways = lambda: render(renderer.voice(Style()), REPLY), lambda: renderer.render(REPLY, Style())
    return [float(np.median(timeit.repeat(way, number=1, repeat=9))) for way in ways]


def report(results):
    columns = "Near", "Table", "Safe word under talk", "Dictation WER", "False actions"
    print(
        "| Loop |", *(f"{c} |" for c in (*columns, "Reply, median", "Reply, 95%", "Cores in talk", "Memory"))
    )
    print("| --- " * 10 + "|")
    for name, result in results.items():
        shares, cores = result["shares"], result["cores"]
        cells = [
            f"{shares[k]:.0%}" if k in shares else "-" for k in ("near", "table", "under talk", "dictation")
        ]
        cells += [result["false"], *(f"{ms:.0f} ms" for ms in result["reply"])]
        cells += [
            f"{cores['under talk']:.2f}" if "under talk" in cores else "-",
            f"{result['memory']:.0f} MB",
        ]
        print(f"| {name} |", *(f"{cell} |" for cell in cells))


def plot(results, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 2.8), layout="constrained")
    panels = {
        "Right across a table, %": lambda result: 100 * result["shares"]["table"],
        "False actions": lambda result: result["false"],
        "Median reply, ms": lambda result: result["reply"][0],
    }
    for axes, (title, value) in zip(figure.subplots(1, 3, sharey=True), panels.items(), strict=True):
        colours = ["#0b5cad" if name == "facilitator" else "#8a8a8a" for name in results]
        axes.bar_label(
            axes.barh(list(results), list(map(value, results.values())), color=colours), fmt=" %.0f"
        )
        axes.set(title=title, xticks=[], ylim=(len(results) - 0.5, -0.5))
        axes.margins(x=0.15)
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.savefig(path, dpi=100)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--loops", nargs="+", choices=LOOPS, default=list(LOOPS))
    parser.add_argument("--whisper", default="tiny", help="faster-whisper's model: a name or a folder")
    parser.add_argument("--recordings", help=recorded_scenes.__doc__)
    parser.add_argument("--plot", help="where to save a picture of the results")
    args = parser.parse_args()
    scenes = recorded_scenes(args.recordings, args.seed) if args.recordings else synthetic_scenes(args.seed)
    results = {}
    # A process for each, so that its memory is its own. A forked server starts smaller than this one.
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver"), max_tasks_per_child=1) as pool:
        piper, ahead = pool.submit(voice_seconds).result()
        for name in args.loops:
            result = pool.submit(measure, name, scenes, args).result()
            rows = {name: ahead, UNFORESEEN: piper} if name == "facilitator" else {name: piper}
            for row, voice in rows.items():
                results[row] = result | {"reply": 1000 * (np.percentile(result["waits"], [50, 95]) + voice)}
    report(results)
    minutes = sum(len(scene.audio) for scene in scenes) / HEARING_RATE / 60
    print(f"\n{minutes:.1f} minutes of audio. Piper took {1000 * piper:.0f} ms.")
    results.pop(UNFORESEEN, None)
    if args.plot:
        plot(results, args.plot)
    medians = {name: result["reply"][0] for name, result in results.items()}
    sys.exit(bool(2 * medians.pop("facilitator", 0) > min(medians.values(), default=np.inf)))


if __name__ == "__main__":
    main()
