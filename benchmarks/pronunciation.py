"""Render every line in prompts/, transcribe it back, and list those that came back differently.

uv run python -m benchmarks.pronunciation [--only PREFIX] [--speed 2] [--every N] [--voice system]

The judge is the product's own recogniser, which makes mistakes too, above all on names and lone words.
"""

import argparse
import re
from difflib import SequenceMatcher

import numpy as np
import soxr

from facilitator.audio.samples import HEARING_RATE, PLAYING_RATE
from facilitator.hearing.listener import open_recogniser
from facilitator.storage.prompts import load_language
from facilitator.voice.pronunciation import pieces, pronounce
from facilitator.voice.rendering import Renderer, Style

CLEAR = 0.85  # of letters alike, so that "check-in" and "check in", or "roll" and "role", both pass


def letters(text):
    return re.sub("[^a-z]", "", pronounce(text).lower())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="lines whose key starts with this")
    parser.add_argument("--every", type=int, default=1, help="take one line in N")
    parser.add_argument("--speed", type=float, default=1.0)
    parser.add_argument("--voice", default="piper")
    args = parser.parse_args()
    renderer, recogniser = Renderer(), open_recogniser("moonshine")
    style = Style(args.voice, speed=args.speed)
    lines = [(key, text) for key, text in load_language().every_message() if key.startswith(args.only)]
    scores = []
    for key, text in lines[:: args.every]:
        if not letters(text):
            continue
        sound = np.concatenate([np.pad(renderer.render(piece, style), 3000) for piece in pieces(text)])
        heard = recogniser.transcribe(soxr.resample(sound, PLAYING_RATE, HEARING_RATE))
        scores.append(SequenceMatcher(None, letters(text), letters(heard), autojunk=False).ratio())
        if scores[-1] < CLEAR:
            print(f"{scores[-1]:.2f} {key}: {text!r} came back as {heard!r}", flush=True)
    clear = sum(score >= CLEAR for score in scores)
    print(
        f"{clear} of {len(scores)} lines came back clear; {np.mean(scores):.1%} of letters alike on average"
    )


if __name__ == "__main__":
    main()
