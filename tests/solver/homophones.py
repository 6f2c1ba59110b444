"""Homophonic ciphers in the manners that people set them."""

import numpy as np

from cryptotui.language.model import load_model

ALLOTMENTS = ("by frequency", "by count", "uneven", "vowels")
CHOICES = ("random", "cycled", "loosely cycled", "favourites")


def allot(letters, symbols, allotment, rng, model):
    """How many symbols each letter has: at least one, and the rest by some weight."""
    alphabet = model.alphabet.letters
    usual = np.exp(model.letter_log_probs(1))
    counts = np.array([letters.count(letter) for letter in alphabet])
    weights = {
        "by frequency": usual,
        "by count": counts,
        "uneven": usual**0.7 * rng.gamma(3, size=len(alphabet)),
        "vowels": usual**0.5 * [1 + 2 * (letter in "AEIOU") for letter in alphabet],
    }[allotment]
    sizes = (counts > 0) * 1 if allotment == "by count" else np.ones(len(alphabet), int)
    while sizes.sum() < symbols:
        sizes[np.argmax(weights / (sizes + 0.5))] += 1
    return dict(zip(alphabet, sizes.tolist(), strict=True))


def encipher(text, symbols, seed, allotment="by frequency", choice="random", slips=0.0, model=None):
    """A number from 1 for each letter of a text in capitals. A slip is any symbol at all."""
    rng, model = np.random.default_rng(seed), model or load_model()
    letters = model.alphabet.only_letters(text)
    sizes = allot(letters, symbols, allotment, rng, model)
    pool = iter((rng.permutation(sum(sizes.values())) + 1).tolist())
    own = {letter: [next(pool) for _ in range(size)] for letter, size in sizes.items()}
    favour = {letter: rng.dirichlet([2.0] * size) for letter, size in sizes.items() if size}
    turns, numbers = dict.fromkeys(own, 0), []
    for letter in letters:
        turns[letter] += 1
        if choice == "random" or (choice == "loosely cycled" and rng.random() < 0.25):
            turns[letter] = int(rng.integers(sizes[letter]))
        elif choice == "favourites":
            turns[letter] = int(rng.choice(sizes[letter], p=favour[letter]))
        slip = int(rng.integers(symbols)) + 1
        numbers.append(slip if rng.random() < slips else own[letter][turns[letter] % sizes[letter]])
    return numbers
