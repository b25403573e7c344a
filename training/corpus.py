"""Gathers clean speech, noises and rooms for `training.adapt`. No words or transcripts are needed.

python -m training.corpus SHARE OUT.npz

SHARE is usr/share, unpacked from the Debian packages that README.md lists.
"""

import argparse
import json
import re
import subprocess
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import piper
import soxr

from facilitator.audio.recordings import read_recording
from facilitator.audio.samples import HEARING_RATE
from facilitator.hearing.models.prepare import prepared
from facilitator.storage.models import piper_voices
from facilitator.voice.voices import PiperVoice
from training.rooms import level, shoebox

ENGLISH_HEDGEHOGS = "British Classic Default HillBilly Mobster Pirate Russian Surfer".split()  # noqa: SIM905
RECORDINGS = {
    "english": [
        "asterisk/sounds/en_*/**/*.g722",
        *(f"games/hedgewars/Data/Sounds/voices/{voice}/*.ogg" for voice in ENGLISH_HEDGEHOGS),
        "klettres/en*/*/*.ogg",
        "ktuberling/sounds/en/*",
        "tuxpaint/stamps/**/*_desc.ogg",
    ],
    "foreign": ["klettres/*/*/*.ogg", "ktuberling/sounds/*/*", "tuxpaint/stamps/**/*_desc_*.ogg"],
    "noises": [
        *(f"tuxpaint/stamps/{kind}/**/*.ogg" for kind in ("household", "naturalforces", "town", "vehicles")),
        "games/hedgewars/Data/Sounds/*.ogg",
    ],
}
MOST_FILES = 7000
SHORTEST_S, LONGEST_S = 0.15, 3.5
LINES_OF_EACH_VOICE = (2400, 2400, 400)  # The third voice is eight times as slow.
ROOMS = 200


def decoded(path):
    if path.suffix != ".g722":
        return read_recording(path, HEARING_RATE)
    command = ["ffmpeg", "-v", "error", "-i", path, "-f", "f32le", "-"]
    return np.frombuffer(subprocess.run(command, capture_output=True, check=True).stdout, np.float32)


def trimmed(samples):
    sounding = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max(initial=0))
    return samples[max(0, sounding[0] - 300) : sounding[-1] + 300] if sounding.size else samples[:0]


def pieces(path):
    """A long recording is cut anywhere, as the search for a safe word cuts talk."""
    random, rest = np.random.default_rng(path.stat().st_size), trimmed(decoded(path))
    found = []
    while len(rest) > LONGEST_S * HEARING_RATE:
        piece, rest = np.split(rest, [round(random.uniform(0.8, LONGEST_S) * HEARING_RATE)])
        found.append(trimmed(piece))
    return [*found, trimmed(rest)]


def synthesised(voice):
    """One to three of Whisper's commoner words and names at a time, drawn with no thought of our commands."""
    random, model = np.random.default_rng(voice), PiperVoice(piper_voices()[voice])._voice
    tokens = json.loads((prepared("whisper") / "pieces.json").read_bytes())[:22000]
    words = [token[1:] for token in tokens if re.fullmatch(" (?=.*[aeiou])[A-Za-z][a-z]{1,8}", token)]
    commonness = 1 / (np.arange(len(words)) + 600)
    lines = []
    for count in random.choice([1, 2, 3], LINES_OF_EACH_VOICE[voice], p=[0.55, 0.3, 0.15]):
        text = " ".join(random.choice(words, count, p=commonness / commonness.sum())) + random.choice(
            [*"..?!"]
        )
        style = piper.SynthesisConfig(length_scale=random.uniform(0.95, 1.4), noise_w_scale=0.6)
        samples = np.concatenate([chunk.audio_float_array for chunk in model.synthesize(text, style)])
        samples = trimmed(soxr.resample(samples, model.config.sample_rate, HEARING_RATE))
        if len(samples) / HEARING_RATE < 0.6 + 0.11 * len(text):  # Any longer, and it has babbled.
            lines.append(samples)
    return lines


def files(share, kind):
    paths = sorted(path for pattern in RECORDINGS[kind] for path in share.glob(pattern))
    paths = [p for p in paths if not re.search("beep|tone|silence|monkeys", str(p.relative_to(share)))]
    paths = [p for p in paths if not (kind == "noises" and "_desc" in p.name)]
    return np.random.default_rng(0).permutation(paths)[:MOST_FILES]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("share", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        found = {"synthetic": pool.map(synthesised, range(len(LINES_OF_EACH_VOICE)))}
        found |= {kind: pool.map(pieces, files(args.share, kind), chunksize=50) for kind in RECORDINGS}
        corpus = {"rooms": list(pool.map(shoebox, range(ROOMS)))}
        for kind, groups in found.items():
            clips = (clip for group in groups for clip in group if len(clip) > SHORTEST_S * HEARING_RATE)
            corpus[kind] = [clip / level(clip) for clip in clips]
    for kind, clips in corpus.items():
        print(f"{kind}: {len(clips)}, {sum(map(len, clips)) / HEARING_RATE / 60:.0f} minutes")
    ends = {f"{kind}.ends": np.cumsum([*map(len, clips)]) for kind, clips in corpus.items()}
    np.savez(
        args.out, **{kind: np.concatenate(clips, dtype=np.float32) for kind, clips in corpus.items()}, **ends
    )


def load(path):
    with np.load(path) as stored:
        return {
            kind: np.split(stored[kind], stored[f"{kind}.ends"][:-1]) for kind in stored if "." not in kind
        }


if __name__ == "__main__":
    main()
