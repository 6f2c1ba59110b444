"""Evidence from the key itself: many setters make their alphabet from a keyword, or a shift.

In a K1 or K2 alphabet one row is straight, and the other is a keyword followed by the rest of
the letters in order. A doubtful symbol that falls between U and W is then very likely V.
"""

from collections.abc import Sequence
from math import comb, factorial, log

from cryptotui.puzzle.key import Key

KEYED_SHARE = 0.4
"""The share of puzzles that are taken to have such an alphabet."""
LONGEST_KEYWORD = 14
"""In different letters. A keyword of none is a Caesar shift."""
_GAP = -1


def keyword_log_odds(key: Key, symbols: Sequence[str], letters: str) -> float:
    """How much likelier this key is than a random one, given that some alphabets are keyed."""
    by_cipher, by_plain = [_GAP] * len(letters), [_GAP] * len(letters)
    for symbol, letter in zip(symbols, key.letters, strict=True):
        cipher, plain = letters.find(symbol), letters.find(letter)
        if _GAP in (cipher, plain):
            return 0.0
        by_cipher[cipher], by_plain[plain] = plain, cipher
    keyed = (_keyed_odds(by_cipher) + _keyed_odds(by_plain)) / 2
    return log(1 - KEYED_SHARE + KEYED_SHARE * keyed)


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
