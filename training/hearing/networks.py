"""The two models in PyTorch, as `facilitator.hearing.models` lays them out, with adapters that can learn."""

import numpy as np
import torch
from safetensors.numpy import load_file
from torch.nn import functional

from facilitator.hearing.models import moonshine, moonshine_graphs, whisper, whisper_graphs
from facilitator.hearing.models.graph import HEADS
from facilitator.hearing.models.network import levelled
from facilitator.hearing.models.prepare import prepared
from facilitator.storage.models import model_folder

RANKS = {"encoder": 24, "decoder": 8}


class _Frozen(torch.autograd.Function):
    """A product with a published matrix, in bfloat16, which is three times as quick."""

    @staticmethod
    def forward(context, x, matrix, transposed, bias):
        context.transposed = transposed
        y = functional.linear(x.bfloat16(), matrix).float()
        return y if bias is None else y.add_(bias)

    @staticmethod
    def backward(context, gradient):
        return functional.linear(gradient.bfloat16(), context.transposed).float(), None, None, None


class _Gelu(torch.autograd.Function):
    """On Arm the exact gradient takes a fifth of all the time, so that of x * sigmoid(1.702 x) stands in."""

    @staticmethod
    def forward(context, x):
        context.save_for_backward(x)
        return functional.gelu(x)

    @staticmethod
    def backward(context, gradient):
        return torch.ops.aten.silu_backward(gradient, 1.702 * context.saved_tensors[0])


class Half:
    """An encoder or a decoder. Each matrix gains the product of two thin ones, which are what is learnt."""

    def __init__(self, role, weights, adapters):
        """`adapters` is the file to go on from, if any."""
        self.weights = {name: torch.tensor(np.array(array)) for name, array in weights.items()}
        self._role, self._stored = role, load_file(adapters) if adapters else {}
        self._matrices, self._adapters = {}, {}

    def linear(self, x, name, adapted=True):
        if name not in self._matrices:
            matrix = self.weights[f"{name}.weight"].flatten(1).bfloat16()
            self._matrices[name] = matrix, matrix.T.contiguous(), self.weights.get(f"{name}.bias")
        rows = x.flatten(0, -2)
        y = _Frozen.apply(rows, *self._matrices[name])
        if adapted:
            down, up, scale = self._adapter(name)
            y = y.addmm_(rows @ down.T, up.T, alpha=scale)
        return y.unflatten(0, x.shape[:-1])

    def convolve(self, x, name, stride):
        return self.linear(x.unfold(1, self.weights[f"{name}.weight"].shape[2], stride).flatten(2), name)

    def norm(self, x, name):
        gain, bias = self.weights[f"{name}.weight"], self.weights.get(f"{name}.bias")
        return functional.layer_norm(x, gain.shape, gain, bias)

    def heads(self, x, name):
        return self.linear(x, name).unflatten(2, (HEADS, -1)).transpose(1, 2)

    def attend(self, query, key, value, name, **options):
        mixed = functional.scaled_dot_product_attention(query, key, value, **options)
        return self.linear(mixed.transpose(1, 2).flatten(2), name)

    def parameters(self):
        return [part for down, up, _ in self._adapters.values() for part in (down, up)]

    def learnt(self):
        """What `facilitator.hearing.models.adapters` adds to the weights."""
        pairs = {}
        for name, (down, up, scale) in self._adapters.items():
            pairs |= {f"{self._role}/{name}.down": down, f"{self._role}/{name}.up": up * scale}
        return {name: part.detach().numpy().astype(np.float16) for name, part in pairs.items()}

    def _adapter(self, name):
        if name not in self._adapters:
            matrix, rank, key = self._matrices[name][0], RANKS[self._role], f"{self._role}/{name}"
            outputs, inputs = matrix.shape
            # The matrices differ tenfold in size, and one learning rate must suit them all.
            scale = float(matrix.float().std()) * inputs**0.5
            down, up = torch.randn(rank, inputs) / inputs**0.5, torch.zeros(outputs, rank)
            if self._stored:
                down, up = (torch.tensor(self._stored[f"{key}.{part}"]).float() for part in ("down", "up"))
            self._adapters[name] = down.requires_grad_(), (up / scale).requires_grad_(), scale
        return self._adapters[name]


class Whisper:
    opening, end = whisper.Whisper.opening, whisper.Whisper.end

    def __init__(self, adapters=None):
        weights = whisper_graphs.read(model_folder("whisper-base"))
        self.encoder, self.decoder = (
            Half(
                role, {name: array for name, array in weights.items() if not name.startswith(other)}, adapters
            )
            for role, other in (("encoder", "decoder"), ("decoder", "encoder"))
        )
        with np.load(prepared("whisper") / "padding.npz") as padding:
            self._padding = {name: torch.tensor(array) for name, array in padding.items()}

    def encode(self, sounds):
        half = self.encoder
        mels = [
            whisper.inputs_for(np.pad(levelled(s), (0, whisper.REAL_PADDING)))["mel"][0].T for s in sounds
        ]
        x = torch.tensor(np.stack(mels))
        for stride in 1, 2:
            x = _Gelu.apply(half.convolve(functional.pad(x, (0, 0, 1, 1)), f"encoder.conv{stride}", stride))
        x = x + half.weights["encoder.embed_positions.weight"][: x.shape[1]]
        for layer in range(whisper_graphs.LAYERS):
            name = f"encoder.layers.{layer}"
            query, key, value = self._project(half, x, name)
            key, value, emphasis = self._padded(key, value, f"past.{layer}")
            x = x + half.attend(query, key, value, f"{name}.self_attn.out_proj", attn_mask=emphasis)
            x = self._feed_forward(half, x, name)
        return half.norm(x, "encoder.layer_norm")

    def sound(self, heard):
        return [
            self._padded(
                *(self.decoder.heads(heard, f"decoder.layers.{layer}.encoder_attn.{p}_proj") for p in "kv"),
                f"sound.{layer}",
            )
            for layer in range(whisper_graphs.LAYERS)
        ]

    def decode(self, tokens, sound):
        half = self.decoder
        x = half.weights["decoder.embed_tokens.weight"][tokens]
        x = x + half.weights["decoder.embed_positions.weight"][: x.shape[1]]
        for layer, (key, value, emphasis) in enumerate(sound):
            name = f"decoder.layers.{layer}"
            x = x + half.attend(*self._project(half, x, name), f"{name}.self_attn.out_proj", is_causal=True)
            query = half.heads(half.norm(x, f"{name}.encoder_attn_layer_norm"), f"{name}.encoder_attn.q_proj")
            x = x + half.attend(query, key, value, f"{name}.encoder_attn.out_proj", attn_mask=emphasis)
            x = self._feed_forward(half, x, name)
        return half.norm(x, "decoder.layer_norm")

    def logits(self, decoded):
        return self.decoder.linear(decoded, "words", adapted=False)

    def _padded(self, key, value, name):
        later = int(np.searchsorted(whisper.PADDING_FRAMES, key.shape[2]))
        emphasis = torch.zeros(1, len(whisper.PADDING_FRAMES) - later + key.shape[2])
        emphasis[:, : -key.shape[2]] = np.log(whisper.PADDING_STEP)
        padding = (
            self._padding[f"{name}.{part}"][:, :, later:].expand(len(key), -1, -1, -1) for part in "kv"
        )
        return *(torch.cat(parts, 2) for parts in zip(padding, (key, value), strict=True)), emphasis

    def _project(self, half, x, name):
        normed = half.norm(x, f"{name}.self_attn_layer_norm")
        return [half.heads(normed, f"{name}.self_attn.{part}_proj") for part in "qkv"]

    def _feed_forward(self, half, x, name):
        inner = _Gelu.apply(half.linear(half.norm(x, f"{name}.final_layer_norm"), f"{name}.fc1"))
        return x + half.linear(inner, f"{name}.fc2")


class Moonshine:
    opening, end = moonshine.Moonshine.opening, moonshine.Moonshine.end

    def __init__(self, adapters=None):
        encoder, decoder = moonshine_graphs.read(model_folder("moonshine-base"))
        self.encoder, self.decoder = Half("encoder", encoder, adapters), Half("decoder", decoder, adapters)

    def encode(self, sounds):
        half = self.encoder
        frames = torch.tensor(np.stack([*map(levelled, sounds)])).unfold(1, 127, 64)
        x = torch.tanh(frames @ half.weights["conv1.weight"][:, 0].T)
        x = (
            functional.layer_norm(x, x.shape[1:]) * half.weights["groupnorm.Mul"]
            + half.weights["groupnorm.Add"]
        )
        x = _Gelu.apply(half.convolve(_Gelu.apply(half.convolve(x, "conv2", 3)), "conv3", 2))
        for layer in range(moonshine_graphs.LAYERS):
            name = f"layers.{layer}"
            x = x + half.attend(*self._project(half, x, name), f"{name}.self_attn.dense")
            inner = half.linear(half.norm(x, f"{name}.post_attention_layernorm"), f"{name}.mlp.fc1")
            x = x + half.linear(_Gelu.apply(inner), f"{name}.mlp.fc2")
        return half.norm(x, "layer_norm")

    def sound(self, heard):
        return [
            [self.decoder.heads(heard, f"layers.{layer}.encoder_attn.{part}_proj") for part in "kv"]
            for layer in range(moonshine_graphs.LAYERS)
        ]

    def decode(self, tokens, sound):
        half = self.decoder
        x = half.weights["embed_tokens.weight"][tokens]
        for layer, (key, value) in enumerate(sound):
            name = f"layers.{layer}"
            x = x + half.attend(*self._project(half, x, name), f"{name}.self_attn.dense", is_causal=True)
            query = half.heads(
                half.norm(x, f"{name}.post_attention_layernorm"), f"{name}.encoder_attn.q_proj"
            )
            x = x + half.attend(query, key, value, f"{name}.encoder_attn.dense")
            inner, gate = half.linear(half.norm(x, f"{name}.final_layernorm"), f"{name}.mlp.up_proj").chunk(
                2, -1
            )
            x = x + half.linear(inner * functional.silu(gate), f"{name}.mlp.down_proj")
        return half.norm(x, "norm")

    def logits(self, decoded):
        return self.decoder.linear(decoded, "embed_tokens", adapted=False)

    def _project(self, half, x, name):
        normed = half.norm(x, f"{name}.input_layernorm")
        query, key, value = (half.heads(normed, f"{name}.self_attn.{part}_proj") for part in "qkv")
        return _turned(query), _turned(key), value


def _turned(x):
    rotated = moonshine_graphs.ROTATED
    angles = torch.outer(torch.arange(x.shape[2]), 10000.0 ** (-torch.arange(0, rotated, 2) / rotated))
    even, odd, cos, sin = x[..., :rotated:2], x[..., 1:rotated:2], angles.cos(), angles.sin()
    turned = torch.stack([even * cos - odd * sin, even * sin + odd * cos], -1).flatten(-2)
    return torch.cat([turned, x[..., rotated:]], -1)
