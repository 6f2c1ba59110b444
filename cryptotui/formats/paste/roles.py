"""Which characters of a ciphertext are symbols, which are marks, and how its words are parted."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise

from cryptotui.formats.options import Script
from cryptotui.puzzle.breaks import rank_breaks, split_log_odds
from cryptotui.puzzle.ciphertext import Spacing

_CLOSERS, _OPENERS, _QUOTES, _INNER = ".,;:!?)", "(¿¡", '"«»', "'-–—"
PUNCTUATION = _CLOSERS + _OPENERS + _QUOTES + _INNER
_ORDINARY = re.escape(PUNCTUATION)
_LETTER = r"[^\W\d_]"
_SIGN = rf"(?:[^\w\s{_ORDINARY}*=/]|\d)"
_SIGN_BY_LETTER = re.compile(rf"(?=({_LETTER}{_SIGN}|{_SIGN}{_LETTER}))")
_ORDINAL = re.compile(rf"\b\d+{_LETTER}{{1,2}}\b")
_NOT_LETTER = re.compile(r"[^\w\s]|[\d_]")

_WELL_PLACED = 0.8
"""A punctuation mark stands where such marks do at least this often. A symbol does not."""
_MOST_OF_ONE_MARK = 0.05
"""Where its places tell nothing, a character that makes up more of a text is a symbol."""
_LONGEST_WORDS = 13
"""Spaces that leave a mean length above this are not word breaks."""
_CASE_SAMPLE = 300
_LONGEST_WORD = 18
_BREAK_OVER_SPACES, _BREAK_OVER_NONE, _BREAK_BY_SIGN = 5.0, 7.0, 1.0
"""Log-odds that make a symbol the word break. A letter gets so far in under 1 text in 1,000."""


def guess_script(text: str) -> Script:
    """LETTERS, unless letters are few or are mixed with digits and signs inside words."""
    others = _NOT_LETTER.findall(text)
    signs = [char for char in others if char not in PUNCTUATION]
    letters = len("".join(text.split())) - len(others)
    if not signs and letters:
        return Script.LETTERS
    if letters <= len(signs) - sum(map(str.isdigit, signs)) or not letters:
        return Script.SIGNS
    mixed = _SIGN_BY_LETTER.findall(_ORDINAL.sub("", text))
    return Script.SIGNS if len(set(mixed)) >= 7 and len(mixed) >= letters / 10 else Script.LETTERS


def guess_spacing(text: str, script: Script) -> Spacing:
    """How the words of `text` are parted. In doubt, a text without spaces is NONE."""
    words = _bare(text, script).split()
    spaced = not (in_groups(text.split()) or _wrapped_solid(text) or len(words) < 2)
    joined = (" " if spaced else "").join(words)
    if spaced and len(words) > 5 and split_log_odds(joined, " ") > 0:
        return Spacing.WORDS
    for cell, log_odds in rank_breaks(joined)[:1]:
        needed = _BREAK_OVER_SPACES if spaced else _BREAK_OVER_NONE
        if script is Script.LETTERS and not (spaced or cell.isalpha()):
            needed = _BREAK_BY_SIGN
        if log_odds > needed:
            return Spacing.ENCIPHERED
    if spaced:
        return Spacing.NONE if len(joined) > (_LONGEST_WORDS + 1) * len(words) else Spacing.WORDS
    return Spacing.NONE if len(words) > 1 or len(joined) > _LONGEST_WORD else Spacing.WORDS


def in_groups(words: list[str]) -> bool:
    """Whether these are blocks of one length, as telegraphists write, and not words."""
    size = len(words[0]) if words else 0
    if len(words) < (4 if size >= 5 else 8) or len(words[1]) != size:
        return False
    return sum(len(word) == size for word in words[:-1]) >= 0.9 * (len(words) - 1)


def find_symbols(text: str, sample: str, script: Script, spacing: Spacing) -> set[str]:
    """The characters of `text` that are enciphered. Those in doubt are judged on `sample`."""
    present = set(text) - {"\n"} - (set() if spacing is Spacing.ENCIPHERED else {" "})
    if script is Script.ALL:
        return present
    word_break: set[str] = set()
    if spacing is Spacing.ENCIPHERED:
        for cell, _ in rank_breaks(sample.upper().replace("\n", ""))[:1]:
            word_break = {char for char in present if char.upper() == cell}
            sample = sample.upper().replace(" ", "X").replace(cell, " ")
    if script is Script.LETTERS:
        symbols = _letters(present, sample) | (present & {" "}) | word_break
        others = {char for char in present if not char.isalpha()} - {" "}
        if spacing is Spacing.WORDS:
            return symbols
        if spacing is Spacing.NONE:
            return symbols | {char for char in others if sample.count(char) > _most_marks(sample)}
        # If a comma or a stop stands for a letter or for the break, no punctuation is in the clear.
        odd = _misplaced(others, sample) | word_break
        return symbols | (others if odd & set(_CLOSERS) else odd)
    signs = present - set(PUNCTUATION)
    if spacing is Spacing.WORDS:
        return signs | _punctuation_among_signs(present - signs, sample)
    # Without spaces to judge by, punctuation is taken for symbols wherever it is of their kind.
    return present if any(map(str.isascii, signs - {" "})) else signs | word_break


def case_matters(text: str) -> bool:
    """Whether a and A are two symbols: capitals fall inside words, and few letters take both."""
    if text.isupper() or text.islower():
        return False
    start = text[:_CASE_SAMPLE]
    inside = sum(small.islower() and capital.isupper() for small, capital in pairwise(start))
    if inside < max(4, len(start) / 25):
        return False
    letters = Counter(char.upper() for char in set(text) if char.isalpha())
    return sum(count > 1 for count in letters.values()) <= len(letters) / 2


def _letters(present: set[str], sample: str) -> set[str]:
    """A cipher on A to Z skips accented and foreign letters, but Spanish counts Ñ among its own."""
    letters = {char for char in present if char.isalpha()}
    plain = {char for char in letters if char.isascii() or char in "Ññ"}
    if plain == letters:
        return letters
    counts = Counter(filter(str.isalpha, sample))
    skipped = sum(count * _strangeness(char) for char, count in counts.items() if char not in plain)
    return plain if plain and skipped <= 0.3 * counts.total() else letters


def _strangeness(letter: str) -> int:
    """Accented letters are common in the clear; Greek ones amid Latin are likelier symbols."""
    return 1 if unicodedata.name(letter, "").startswith("LATIN") else 3


def _bare(text: str, script: Script) -> str:
    """`text` without the characters that are surely marks, or too rare to be the word break."""
    lettered = script is Script.LETTERS
    candidates = set(_NOT_LETTER.findall(text)) if lettered else set(text) & set(PUNCTUATION)
    parting = " " if text.count(" ") > len(text) / 12 else ""
    for mark in candidates - _misplaced(candidates, text):
        text = text.replace(mark, "" if mark == "'" else parting)
    return text.upper() if lettered else text


def _wrapped_solid(text: str) -> bool:
    """Whether the only gaps are the ends of lines that are too long to be words."""
    lines = text.split()
    return " " not in text.strip() and len(lines) * _LONGEST_WORDS < len(text)


def _punctuation_among_signs(candidates: set[str], text: str) -> set[str]:
    """Once some punctuation proves to be symbols, so is the rest of its kind within the text."""
    symbols = _misplaced(candidates, text)
    if symbols or text.count("(") != text.count(")"):
        symbols |= candidates & set("()")
    if symbols:
        symbols |= candidates & set(";:!?") & set(text.rstrip()[:-1])
    return symbols


def _misplaced(candidates: set[str], text: str) -> set[str]:
    """Those that stand where no mark would, so must be symbols."""
    return {char for char in candidates if not _well_placed(char, text)}


def _most_marks(text: str) -> float:
    return max(4, _MOST_OF_ONE_MARK * len(text))


def _well_placed(char: str, text: str) -> bool:
    count = text.count(char)
    if char in _INNER:
        return count <= _most_marks(text)
    mark, ends = re.escape(char), rf"(?=[{_ORDINARY}]*(?:\s|$))"
    starts = rf"(?<![^\s{_ORDINARY}])"
    if char in _CLOSERS:
        usual = rf"{mark}{ends}|{mark}(?=\.\.|[–—])|(?<=\.){mark}"
    elif char in _OPENERS:
        usual = starts + mark
    elif char in _QUOTES:
        usual = f"{starts}{mark}|{mark}{ends}"
    else:
        usual = rf"(?<!{_LETTER}){mark}(?!{_LETTER})"
    return len(re.findall(usual, text)) >= _WELL_PLACED * count
