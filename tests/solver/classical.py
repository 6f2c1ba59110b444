"""The classical ciphers, for tests and benchmarks. Each takes plain letters and a random source."""

from itertools import accumulate, cycle, pairwise
from string import ascii_uppercase

ALPHABET = ascii_uppercase
SQUARE = ALPHABET.replace("J", "")


def vigenere(text, keyword, sign=1, letters=ALPHABET, counts=None):
    """Beaufort's if `sign` is -1. The key also advances over what `counts` is true of."""
    written, place = [], 0
    for char in text:
        if is_letter := char.upper() in letters:
            shift = letters.index(keyword[place % len(keyword)])
            letter = letters[(sign * letters.index(char.upper()) + shift) % len(letters)]
            char = letter if char.isupper() else letter.lower()
        place += is_letter or bool(counts and counts(char))
        written.append(char)
    return "".join(written)


def in_groups(text, size=5, line=10):
    groups = [text[at : at + size] for at in range(0, len(text), size)]
    return "\n".join(" ".join(groups[at : at + line]) for at in range(0, len(groups), line))


def mixed(rng, letters=ALPHABET):
    """A keyword alphabet."""
    return "".join(dict.fromkeys([*rng.sample(letters, rng.randint(5, 9)), *letters]))


def quagmire(text, rng, period, kind=3):
    plain = ALPHABET if kind == 2 else mixed(rng)
    cipher = {1: ALPHABET, 3: plain}.get(kind) or mixed(rng)
    shifts = cycle(rng.sample(range(26), period))
    return "".join(cipher[(plain.index(letter) + next(shifts)) % 26] for letter in text)


def porta(text, rng, period):
    pairs = zip(map(ALPHABET.index, text), cycle(rng.sample(range(13), period)))
    return "".join(ALPHABET[(p + k) % 13 + 13 if p < 13 else (p - k) % 13] for p, k in pairs)


def columnar(text, rng):
    width = rng.randint(4, 14)
    text += "X" * (-len(text) % width) * rng.randint(0, 1)
    return "".join(text[column::width] for column in rng.sample(range(width), width))


def double_columnar(text, rng):
    return columnar(columnar(text, rng), rng)


def rail_fence(text, rng):
    turn = 2 * rng.randint(1, 6)
    return "".join(
        text[at] for at in sorted(range(len(text)), key=lambda i: min(i % turn, -i % turn))
    )


def route(text, rng):
    """Down one column and up the next."""
    width = rng.randint(5, 15)
    return "".join(text[column::width][:: (-1) ** column] for column in range(width))


def amsco(text, rng):
    cuts = [0, *accumulate(1 + at % 2 for at in range(len(text)))]
    cells = [text[start:stop] for start, stop in pairwise(cuts)]
    width = rng.choice([5, 7, 9])
    return "".join("".join(cells[column::width]) for column in rng.sample(range(width), width))


def permuted(text, rng):
    """Each block in one new order, in which no letter keeps its neighbour."""
    size = rng.randint(5, 9)
    order = list(range(size))
    while any(abs(a - b) == 1 for a, b in pairwise(order)):
        rng.shuffle(order)
    text += "X" * (-len(text) % size)
    return "".join(text[start + at] for start in range(0, len(text), size) for at in order)


def shuffled(text, rng):
    """As by a grille."""
    return "".join(rng.sample(text, len(text)))


def playfair(text, rng):
    square, rest, written = mixed(rng, SQUARE), list(text.replace("J", "I")), ""
    while rest:
        first = rest.pop(0)
        second = rest.pop(0) if rest and rest[0] != first else "Q" if first == "X" else "X"
        (a, b), (c, d) = (divmod(square.index(letter), 5) for letter in (first, second))
        cells = [(a, b + 1), (c, d + 1)] if a == c else [(a + 1, b), (c + 1, d)]
        cells = cells if a == c or b == d else [(a, d), (c, b)]
        written += "".join(square[row % 5 * 5 + column % 5] for row, column in cells)
    return written


def four_square(text, rng):
    one, other = mixed(rng, SQUARE), mixed(rng, SQUARE)
    cells = [divmod(SQUARE.index(letter), 5) for letter in text.replace("J", "I")]
    pairs = zip(cells[::2], cells[1::2], strict=False)
    return "".join(one[a * 5 + d] + other[c * 5 + b] for (a, b), (c, d) in pairs)


def bifid(text, rng):
    square, size, digits = mixed(rng, SQUARE), rng.randint(5, 11), []
    cells = [divmod(square.index(letter), 5) for letter in text.replace("J", "I")]
    for start in range(0, len(cells), size):
        digits += [cell[axis] for axis in (0, 1) for cell in cells[start : start + size]]
    return "".join(square[a * 5 + b] for a, b in zip(digits[::2], digits[1::2], strict=True))


def adfgx(text, rng):
    square = mixed(rng, SQUARE)
    cells = (divmod(square.index(letter), 5) for letter in text.replace("J", "I"))
    digits, width = "".join("ADFGX"[a] + "ADFGX"[b] for a, b in cells), rng.choice([5, 7, 9])
    return "".join(digits[column::width] for column in rng.sample(range(width), width))


def hill(text, rng):
    """With a matrix that is the product of two triangular ones, and so has an inverse."""
    size = rng.choice([2, 3])
    factors = [[rng.randrange(1, 26) for _ in range(size)] for _ in range(size)]
    values, written = [*map(ALPHABET.index, text + "X" * (-len(text) % size))], ""
    for start in range(0, len(values), size):
        block = values[start : start + size]
        for row in range(size):
            block[row] += sum(factors[row][at] * block[at] for at in range(size) if at != row)
        written += "".join(ALPHABET[value % 26] for value in block)
    return written


def autokey(text, rng):
    return vigenere(text, "".join(rng.choices(ALPHABET, k=rng.randint(4, 10))) + text)


def running_key(text, rng):
    start = rng.randint(40, len(text) // 2 + 40)
    return vigenere(text, text[start:][::-1] + text[:start])


def noise(text, rng):
    return "".join(rng.choices(ALPHABET, k=len(text)))


def simple(text, rng):
    return text.translate(str.maketrans(ALPHABET, "".join(rng.sample(ALPHABET, 26))))


def few_homophones(text, rng):
    """Letters, of which those that the text lacks are more symbols for its commonest."""
    spare = [letter for letter in ALPHABET if letter not in text]
    common = sorted(set(text), key=lambda letter: (-text.count(letter), letter))
    symbols = {letter: letter + other for letter, other in zip(common, spare, strict=False)}
    return simple("".join(rng.choice(symbols.get(letter, letter)) for letter in text), rng)


def homophonic(text, rng):
    """Numbers, with about one for each 3% that a letter has of the text."""
    free = iter(rng.sample(range(10, 100), 90))
    counts = {letter: 1 + 25 * text.count(letter) // len(text) for letter in sorted(set(text))}
    symbols = {letter: [next(free) for _ in range(count)] for letter, count in counts.items()}
    return " ".join(str(rng.choice(symbols[letter])) for letter in text)
