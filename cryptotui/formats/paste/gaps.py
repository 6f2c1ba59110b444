"""The gaps in text like `17 5 9 / 21 9`: which part letters, and which part words."""

import re
from collections import Counter

DIVIDERS = "/|"
_LEAST_WORD_GAPS = 0.08
"""The share of gaps from which the second commonest is the one between words."""


def without_gaps(pieces: list[str]) -> list[str]:
    """Gaps and symbols in turn, with each gap reduced to its marks, and a space between words.

    The commonest gap is the one between letters.
    """
    gaps = Counter(pieces[2:-1:2])
    joiner, *others = [gap for gap, _ in gaps.most_common() if gap and "\n" not in gap] or [""]
    dividers = DIVIDERS
    if others and gaps[others[0]] > _LEAST_WORD_GAPS * gaps.total() and others[0].strip() != "'":
        dividers += others[0].strip()
    read = {gap: _read_gap(gap, joiner, dividers) for gap in gaps}
    if line_ends := [gap for gap in gaps if "\n" in gap]:
        divided = [gap for gap in gaps if set(gap) & set(dividers)]
        has_words = any(read[gap].endswith(" ") for gap in others)
        at_words = not set(divided) & set(line_ends) and _wraps_at_words(
            "".join(pieces), joiner, has_words, bool(divided)
        )
        for gap in line_ends:
            if gap.count("\n") > 1:
                read[gap] = read[gap].rstrip() + "\n\n"
            elif gap.strip() in ("", joiner.strip()):
                read[gap] = " " if at_words and not gap.strip() else ""
    closed = [*pieces[:-1], pieces[-1].strip(f" \n{DIVIDERS}")]
    closed[2:-1:2] = [read[gap] for gap in pieces[2:-1:2]]
    return closed


def _wraps_at_words(text: str, joiner: str, has_words: bool, divided: bool) -> bool:
    """Whether a bare line end parts words. Lines that were cut anywhere are of one width."""
    if has_words and not joiner.isspace():
        return True
    widths = [len(line.strip()) for line in text.strip().split("\n")[:-1] if line.strip()]
    ragged = max(widths) - min(widths) > 4
    return ragged or (has_words and not divided and (len(widths) < 3 or len(set(widths)) > 2))


def _read_gap(gap: str, joiner: str, dividers: str) -> str:
    """The marks in a gap, with a space if it parts two words."""
    if gap in (joiner, ""):
        return ""
    marks = "".join(" " if char in dividers + "\n" else char for char in gap)
    inner = marks.replace(joiner.strip(), "").strip()
    if inner in ("'", "-") and not set(gap) & set(dividers) and " " in joiner:
        return inner
    marks = marks.removeprefix(joiner.strip()).removesuffix(joiner.strip())
    return re.sub(r" (?=[.,;:!?])", "", re.sub(" +", " ", marks))
