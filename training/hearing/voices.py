"""Table language in synthetic voices, since nobody has recorded it.

python -m training.hearing.voices DATA CORPUS [SOURCE...]
"""

import argparse
import json
from pathlib import Path

import numpy as np
import onnxruntime
import piper
import soxr
from huggingface_hub import hf_hub_download
from piper.phonemize_espeak import EspeakPhonemizer

from facilitator.audio.samples import HEARING_RATE
from facilitator.language import examples
from facilitator.language.outside import expected_outside_a_game
from facilitator.language.words import spoken
from facilitator.storage.manifest import model_named
from facilitator.storage.prompts import load_language
from training.hearing.corpus import Clip, is_held_out, save, trimmed
from training.hearing.recordings import aligned
from training.hearing.script import SCRIPT

KOKORO, KOKORO_REVISION, KOKORO_RATE = (
    "onnx-community/Kokoro-82M-v1.0-ONNX",
    "1939ad2a8e416c0acfeecc08a694d14ef25f2231",
    24000,
)
PIPER_SHARES = {"piper": 1.0, "piper-john": 1.0, "piper-cori": 0.08}  # The third is eight times as slow.
LINES_OF_A_PIPER = {"commands": 220, "answers": 130, "sound_alikes": 280, "murmurs": 50, "sentences": 70}
LINES_OF_A_KOKORO = {"answers": 2, "sound_alikes": 4, "sentences": 2}
PROMPTS_PHRASES, WORDINGS, STORIES = 150, 220, 40
ROOT = Path(__file__).parents[2]
LINES_A_BREATH = 7  # Kokoro pads each breath with silence, which costs as much as speech.


def drawn(random, lines, count):
    return np.resize(random.permutation(lines), count).tolist()


def _piper(name, lines, random):
    model = model_named(name)
    path, config = (hf_hub_download(model.source, file.path, revision=model.revision) for file in model.files)
    voice = piper.PiperVoice(
        _session(path), piper.PiperConfig.from_dict(json.loads(Path(config).read_bytes()))
    )
    for line in lines:
        style = piper.SynthesisConfig(
            length_scale=random.uniform(0.85, 1.35), noise_w_scale=random.uniform(0.2, 0.8)
        )
        chunks = voice.synthesize(line + random.choice([*"...!?"]), style)
        samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
        samples = trimmed(soxr.resample(samples, voice.config.sample_rate, HEARING_RATE))
        if len(samples) / HEARING_RATE < 0.55 + 0.085 * len(line):  # Any longer, and it has babbled.
            yield Clip(samples, name, () if line in SCRIPT["murmurs"] else line.split())


def pipers(data):
    random = np.random.default_rng(0)
    phrases = [p for p in expected_outside_a_game(load_language(), "play").phrases if p.count(" ") < 3]
    for name, share in PIPER_SHARES.items():
        lines = [
            line
            for kind, n in LINES_OF_A_PIPER.items()
            for line in drawn(random, SCRIPT[kind], int(n * share))
        ]
        yield from _piper(name, lines + drawn(random, phrases, int(PROMPTS_PHRASES * share)), random)


def wordings(data):
    """Commands in people's own words, and story, from the examples that the model of meaning learns from."""
    random = np.random.default_rng(0)
    stories = _example_lines(ROOT.glob("training/meaning/talk/*.examples.txt"))
    commands = _example_lines(ROOT.glob("prompts/common/examples/*.examples.txt"))
    for name, share in PIPER_SHARES.items():
        ways = drawn(random, [*commands], int(WORDINGS * share)) + drawn(
            random, [*stories], int(STORIES * share)
        )
        yield from _piper(name, [random.choice((commands | stories)[each]) for each in ways], random)


def _example_lines(paths):
    """The short ways of saying each example that has no slot."""
    templates = (example.template for path in sorted(paths) for example in examples.parse(path.read_text()))
    plain = (template for template in templates if not set(template) & set("<{"))
    ways = {each: [way for way in examples.wordings(each) if 8 < len(way) < 40] for each in plain}
    return {template: [*map(spoken, found)] for template, found in ways.items() if found}


def kokoros(data):
    """Each English voice says its lines in a few breaths, which the aligner then cuts apart."""
    random, phonemiser = np.random.default_rng(0), EspeakPhonemizer()
    model, tokeniser = (
        hf_hub_download(KOKORO, name, revision=KOKORO_REVISION)
        for name in ("onnx/model.onnx", "tokenizer.json")
    )
    session, symbols = _session(model), json.loads(Path(tokeniser).read_bytes())["model"]["vocab"]
    for path in sorted(data.glob("kokoro/[ab]*.bin")):
        styles, accent = (
            np.fromfile(path, np.float32).reshape(-1, 1, 256),
            {"a": "en-us", "b": "en"}[path.name[0]],
        )
        # The verdict is fitted on the voices that are held out, and needs more that is no command.
        plenty = 3 if is_held_out(path.stem) else 1
        others = [
            line for kind, n in LINES_OF_A_KOKORO.items() for line in drawn(random, SCRIPT[kind], n * plenty)
        ]
        lines = random.permutation(SCRIPT["commands"] + others).tolist()
        for breath in np.array_split(lines, len(lines) // LINES_A_BREATH):
            text = " ".join(line.capitalize() + random.choice([*"...!"]) for line in breath)
            sounds = " ".join("".join(sentence) for sentence in phonemiser.phonemize(accent, text))
            tokens = [symbols[sound] for sound in sounds if sound in symbols]
            speed = np.float32([random.uniform(0.85, 1.1)])
            inputs = {"input_ids": np.array([[0, *tokens, 0]]), "style": styles[len(tokens)], "speed": speed}
            samples = soxr.resample(session.run(None, inputs)[0][0], KOKORO_RATE, HEARING_RATE)
            if whole := aligned(samples, path.stem, " ".join(breath).lower()):
                ends = np.cumsum([len(line.split()) for line in breath])
                yield from (whole.piece(first, end - 1) for first, end in zip([0, *ends], ends, strict=False))


def _session(path):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options)


def main():
    sources = {source.__name__: source for source in (pipers, kokoros, wordings)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("sources", nargs="*", default=[*sources])
    args = parser.parse_args()
    for name in args.sources:
        save(args.corpus, name, list(sources[name](args.data)))


if __name__ == "__main__":
    main()
