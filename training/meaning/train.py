"""Tunes the encoder so that an example's nearest neighbours, leaving out its own wordings, mean what it does.

This is neighbourhood component analysis with a memory bank. See README.md beside this file.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import torch
from torch.nn import functional

from facilitator.language import examples
from facilitator.meaning.neighbours import EVENNESS, FLOOR, GRAPH, SHARPNESS
from facilitator.meaning.pieces import Pieces
from training.meaning import corpus
from training.meaning.index import write_index
from training.meaning.network import DIMENSIONS, Network, export, published_vocabulary

TOKENS_AT_ONCE = 300
RATE, HEAD_RATE = 2e-4, 3e-3
COMMON_WORDS, COMMON_PIECES = 12000, 19000  # the published vocabulary runs from common to rare


def kept_tokens(vocabulary: list[str], texts: list[str]) -> list[int]:
    pieces = Pieces(vocabulary)
    used = {token for text in texts for token in pieces.encode(text.split())[0]}
    return [
        number
        for number, piece in enumerate(vocabulary)
        if number in used
        or piece == "[UNK]"
        or (
            ((bare := piece.removeprefix("##")).isascii() and bare.isalpha())
            and (len(bare) == 1 or number < (COMMON_WORDS if bare == piece else COMMON_PIECES))
        )
    ]


def batches(sentences: list[list[int]], most: int = TOKENS_AT_ONCE) -> list[list[int]]:
    by_length = defaultdict(list)
    for number, tokens in enumerate(sentences):
        by_length[len(tokens)].append(number)
    return [
        numbers[at : at + most // length]
        for length, numbers in by_length.items()
        for at in range(0, len(numbers), most // length)
    ]


@torch.no_grad()
def first_bank(network: Network, sentences: list[list[int]]) -> torch.Tensor:
    """Also starts the projection at the sentences' principal components."""
    pooled = torch.zeros(len(sentences), network.project.in_features)
    for batch in batches(sentences, 1000):
        with torch.autocast("cpu"):
            pooled[batch] = network.eval().states(torch.tensor([sentences[n] for n in batch])).mean(1).float()
    axes = torch.linalg.svd(pooled - pooled.mean(0), full_matrices=False).Vh[:DIMENSIONS]
    network.project.load_state_dict({"weight": axes, "bias": -axes @ pooled.mean(0)})
    return functional.normalize(network.project(pooled))


def train(sources: list[corpus.Source], epochs: int, graph: Path) -> None:
    torch.manual_seed(0)
    speaker, published = corpus.Speaker(0), published_vocabulary()
    random = speaker.random
    rows = [
        (n, t) for n, s in enumerate(sources) for t in examples.samples(s.example.template, corpus.FILLERS)
    ]
    kept = kept_tokens(published, [" ".join(speaker.say(s.example)[0]) for s in sources for _ in range(12)])
    vocabulary = [published[number] for number in kept]
    pieces, network = Pieces(vocabulary), Network(kept)
    bank = first_bank(network, [pieces.encode(text.split())[0] for _, text in rows])

    numbers = {group: n for n, group in enumerate(dict.fromkeys(s.example.group for s in sources))}
    story, question = numbers[examples.STORY_GROUP], numbers[examples.QUESTION_GROUP]
    group_of = torch.tensor([numbers[source.example.group] for source in sources])
    owners = torch.tensor([owner for owner, _ in rows])
    groups = group_of[owners]
    discount = -EVENNESS * groups.bincount().float().log()[groups]
    own_rows = [(owners == number).nonzero()[:, 0].tolist() for number in range(len(sources))]
    with_text = {source.example.group for source in sources if "<" in source.example.template}
    # An example that is alone in its group has only its own wordings to be near.
    alone = group_of.bincount()[group_of] < 3

    optimiser = torch.optim.AdamW(
        [
            {"params": [*network.layers.parameters(), *network.project.parameters()]},
            {"params": network.free.parameters()},
        ],
        fused=True,
    )
    for epoch in range(epochs):
        network.train()
        chosen = [n for n, source in enumerate(sources) for _ in range(int(source.times + random.random()))]
        random.shuffle(chosen)
        spoken = [speaker.say(sources[number].example) for number in chosen]
        encoded = [pieces.encode(said) for said, _, _ in spoken]
        order, total = batches([tokens for tokens, _ in encoded]), 0.0
        random.shuffle(order)
        for step, batch in enumerate(order):
            with torch.autocast("cpu"):
                vectors, free = network(torch.tensor([encoded[n][0] for n in batch]))
            said_by = torch.tensor([chosen[n] for n in batch])
            own = (owners == said_by[:, None]) & ~alone[said_by, None]
            odds = (SHARPNESS * (vectors @ bank.T - FLOOR) + discount).masked_fill(own, -1e4)
            odds = functional.pad(odds, (0, 1))  # the floor, which counts for story
            right = functional.pad(groups, (0, 1), value=story) == group_of[said_by, None]
            right[said_by == len(sources) - 1] |= functional.pad(
                groups == question, (0, 1)
            )  # A jumble may ask.
            loss = (odds.logsumexp(1) - odds.masked_fill(~right, -1e4).logsumexp(1)).sum()
            total += loss.item()
            for place, n in enumerate(batch):
                if sources[chosen[n]].example.group in with_text:
                    wanted = torch.tensor(spoken[n][1], dtype=torch.float)
                    loss += 2 * functional.binary_cross_entropy_with_logits(
                        free[place, encoded[n][1]], wanted
                    )
            loss.backward()
            for place, n in enumerate(batch):
                if spoken[n][2]:
                    bank[random.choice(own_rows[chosen[n]])] = vectors[place].detach()
            done = (epoch + step / len(order)) / epochs
            for part, rate in zip(optimiser.param_groups, (RATE, HEAD_RATE), strict=True):
                part["lr"] = rate * min(done / 0.04, 1 - done)
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            optimiser.zero_grad()
        print(f"epoch {epoch + 1}: loss {total / len(chosen):.3f}, {time.process_time():.0f} s", flush=True)
        export(network, vocabulary, graph)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clinc", type=Path, help="CLINC150's data_full.json")
    parser.add_argument("sentences", type=Path, help="speechocean762's train/text")
    parser.add_argument("--epochs", type=int, default=11)
    parser.add_argument("--into", type=Path, default=Path("models"))
    args = parser.parse_args()
    train(corpus.sources(args.clinc, args.sentences), args.epochs, args.into / GRAPH)
    write_index(args.into)
