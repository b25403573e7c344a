"""What synthesis and mixing cost, and how long the device callback is kept.

uv run python -m benchmarks.sound_cost [--seconds N]
"""

import argparse
import itertools
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import soundfile

from facilitator.audio.mixer import Mixer
from facilitator.audio.samples import PLAYING_RATE, TICK
from facilitator.engine.sounds import BEDS, Mood, Sound

MOST_CORES = 0.05
ROUND_SECONDS = 10


def play(mixer, beds, seconds, paced):
    """Each round is at full tension in a conflict, with dice, speech and an arrival, on the next bed."""
    frames, calls = round(TICK * mixer.rate), []
    speech = np.random.default_rng(0).normal(0, 0.1, 2 * mixer.rate).astype(np.float32)
    beds, began, cpu = itertools.cycle(beds), time.perf_counter(), time.process_time()
    for block in range(round(seconds / TICK)):
        if paced:
            time.sleep(max(0, began + block * TICK - time.perf_counter()))
        called = time.perf_counter()
        if block % round(ROUND_SECONDS / TICK) == 0:
            mood = Mood(next(beds), 1, "driving", "r")
            for item in (mood, Sound("dice", (20, 12, 6)), speech, Sound("arrival"), Sound("your_turn")):
                mixer.enqueue(item)
        mixer.render(frames)
        calls.append(time.perf_counter() - called)
    return (time.process_time() - cpu) / seconds, 1000 * np.percentile(calls, (50, 99, 100))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=70, help="of sound, for each row")
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory() as folder:
        noise = np.random.default_rng(0).normal(0, 0.1, (20 * 44100, 2))
        soundfile.write(Path(folder, "noise.mp3"), noise, 44100)
        rows = [(bed, [bed], PLAYING_RATE, False) for bed in BEDS]
        rows.append(("a folder of MP3", [folder], PLAYING_RATE, False))
        rows.append(("each in turn, 96 kHz", [*BEDS, folder], 96_000, False))
        rows.append(("each in turn, live", [*BEDS, folder], PLAYING_RATE, True))
        print(f"{'':24}cores   a 10 ms block: median, 99th percentile, longest (ms)")
        worst = 0
        for name, beds, rate, live in rows:
            cores, calls = play(Mixer(rate, seed=0, live=live), beds, seconds, paced=live)
            print(f"{name:24}{cores:.3f} ", *(f"{call:6.2f}" for call in calls), flush=True)
            worst = max(worst, cores)
    sys.exit(worst >= MOST_CORES)


if __name__ == "__main__":
    main()
