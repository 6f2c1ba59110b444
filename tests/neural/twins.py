"""Tiny random models, and each architecture in plain NumPy, for one sequence at a time."""

import json

import numpy as np
from safetensors.numpy import save_file

WIDTH, HIDDEN, HEADS, SHARED, LAYERS = 48, 80, 4, 2, 2
WORDS = ["<s>", "a", "b", "c", "d", "e", "f", "g"]
CONFIGS = {
    "llama": {
        "hidden_size": WIDTH,
        "num_attention_heads": HEADS,
        "num_key_value_heads": SHARED,
        "num_hidden_layers": LAYERS,
        "rms_norm_eps": 1e-5,
        "rope_theta": 50.0,
    },
    "gpt2": {"n_head": HEADS, "n_layer": LAYERS, "layer_norm_epsilon": 1e-5},
}


def shapes(kind):
    table, narrow = (len(WORDS), WIDTH), WIDTH // HEADS * SHARED
    if kind == "llama":
        whole = {"embed_tokens": table, "lm_head": table, "norm": (WIDTH,)}
        layer = {"input_layernorm": (WIDTH,), "post_attention_layernorm": (WIDTH,)}
        layer |= {f"self_attn.{part}_proj": (WIDTH, WIDTH) for part in "qo"}
        layer |= {f"self_attn.{part}_proj": (narrow, WIDTH) for part in "kv"}
        layer |= {f"mlp.{part}_proj": (HIDDEN, WIDTH) for part in ("gate", "up")}
        layer |= {"mlp.down_proj": (WIDTH, HIDDEN)}
        whole |= {f"layers.{n}.{name}": layer[name] for n in range(LAYERS) for name in layer}
        return {f"{name}.weight": shape for name, shape in whole.items()}
    layer = {"ln_1": (WIDTH,), "ln_2": (WIDTH,), "attn.c_attn": (WIDTH, 3 * WIDTH)}
    layer |= {"attn.c_proj": (WIDTH, WIDTH), "mlp.c_fc": (WIDTH, HIDDEN)}
    layer |= {"mlp.c_proj": (HIDDEN, WIDTH)}
    whole = {f"h.{n}.{name}": layer[name] for n in range(LAYERS) for name in layer}
    whole |= {"ln_f": (WIDTH,)}
    biases = {f"{name}.bias": shape[-1:] for name, shape in whole.items()}
    whole |= {"wte": table, "wpe": (16, WIDTH)}
    return biases | {f"{name}.weight": shape for name, shape in whole.items()}


def write_model(folder, kind, seed=0, **settings):
    """Its weights."""
    rng = np.random.default_rng(seed)
    weights = {
        name: rng.normal(len(shape) == 1 and "weight" in name, 0.15, shape).astype(np.float32)
        for name, shape in shapes(kind).items()
    }
    vocabulary = {word: number for number, word in enumerate(WORDS)}
    tokenizer = {"model": {"type": "WordLevel", "vocab": vocabulary, "unk_token": "<s>"}}
    folder.mkdir(exist_ok=True)
    save_file(weights, folder / "model.safetensors")
    config = {"model_type": kind, "bos_token_id": 0} | CONFIGS[kind] | settings
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(json.dumps({"version": "1.0", **tokenizer}))
    return weights


def log_softmax(x):
    return x - np.logaddexp.reduce(x, axis=-1, keepdims=True)


def heads(x):
    return x.reshape(len(x), -1, WIDTH // HEADS).swapaxes(0, 1)


def attend(query, key, value):
    key, value = (x.repeat(HEADS // len(x), axis=0) for x in (key, value))
    scores = query @ key.swapaxes(1, 2) / np.sqrt(WIDTH // HEADS)
    shares = np.exp(log_softmax(np.where(np.tri(scores.shape[1]), scores, -np.inf)))
    return (shares @ value).swapaxes(0, 1).reshape(-1, WIDTH)


def llama(weights, tokens):
    def normal(x, name):
        return x / np.sqrt((x**2).mean(1, keepdims=True) + 1e-5) * weights[f"{name}.weight"]

    def linear(x, name):
        return x @ weights[f"{name}.weight"].T

    def turned(x):
        real, imaginary = np.split(x, 2, axis=2)
        speeds = 50.0 ** -np.linspace(0, 1, real.shape[2], endpoint=False)
        both = (real + 1j * imaginary) * np.exp(1j * np.outer(range(len(tokens)), speeds))
        return np.concatenate([both.real, both.imag], axis=2)

    x = weights["embed_tokens.weight"][tokens]
    for layer in (f"layers.{n}" for n in range(LAYERS)):
        seen = normal(x, f"{layer}.input_layernorm")
        query, key, value = (heads(linear(seen, f"{layer}.self_attn.{p}_proj")) for p in "qkv")
        x = x + linear(attend(turned(query), turned(key), value), f"{layer}.self_attn.o_proj")
        seen = normal(x, f"{layer}.post_attention_layernorm")
        gate, up = (linear(seen, f"{layer}.mlp.{part}_proj") for part in ("gate", "up"))
        x = x + linear(gate / (1 + np.exp(-gate)) * up, f"{layer}.mlp.down_proj")
    return linear(normal(x, "norm"), "lm_head")


def gpt2(weights, tokens):
    def normal(x, name):
        x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5)
        return x * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    def linear(x, name):
        return x @ weights[f"{name}.weight"] + weights[f"{name}.bias"]

    x = weights["wte.weight"][tokens] + weights["wpe.weight"][: len(tokens)]
    for layer in (f"h.{n}" for n in range(LAYERS)):
        thirds = np.split(linear(normal(x, f"{layer}.ln_1"), f"{layer}.attn.c_attn"), 3, axis=1)
        x = x + linear(attend(*map(heads, thirds)), f"{layer}.attn.c_proj")
        y = linear(normal(x, f"{layer}.ln_2"), f"{layer}.mlp.c_fc")
        y = y / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (y + 0.044715 * y**3)))
        x = x + linear(y, f"{layer}.mlp.c_proj")
    return normal(x, "ln_f") @ weights["wte.weight"].T


def log_prob(kind, weights, tokens):
    logits = {"llama": llama, "gpt2": gpt2}[kind](weights, tokens[:-1])
    return log_softmax(logits)[range(len(logits)), tokens[1:]].sum()
