"""Moonshine base, from its published weights to the files that `network` runs."""

import json
import re
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

from facilitator.hearing.models.adapters import adapted
from facilitator.hearing.models.graph import HEADS, INT64, Graph, Weights

LAYERS, WIDTH = 8, 416
ROTATED = 32  # how many of a head's dimensions carry position
LONGEST = 2048  # positions: 49 s of sound


def read(source: Path) -> tuple[Weights, Weights]:
    """The encoder's, and the decoder's."""
    return _read(source / "onnx/encoder_model.onnx"), _read(source / "onnx/decoder_model_merged.onnx")


def build(source: Path, target: Path) -> None:
    encoder, decoder = read(source)
    decoder = adapted(decoder, "moonshine", "decoder")
    _encoder(adapted(encoder, "moonshine", "encoder"), decoder).save(target / "encoder.onnx")
    _decoder(decoder).save(target / "decoder.onnx")
    pieces = json.loads((source / "tokenizer.json").read_bytes())["model"]["vocab"]
    written = [
        bytes([int(p[3:5], 16)]) if p.startswith("<0x") else p.replace("▁", " ").encode() for p in pieces
    ]
    written[:3] = b"", b"", b""  # unknown, start and end
    (target / "pieces.json").write_text(json.dumps([piece.decode("latin-1") for piece in written]))


def _read(path: Path) -> Weights:
    top = onnx.load(path).graph
    graphs = [top, *(branch.g for node in top.node for branch in node.attribute)]
    stored = {tensor.name: numpy_helper.to_array(tensor) for graph in graphs for tensor in graph.initializer}
    weights = {re.sub(r"model\.decoder\.|_merged_0", "", name): array for name, array in stored.items()}
    for node in (node for graph in graphs for node in graph.node):
        # The exporter numbered these tensors, so their names have to come from the nodes that use them.
        name = ".".join(node.name.removeprefix("/model/decoder").split("/")[1:-1])
        if node.op_type == "MatMul" and node.input[1] in stored:
            weights[f"{name}.weight"] = stored[node.input[1]].T
        elif name == "groupnorm" and node.op_type in ("Mul", "Add"):
            weights[f"groupnorm.{node.op_type}"] = stored[node.input[1]].ravel()
    return weights


def _encoder(weights: Weights, decoder: Weights) -> Graph:
    graph = Graph(weights)
    x = graph.op("Tanh", graph.op("MatMul", graph.input("frames"), weights["conv1.weight"][:, 0].T))
    x = graph.op("Sub", x, graph.op("ReduceMean", x))
    variance = graph.op("Add", graph.op("ReduceMean", graph.op("Mul", x, x)), np.float32(1e-5))
    x = graph.op("Mul", x, graph.op("Div", weights["groupnorm.Mul"], graph.op("Sqrt", variance)))
    x = graph.op("Add", x, weights["groupnorm.Add"])
    x = _convolve(graph, _convolve(graph, x, "conv2"), "conv3")
    turns = _turns(graph)
    for layer in range(LAYERS):
        name = f"layers.{layer}"
        mixed = graph.attend(*_project(graph, x, name, turns))
        x = graph.op("Add", x, graph.linear(mixed, f"{name}.self_attn.dense"))
        inner = graph.linear(graph.norm(x, f"{name}.post_attention_layernorm"), f"{name}.mlp.fc1")
        x = graph.op("Add", x, graph.fine_linear(graph.op("Gelu", inner), f"{name}.mlp.fc2"))
    x = graph.norm(x, "layer_norm")
    graph.weights = decoder
    for layer in range(LAYERS):
        for part in "kv":
            graph.give_sound(graph.linear(x, f"layers.{layer}.encoder_attn.{part}_proj"), layer, part, WIDTH)
    return graph


def _decoder(weights: Weights) -> Graph:
    graph = Graph(weights)
    x, turns = graph.embed("embed_tokens"), _turns(graph)
    for layer in range(LAYERS):
        name = f"layers.{layer}"
        mixed = graph.attend_with_past(*_project(graph, x, name, turns), layer)
        x = graph.op("Add", x, graph.linear(mixed, f"{name}.self_attn.dense"))
        query = graph.linear(graph.norm(x, f"{name}.post_attention_layernorm"), f"{name}.encoder_attn.q_proj")
        mixed = graph.attend(query, graph.take_sound(layer, "k"), graph.take_sound(layer, "v"))
        x = graph.op("Add", x, graph.linear(mixed, f"{name}.encoder_attn.dense"))
        inner = graph.linear(graph.norm(x, f"{name}.final_layernorm"), f"{name}.mlp.up_proj")
        value = graph.op("Split", inner, axis=-1, into=[f"{name}.value", f"{name}.gate"])
        inner = graph.op("Mul", value, graph.op("QuickGelu", f"{name}.gate", alpha=1.0))
        x = graph.op("Add", x, graph.fine_linear(inner, f"{name}.mlp.down_proj"))
    graph.give_odds(graph.linear(graph.norm(x, "norm"), "embed_tokens"))
    return graph


def _convolve(graph: Graph, x: str, name: str) -> str:
    """As a product with unfolded windows, since onnxruntime has no quick 8-bit convolution."""
    kernel = graph.weights[f"{name}.weight"].transpose(0, 2, 1)
    graph.weights[f"{name}.weight"] = kernel.reshape(len(kernel), -1)
    windows = graph.op("Gather", x, graph.input(f"{name}_windows", INT64), axis=1)
    return graph.op("Gelu", graph.fine_linear(graph.op("Reshape", windows, [1, -1, kernel[0].size]), name))


def _turns(graph: Graph) -> list[str]:
    angles = np.outer(np.arange(LONGEST), 10000.0 ** (-np.arange(0, ROTATED, 2) / ROTATED))
    tables = [graph.named(turn(angles).astype(np.float32)) for turn in (np.cos, np.sin)]
    return [graph.input("positions", INT64), *tables]


def _project(graph: Graph, x: str, name: str, turns: list[str]) -> tuple[str, str, str]:
    normed = graph.norm(x, f"{name}.input_layernorm")
    query, key, value = (graph.linear(normed, f"{name}.self_attn.{part}_proj") for part in "qkv")
    query, key = (
        graph.op(
            "RotaryEmbedding", part, *turns, interleaved=1, num_heads=HEADS, rotary_embedding_dim=ROTATED
        )
        for part in (query, key)
    )
    return query, key, value
