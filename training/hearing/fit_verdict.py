"""Fits the weights of `facilitator.hearing.verdict`, on speakers that the adapters never heard.

python -m training.hearing.fit_verdict CORPUS [--trials N]

Each trial is one thing said in a room, and goes through the real listener.
"""

import argparse
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from facilitator.audio.samples import HEARING_RATE
from facilitator.engine.intents import Intent
from facilitator.hearing.evidence import Evidence
from facilitator.hearing.listener import Listener
from facilitator.hearing.moonshine import MoonshineRecogniser
from facilitator.hearing.nearest_voice import AFTER, ENDING
from facilitator.hearing.recogniser import LEAD_OUT_S
from facilitator.hearing.ring_buffer import FRAME
from facilitator.hearing.verdict import features
from facilitator.language.outside import expected_outside_a_game
from facilitator.language.words import spoken
from facilitator.storage.prompts import load_language
from training.hearing.corpus import Clip, level
from training.hearing.fitting import fit_choice, store
from training.hearing.rooms import Rooms, decibels
from training.hearing.speech import Speech

KINDS = {"kokoro": 30, "word_of_play": 24, "other_word": 16, "phrase": 6, "no_words": 9}
KINDS |= {"name": 5, "long_command": 20, "hesitation": 4, "talk": 6}
PLACES = {"near": 0.15, "room": 0.55, "chatter": 0.3}
BEFORE, AFTERWARDS = round(2.6 * HEARING_RATE), round(1.2 * HEARING_RATE)
# What a trial weighs. An evening holds far more talk than these trials do, and far fewer sound-alikes.
NO_COMMANDS = {"talk": 8, "no_words": 4, "hesitation": 3, "kokoro": 0.15}
# And a lone word after a question is mostly its answer. A missed "stop" costs more than other misses.
COMMANDS = {"yes": 8, "no": 12, "number": 4, "pause": 8}
HOMOPHONES = {"to", "too", "won", "for", "ate", "know", "role", "paws"}
RESPELLINGS = ("c", "k"), ("y", "ie"), ("ee", "ea"), ("i", "y"), ("s", "z"), ("l", "ll"), ("a", "ah")


class Trial(NamedTuple):
    evidence: Evidence
    question: str
    names: tuple
    meant: Intent | None
    kind: str
    place: str
    clip: tuple  # its number, its speaker and its words


class Recorder(MoonshineRecogniser):
    """Notes the evidence in all that the listener asks about, and lets it act on nothing."""

    def __init__(self):
        super().__init__()
        self.noted, self.noting = [], False

    def match(self, utterance, expected, prominence_db=None):
        if self.noting and (evidence := self.evidence(utterance, expected, prominence_db)):
            self.noted.append((evidence, len(utterance)))

    def quick_match(self, *_):
        return None

    spot = hypotheses = quick_match


class Questions:
    def __init__(self):
        language = load_language()
        self.plain = {kind: expected_outside_a_game(language, kind) for kind in ("yes-no", "number", "play")}

    def expected(self, question, names):
        """`names` are further phrases to listen for. Those of several words stand for long commands."""
        plain, added = self.plain[question], {name: Intent.of("player", player=name) for name in names}
        single = tuple(name for name in names if " " not in name)
        return replace(plain, phrases={**plain.phrases, **added}, names=single) if names else plain


def drawn(random, shares):
    return str(random.choice([*shares], p=np.divide([*shares.values()], sum(shares.values()))))


def said(kind, speech, random):
    if kind == "hesitation":
        first, rest = (clip.samples.astype(np.float32) for clip in (speech.kokoro(), speech.phrase()))
        pause = np.zeros(round(random.uniform(0.05, 0.3) * HEARING_RATE), np.float32)
        return Clip(np.concatenate([first / level(first), pause, rest / level(rest)]))
    if kind == "talk":
        return Clip(speech.readers[random.integers(len(speech.readers))].samples)
    if kind == "long_command":
        clip = speech.phrase(1.5)
        return clip if 1 < len(clip.words) < 6 else said(kind, speech, random)
    clip = getattr(speech, "other_word" if kind == "name" else kind)()
    return said(kind, speech, random) if set(clip.words) & HOMOPHONES else clip


def in_place(clip, place, rooms, random):
    voice = np.pad(rooms.voiced(clip.samples, np.exp(random.uniform(-0.08, 0.08))), (BEFORE, AFTERWARDS))
    if place == "near":
        sound = voice / level(voice) + rooms.noise(len(voice)) * decibels(-random.uniform(25, 45))
    else:
        sound = rooms.across(voice) + rooms.noise(len(voice)) * decibels(-random.uniform(13, 24))
    if place == "chatter":
        sound += rooms.talk(len(voice)) * decibels(-random.uniform(7, 14))
    return 0.03 * rooms.through_microphone(sound)


def trials(corpus, count, seed):
    random, recorder, questions = np.random.default_rng(seed), Recorder(), Questions()
    speech = Speech(corpus, True, random)
    rooms, listener = Rooms(corpus, speech.readers, random), Listener(recorder)
    for number in range(count):
        kind, place = drawn(random, KINDS), drawn(random, PLACES)
        clip = said(kind, speech, random)
        text, names = spoken(" ".join(clip.words)), ()
        fitting = [question for question, expected in questions.plain.items() if text in expected.whole]
        question = str(random.choice(fitting if fitting and random.random() < 0.9 else [*questions.plain]))
        # Any word serves as a name, once it is spelt as no model would write it.
        if kind == "long_command":
            names = (text,)
        elif kind == "name" or (not fitting and random.random() < 0.08):
            text = text.replace(*RESPELLINGS[random.integers(len(RESPELLINGS))], 1)
            names = (*[text] * (kind == "name"), *(speech.other_word().words[0] for _ in range(5)))
            question = "yes-no"
        listener.expect(expected := questions.expected(question, names))
        sound = in_place(clip, place, rooms, random)
        start, end = BEFORE, len(sound) - AFTERWARDS
        for now in range(FRAME, len(sound), FRAME):
            recorder.noting = now > start  # The jump from the last trial to this one is no real sound.
            listener.feed(sound[now - FRAME : now])
            while recorder.noted:
                evidence, length = recorder.noted.pop()
                late = (AFTER - ENDING) * FRAME - LEAD_OUT_S * HEARING_RATE if evidence.prominence_db else 0
                share = (min(end, now - late) - max(start, now - late - length)) / (end - start)
                meant = expected.whole.get(text) if share > 0 else None
                # A command that was cut short, or run together with other talk, is neither right nor wrong.
                if kind == "hesitation" and share < 0.75:
                    continue  # Its first word alone is a command, until the listener takes it back.
                if not meant or (share > 0.75 and length < end - start + 1.2 * HEARING_RATE):
                    of = kind if share > 0 else "talk"
                    yield Trial(evidence, question, names, meant, of, place, (number, clip.speaker, text))


def fit(found):
    questions, rows = Questions(), []
    for trial in found:
        expected, candidates = questions.expected(trial.question, trial.names), trial.evidence.candidates
        rights = [expected.whole[candidate.phrase] == trial.meant for candidate in candidates]
        weight = COMMANDS.get(trial.meant.name, 2) if trial.meant else NO_COMMANDS.get(trial.kind, 1)
        rows.append(([features(c, trial.evidence, expected) for c in candidates], rights, weight))
    return fit_choice(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--trials", type=int, default=1200)
    args = parser.parse_args()
    store("verdict", fit(trials(args.corpus, args.trials, seed=0)))


if __name__ == "__main__":
    main()
