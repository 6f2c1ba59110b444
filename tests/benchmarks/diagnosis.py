"""How often the kind of cipher is named rightly, on passages enciphered in many ways.

Each TEXT is a plain text, and several may be given, in any shipped language. A Vigenère or a
Beaufort counts only if every letter of its plaintext is right, and a periodic cipher only with
its period.
"""

import argparse
import random
import re
import sys
from functools import partial
from pathlib import Path
from statistics import mean, median
from time import process_time

import cryptotui
from cryptotui.language.alphabet import ENGLISH

sys.path.insert(0, str(Path(__file__).parents[1] / "solver"))
import classical
from classical import ALPHABET, in_groups

TRANSPOSITIONS = "columnar double_columnar rail_fence route amsco permuted shuffled"
UNKNOWN = "playfair four_square bifid adfgx hill autokey running_key noise"


def letters_of(text):
    return re.sub("[^A-Z]", "", ENGLISH.alphabet.fold(text))


def laid_out(letters, rng):
    """In groups of five, in rows, or in one line of small letters."""
    return rng.choice([in_groups(letters), in_groups(letters, 32, 1), letters.lower()])


def keyed(passage, rng, sign=1, spaced=False, backwards=False, longest=0, counts=None):
    words = [word for word in map(letters_of, passage.split()) if 3 < len(word) < 13]
    keyword = rng.choice(words)
    if longest or rng.random() < 0.3:
        size = rng.randint(longest // 2, longest) if longest else rng.randint(2, 12)
        keyword = "".join(rng.sample(ALPHABET * 9, size))
    plain = ENGLISH.alphabet.fold(passage) if spaced else letters_of(passage)
    text = classical.vigenere(plain, keyword, sign, counts=counts)[:: -1 if backwards else 1]
    return text if spaced else laid_out(text, rng), "vigenere" if sign > 0 else "beaufort", None


def periodic(passage, rng, encipher):
    period = rng.randint(3, 12)
    return laid_out(encipher(letters_of(passage), rng, period), rng), "periodic", period


def plainly(passage, rng, encipher, cipher):
    text = encipher(letters_of(passage), rng)
    return laid_out(text, rng) if text.isalpha() else text, cipher, None


KINDS = {
    "vigenere": keyed,
    "vigenere, spaced": partial(keyed, spaced=True),
    "vigenere, key over spaces": partial(keyed, spaced=True, counts=bool),
    "vigenere, reversed": partial(keyed, backwards=True),
    "vigenere, long key": partial(keyed, longest=30),
    "beaufort": partial(keyed, sign=-1),
    "beaufort, spaced, reversed": partial(keyed, sign=-1, spaced=True, backwards=True),
    **{
        f"quagmire {kind}": partial(periodic, encipher=partial(classical.quagmire, kind=kind))
        for kind in (1, 2, 3, 4)
    },
    "porta": partial(periodic, encipher=classical.porta),
    **{
        name: partial(plainly, encipher=getattr(classical, name), cipher=cipher)
        for cipher, names in {
            "transposition": TRANSPOSITIONS,
            "unknown": UNKNOWN,
            "simple": "simple",
            "homophonic": "homophonic few_homophones",
        }.items()
        for name in names.split()
    },
}


def passage_of(words, length, rng):
    start = rng.randrange(len(words) - length)
    passage = []
    while len(letters_of("".join(passage))) < length:
        passage.append(words[start + len(passage)])
    return " ".join(passage)


def trial(make, passage, rng):
    """Whether the answer was right, its CPU seconds, the solution, and what was expected."""
    text, cipher, period = make(passage, rng)
    began = process_time()
    try:
        solution = cryptotui.solve(text)
    except cryptotui.InputError:
        return False, process_time() - began, None, text
    is_right = solution.cipher == cipher and not solution.parts
    if period:
        is_right &= solution.period == period
    elif solution.keyword:
        is_right &= letters_of(solution.plaintext) == letters_of(passage)
    return is_right, process_time() - began, solution, text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, nargs="+", metavar="TEXT")
    parser.add_argument("--letters", type=int, nargs=2, default=(200, 400), metavar="N")
    parser.add_argument("--each", type=int, default=20, help="texts of each kind")
    parser.add_argument("--kinds", default="", help="a pattern that their names must match")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", action="store_true", help="print them")
    args = parser.parse_args()
    texts = [path.read_text("utf-8").split() for path in args.texts]
    for make in keyed, KINDS["vigenere, spaced"]:  # Loading is not solving.
        trial(make, passage_of(texts[0], 200, random.Random(0)), random.Random(0))
    every = []
    for name in filter(re.compile(args.kinds).search, KINDS):
        rng, rows = random.Random(f"{args.seed} {name}"), []
        for _ in range(args.each):
            passage = passage_of(rng.choice(texts), rng.randint(*args.letters), rng)
            rows.append(trial(KINDS[name], passage, rng))
        right, seconds, *_ = zip(*rows, strict=True)
        print(f"{name:28} {mean(right):5.0%} {median(seconds):6.2f} s, at most {max(seconds):.2f}")
        for is_right, _, found, text in rows * args.misses:
            if not is_right:
                print("   ", found and (found.cipher, found.period, found), repr(text[:40]))
        every += rows
    print(f"All: {mean(row[0] for row in every):.1%} of {len(every)}")
    solved = [(found.confidence, right) for right, _, found, _ in every if found and found.keyword]
    for low, high in (0, 0.5), (0.5, 0.9), (0.9, 0.99), (0.99, 1.01):
        if band := [pair for pair in solved if low <= pair[0] < high]:
            sure, right = map(mean, zip(*band, strict=True))
            print(f"Keywords with a confidence of {sure:.0%}: {right:.0%} of {len(band)} right")


if __name__ == "__main__":
    main()
