"""Truecasing: from a reading in capitals to the sentence as it would be printed."""

import re
from collections.abc import Collection, Container
from functools import cache

from cryptotui.language.alphabet import Language
from cryptotui.language.store import DATA

FORMS = DATA / "forms"
"""For each language, the words that are nearly always printed with a capital or an accent."""
WORD = re.compile(r"[^\W\d_]+")
_SENTENCE_START = re.compile(r"""(?:^|[.!?…]["'»)]*\s|[¿¡]|(?:[,:]\s|\n)["«])[\W_]*(?=[^\W\d_])""")
_LONGEST_ACRONYM = 6
_ELLIPSIS = re.compile(r"\.\.|…")
_QUOTED_QUESTION = re.compile(r"""[!?]["'»]""")


def sentence_case(
    text: str,
    language: Language,
    names: Container[int] = (),
    kept: Container[int] = (),
    mid_sentence: bool = False,
) -> str:
    """`text` in lower case, but for sentences' first letters and the words that take a capital.

    `names` are the places in the text of words that are known to be names. Those at `kept` stay
    as they are. If the text begins in `mid_sentence`, its first word is like any other.
    """
    forms, starts = _forms(language), sentence_starts(text)
    if mid_sentence:
        starts.discard(min(starts, default=0))

    def printed(found: re.Match[str]) -> str:
        word, at = found[0], found.start()
        if at in kept:
            return word
        is_ending = not language.alphabet.elides and re.match(r"\w'", text[max(at - 2, 0) : at])
        form = (
            word.lower() if is_ending and len(word) < 3 else forms.get(word.upper(), word.lower())
        )
        is_capital = at in starts or (at in names and not is_ending)
        return form[0].upper() + form[1:] if is_capital else form

    return WORD.sub(printed, text)


def as_names(text: str, words: Collection[str]) -> list[str]:
    """The text as it is; with these words as names; and with the short ones as acronyms."""
    if not words:
        return [text]
    found = re.compile(rf"(?<!\w)(?<!\w')(?:{'|'.join(map(re.escape, words))})(?!'?\w)")

    def cased(acronym: int) -> str:
        return found.sub(
            lambda w: w[0].upper() if len(w[0]) <= acronym else w[0][0].upper() + w[0][1:], text
        )

    return list(dict.fromkeys([text, cased(0), cased(_LONGEST_ACRONYM)]))


def sentence_starts(text: str) -> set[int]:
    """Where each sentence's first letter is. An ellipsis, or a quoted question, ends none."""
    return {
        found.end()
        for found in _SENTENCE_START.finditer(text)
        if not _ELLIPSIS.search(text, max(found.start() - 1, 0), found.start() + 1)
        and not _QUOTED_QUESTION.match(found[0])
    }


@cache
def _forms(language: Language) -> dict[str, str]:
    path = FORMS / f"{language.code}.txt"
    listed = path.read_text(encoding="utf-8") if path.is_file() else ""
    return dict(zip(language.alphabet.fold(listed).split(), listed.split(), strict=True))
