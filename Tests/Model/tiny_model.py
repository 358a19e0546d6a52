#!/usr/bin/python3
"""Writes a tiny SigLIP to a folder, with what NumPy makes of a picture and some phrases in expected.json.

Its weights are random, but for the last layer of text, which is solved so that "fox" means a red picture,
"frog" a green one, "whale" a blue one and "dragon" none.
"""

import json
import struct
import sys
from pathlib import Path
from typing import Any

import numpy

Array = Any
WIDTH, HIDDEN, LAYERS, PATCH, SIDE, LENGTH = 128, 96, 2, 56, 224, 8
WORDS = ["fox", "frog", "whale", "dragon", "ñandú"]
MEANINGS = {"fox": (220, 30, 30), "frog": (50, 160, 50), "whale": (40, 100, 210)}
PHRASES = ["fox", "Frog whale ÑANDÚ", "fox " * 20]
weights: dict[str, Array] = {}


def linear(name: str, x: Array) -> Array:
    return x @ weights[name + ".weight"].T + weights[name + ".bias"]


def norm(name: str, x: Array) -> Array:
    scaled = (x - x.mean(-1, keepdims=True)) / numpy.sqrt(x.var(-1, keepdims=True) + 1e-6)
    return scaled * weights[name + ".weight"] + weights[name + ".bias"]


def mlp(name: str, x: Array) -> Array:
    h = linear(name + ".fc1", x)
    return linear(name + ".fc2", h / 2 * (1 + numpy.tanh((2 / numpy.pi) ** 0.5 * (h + 0.044715 * h**3))))


def attend(*inputs: Array) -> Array:
    queries, keys, values = (x.reshape(len(x), -1, 64) for x in inputs)
    odds = numpy.exp(numpy.einsum("qhd,khd->hqk", queries, keys) / 8)
    return numpy.einsum("hqk,khd->qhd", odds / odds.sum(-1, keepdims=True), values).reshape(len(queries), -1)


def encode(tower: str, x: Array) -> Array:
    x = x + weights[f"{tower}.embeddings.position_embedding.weight"]
    for layer in (f"{tower}.encoder.layers.{number}" for number in range(LAYERS)):
        h = norm(layer + ".layer_norm1", x)
        mixed = attend(*(linear(f"{layer}.self_attn.{part}_proj", h) for part in "qkv"))
        x = x + linear(layer + ".self_attn.out_proj", mixed)
        x = x + mlp(layer + ".mlp", norm(layer + ".layer_norm2", x))
    return x


def unit(x: Array) -> Array:
    return x / numpy.linalg.norm(x)


def picture_vector(rgb: Array) -> Array:
    name = "vision_model.embeddings.patch_embedding"
    tiles = (rgb / 127.5 - 1).reshape(SIDE // PATCH, PATCH, SIDE // PATCH, PATCH, 3)
    x = numpy.einsum("ayxbc,ocyb->axo", tiles, weights[name + ".weight"]).reshape(-1, WIDTH)
    x = norm("vision_model.post_layernorm", encode("vision_model", x + weights[name + ".bias"]))
    head = "vision_model.head."
    matrices = numpy.split(weights[head + "attention.in_proj_weight"], 3)
    biases = numpy.split(weights[head + "attention.in_proj_bias"], 3)
    sources = weights[head + "probe"][0], x, x
    pooled = attend(*(source @ matrix.T + bias for source, matrix, bias in zip(sources, matrices, biases)))
    y = linear(head + "attention.out_proj", pooled)
    return unit((y + mlp(head + "mlp", norm(head + "layernorm", y)))[0])


def tokens(phrase: str) -> list[int]:
    return [3 + WORDS.index(word) for word in phrase.lower().split()][: LENGTH - 1] + [1]


def text_features(phrase: str) -> Array:
    ids = (tokens(phrase) + [0] * LENGTH)[:LENGTH]
    x = encode("text_model", weights["text_model.embeddings.token_embedding.weight"][ids])
    return norm("text_model.final_layer_norm", x)[-1]


def make_weights() -> None:
    random = numpy.random.default_rng(1)

    def add(name: str, *shape: int, spread: float = 0.1, mean: float = 0) -> None:
        weights[name] = random.normal(mean, spread, shape).astype("<f4").astype(float)

    def add_linear(name: str, outputs: int, *inputs: int) -> None:
        add(name + ".weight", outputs, *inputs, spread=float(numpy.prod(inputs)) ** -0.5)
        add(name + ".bias", outputs)

    def add_block(norms: list[str], perceptron: str) -> None:
        for name in norms:
            add(name + ".weight", WIDTH, mean=1)
            add(name + ".bias", WIDTH)
        add_linear(perceptron + ".fc1", HIDDEN, WIDTH)
        add_linear(perceptron + ".fc2", WIDTH, HIDDEN)

    for tower, places in ("vision_model", (SIDE // PATCH) ** 2), ("text_model", LENGTH):
        add(f"{tower}.embeddings.position_embedding.weight", places, WIDTH)
        for layer in (f"{tower}.encoder.layers.{number}" for number in range(LAYERS)):
            add_block([layer + ".layer_norm1", layer + ".layer_norm2"], layer + ".mlp")
            for part in "q", "k", "v", "out":
                add_linear(f"{layer}.self_attn.{part}_proj", WIDTH, WIDTH)
    head = "vision_model.head."
    last_norms = [head + "layernorm", "vision_model.post_layernorm", "text_model.final_layer_norm"]
    add_block(last_norms, head + "mlp")
    add_linear("vision_model.embeddings.patch_embedding", WIDTH, 3, PATCH, PATCH)
    add(head + "probe", 1, 1, WIDTH, spread=1)
    add(head + "attention.in_proj_weight", 3 * WIDTH, WIDTH)
    add(head + "attention.in_proj_bias", 3 * WIDTH)
    add_linear(head + "attention.out_proj", WIDTH, WIDTH)
    add("text_model.embeddings.token_embedding.weight", 3 + len(WORDS), WIDTH, spread=1)
    add("text_model.head.bias", WIDTH)

    meant = [picture_vector(numpy.full((SIDE, SIDE, 3), color)) for color in MEANINGS.values()]
    targets = numpy.array(meant + [unit(random.normal(size=WIDTH))]) - weights["text_model.head.bias"]
    features = numpy.array([text_features(word) for word in [*MEANINGS, "dragon"]])
    weights["text_model.head.weight"] = numpy.linalg.lstsq(features, targets, rcond=None)[0].T
    # A cosine of 0.9 passes for a match.
    weights["logit_scale"] = numpy.log([100.0])
    weights["logit_bias"] = numpy.array([-97.0])


def safetensors() -> bytes:
    table: dict[str, object] = {"__metadata__": {"format": "pt"}}
    data = b""
    for name, values in weights.items():
        offsets = [len(data), len(data) + 4 * values.size]
        table[name] = {"dtype": "F32", "shape": values.shape, "data_offsets": offsets}
        data += values.astype("<f4").tobytes()
    header = json.dumps(table).encode()
    header += b" " * (-len(header) % 8)
    return struct.pack("<Q", len(header)) + header + data


def sentencepiece() -> bytes:
    """A protocol buffer with only pieces: each has its text, its score and its kind."""
    normal, unknown, control = 1, 2, 3
    pieces = [("<pad>", control), ("<eos>", control), ("<unk>", unknown)] + [("▁" + w, normal) for w in WORDS]
    model = b""
    for text, kind in pieces:
        piece = bytes([0x0A, len(text.encode())]) + text.encode() + b"\x15" + bytes(4) + bytes([0x18, kind])
        model += bytes([0x0A, len(piece)]) + piece
    return model


def main(folder: Path) -> None:
    make_weights()
    picture = numpy.random.default_rng(2).integers(0, 256, (SIDE, SIDE, 3))
    expected = {
        "pixels": picture.flatten().tolist(),
        "picture": picture_vector(picture).tolist(),
        "phrases": [
            {
                "text": text,
                "tokens": tokens(text),
                "vector": unit(linear("text_model.head", text_features(text))).tolist(),
            }
            for text in PHRASES
        ],
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "model.safetensors").write_bytes(safetensors())
    (folder / "tokenizer.model").write_bytes(sentencepiece())
    (folder / "expected.json").write_text(json.dumps(expected))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
