"""The second recogniser: Vosk, under our own endpointing.

A grammar forces any sound into one of its phrases, with full confidence, and some models have no
"[unk]" to escape to. So a grammar only nominates. Its phrase must then hold its own against the open
transcript, each decoded alone.
"""

import json
from collections.abc import Collection, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from facilitator.audio.samples import HEARING_RATE, Samples
from facilitator.engine.intents import Intent
from facilitator.hearing.recogniser import Certainty, Match
from facilitator.hearing.spelling import nearest_span
from facilitator.language.expected import Expected, Hypothesis
from facilitator.language.words import letters, unstammered
from facilitator.problem import Problem
from facilitator.storage.native import plain_path

UNKNOWN = "[unk]"
ALTERNATIVES = 6
# How far a phrase's score may fall behind the open transcript's.
BEHIND = {Certainty.PLAIN: 0.5, Certainty.SURE: 4.0, Certainty.DOUBTFUL: 7.0}
NEAR_MISS = 0.5
WORDS_IN_REACH = 8


class VoskRecogniser:
    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-1)
        path = plain_path(folder)
        try:
            self._model = vosk.Model(path)
        except Exception as error:  # Vosk raises nothing more exact.
            raise Problem("hearing.vosk_unreadable", folder=str(folder)) from error
        self._open = vosk.KaldiRecognizer(self._model, HEARING_RATE)
        self._stream = vosk.KaldiRecognizer(self._model, HEARING_RATE)
        self._grammar = lru_cache(4)(self._new_grammar)

    def quick_match(self, utterance: Samples, phrases: Mapping[str, Intent]) -> str | None:
        """Vosk has no cheaper way than `match`, which follows a moment later."""
        return None

    def match(
        self, utterance: Samples, expected: Expected, prominence_db: float | None = None
    ) -> Match | None:
        phrases, heard = expected.whole, self.transcribe(utterance)
        if heard in phrases:
            return Match(heard, Certainty.PLAIN)
        if prominence_db is not None:  # Cut out of other talk, nothing less is to be trusted.
            return None
        meant = set(unstammered(heard))
        if phrase := next((phrase for phrase in phrases if meant and letters(phrase) in meant), None):
            return Match(phrase, Certainty.SURE)
        # A grammar can also join the words of different phrases, so only whole ones count.
        nominees = [
            text for text in _alternatives(self._grammar(tuple(phrases)), utterance) if text in phrases
        ]
        if not heard or not nominees:
            return None
        behind = self._behind(utterance, nominees[0], heard)
        return next((Match(nominees[0], level) for level, most in BEHIND.items() if behind <= most), None)

    def spot(self, recent: Samples, fresh: int, phrases: Collection[str]) -> str | None:
        if fresh >= len(recent):
            self._stream.Reset()
        ended = self._stream.AcceptWaveform(_pcm(recent[-fresh:]))
        result = json.loads(self._stream.Result() if ended else self._stream.PartialResult())
        words = result.get("text", result.get("partial", "")).split()[-WORDS_IN_REACH:]
        for phrase in phrases:
            span = nearest_span(words, phrase)
            just_said = span.end >= len(words) - 1
            if span.likeness == 1 or (
                span.likeness >= NEAR_MISS and just_said and self._holds(recent, phrase)
            ):
                self._stream.Reset()
                return phrase
        return None

    def hypotheses(self, utterance: Samples) -> list[Hypothesis]:
        """Only its one best: asked for several, Vosk ranks them worse than it chooses one."""
        return [Hypothesis(text)] if (text := self.transcribe(utterance)) else []

    def transcribe(self, samples: Samples) -> str:
        return str(_decode(self._open, samples)["text"])

    def can_hear(self, phrase: str) -> bool:
        """Vosk would drop an unknown word from a grammar, with no more than a line in its log."""
        return self._knows(phrase.lower())

    def _knows(self, text: str) -> bool:
        return bool(text.split()) and all(self._model.vosk_model_find_word(w) >= 0 for w in text.split())

    def _holds(self, recent: Samples, phrase: str) -> bool:
        """Whether the phrase fits as well as the words that were taken for it."""
        words = self.transcribe(recent).split()
        _, start, end = nearest_span(words, phrase)
        with_phrase = " ".join([*words[:start], phrase, *words[end:]])
        return bool(words) and self._behind(recent, with_phrase, " ".join(words)) <= BEHIND[Certainty.SURE]

    def _behind(self, samples: Samples, text: str, rival: str) -> float:
        """In one grammar together, the weaker would be pruned before it had a score."""
        ours, theirs = (_alternatives(self._new_grammar((each,)), samples) for each in (text, rival))
        return max(theirs.values(), default=np.inf) - ours.get(text, -np.inf)

    def _new_grammar(self, phrases: tuple[str, ...]) -> Any:
        """A new recogniser each time: SetGrammar is missing on macOS, and elsewhere can abort the process."""
        known = [phrase for phrase in (*phrases, UNKNOWN) if self._knows(phrase)]
        if not known:  # An empty grammar would crash the process.
            return None
        recogniser = vosk.KaldiRecognizer(self._model, HEARING_RATE, json.dumps(known, ensure_ascii=False))
        recogniser.SetMaxAlternatives(ALTERNATIVES)
        return recogniser


def _alternatives(recogniser: Any, samples: Samples) -> dict[str, float]:
    """Texts and their scores, the best first."""
    scores: dict[str, float] = {}
    for alternative in _decode(recogniser, samples).get("alternatives", ()) if recogniser else ():
        scores.setdefault(alternative["text"].strip(), alternative["confidence"])
    return scores


def _decode(recogniser: Any, samples: Samples) -> Any:
    recogniser.AcceptWaveform(_pcm(samples))
    return json.loads(recogniser.FinalResult())


def _pcm(samples: Samples) -> bytes:
    return bytes((samples.clip(-1, 1) * 32767).astype("<i2"))
