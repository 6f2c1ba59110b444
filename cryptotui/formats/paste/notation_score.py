"""How probable a notation makes a printed text, judged with no key."""

import re
from itertools import pairwise
from math import inf, lgamma, log

import numpy as np
from numpy.typing import NDArray

from cryptotui.formats.paste.cells import MAX_SIMPLE, MAX_SYMBOLS, PUNCTUATION, Notation
from cryptotui.formats.paste.tokens import in_groups
from cryptotui.puzzle.breaks import break_candidates, length_log_prob
from cryptotui.puzzle.ciphertext import LOWER, MARK, UPPER, WORD, Ciphertext, Spacing
from cryptotui.puzzle.words import CLEAR

_SHARES = (12.7, 9.6, 8.4, 7.7, 7.2, 6.6, 6.1, 5.5, 4.9, 4.3, 3.8, 3.3, 2.9, 2.6, 2.3, 2.0, 1.8)
_SHARES_BY_RANK = [*_SHARES, 1.6, 1.4, 1.1, 0.9, 0.7, 0.5, *[0.3] * MAX_SIMPLE]
_RANK_LOG_PROBS = np.log(np.array(_SHARES_BY_RANK) / 100)
"""Of a text's commonest letter, its second commonest, and so on."""
MOST_LETTERS, _EXTRA_LETTER = 27, 15.0
"""Each symbol beyond an alphabet costs this much, unless the space is enciphered."""
_LEAST_EVEN = 22
"""Words with more different letters than this may have even shares, as under a Vigenère key."""
_HOMOPHONIC, _EVENNESS, _WASTED = 25.0, 5.0, 2.0
"""What it costs for letters to have several symbols, and how evenly those are then used."""
_PRIORS = {Spacing.WORDS: 0.0, Spacing.NONE: -8.0, Spacing.ENCIPHERED: -11.0}
_FALSE_SPACES, _LONG_SYMBOLS, _LETTER_FOR_SPACE = 6.0, 4.0, 4.0
"""The cost of spaces that mean nothing, of symbols of several characters, and of a hidden space."""
# What a mark costs; and what is added, once, if it is no ordinary one, and if it is out of place.
_MARK, _RARE_MARK, _MISPLACED = 3.0, 3.0, 5.0
_CHANGE_OF_CASE = 5.0
_HALF_ENCIPHERED = 15.0
"""Whoever hides the spaces, and has keyboard signs for symbols, seldom leaves any mark clear."""
_KINDS = (
    *(("[A-ZÑ]", 26), ("[a-z]", 26), ("[0-9]", 10), ("[.,']", 3), ("[ -~]", 29)),
    *((r"\w", 40), (".", 100)),
)
"""Kinds of character, and how many of each a setter has to choose from."""

_OUT_OF_PLACE = re.compile(
    rf"(?<=[Aa])[^\w\s{CLEAR}{PUNCTUATION}]|[^\w\s*{CLEAR}{PUNCTUATION}](?=[Aa])"
    r"""|[\d_](?=[Aa])|(?<=[Aa])[\d_(¿¡]|(?<!\.)[.,;:!?)](?=[Aa])|(?<=[Aa])["«»](?=[Aa])"""
    r"|(?<![^ ])[.,;:](?![.\d])"
)
"""In a template: marks that touch a word where writing does not put them."""
_INITIALISM = re.compile(r"(?<![^\s(])(?:[Aa]\.){2,}(?![Aa])")
_STRESSED = re.compile(r"(?<![^\s(])(`{1,2}|\*{1,2}|_{1,2})([Aa][Aa ',.-]*)\1(?![^\s.,;:!?)])")
"""Markdown's `code`, *stress* and _italics_, whose marks are as ordinary as quotation marks."""
_BRACKETED = re.compile(rf"(?<!\S)\[([Aa][Aa\s{PUNCTUATION}]*)\](?![Aa])")


def notation_log_prob(cells: Ciphertext, notation: Notation, printed: str) -> float:
    """The score of a notation, which gave these `cells` for the `printed` text."""
    counts, shape = cells.counts.copy(), cells.template
    if not counts.any() or len(counts) > MAX_SYMBOLS:
        return -inf if not counts.any() else -1e9
    total = _PRIORS[cells.spacing] - _alphabet_cost(cells.symbols)
    total -= _LONG_SYMBOLS * notation.is_token
    if cells.spacing is Spacing.ENCIPHERED:
        space, _ = next(iter(break_candidates(cells)), (counts.argmax(), 0))
        counts[space] = 0
        ids = cells.ids.tolist()
        shape = "".join([" " if s == space else cell for s, cell in zip(ids, shape, strict=True)])
        total += length_log_prob(0) * shape.count("  ")
    # Words under a keyword have even shares too, and must not take in their marks to get them.
    are_words = notation.is_lettered and cells.spacing is Spacing.WORDS
    is_even = len(counts) > (_LEAST_EVEN if are_words else MOST_LETTERS)
    as_homophones = _as_homophones(counts) - _wasted(cells) if is_even else -inf
    as_homophones += _PRIORS[Spacing.ENCIPHERED] * (cells.spacing is Spacing.ENCIPHERED)
    total += max(_as_letters(counts, cells.spacing), as_homophones)
    shape = re.sub(r"([^\w\s])(?: ?\1){2,}", r"\1", shape)  # A row of dots is one mark.
    shape = _STRESSED.sub(r'"\2"', _INITIALISM.sub("AA.", shape))
    shape = _BRACKETED.sub(r"(\1)", shape)
    marks = re.sub(r"[Aa\s]", "", shape)
    total -= _MARK * len(marks) + _RARE_MARK * len(set(re.sub(rf"[\d{PUNCTUATION}]", "", marks)))
    total -= _MARK * max(0, len(marks) - counts.sum())  # A cryptogram is mostly symbols.
    if not (notation.cased or printed.isupper() or printed.islower()):
        total -= _CHANGE_OF_CASE * sum(a.islower() and b.isupper() for a, b in pairwise(printed))
    has_keyboard_signs = any(s.isascii() and not s.isalpha() and s != " " for s in cells.symbols)
    if marks and has_keyboard_signs and not (notation.is_token or cells.spacing is Spacing.WORDS):
        total -= _HALF_ENCIPHERED
    if cells.spacing is Spacing.NONE:
        total -= _MISPLACED / 2 * len(marks)
    else:
        total += sum(length_log_prob(len(word)) for word in WORD.findall(shape))
        total -= _MISPLACED * len(_OUT_OF_PLACE.findall(shape))
    if cells.spacing is not Spacing.WORDS and " " not in cells.symbols:
        total -= _LETTER_FOR_SPACE * (cells.spacing is Spacing.ENCIPHERED)
        total -= _spaces_cost(printed, int((cells.ids != MARK).sum()))
    return total


def _as_letters(counts: NDArray[np.intp], spacing: Spacing) -> float:
    """The log-probability of the symbols, if each has the share of some letter."""
    if len(counts) > MAX_SIMPLE:
        return -inf
    extra = max(0, len(counts) - MOST_LETTERS) * (spacing is not Spacing.ENCIPHERED)
    return float(np.sort(counts)[::-1] @ _RANK_LOG_PROBS[: len(counts)]) - _EXTRA_LETTER * extra


def _as_homophones(counts: NDArray[np.intp]) -> float:
    """Likewise if their shares are much alike. Then it does not matter which was chosen first."""
    weight, size = _EVENNESS * len(counts), int(counts.sum())
    each = sum(lgamma(count + _EVENNESS) - lgamma(_EVENNESS) for count in counts.tolist())
    return each + lgamma(weight) - lgamma(weight + size) + lgamma(len(counts) + 1) - _HOMOPHONIC


def _wasted(cells: Ciphertext) -> float:
    """The cost of marks and capitals in a homophonic cipher, which would use them as symbols."""
    idle = r"[Aa\s]" if cells.spacing is Spacing.NONE else rf"[Aa\s{PUNCTUATION}]"
    cases = min(map(cells.template.count, (UPPER, LOWER)))
    return _WASTED * (len(re.sub(idle, "", cells.template)) + cases)


def _alphabet_cost(symbols: tuple[str, ...]) -> float:
    """Of choosing each symbol from all of the kinds that are in use."""
    if any(len(symbol) > 1 and (symbol.isascii() or symbol.isalnum()) for symbol in symbols):
        if all(symbol.isdecimal() for symbol in symbols):
            choices = min(max(map(float, symbols)), len({*"".join(symbols)}) ** len(symbols[-1]))
            return len(symbols) * log(max(choices, MOST_LETTERS))
        return sum(map(len, symbols)) * log(len({*"".join(symbols)}) + 1)
    kinds = {next(kind for kind in _KINDS if re.match(kind[0], s)) for s in symbols if s != " "}
    return len(symbols) * log(max(MOST_LETTERS, sum(size for _, size in kinds)))


def _spaces_cost(printed: str, symbols: int) -> float:
    """Of printed spaces that mean nothing. Groups of one length, and line ends, are free."""
    words = printed.split()
    spaces = len(words) - len(printed.strip().split("\n")) if " " in printed else len(words) - 1
    if spaces <= 0 or in_groups(words) or (" " not in printed and symbols > 15 * len(words)):
        return 0.0
    share = min(spaces / symbols, 0.5)
    return _FALSE_SPACES - spaces * log(share) - (symbols - spaces) * log(1 - share)
