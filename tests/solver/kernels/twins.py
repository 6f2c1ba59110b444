"""Plain, slow versions of what the kernels compute, on strings and dictionaries."""

import math
from functools import cache

from cryptotui.language.model import load_model
from cryptotui.language.tables import RARE, STOP, UNIT
from cryptotui.language.tokens import mark_token
from cryptotui.solver.kernels import beam, misprints, words

MODEL = load_model("en")
LETTERS = MODEL.alphabet.letters + "'"


@cache
def ids():
    """Each word's id, read from the pattern index and not from the trie."""
    dictionary = MODEL.dictionary
    lengths = (
        (dictionary.patterns > 0)
        .sum(axis=1)
        .repeat(dictionary.pattern_starts[1:] - dictionary.pattern_starts[:-1])
    )
    table = bytes.maketrans(bytes(range(len(LETTERS))), LETTERS.encode())
    rows = dictionary.spellings.T.copy()
    return {
        row[:length].tobytes().translate(table).decode(): word
        for row, length, word in zip(rows, lengths, dictionary.entries.tolist(), strict=True)
    }


@cache
def prefixes():
    return {word[:end] for word in ids() for end in range(len(word) + 1)}


def log_prob(word):
    return float(MODEL.dictionary.log_probs[ids()[word]]) if word in ids() else -math.inf


def token(word):
    number = ids().get(word, RARE)
    return number if number < len(MODEL.contexts.unigram_lifts) else RARE


@cache
def lift(first, second, last, model=MODEL):
    c = model.contexts

    def find(tokens, starts, context, wanted):
        listed = tokens[starts[context] : starts[context + 1]].tolist()
        return starts[context] + listed.index(wanted) if wanted in listed else None

    units = 0
    if (context := find(c.bigram_tokens, c.bigram_starts, first, second)) is not None:
        if (found := find(c.trigram_tokens, c.trigram_starts, context, last)) is not None:
            return UNIT * int(c.trigram_lifts[found])
        units += int(c.bigram_backoffs[context])
    if (found := find(c.bigram_tokens, c.bigram_starts, second, last)) is not None:
        return UNIT * (units + int(c.bigram_lifts[found]))
    return UNIT * (units + int(c.unigram_backoffs[second]) + int(c.unigram_lifts[last]))


def spelled(word, known_stem=math.inf):
    edge = len(LETTERS)
    padded = [edge] * 3 + [LETTERS.index(letter) for letter in word] + [edge]
    cost = 0
    for end in range(1, len(word) + 2):
        cost += int(MODEL.spelling_costs[tuple(padded[end - 1 : end + 3])])
        if end <= len(word) and word[:end] in prefixes():
            cost = min(cost, known_stem)
    return -UNIT * cost


def words_score(tokens, tolerance):
    total, context, met = 0.0, (STOP, STOP), set()
    for word in tokens:
        if word[0].isalpha():
            last = token(word)
            score = max(log_prob(word), spelled(word, words.KNOWN_STEM) - tolerance.escape)
        else:
            last = mark_token(word)
            score = float(MODEL.dictionary.log_probs[last])
        score += lift(*context, last)
        total += max(score, -tolerance.repeat) if word in met else score
        met |= {word} if word[0].isalpha() else set()
        context = (context[1], last)
    return total


def intended(word):
    """The log-probability of the best explanation of a misspelled word."""
    options = []
    for place in range(len(word) + 1):
        head, tail = word[:place], word[place:]
        options.append(log_prob(head + "'" + tail) - misprints.NO_APOSTROPHE)
        options += [log_prob(head + letter + tail) - misprints.MISSING for letter in LETTERS]
        if tail:
            options += [log_prob(head + letter + tail[1:]) - misprints.WRONG for letter in LETTERS]
            doubled = head[-1:] == tail[0]
            options.append(
                log_prob(head + tail[1:]) - (misprints.DOUBLED if doubled else misprints.STRAY)
            )
        if len(tail) > 1:
            options.append(log_prob(head + tail[1] + tail[0] + tail[2:]) - misprints.SWAPPED)
        if len(head) >= 2 and len(tail) >= 3:
            options.append(misprints.PART_WEIGHT * (log_prob(head) + log_prob(tail)))
    return max(options) - math.log(len(word))


def best_division(text):
    """The best log-likelihood over every way to cut `text` into words, and that way."""

    @cache
    def rest(start, first, second):
        if start == len(text):
            stop = float(MODEL.dictionary.log_probs[STOP]) + lift(first, second, STOP)
            return max(stop, -beam.ABRUPT_END), ()
        options = []
        for end in range(start + 1, len(text) + 1):
            word = text[start:end]
            ways = [(RARE, spelled(word) - beam.ESCAPE), (token(word), log_prob(word))]
            for last, score in ways:
                if score > -math.inf:
                    later, cut = rest(end, second, last)
                    options.append((score + lift(first, second, last) + later, (word, *cut)))
        return max(options)

    return rest(0, STOP, STOP)
