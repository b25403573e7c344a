"""Teaches a model's encoder to make of speech across a room what it makes of the same speech close by.

python -m training.adapt whisper|moonshine CORPUS.npz OUT.safetensors [--steps N]
"""

import argparse
import time

import numpy as np
import torch
from safetensors.numpy import save_file

from facilitator.audio.samples import HEARING_RATE
from training import corpus
from training.networks import Moonshine, Whisper
from training.rooms import Rooms

NETWORKS = {"whisper": Whisper, "moonshine": Moonshine}
SHARES = {"synthetic": 0.42, "english": 0.2, "foreign": 0.38}
SECONDS_A_BATCH = 22
LEARNING_RATE, WARM_UP = 1e-3, 40
FEATURE_WEIGHT = 4.0
STEPS_A_REPORT = 50


class Batches:
    """Clips of about one length go together, so that nothing has to be masked."""

    def __init__(self, sounds, random):
        self._random, self._rooms = random, Rooms(sounds, random)
        weighed = [
            (clip, share / len(sounds[kind])) for kind, share in SHARES.items() for clip in sounds[kind]
        ]
        self._clips, chances = zip(*sorted(weighed, key=lambda pair: len(pair[0])), strict=True)
        self._lengths, self._chances = np.array([*map(len, self._clips)]), np.array(chances)

    def __next__(self):
        random = self._random
        length = random.choice(self._lengths, p=self._chances)
        pitch = np.exp(random.uniform(-0.17, 0.17))
        near = np.where(np.abs(self._lengths / length - 1) < 0.08, self._chances, 0)
        total = round(1.08 * length / pitch + random.uniform(0.3, 0.55) * HEARING_RATE)
        chosen = random.choice(len(near), round(SECONDS_A_BATCH * HEARING_RATE / total), p=near / near.sum())
        pairs = [self._rooms.pair(self._rooms.voiced(self._clips[index], pitch), total) for index in chosen]
        clean, heard, spoken = zip(*pairs, strict=True)
        return np.where(spoken, chosen, -1).tolist(), clean, heard


def likeliest(network, sound, count, most_tokens):
    tokens = torch.tensor([network.opening] * count)
    for _ in range(most_tokens):
        following = network.odds(network.decode(tokens, sound)[:, -1]).argmax(-1)
        tokens = torch.cat([tokens, following[:, None]], 1)
        if (tokens == network.end).any(1).all():
            break
    return [row[: [*row, network.end].index(network.end)] for row in tokens.tolist()]


def losses(network, batch, sentences):
    """How far the next token's odds, and the encoder's output, are from what the unadapted model gives."""
    clips, clean, heard = batch
    with torch.no_grad():
        network.encoder.adapted = False
        target = network.encode(clean)
        if new := [row for row, clip in enumerate(clips) if clip >= 0 and clip not in sentences]:
            found = likeliest(
                network, network.sound(target[new]), len(new), 2 + 3 * len(clean[0]) // HEARING_RATE
            )
            sentences |= {clips[row]: tokens for row, tokens in zip(new, found, strict=True)}
        rows = [torch.tensor(sentences.get(clip, network.opening)) for clip in clips]
        tokens = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=network.end)
        judged = (tokens != network.end) & (torch.arange(tokens.shape[1]) >= len(network.opening) - 1)
        wanted = network.odds(network.decode(tokens, network.sound(target))[judged])
    network.encoder.adapted = True
    encoded = network.encode(heard)
    odds = network.odds(network.decode(tokens, network.sound(encoded))[judged])
    divergence = torch.nn.functional.kl_div(odds, wanted, reduction="batchmean", log_target=True)
    return divergence, ((encoded - target) ** 2).mean() / target.var((0, 1)).mean()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=NETWORKS)
    parser.add_argument("corpus")
    parser.add_argument("out")
    parser.add_argument("--steps", type=int, default=1000)
    args = parser.parse_args()
    torch.manual_seed(0)
    network, sentences = NETWORKS[args.model](), {}
    batches = Batches(corpus.load(args.corpus), np.random.default_rng(0))
    losses(network, next(batches), sentences)  # The first pass makes the adapters.
    parameters = [part for pair in network.encoder.adapters.values() for part in pair]
    optimiser = torch.optim.AdamW(parameters, LEARNING_RATE, betas=(0.9, 0.98))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda n: min((n + 1) / WARM_UP, 1 - n / args.steps)
    )
    began, recent = time.monotonic(), []
    for step in range(1, args.steps + 1):
        divergence, distance = losses(network, next(batches), sentences)
        optimiser.zero_grad()
        (divergence + FEATURE_WEIGHT * distance).backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0, error_if_nonfinite=True)
        optimiser.step()
        schedule.step()
        recent.append((divergence.item(), distance.item()))
        if step % STEPS_A_REPORT == 0 or step == args.steps:
            print(step, f"{time.monotonic() - began:.0f} s", np.mean(recent, axis=0).round(3), flush=True)
            save_file(network.encoder.learnt(), args.out)
            recent.clear()


if __name__ == "__main__":
    main()
