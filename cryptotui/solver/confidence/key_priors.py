"""Evidence from the key itself: many setters make their alphabet from a keyword, or a shift.

In a K1 or K2 alphabet one row is straight, and the other is a keyword followed by the rest of
the letters in order. A doubtful symbol that falls between U and W is then very likely V.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb, factorial, log, perm

from cryptotui.puzzle.key import Key

# The shares of puzzles that are taken to have a keyword alphabet, and a shifted or reversed one.
KEYED_SHARE, SHIFTED_SHARE = 0.35, 0.1
LONGEST_KEYWORD = 14
"""In different letters."""
PLAINLY_KEYED = 3.0
"""The log-odds above which a key's open symbols are worth filling in from its pattern."""
_COMPLETIONS = 12
_GAP = -1


@lru_cache(maxsize=8)
def shifts(symbols: tuple[str, ...], letters: str) -> dict[Key, str]:
    """The keys of the Caesar shifts and of Atbash, with their names. None unless it is letters."""
    if not set(symbols) <= set(letters):
        return {}
    rows = {f"shifted by {n}": letters[-n:] + letters[:-n] for n in range(1, len(letters))}
    rows["reversed (Atbash)"] = letters[::-1]
    written = "".join(symbols)
    return {Key(written.translate(str.maketrans(letters, row))): name for name, row in rows.items()}


def completions(key: Key, spare: Sequence[int], symbols: Sequence[str], letters: str) -> list[Key]:
    """If the other symbols show a keyword alphabet, its likeliest letters for the `spare` ones."""
    settled = {s: letter for s, letter in enumerate(key.letters) if s not in spare}

    def log_odds(known: dict[int, str]) -> float:
        written = tuple(symbols[symbol] for symbol in known)
        return keyword_log_odds(Key("".join(known.values())), written, letters)

    if not spare or log_odds(settled) < PLAINLY_KEYED:
        return []
    beam = [settled]
    for symbol in spare:
        wider = [k | {symbol: c} for k in beam for c in letters if c not in k.values()]
        beam = sorted(wider, key=log_odds, reverse=True)[:_COMPLETIONS]
    return [Key("".join(known[symbol] for symbol in sorted(known))) for known in beam]


def keyword_log_odds(key: Key, symbols: tuple[str, ...], letters: str) -> float:
    """How much likelier this key is than a random one, given that some alphabets have a pattern."""
    by_cipher, by_plain = [_GAP] * len(letters), [_GAP] * len(letters)
    for symbol, letter in zip(symbols, key.letters, strict=True):
        cipher, plain = letters.find(symbol), letters.find(letter)
        if _GAP in (cipher, plain):
            return 0.0
        by_cipher[cipher], by_plain[plain] = plain, cipher
    keyed = (_keyed_odds(by_cipher) + _keyed_odds(by_plain)) / 2
    shifted = (key in shifts(symbols, letters)) * perm(len(letters), len(symbols)) / len(letters)
    return log(1 - KEYED_SHARE - SHIFTED_SHARE + KEYED_SHARE * keyed + SHIFTED_SHARE * shifted)


def _keyed_odds(row: list[int]) -> float:
    """P(row | a keyword of any length, begun anywhere) / P(row | a random alphabet)."""
    size, gaps = len(row), row.count(_GAP)
    unused = set(range(size)).difference(row)
    unused_below = [sum(other < letter for other in unused) for letter in range(size + 1)]
    total = 0
    for end in range(size):
        # Walk back from where the alphabet would end, for as long as it can be in order.
        ways, above, pending, filled = 1, size, 0, 0
        for ordered in range(1, size + 1):
            letter = row[end - ordered]
            if letter == _GAP:
                pending += 1
            elif letter > above:
                break
            else:
                ways *= comb(unused_below[above] - unused_below[letter], pending)
                above, filled, pending = letter, filled + pending, 0
            if ordered >= size - LONGEST_KEYWORD:
                in_keyword = factorial(gaps - filled - pending)
                total += ways * comb(unused_below[above], pending) * in_keyword * factorial(ordered)
    return total / (size * (LONGEST_KEYWORD + 1) * factorial(gaps))
