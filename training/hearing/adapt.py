"""Teaches a model to write what the nearest person says, across a room and over other talk.

python -m training.hearing.adapt whisper|moonshine CORPUS OUT.safetensors [--steps N] [--resume FILE]
"""

import argparse
import time
from collections import defaultdict
from functools import cache
from itertools import islice

import numpy as np
import torch
from safetensors.numpy import save_file

from facilitator.audio.samples import HEARING_RATE
from facilitator.hearing.models.prepare import prepared
from facilitator.hearing.models.vocabulary import Vocabulary
from training.hearing.corpus import level
from training.hearing.networks import Moonshine, Whisper
from training.hearing.probe import probe
from training.hearing.rooms import Rooms, decibels
from training.hearing.speech import Speech

NETWORKS = {"whisper": Whisper, "moonshine": Moonshine}
# Of all examples, by the method of Speech that draws them.
SHARES = {"piper": 14, "kokoro": 15, "wording": 10, "word_of_play": 14, "other_word": 16, "phrase": 18}
SHARES |= {"amid_talk": 6, "no_words": 7}
NEAR, UNDER_TALK, NOISE_ALONE = 0.15, 0.3, 0.015
SECONDS_A_BATCH, EXAMPLES_A_SORTING = 16, 400
ENCODER_RATE, DECODER_RATE, WARM_UP = 8e-4, 3e-4, 30
STEPS_A_REPORT = 100


def batches(corpus, held_out, random):
    """Sounds with their words. Clips of about one length go together, so that nothing has to be masked."""
    speech = Speech(corpus, held_out, random)
    rooms = Rooms(corpus, speech.readers, random)
    shares = {kind: share for kind, share in SHARES.items() if not (held_out and kind == "piper")}
    while True:
        voices = []
        for kind in random.choice(
            [*shares], EXAMPLES_A_SORTING, p=np.divide([*shares.values()], sum(shares.values()))
        ):
            clip = getattr(speech, kind)()
            voice = rooms.voiced(clip.samples, np.exp(random.uniform(-0.15, 0.17)))
            if kind != "amid_talk":
                margins = random.uniform(0.04, np.where(random.random(2) < 0.17, 0.65, 0.28))
                voice = np.pad(voice, (margins * HEARING_RATE).astype(int))
            voices.append((voice, clip.words))
        voices.sort(key=lambda pair: -len(pair[0]))
        groups = []
        while voices:
            count = round(SECONDS_A_BATCH * HEARING_RATE / len(voices[0][0]))
            groups.append(voices[:count])
            del voices[:count]
        for index in random.permutation(len(groups) - 1):  # The last is short of examples.
            length = len(groups[index][0][0])
            yield [
                _heard(np.pad(v, (0, length - len(v))), words, rooms, random) for v, words in groups[index]
            ]


def _heard(voice, words, rooms, random):
    if random.random() < NOISE_ALONE:
        return rooms.conditioned(rooms.noise(len(voice))), ()
    if random.random() < NEAR:
        sound = voice / level(voice) + rooms.noise(len(voice)) * decibels(-random.uniform(18, 45))
    else:
        sound = rooms.across(voice) + rooms.noise(len(voice)) * decibels(-random.uniform(9, 26))
    if random.random() < UNDER_TALK:
        sound += rooms.talk(len(voice)) * decibels(-random.uniform(5, 15))
    return rooms.conditioned(rooms.through_microphone(sound)), words


class Judge:
    """The loss. The transcripts have no case or punctuation, so neither is taught, or untaught."""

    def __init__(self, network, family):
        self._network, self.vocabulary = network, Vocabulary(prepared(family) / "pieces.json")
        self._names = Vocabulary(prepared("whisper") / "pieces.json")
        pieces, self._alike = self.vocabulary.pieces, defaultdict(list)
        for token, piece in enumerate(pieces):
            self._alike[piece.lower()].append(token)
        self._marks = [pieces.index(mark) for mark in (".", "?", "!", ",", "...")]
        self._written = cache(self._write)

    def loss(self, batch):
        network, opening = self._network, self._network.opening
        sounds, sentences = zip(*batch, strict=True)
        rows = [torch.tensor([*opening, *self._tokens(words)]) for words in sentences]
        tokens = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=network.end)
        decoded = network.decode(tokens, network.sound(network.encode(sounds)))
        judged = (tokens != network.end) & (torch.arange(tokens.shape[1]) >= len(opening) - 1)
        logits = network.logits(decoded[judged])
        right, ignored = torch.full_like(logits, -1e4), torch.zeros_like(logits)
        steps = (step for row in rows for step in self._steps(row.tolist()[len(opening) :]))
        for index, (allowed, unjudged) in enumerate(steps):
            right[index, allowed], ignored[index, unjudged] = 0, -1e4
        losses = (logits + ignored).logsumexp(-1) - (logits + right).logsumexp(-1)
        # Between the mean over tokens and that over sentences, so that a lone word is not drowned out.
        weights = torch.cat([torch.full([n], n**-0.5) for n in judged.sum(1).tolist()])
        return (losses * weights).sum() / len(batch)

    def _steps(self, tokens):
        """At each place, the tokens that would be right, and those that are neither right nor wrong."""
        end, pieces = self._network.end, self.vocabulary.pieces
        for place, token in enumerate(tokens[:-1]):
            yield self._alike[pieces[token].lower()], self._marks if place else []
        if tokens:
            yield [*self._marks[:3], end], []
        yield [end] if tokens else [end, *self.vocabulary.asides], []

    def _tokens(self, words):
        text = " ".join(map(self._written, words))
        return [*self.vocabulary.tokens(text[0].upper() + text[1:]), self._marks[0]] if words else []

    def _write(self, word):
        """With a capital where Whisper's vocabulary knows the word better so, as it does a name."""
        word = word.lower()
        plain, capital = (len(self._names.tokens(way)) for way in (word, word.capitalize()))
        return word.capitalize() if capital == 1 < plain or word.partition("'")[0] in ("i", "x") else word


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=NETWORKS)
    parser.add_argument("corpus")
    parser.add_argument("out")
    parser.add_argument("--steps", type=int, default=1000)
    parser.add_argument("--resume", help="adapters to go on from")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    torch.manual_seed(args.seed)
    network = NETWORKS[args.model](args.resume)
    judge, examples = (
        Judge(network, args.model),
        batches(args.corpus, False, np.random.default_rng(args.seed)),
    )
    unseen = list(islice(batches(args.corpus, True, np.random.default_rng(0)), 10))

    def unseen_loss():
        with torch.no_grad():
            return np.mean([judge.loss(batch).item() for batch in unseen])

    print(f"unseen {unseen_loss():.3f}", flush=True)  # The first pass also makes the adapters.
    halves = {network.encoder: ENCODER_RATE, network.decoder: DECODER_RATE}
    groups = [{"params": half.parameters(), "lr": rate} for half, rate in halves.items()]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda n: min((n + 1) / WARM_UP, 1 - n / args.steps)
    )
    recent = []
    for step in range(1, args.steps + 1):
        loss = judge.loss(next(examples))
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_([p for g in groups for p in g["params"]], 1.0, error_if_nonfinite=True)
        optimiser.step()
        schedule.step()
        recent.append(loss.item())
        if step % STEPS_A_REPORT == 0 or step == args.steps:
            figures = f"loss {np.mean(recent):.3f}, unseen {unseen_loss():.3f}"
            print(f"step {step}, {time.process_time():.0f} s: {figures}", flush=True)
            learnt = network.encoder.learnt() | network.decoder.learnt()
            save_file(learnt | probe(network, judge.vocabulary, args.corpus), args.out)
            recent.clear()


if __name__ == "__main__":
    main()
