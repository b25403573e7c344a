"""Our listener and its peers behind one interface: `expect(Expected)`, and `feed(block)` giving events.

Each peer has its own default settings. Its text is read by the same sentence matcher as ours.
"""

import tempfile
from pathlib import Path

import numpy as np

from facilitator.audio.samples import HEARING_RATE
from facilitator.hearing.events import Heard
from facilitator.hearing.listener import open_listener
from facilitator.hearing.ring_buffer import frames
from facilitator.hearing.voice_detector import VoiceDetector


class Peer:
    def expect(self, expected):
        self.expected = expected

    def feed(self, block):
        intents = (self.expected.understand(text) for text in self.texts(block) if text.strip())
        return [Heard(0.0, intent) for intent in intents if intent]


class MoonshineVoice(Peer):
    """The library's own streaming loop, with the tiny model that its wheel carries."""

    def __init__(self):
        import moonshine_voice as library

        self._lines, self._completed = [], library.LineCompleted
        self._transcriber = library.Transcriber(
            str(library.get_model_path("tiny-en")), library.ModelArch.TINY
        )

    def expect(self, expected):
        """A new stream for each scene, since a stream slows as its transcript grows."""
        super().expect(expected)
        self._stream = self._transcriber.create_stream()
        self._stream.add_listener(self._lines.append)
        self._stream.start()

    def texts(self, block):
        self._lines.clear()
        self._stream.add_audio(block.tolist(), HEARING_RATE)
        return [event.line.text for event in self._lines if isinstance(event, self._completed)]


class BehindSilence(Peer):
    """The usual loop: Silero, 0.7 s of silence, and then the recogniser. It gets our Silero front end."""

    def __init__(self):
        self._activity, self._blocks, self._quiet = VoiceDetector(), [], None

    def texts(self, block):
        self._blocks.append(block)
        if self._activity.chance(block) > 0.5:
            self._quiet = 0
        elif self._quiet is None:
            del self._blocks[: -frames(0.3)]
        elif (quiet := self._quiet + 1) < frames(0.7):
            self._quiet = quiet
        else:
            utterance, self._blocks, self._quiet = np.concatenate(self._blocks), [], None
            return [self.transcribe(utterance)]
        return []


class FasterWhisper(BehindSilence):
    def __init__(self, model):
        from faster_whisper import WhisperModel

        super().__init__()
        self._model = WhisperModel(model, device="cpu", compute_type="int8")

    def transcribe(self, utterance):
        return " ".join(segment.text for segment in self._model.transcribe(utterance, language="en")[0])


class PocketSphinx(BehindSilence):
    """Under a grammar of the valid phrases, and with its English language model for dictation."""

    def __init__(self):
        from pocketsphinx import Decoder

        super().__init__()
        self._decoder = Decoder(loglevel="FATAL")
        self._open = self._decoder.current_search()

    def expect(self, expected):
        super().expect(expected)
        phrases = [*expected.phrases, *expected.spotted]
        known = [phrase for phrase in phrases if all(map(self._decoder.lookup_word, phrase.split()))]
        self._decoder.activate_search(self._open)
        if not expected.dictation:
            with tempfile.TemporaryDirectory() as folder:
                grammar = Path(folder) / "valid.gram"
                grammar.write_text(f"#JSGF V1.0; grammar valid; public <phrase> = {' | '.join(known)};")
                self._decoder.add_jsgf_file("valid", str(grammar))
            self._decoder.activate_search("valid")

    def transcribe(self, utterance):
        self._decoder.start_utt()
        self._decoder.process_raw((utterance * 32767).astype("<i2").tobytes(), full_utt=True)
        self._decoder.end_utt()
        return self._decoder.hyp().hypstr if self._decoder.hyp() else ""


LOOPS = {
    "facilitator": lambda args: open_listener("moonshine"),
    "moonshine-voice": lambda args: MoonshineVoice(),
    "PocketSphinx": lambda args: PocketSphinx(),
    "faster-whisper": lambda args: FasterWhisper(args.whisper),
}
