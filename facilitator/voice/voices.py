"""The voices: each turns one short piece of plain text into sound."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Protocol

import numpy as np
import soxr

from facilitator.audio.recordings import read_recording
from facilitator.audio.samples import PLAYING_RATE, Samples, silence
from facilitator.problem import Problem
from facilitator.storage.models import model_folder, piper_voices
from facilitator.storage.native import plain_path
from facilitator.voice.stretch import stretch
from facilitator.voice.system import recorded

# After the installed Piper voices come these pitches of the default, so there is always another voice.
OTHER_PITCHES = (0.82, 1.12)


class Voice(Protocol):
    def say(self, text: str) -> Samples:
        """At PLAYING_RATE and a natural pace. Safe to call from two threads at once."""


def open_voice(kind: str, speaker: int) -> Voice:
    if kind == "system":
        return SystemVoice(speaker)
    model_folder("piper")  # raises the Problem that says how to get it
    models = piper_voices()
    choices = [(model, 1.0) for model in models] + [(models[0], pitch) for pitch in OTHER_PITCHES]
    model, pitch = choices[speaker % len(choices)]
    return Pitched(PiperVoice(model), pitch)


class SystemVoice:
    def __init__(self, speaker: int) -> None:
        self._speaker = speaker

    def say(self, text: str) -> Samples:
        with recorded(text, self._speaker) as path:
            try:
                return read_recording(path, PLAYING_RATE)
            except Problem as error:
                raise Problem("voice.system_failed") from error


class PiperVoice:
    def __init__(self, model: Path) -> None:
        import onnxruntime
        import piper

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # The other core is the listener's.
        options.enable_cpu_mem_arena = False  # An arena keeps the memory of the longest line for ever.
        # Optimising the graph adds a third of a second to launch, and saves a tenth of each render.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        config = piper.PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        session = onnxruntime.InferenceSession(model, options)
        self._voice = piper.PiperVoice(
            session, config, Path(plain_path(piper.phonemize_espeak.ESPEAK_DATA_DIR))
        )
        # With no noise a line sounds the same each time, so one that has been checked never babbles.
        self._plainly = piper.SynthesisConfig(noise_scale=0, noise_w_scale=0)
        # It learnt from long sentences, and gabbles a word that stands alone, such as a die's result.
        self._carefully = replace(self._plainly, length_scale=1.2)

    def say(self, text: str) -> Samples:
        style = self._plainly if " " in text else self._carefully
        sentences = [chunk.audio_float_array for chunk in self._voice.synthesize(text, style)]
        samples = np.concatenate([silence(0), *sentences])
        return np.asarray(soxr.resample(samples, self._voice.config.sample_rate, PLAYING_RATE))


class Pitched:
    """Another voice made from one, as if from a larger or smaller throat."""

    def __init__(self, voice: Voice, pitch: float) -> None:
        self._voice, self._pitch = voice, pitch

    def say(self, text: str) -> Samples:
        samples = soxr.resample(self._voice.say(text), PLAYING_RATE * self._pitch, PLAYING_RATE)
        return stretch(samples, 1 / self._pitch)
