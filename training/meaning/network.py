"""all-MiniLM-L6-v2 with two small heads, and its export as an 8-bit graph."""

import tempfile
from pathlib import Path

import onnx
import torch
from huggingface_hub import hf_hub_download
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH, HEADS, LAYERS, DIMENSIONS, POSITIONS = 384, 12, 6, 128, 200


def published_vocabulary() -> list[str]:
    return Path(hf_hub_download(SOURCE, "vocab.txt")).read_text(encoding="utf-8").split("\n")[:-1]


class Layer(nn.Module):
    def __init__(self, weights: dict[str, Tensor]) -> None:
        super().__init__()

        def load(module: nn.Module, *names: str) -> nn.Module:
            parts = ("weight", "bias")
            module.load_state_dict({p: torch.cat([weights[f"{name}.{p}"] for name in names]) for p in parts})
            return module

        self.attend = load(
            nn.Linear(WIDTH, 3 * WIDTH), *(f"attention.self.{n}" for n in ("query", "key", "value"))
        )
        self.mix = load(nn.Linear(WIDTH, WIDTH), "attention.output.dense")
        self.mixed = load(nn.LayerNorm(WIDTH, 1e-12), "attention.output.LayerNorm")
        self.widen = load(nn.Linear(WIDTH, 4 * WIDTH), "intermediate.dense")
        self.narrow = load(nn.Linear(4 * WIDTH, WIDTH), "output.dense")
        self.narrowed = load(nn.LayerNorm(WIDTH, 1e-12), "output.LayerNorm")

    def forward(self, x: Tensor) -> Tensor:
        query, key, value = (
            self.attend(x).reshape(x.shape[0], -1, 3, HEADS, WIDTH // HEADS).permute(2, 0, 3, 1, 4)
        )
        with torch.autocast("cpu", enabled=False):
            scores = query.float() @ key.float().transpose(2, 3) * (WIDTH // HEADS) ** -0.5
            heard = (scores.softmax(-1) @ value.float()).transpose(1, 2).flatten(2)
        x = self.mixed(x + functional.dropout(self.mix(heard), 0.1, self.training))
        change = self.narrow(functional.gelu(self.widen(x).float()))
        return self.narrowed(x + functional.dropout(change, 0.1, self.training))


class Network(nn.Module):
    """Takes sentences of one length, so that nothing is padded."""

    def __init__(self, kept: list[int]) -> None:
        super().__init__()
        weights = load_file(hf_hub_download(SOURCE, "model.safetensors"))

        def under(prefix: str) -> dict[str, Tensor]:
            return {name.removeprefix(prefix): w for name, w in weights.items() if name.startswith(prefix)}

        first = under("embeddings.")
        self.words = nn.Embedding.from_pretrained(first["word_embeddings.weight"][kept])
        places = first["position_embeddings.weight"][:POSITIONS] + first["token_type_embeddings.weight"][0]
        self.register_buffer("places", places)
        self.norm = nn.LayerNorm(WIDTH, 1e-12).requires_grad_(False)
        self.norm.load_state_dict(under("embeddings.LayerNorm."))
        self.layers = nn.Sequential(*(Layer(under(f"encoder.layer.{n}.")) for n in range(LAYERS)))
        self.project = nn.Linear(WIDTH, DIMENSIONS)
        self.free = nn.Linear(WIDTH, 1)

    def states(self, tokens: Tensor) -> Tensor:
        return self.layers(self.norm(self.words(tokens) + self.places[: tokens.shape[1]]))

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        states = self.states(tokens)
        return functional.normalize(self.project(states.mean(1)).float()), self.free(states)[..., 0].float()


def export(network: Network, vocabulary: list[str], path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        full = Path(folder) / "full.onnx"
        torch.onnx.export(
            network.eval(),
            (torch.ones(1, 5, dtype=torch.long),),
            full,
            input_names=["tokens"],
            output_names=["vector", "free"],
            dynamic_axes={"tokens": {1: "length"}, "free": {1: "length"}},
            opset_version=17,
            dynamo=False,
        )
        # Seven bits, since older x86 processors overflow on eight.
        quantize_dynamic(full, path, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
    graph = onnx.load(path)
    onnx.helper.set_model_props(graph, {"vocabulary": " ".join(vocabulary)})
    onnx.save(graph, path)
