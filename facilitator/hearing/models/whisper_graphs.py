"""Whisper base.en, from its published weights to the files that `network` runs."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from safetensors.numpy import load_file

from facilitator.hearing.models.adapters import adapted
from facilitator.hearing.models.graph import INT64, Graph, Weights
from facilitator.hearing.models.whisper import Whisper, save_padding

LAYERS, WIDTH = 6, 512


def read(source: Path) -> Weights:
    weights = {k.removeprefix("model."): v for k, v in load_file(source / "model.safetensors").items()}
    # The tokens after the end are for timestamps and other tasks.
    return weights | {"words.weight": weights["decoder.embed_tokens.weight"][: Whisper.end + 1]}


def build(source: Path, target: Path) -> None:
    weights = read(source)
    changed = adapted(adapted(weights, "whisper", "encoder"), "whisper", "decoder")
    _encoder(changed).save(target / "encoder.onnx")
    _decoder(changed).save(target / "decoder.onnx")
    # The adapters learnt beside the original's padding. Windows may not delete a file that is still mapped.
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        _encoder(weights).save(original := Path(scratch) / "encoder.onnx")
        save_padding(original, target)
    # The vocabulary writes each unprintable byte as a character from 256 up.
    printable = {*range(33, 127), *range(161, 173), *range(174, 256)}
    to_bytes = dict(enumerate(sorted(set(range(256)) - printable), 256))
    tokens = json.loads((source / "vocab.json").read_bytes())
    pieces = [piece.translate(to_bytes) for piece in sorted(tokens, key=tokens.get)[: Whisper.end]]
    (target / "pieces.json").write_text(json.dumps([*pieces, ""]))


def _encoder(weights: Weights) -> Graph:
    graph = Graph(weights)
    x = graph.input("mel")
    for stride, name in enumerate(("encoder.conv1", "encoder.conv2"), 1):
        kernel, bias = weights[f"{name}.weight"], weights[f"{name}.bias"]
        x = graph.op("Gelu", graph.op("Conv", x, kernel, bias, pads=[1, 1], strides=[stride]))
    x = _placed(graph, graph.op("Transpose", x, perm=[0, 2, 1]), "encoder")
    for layer in range(LAYERS):
        x = _feed_forward(graph, _attend_to_self(graph, x, "encoder", layer), f"encoder.layers.{layer}")
    x = graph.norm(x, "encoder.layer_norm")
    for layer in range(LAYERS):
        for part in "kv":
            flat = graph.fine_linear(x, f"decoder.layers.{layer}.encoder_attn.{part}_proj")
            graph.give_sound(flat, layer, part, WIDTH)
    return graph


def _decoder(weights: Weights) -> Graph:
    graph = Graph(weights)
    x = _placed(graph, graph.embed("decoder.embed_tokens"), "decoder")
    one_for_each_token = graph.op("Concat", graph.op("Shape", "tokens"), [1], axis=0)
    emphasis = graph.op("Expand", graph.input("emphasis"), one_for_each_token)
    for layer in range(LAYERS):
        name = f"decoder.layers.{layer}"
        x = _attend_to_self(graph, x, "decoder", layer)
        normed = graph.norm(x, f"{name}.encoder_attn_layer_norm")
        query = graph.fine_linear(normed, f"{name}.encoder_attn.q_proj")
        mixed = graph.attend(query, graph.take_sound(layer, "k"), graph.take_sound(layer, "v"), emphasis)
        x = graph.op("Add", x, graph.fine_linear(mixed, f"{name}.encoder_attn.out_proj"))
        x = _feed_forward(graph, x, name)
    graph.give_odds(graph.fine_linear(graph.norm(x, "decoder.layer_norm"), "words"))
    return graph


def _placed(graph: Graph, x: str, half: str) -> str:
    table = np.asarray(graph.weights[f"{half}.embed_positions.weight"])
    return graph.op("Add", x, graph.op("Gather", table, graph.input("positions", INT64)))


def _attend_to_self(graph: Graph, x: str, half: str, layer: int) -> str:
    name = f"{half}.layers.{layer}.self_attn"
    normed = graph.norm(x, f"{name}_layer_norm")
    query, key, value = (graph.fine_linear(normed, f"{name}.{part}_proj") for part in "qkv")
    mixed = graph.attend_with_past(query, key, value, layer)
    return graph.op("Add", x, graph.fine_linear(mixed, f"{name}.out_proj"))


def _feed_forward(graph: Graph, x: str, name: str) -> str:
    inner = graph.op("Gelu", graph.fine_linear(graph.norm(x, f"{name}.final_layer_norm"), f"{name}.fc1"))
    return graph.op("Add", x, graph.fine_linear(inner, f"{name}.fc2"))
