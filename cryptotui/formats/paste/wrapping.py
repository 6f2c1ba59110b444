"""Undoing the line breaks of a printed ciphertext."""

import re
from functools import lru_cache
from itertools import chain, pairwise

from cryptotui.formats.paste.tokens import in_groups
from cryptotui.language.alphabet import LANGUAGES
from cryptotui.language.lexicon import pattern_of
from cryptotui.language.model import load_model
from cryptotui.puzzle.ciphertext import Spacing

_HYPHEN_AT_END = re.compile(r"- *\n *(?=\w)")
_LAST_LETTERS = re.compile(r"[^\W\d_]*$")
_FIRST_LETTERS = re.compile(r"[^\W\d_]*")
_ITEM = re.compile(r"\s*(?:\d{1,3}[.)] |[|•*] |\ufffc)")
_FULL, _NARROWEST, _WIDEST = 0.75, 24, 72
"""A wrapped line and the next word fill this share of the width, for type is not all one size."""
_LONGEST_PART = 24
_SAME_LETTER = 0.065
"""The chance that two letters of ordinary text are the same."""
_UNLISTED = 1e-7
"""The share of text that is granted to a pattern which no listed word has."""


def unwrap(text: str, spacing: Spacing, keep_lines: bool) -> str:
    """`text` as running cells. Among words, paragraphs are kept, and perhaps short lines."""
    if spacing is Spacing.NONE:
        return "".join(text.split())
    if spacing is Spacing.ENCIPHERED:
        return _unwrap_enciphered(text)
    if "\n" not in text:
        return " ".join(text.split())
    paragraphs = re.split(r"\n *\n", _HYPHEN_AT_END.sub(_mended, text))
    if keep_lines and (" " in text.strip() or is_csv(text)):
        width = max(map(len, text.split("\n")))
        paragraphs = [line for paragraph in paragraphs for line in _set_lines(paragraph, width)]
    return "\n".join(filter(None, (" ".join(paragraph.split()) for paragraph in paragraphs)))


def ends_sentence(line: str) -> bool:
    """Whether the next line could be the start of something else."""
    return line.rstrip().rstrip("\"')»").endswith((".", "!", "?"))


def is_signature(line: str) -> bool:
    """Whether a line opens with a dash, as an author does."""
    return line.lstrip()[:1] in tuple("-–—―~")


def is_csv(text: str) -> bool:
    """Whether there are several lines, each with as many commas, and no space after those."""
    commas = [line.count(",") for line in text.strip().split("\n")]
    return len(commas) > 1 and min(commas) == max(commas) > 0 and not re.search(",(?:\\s|$)", text)


def is_full(line: str, following: str, width: int) -> bool:
    """Whether a line ended only because the next word would not fit on it."""
    if _ITEM.match(following) or is_csv(f"{line}\n{following}"):
        return False
    word = following.strip().partition(" ")[0]
    return len(line.rstrip()) + 1 + len(word) >= _FULL * min(max(width, _NARROWEST), _WIDEST)


def _set_lines(paragraph: str, width: int) -> list[str]:
    """The lines that the writer ended, as in a list or a poem, each with those that it wraps to."""
    lines = [line for line in paragraph.split("\n") if line.strip()]
    full = [is_full(line, following, width) for line, following in pairwise(lines)]
    wraps = sum(f and not ends_sentence(line) for f, line in zip(full, lines, strict=False))
    if 3 * wraps < len(full) + 1 - sum(map(ends_sentence, lines[:-1])):
        return lines
    ends = [" " if is_wrapped else "\n" for is_wrapped in full]
    return "".join(chain.from_iterable(zip(lines, [*ends, ""], strict=False))).split("\n")


def _unwrap_enciphered(text: str) -> str:
    """A printed space is a symbol here, so only indentation and padding are dropped."""
    if in_groups(text.split()):
        return "".join(text.split())
    lines = [line for line in text.split("\n") if line.strip()]
    cut_anywhere = len(lines) > 2 and len(set(map(len, lines[:-1]))) == 1
    if not cut_anywhere:
        lines = [line.strip() if "  " in (line[:2], line[-2:]) else line for line in lines]
    cut_at_spaces = not cut_anywhere and sum(" " in line.strip() for line in lines) > len(lines) / 2
    # The space at which a line was wrapped may have been left on it.
    return re.sub(" ?\n ?", " ", "\n".join(lines)) if cut_at_spaces else "".join(lines)


def _mended(hyphen: re.Match[str]) -> str:
    """Nothing, if the hyphen that ends a line only breaks a word."""
    text, start = hyphen.string, hyphen.start()
    before = _LAST_LETTERS.findall(text[max(0, start - _LONGEST_PART) : start])[0]
    after = _FIRST_LETTERS.findall(text[hyphen.end() : hyphen.end() + _LONGEST_PART])[0]
    if not (before and after):
        return "- " if text[start - 1 : start] in " -" else "-"
    return "" if _is_one_word(before.upper(), after.upper()) else "-"


def _is_one_word(before: str, after: str) -> bool:
    """Whether the pattern of repeats is likelier for one word than for two."""
    if min(len(before), len(after)) == 1:
        return False
    whole = sum(_share(pattern_of(before + after), code) for code in LANGUAGES)
    parts = sum(
        _share(pattern_of(before), code) * _share(pattern_of(after), code) for code in LANGUAGES
    )
    return whole > parts * _agreement(before, after)


def _agreement(before: str, after: str) -> float:
    """The chance that two words share letters just as these do."""
    first, second = set(before), set(after)
    shared = len(first & second)
    return _SAME_LETTER**shared * (1 - _SAME_LETTER) ** (len(first) * len(second) - shared)


@lru_cache(maxsize=4096)
def _share(pattern: bytes, code: str) -> float:
    return float(load_model(code).lexicon.matching(pattern).probabilities.sum()) + _UNLISTED
