"""Keys as plain dicts, from each cipher symbol to the symbol that it stands for."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import numpy as np

from cryptotui.arguments import expect, whole
from cryptotui.errors import InputError
from cryptotui.language.alphabet import ENGLISH
from cryptotui.language.transitions.symbols import checked_symbols, is_cased

Seed: TypeAlias = int | np.random.Generator | None
"""A number always gives the same result, and None a new one."""


def random_key(
    alphabet: Iterable[str] = ENGLISH.alphabet.letters, seed: Seed = None
) -> dict[str, str]:
    """Any of the keys over `alphabet`, all equally likely."""
    symbols = checked_symbols(alphabet)
    order = np.random.default_rng(seed_number(seed)).permutation(len(symbols))
    return {symbol: symbols[at] for symbol, at in zip(symbols, order.tolist(), strict=True)}


def encipher(text: str, key: Mapping[str, str]) -> str:
    """The ciphertext that `key` deciphers as `text`. What the key lacks is left as it is."""
    return substituted(text, {plain: cipher for cipher, plain in checked_key("key", key).items()})


def decipher(text: str, key: Mapping[str, str]) -> str:
    """`text` with each symbol replaced by its entry in `key`. Case is kept where it can be."""
    return substituted(text, checked_key("key", key))


def swap(key: Mapping[str, str], rng: np.random.Generator) -> dict[str, str]:
    """The textbook's proposal: `key` with the entries of two symbols exchanged."""
    expect("rng", rng, np.random.Generator, "a generator, such as numpy.random.default_rng()")
    symbols, proposed = list(key), dict(key)
    place, distance = divmod(int(rng.integers(len(symbols) * (len(symbols) - 1))), len(symbols) - 1)
    first, second = symbols[place], symbols[(place + 1 + distance) % len(symbols)]
    proposed[first], proposed[second] = key[second], key[first]
    return proposed


def seed_number(seed: Seed) -> int:
    """The seed itself, or one that is drawn."""
    if seed is None or isinstance(seed, np.random.Generator):
        return int(np.random.default_rng(seed).integers(2**63))
    return whole("seed", seed) % 2**64


def checked_key(name: str, key: Mapping[str, str]) -> Mapping[str, str]:
    """`key`, if it gives single characters, and no two the same."""
    expect(name, key, Mapping, 'a dict from cipher symbols to plain ones, such as {"X": "E"}')
    for symbol in (*key, *key.values()):
        if not (isinstance(symbol, str) and len(symbol) == 1):
            raise InputError(f"{name} must be made of single characters, and {symbol!r} is not one")
    if len(set(key.values())) < len(key):
        ((twice, _),) = Counter(key.values()).most_common(1)
        raise InputError(f"{name} has two symbols that stand for {twice!r}")
    return key


def substituted(text: str, table: Mapping[str, str]) -> str:
    """`text` through `table`. If that has A for B, a is for b, unless it has both cases itself."""
    expect("text", text, str, "a str")
    if is_cased(table):
        return text.translate(str.maketrans(dict(table)))
    taken, others = set(table.values()), {}
    for old, new in table.items():
        if len(old.swapcase()) == 1:
            other = new.swapcase()
            others[old.swapcase()] = other if len(other) == 1 and other not in taken else new
    # A space or a mark has no case, so the letter that it becomes takes the case of the text.
    letters = [old for old in table if old != old.swapcase()]
    if not any(old in text for old in letters) and any(old.swapcase() in text for old in letters):
        return text.translate(str.maketrans({**table, **others}))
    return text.translate(str.maketrans({**others, **table}))
