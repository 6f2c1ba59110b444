"""The kinds of transformer that can judge, each built from its configuration and its weights.

A model's files are only ever read as numbers: what is done with them is written here. The
last matrix of each layer stays exact, as rounding it would cause most of the error.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from cryptotui.solver.confidence.neural.graph import Graph, Value, Weights
from cryptotui.solver.confidence.neural.tree import DEPTHS, TOKENS

Config = Mapping[str, Any]


def llama(graph: Graph, config: Config, weights: Mapping[str, Weights]) -> Value:
    """The logits of a model like Llama, as SmolLM is."""
    heads = config["num_attention_heads"]
    shared = config.get("num_key_value_heads") or heads
    width = config.get("head_dim") or config["hidden_size"] // heads
    base = (config.get("rope_parameters") or config).get("rope_theta", 10_000.0)
    speeds = (base ** -(np.arange(0, width, 2) / width)).astype(np.float32)
    depths = graph.op("Unsqueeze", graph.op("CastLike", DEPTHS, speeds), np.array([2]))
    angles = graph.op("Mul", depths, speeds)
    turn = graph.op("Cos", angles), graph.op("Sin", angles)
    # Heads share keys and values. They get copies, as ONNX Runtime 1.23 cannot share them.
    copies = np.arange(shared * width).reshape(shared, -1).repeat(heads // shared, axis=0).ravel()

    def normal(value: Value, name: str) -> Value:
        scale = weights[f"{name}.weight"]
        return graph.op("RMSNormalization", value, scale, epsilon=config["rms_norm_eps"])

    def linear(value: Value, name: str, exact: bool = False) -> Value:
        return graph.linear(value, weights[f"{name}.weight"], weights.get(f"{name}.bias"), exact)

    state = graph.embedding(weights["embed_tokens.weight"], TOKENS)
    for number in range(config["num_hidden_layers"]):
        layer = f"layers.{number}"
        seen = normal(state, f"{layer}.input_layernorm")
        query, key, value = (linear(seen, f"{layer}.self_attn.{part}_proj") for part in "qkv")
        query = graph.op("RotaryEmbedding", query, *turn, num_heads=heads)
        key = graph.op("RotaryEmbedding", key, *turn, num_heads=shared)
        key, value = (graph.op("Gather", each, copies, axis=2) for each in (key, value))
        mixed = graph.attention(query, key, value, heads)
        state = graph.op("Add", state, linear(mixed, f"{layer}.self_attn.o_proj"))
        seen = normal(state, f"{layer}.post_attention_layernorm")
        gate = linear(seen, f"{layer}.mlp.gate_proj")
        gate = graph.op("Mul", gate, graph.op("Sigmoid", gate))
        hidden = graph.op("Mul", gate, linear(seen, f"{layer}.mlp.up_proj"))
        state = graph.op("Add", state, linear(hidden, f"{layer}.mlp.down_proj", exact=True))
    head = "embed_tokens" if config.get("tie_word_embeddings") else "lm_head"
    return linear(normal(state, "norm"), head)


def gpt2(graph: Graph, config: Config, weights: Mapping[str, Weights]) -> Value:
    """The logits of a model like GPT-2."""
    heads = config["n_head"]

    def pair(name: str) -> tuple[Weights, Weights]:
        return weights[f"{name}.weight"].T, weights[f"{name}.bias"]

    def normal(value: Value, name: str) -> Value:
        epsilon = config["layer_norm_epsilon"]
        return graph.op("LayerNormalization", value, *pair(name), epsilon=epsilon)

    words = weights["wte.weight"]
    places = graph.embedding(weights["wpe.weight"], DEPTHS)
    state = graph.op("Add", graph.embedding(words, TOKENS), places)
    for number in range(config["n_layer"]):
        layer = f"h.{number}"
        seen = normal(state, f"{layer}.ln_1")
        thirds = zip(*(np.split(both, 3) for both in pair(f"{layer}.attn.c_attn")), strict=True)
        query, key, value = (graph.linear(seen, *third) for third in thirds)
        mixed = graph.attention(query, key, value, heads)
        state = graph.op("Add", state, graph.linear(mixed, *pair(f"{layer}.attn.c_proj")))
        hidden = graph.linear(normal(state, f"{layer}.ln_2"), *pair(f"{layer}.mlp.c_fc"))
        hidden = graph.op("Gelu", hidden, approximate="tanh")
        state = graph.op(
            "Add", state, graph.linear(hidden, *pair(f"{layer}.mlp.c_proj"), exact=True)
        )
    return graph.linear(normal(state, "ln_f"), weights.get("lm_head.weight", words))


ARCHITECTURES: dict[str, Callable[[Graph, Config, Mapping[str, Weights]], Value]] = {
    "llama": llama,
    "gpt2": gpt2,
}
