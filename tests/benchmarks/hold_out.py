"""Split a text, a sentence a line, into a set of solved puzzles and the rest to train on."""

import argparse
import json
import random
from pathlib import Path

from cryptotui.language.alphabet import LANGUAGES
from cryptotui.language.training.sources import read_source

PUZZLES, SHORTEST, LONGEST = 300, 60, 120


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("lang", choices=LANGUAGES)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("rest", type=Path)
    args = parser.parse_args()
    alphabet, rng = LANGUAGES[args.lang].alphabet, random.Random(0)

    def letters(line):
        return "".join(filter(str.isalpha, alphabet.fold(line)))

    lines = read_source(args.text).splitlines()
    fitting = [
        line
        for line in lines
        if SHORTEST <= len(letters(line)) <= LONGEST and set(letters(line)) <= set(alphabet.letters)
    ]
    held = [alphabet.fold(line) for line in rng.sample(fitting, PUZZLES)]
    with args.puzzles.open("x", encoding="utf-8") as file:
        for plaintext in held:
            key = "".join(rng.sample(alphabet.letters, len(alphabet)))
            ciphertext = plaintext.translate(str.maketrans(alphabet.letters, key))
            print(json.dumps({"ciphertext": ciphertext, "plaintext": plaintext}), file=file)

    # Sentence collections repeat themselves with small changes, so near copies go too.
    starts, ends = {letters(h)[:20] for h in held}, {letters(h)[-20:] for h in held}
    rest = [x for x in lines if letters(x)[:20] not in starts and letters(x)[-20:] not in ends]
    with args.rest.open("x", encoding="utf-8") as file:
        file.write("\n".join(rest))


if __name__ == "__main__":
    main()
