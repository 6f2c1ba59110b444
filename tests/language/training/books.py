"""Made-up reference texts."""

import random

SUBJECTS = ["the baker", "a sailor", "my neighbour", "the old judge", "her brother", "every child"]
DEEDS = {
    "eats": ["warm bread", "some fish", "an apple"],
    "paints": ["the fence", "a quiet valley", "six boxes"],
    "follows": ["the river", "a lazy donkey", "good advice"],
}
TIMES = ["in the morning", "after dark", "on market days", "with great care"]
GREEK = str.maketrans("abcdefghiklmnoprstuvwxyz", "αβψδεφγηικλμνοπρστθωςχυζ", "jq")


def sentence(rng):
    verb = rng.choice(list(DEEDS))
    return f"{rng.choice(SUBJECTS)} {verb} {rng.choice(DEEDS[verb])}, {rng.choice(TIMES)}."


def book(sentences=900):
    rng = random.Random(0)
    return " ".join(sentence(rng) for _ in range(sentences))
