"""Draws things to say from the corpus: from the speakers to learn from, or from those held out."""

from collections import defaultdict

import numpy as np

from facilitator.audio.samples import HEARING_RATE
from training.hearing.corpus import Clip, load, trimmed
from training.hearing.script import SCRIPT
from training.hearing.wordless import wordless

SHORTEST_WORD = round(0.28 * HEARING_RATE)  # Cut out of a sentence, a shorter one is unintelligible.
PAUSE = round(0.08 * HEARING_RATE)
WORDS_OF_PLAY = {*SCRIPT["commands"], *SCRIPT["answers"]}


class Speech:
    def __init__(self, corpus, held_out, random):
        self._random = random

        def clips(pattern):
            return [clip for clip in load(corpus, pattern) if clip.held_out == held_out]

        self.readers, self._learners = clips("readers"), clips("learners")
        self._pipers, self._kokoros = clips("pipers"), clips("kokoros")
        self._wordings = clips("wordings") + [c for c in self._kokoros if len(c.words) > 2]
        self._murmurs = [clip for clip in load(corpus, "pipers") if not clip.words]
        self._sneezes = [clip for clip in load(corpus, "noises") if clip.speaker == "person sneeze"]
        self._sneezes = self._sneezes[:10] if held_out else self._sneezes[10:]
        self._of_play, self._others = defaultdict(list), []
        for clip in self.readers + self._learners:
            for index, (word, (start, end)) in enumerate(zip(clip.words, clip.spans, strict=True)):
                if end - start >= SHORTEST_WORD and word in WORDS_OF_PLAY:
                    self._of_play[word].append((clip, index))
                elif end - start >= SHORTEST_WORD and index in _before_pauses(clip) and len(word) < 9:
                    self._others.append((clip, index))

    def piper(self):
        return self._any(self._pipers)

    def kokoro(self):
        return self._any(self._kokoros)

    def wording(self):
        return self._any(self._wordings)

    def word_of_play(self):
        """Rare words come more often than their share, but not so often as to be learnt by heart."""
        words = sorted(self._of_play)
        chances = np.sqrt([min(len(self._of_play[word]), 50) for word in words])
        clip, index = self._any(self._of_play[self._random.choice(words, p=chances / chances.sum())])
        return clip.piece(index, index)

    def other_word(self):
        clip, index = self._any(self._others)
        return clip.piece(index, index)

    def phrase(self, longest_s=2.2):
        """Some words of a real speaker, up to a pause."""
        clip = self._any(self.readers if self._random.random() < 0.7 else self._learners)
        last = self._any(_before_pauses(clip))
        since = clip.spans[last][1] - self._random.uniform(0.7, longest_s) * HEARING_RATE
        return clip.piece(min(last, int(np.searchsorted([start for start, _ in clip.spans], since))), last)

    def amid_talk(self):
        """A stretch cut anywhere, as the search for a safe word cuts talk."""
        clip = self._any(self.readers)
        start = self._random.integers(max(1, len(clip.samples) - 2 * HEARING_RATE))
        end = start + round(self._random.uniform(0.9, 1.5) * HEARING_RATE)
        inside = [w for w, span in zip(clip.words, clip.spans, strict=True) if start < np.mean(span) < end]
        return Clip(clip.samples[start:end], clip.speaker, tuple(inside)) if inside else self.amid_talk()

    def no_words(self):
        chance = self._random.random()
        if chance < 0.6:
            return Clip(wordless(self.other_word().samples, self._random))
        clip = self._any(self._murmurs if chance < 0.8 else self._sneezes)
        return Clip(trimmed(clip.samples)[: 3 * HEARING_RATE // 2])

    def _any(self, things):
        return things[self._random.integers(len(things))]


def _before_pauses(clip):
    starts = [start for start, _ in clip.spans[1:]] + [np.inf]
    return [index for index, (_, end) in enumerate(clip.spans) if starts[index] - end >= PAUSE]
