"""Gathers real speech with the time of each word, and noises and rooms.

python -m training.hearing.recordings DATA CORPUS
"""

import argparse
import re
from functools import cache
from pathlib import Path

import numpy as np
import pocketsphinx
import pyroomacoustics
import soxr
from scipy.io import loadmat

from facilitator.audio.recordings import read_recording
from facilitator.audio.samples import HEARING_RATE
from training.hearing.corpus import Clip, save

ALIGNER_HOP = HEARING_RATE // 100
LEARNERS_SENTENCES = 1500  # besides those that hold a short word of play
WORDS_OF_PLAY = re.compile(
    r"\b(yes|stop|help|done|roll|pass|cards?|two|three|four|five|six|seven|eight|nine)\b"
)
ROOMS_LEFT_OUT = re.compile(
    "office|booth|aula"
)  # Hearing is measured in the first two. The third is a church.
SHOEBOXES, TABLE_HEIGHT, MOUTH_HEIGHT = 60, 0.8, 1.2


@cache
def _aligner():
    return pocketsphinx.Decoder(lm=None, bestpath=False, loglevel="FATAL")


def aligned(samples, speaker, text):
    """None if a word is not in the aligner's dictionary, or the sound does not fit the text."""
    aligner, words = _aligner(), text.split()
    if not all(map(aligner.lookup_word, words)):
        return None
    aligner.set_align_text(text)
    aligner.start_utt()
    aligner.process_raw((samples.clip(-1, 1) * 32767).astype("<i2").tobytes(), full_utt=True)
    aligner.end_utt()
    found = [part for part in aligner.seg() or () if part.word[0] not in "<[("]
    spans = [(part.start_frame * ALIGNER_HOP, (part.end_frame + 1) * ALIGNER_HOP) for part in found]
    return Clip(samples, speaker, words, spans) if len(spans) == len(words) else None


def _transcripts(paths):
    return dict(line.lower().split(None, 1) for path in paths for line in path.read_text().splitlines())


def readers(data):
    texts = _transcripts(data.glob("librispeech/**/*.trans.txt"))
    for path in sorted(data.glob("librispeech/**/*.flac")):
        yield aligned(read_recording(path, HEARING_RATE), f"reader {path.parts[-3]}", texts[path.stem])


def learners(data):
    texts = _transcripts(data.glob("speechocean/*/text"))
    paths = [path for path in sorted(data.glob("speechocean/WAVE/*/*.WAV")) if path.stem in texts]
    for count, path in enumerate(np.random.default_rng(0).permutation(paths)):
        if count < LEARNERS_SENTENCES or WORDS_OF_PLAY.search(texts[path.stem]):
            yield aligned(read_recording(path, HEARING_RATE), path.parent.name, texts[path.stem])


def noises(data):
    for path in sorted(data.glob("esc/*/*.ogg")):
        yield Clip(read_recording(path, HEARING_RATE), path.parent.name.partition(" - ")[2].lower())
    for path in sorted(data.glob("dice/sounds/*.ogg")):
        if "coin" not in path.name:
            yield Clip(read_recording(path, HEARING_RATE), "dice")


def rooms(data):
    for path in sorted(data.glob("air/data/*.mat")):
        if not ROOMS_LEFT_OUT.search(path.name):
            response = soxr.resample(loadmat(path)["h_air"].ravel(), 48000, HEARING_RATE)
            yield Clip(_from_direct_sound(response), re.sub(r"air_[a-z]+_(BT_)?([a-z]+).*", r"\2", path.stem))
    for seed in range(SHOEBOXES):
        yield Clip(_from_direct_sound(_shoebox(np.random.default_rng(seed))), "shoebox")


def _shoebox(random):
    size = random.uniform([3.4, 3.4, 2.4], [7, 6, 3.2])
    absorption, order = pyroomacoustics.inverse_sabine(random.uniform(0.25, 0.75), size)
    walls = pyroomacoustics.Material(absorption)
    room = pyroomacoustics.ShoeBox(size, HEARING_RATE, materials=walls, max_order=min(order, 45))
    # Places on the floor plan, as complex numbers.
    laptop = complex(*size[:2] * random.uniform(0.46, 0.54, 2))
    chair = laptop + np.exp(2j * np.pi * random.random()) * random.uniform(0.4, 1.5)
    room.add_microphone([laptop.real, laptop.imag, TABLE_HEIGHT])
    room.add_source([chair.real, chair.imag, MOUTH_HEIGHT])
    room.compute_rir()
    return room.rir[0][0]


def _from_direct_sound(response):
    start = max(0, np.argmax(np.abs(response) > 0.4 * np.abs(response).max()) - 20)
    return response[start : start + HEARING_RATE]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("corpus", type=Path)
    args = parser.parse_args()
    for source in rooms, noises, readers, learners:
        save(args.corpus, source.__name__, [clip for clip in source(args.data) if clip])


if __name__ == "__main__":
    main()
