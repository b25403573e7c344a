"""One sound, and what the taught network makes of it. A test asks the same of the graphs that play runs."""

import numpy as np
import torch

from training.hearing.corpus import load

LIKELIEST = 8


def probe(network, vocabulary, corpus):
    """Tensors to store beside the adapters."""
    clip = next(clip for clip in load(corpus, "pipers") if len(clip.words) == 4)
    speech = np.pad(clip.samples.astype(np.float32), 3000)
    sound = (speech + np.random.default_rng(0).normal(0, speech.std() / 2, len(speech))).astype(np.float16)
    tokens = vocabulary.tokens(" ".join(clip.words).capitalize())
    with torch.no_grad():
        heard = network.sound(network.encode([sound.astype(np.float32)]))
        decoded = network.decode(torch.tensor([network.opening + tokens]), heard)
        odds, following = (
            network.logits(decoded[0, len(network.opening) - 1 :]).log_softmax(-1).topk(LIKELIEST)
        )
    tensors = {
        "sound": sound,
        "tokens": np.array(tokens),
        "following": following.numpy(),
        "odds": odds.numpy(),
    }
    return {f"probe/{name}": tensor for name, tensor in tensors.items()}
