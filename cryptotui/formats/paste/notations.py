"""The notations that a text may be in, ranked with no key: by how probable each makes the text.

A notation pays for its alphabet, for the symbols at the shares that a language's letters have,
for the lengths of its words, and for each mark, the more so where no mark would stand.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from string import digits, hexdigits

from cryptotui.errors import InputError
from cryptotui.formats.options import Script
from cryptotui.formats.paste.cells import LATIN, LETTERS, MAX_SIMPLE, MAX_SYMBOLS, SIGNS, Notation
from cryptotui.formats.paste.jumbles import jumbles
from cryptotui.formats.paste.names import without_codes, without_passwords
from cryptotui.formats.paste.notation_score import MOST_LETTERS, notation_log_prob
from cryptotui.formats.paste.tokens import (
    MOST_NAMES,
    NUMBER,
    PACKED,
    SEPARATED,
    Tokens,
    in_groups,
    is_spaced_grid,
    recur_as_homophones,
    recur_as_letters,
)
from cryptotui.formats.paste.wrapping import is_csv
from cryptotui.formats.readability import word_odds
from cryptotui.language.model import load_model
from cryptotui.puzzle.breaks import SAMPLE, length_log_prob
from cryptotui.puzzle.ciphertext import WORD, Ciphertext, Spacing

_JUMBLED = 0.8
"""A text that is jumbled for this share of its length has no flags or passwords but by chance."""
_IN_STEP = 1.3
"""Packed symbols that are cut in the wrong place come in so many times as many kinds."""
_LEAST_TOKENS = 8
_FEW_NAMES = 150
"""With more different words than this, a longer sample must show whether they are homophones."""
_MOST_RARE = 14
"""Of the letters and marks of a text, of whatever length, so many at most occur only once."""
_CODE_LETTERS = 10
"""Roman numerals, hexadecimal and the coordinates of a square use no more letters than this."""
ORDINARY_WORD = re.compile(
    r"""[–—"('¿¡«-]*(?:[A-ZÑ]+|[A-ZÑ]?[a-zñ]+)(?:(?:['–—]|--?)[A-Za-z]+)*[.,;:!?")»']*|[–—-]+|\d+[.,]?"""
)
_NUMBER_LINES = re.compile(r"(?:(?:[0-9]{1,4} ){14,}+[0-9]{1,4}\n)*+[0-9]{1,4}(?: [0-9]{1,4})*+")
_ORDINARY_LENGTHS, _LEAST_ORDINARY_WORDS = -2.7, 4
"""The mean log-probability of the lengths of words that need no second thought."""


def read_ciphertext(
    text: str, spacing: Spacing | None = None, script: Script | None = None
) -> Ciphertext:
    """The cells of a clean `text`, all of which is ciphertext, in the likeliest notation."""
    return next(in_order(text, spacing, script)).read(text)


def in_order(text: str, spacing: Spacing | None, script: Script | None) -> Iterator[Notation]:
    """Those of `ranked`. The first costs nothing if the text is ordinary."""
    if script in (None, Script.LETTERS) and is_ordinary(text):
        yield Notation(spacing=spacing or Spacing.WORDS)
    elif script in (None, Script.NUMBERS) and not spacing and _is_row_of_homophones(text):
        yield Notation(NUMBER, Spacing.NONE, is_token=True)
    yield from (notation for notation, _ in ranked(text, spacing, script))


def is_ordinary(text: str) -> bool:
    """Whether a text is letters and punctuation, in words of the usual lengths."""
    sample = text.strip() if len(text) <= SAMPLE else text[:SAMPLE].rpartition(" ")[0]
    chunks, words = sample.split(), WORD.findall(sample)
    if len(words) < max(_LEAST_ORDINARY_WORDS, 0.8 * len(chunks)) or in_groups(chunks):
        return False
    usual = sum(length_log_prob(len(word)) for word in words) > _ORDINARY_LENGTHS * len(words)
    is_usual = usual and all(map(ORDINARY_WORD.fullmatch, chunks))
    if is_usual and _are_letter_names(words):
        return len(words) < 1.2 * len(chunks) and _are_enciphered(set(words))
    return is_usual and not _many_names(text)


def _are_enciphered(words: set[str]) -> bool:
    """Whether these are gibberish, as neither names nor codes of one length or few letters are."""
    is_varied = len(set(map(len, words))) > 2 and len(set("".join(words).upper())) > _CODE_LETTERS
    return is_varied and bool(word_odds([*words], load_model()).sum() < 0)


def _are_letter_names(tokens: list[str]) -> bool:
    """Whether each token may be one letter. Even prose that repeats itself has more rare words."""
    counts = list(Counter(tokens).values())
    return len(counts) <= MAX_SIMPLE and counts.count(1) <= _MOST_RARE and recur_as_letters(tokens)


def _is_row_of_homophones(text: str) -> bool:
    """Whether a text is only numbers, evenly parted: too many for letters, and none the space."""
    sample = text[:SAMPLE].strip()
    numbers = Counter(sample.split())
    if len(numbers) <= MOST_LETTERS or not _NUMBER_LINES.fullmatch(sample):
        return False
    return 1.3 * len(numbers) < numbers.total() > 12 * max(numbers.values())


def _many_names(text: str) -> str:
    """The start of a text, if that is the names of a homophonic cipher's symbols."""
    words = text[: 12 * MOST_NAMES].split(None, MOST_NAMES)[:MOST_NAMES]
    return text[: 2 * sum(map(len, words))] if recur_as_homophones(words) else ""


def ranked(
    text: str, spacing: Spacing | None = None, script: Script | None = None
) -> list[tuple[Notation, float]]:
    """The notations that the user allows, the likeliest first, each with its log-probability."""
    sample = text[:SAMPLE]
    if len(text) > SAMPLE and len(set(sample.split())) > _FEW_NAMES and not sample[:1].isdigit():
        sample = _many_names(text) or sample
    if is_csv(sample) and re.search("[A-Za-z]{4}", sample):
        sample = sample.replace(",", " ")
    if len(text) > SAMPLE and (last_gap := re.search(r"\s\S{0,20}$", sample)):
        sample = sample[: last_gap.start()]
    is_jumbled = sum(map(len, jumbles(sample))) > _JUMBLED * len(sample)
    flags, sample = re.findall(r"\{(.*)\}", sample), sample if is_jumbled else without_codes(sample)
    if flags and not sample.strip():  # A flag with no text around it is read by its own words.
        sample, script = re.sub(r"[\d_]+", " ", " ".join(flags)), script or Script.LETTERS
    sample = (
        without_passwords(sample) if script in (None, Script.LETTERS) and not is_jumbled else sample
    )
    sample = sample if sample.strip() else text[:SAMPLE]
    scores: dict[tuple[object, ...], tuple[Notation, float]] = {}
    for unspaced, tokens in _candidates(sample, script):
        for each in [spacing] if spacing else Spacing:
            notation = replace(unspaced, spacing=each)
            cells = notation.cells(tokens)
            if (same := (cells.symbols, cells.template, each)) not in scores:
                scores[same] = notation, notation_log_prob(cells, notation, tokens.text)
    if not scores:
        raise InputError("the text has no numbers, so --symbols numbers does not suit it")
    return sorted(scores.values(), key=lambda scored: -scored[1])


def _candidates(text: str, script: Script | None) -> Iterator[tuple[Notation, Tokens]]:
    """Each way to cut `text` into symbols that `script` allows, with no regard yet to spacing."""
    by_script = {Script.LETTERS: (LATIN, LETTERS), Script.SIGNS: SIGNS, Script.ALL: SIGNS[-1:]}
    chars, seen = set(text) - set(" \n"), set()
    for symbol in by_script.get(script, ()) if script else (LATIN, LETTERS, *SIGNS):
        chosen = frozenset(filter(re.compile(symbol).match, chars))
        if chosen not in seen:
            seen.add(chosen)
            tokens = Notation(symbol).tokens(text)
            yield Notation(symbol), tokens
            if script is not Script.LETTERS and not (text.isupper() or text.islower()):
                yield Notation(symbol, cased=True), tokens
    patterns = {None: (NUMBER, *SEPARATED, *PACKED), Script.NUMBERS: (NUMBER, *PACKED)}
    for pattern in () if is_spaced_grid(text) and not script else patterns.get(script, ()):
        notation = Notation(pattern, is_token=True)
        tokens = notation.tokens(text)
        if _is_alphabet(
            tokens, pattern, 1 if script else _LEAST_TOKENS // (1 + (pattern == NUMBER))
        ):
            yield notation, tokens


def _is_alphabet(tokens: Tokens, pattern: str, least: int) -> bool:
    """Whether these may be letters. The longer and less like numbers, the more they must recur."""
    count, distinct = len(tokens.long), set(tokens.long)
    if count < least or len(distinct) > MAX_SYMBOLS or re.search("[0-9A-Za-z]", tokens.text):
        return False
    chars = set("".join(distinct))
    if pattern == SEPARATED[0] and chars <= set(digits):
        return False  # They are numbers, which may have a sign.
    are_digits = len(chars) <= 6 or chars <= set(hexdigits)
    if pattern not in PACKED and len(chars) <= 2 < len(distinct):
        return True
    if are_digits and (pattern in PACKED or max(map(len, distinct)) <= 3):
        return pattern == NUMBER or count > 1.25 * len(distinct)
    if pattern == NUMBER:
        return count > len(distinct)
    if pattern in PACKED and _recur_out_of_step(tokens.long):
        return False
    return recur_as_homophones(tokens.long) or _are_letter_names(tokens.long)


def _recur_out_of_step(tokens: Sequence[str]) -> bool:
    """Whether blocks cut one character later recur as much: any language's letter pairs do."""
    shifted = {first[1:] + second[0] for first, second in pairwise(tokens)}
    return len(shifted) < _IN_STEP * len(set(tokens))
