"""What the words around a ciphertext say about it: clues, cribs, its language and its rules."""

import re
from collections.abc import Iterator
from dataclasses import replace

from cryptotui.errors import InputError
from cryptotui.language.alphabet import LANGUAGES
from cryptotui.puzzle.clues import with_clues, with_cribs
from cryptotui.puzzle.puzzle import Puzzle

_STATEMENT_END = re.compile(
    r"(?<=[.!?])(?<!e\.g\.)\s+|\n\n|\n(?=[^\n:]{1,30}:)|\s(?=today)|\n(?=clue|hint)", re.I
)
_NOT_THIS_PUZZLE = re.compile(
    r"\b(?:if|examples?|sample|instance|e\.g|suppose|might|could|yesterday|previous|last week"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day's|(?:answer|solution)(?= ?:| to))\b",
    re.I,
)
_DENIAL = re.compile(r"\b(?:not|never|no)\b|n't\b", re.I)
_CALLED_A_CLUE = re.compile(r"\b(?:clues?|hints?|given|told|pista|indice|hinweis)\b", re.I)

_SIDE = r"""["']?([^\s=,;:"'()]+?)["']?"""
_CIPHER_FIRST = (
    r" ?(?:=|[-=]+>|→) ?| (?:equals|is equal to|stands for|represents|means|replaces|is used for"
    r"|(?:de(?:code|crypt|cipher)s|maps|translates) (?:to|as)|es igual a|égale|steht für) "
)
_PLAIN_FIRST = (
    r" (?:is|has been) (?:(?:represented|replaced) (?:by|with)"
    r"|(?:en(?:coded|crypted|ciphered)|written) (?:as|by|to)) "
)
_CLUE = re.compile(
    rf"(?<![^\s:,;(]){_SIDE}(?i:{_CIPHER_FIRST}|(?P<reversed>{_PLAIN_FIRST})|(?P<weak> is ))"
    rf"(?:an? (?=[A-Z]\b)|the (?:letter|word) |plain(?:text)? )?{_SIDE}(?=[.!]?(?:[\s,;)]|$))"
)
_CRIB_WORDS = r"""(?:["']([^"]{2,40}?)["'](?!\w)|([A-ZÑ]{2,}(?:[' ][A-ZÑ]+)*\b))"""
_CRIB_LEAD = (
    r"contains?|includes?|(?:starts?|begins?|ends?) with|the (?:\w+ )?(?:word|phrase)s?(?: is)?"
    r"|crib(?: is)?|known word|la palabra|le mot|das wort"
)
_CRIBS = re.compile(
    rf"(?i:\b(?:{_CRIB_LEAD}):? )(?!THE WORD){_CRIB_WORDS}"
    r"|(?:\b(?:contains?|includes?|has) the word:?|\b[Cc]rib:|^[Tt]ip:(?= \w+\.?$)) (\w{2,})\b"
    r"|[Tt]he word (\w{2,}) (?:appears|occurs|is in)"
)
_ANOTHER_CRIB = re.compile(rf"(?:,? and |, ){_CRIB_WORDS}")
_NO_SELF = re.compile(
    r"\b(?:no letter\b|letters?\b[^.]{0,20}(?:never|not|n't)\b)[^.]{0,40}\b(?:itself|themselves)",
    re.I,
)
_CODES = {language.name.lower(): code for code, language in LANGUAGES.items()}
_LANGUAGE = re.compile(
    r"(?:\bin|language:) ({0})(?= *(?:[^\w\s]|$|and|with|using|by))"
    r"|\b({0})\.? (?:K\d|xenocrypt|[ap]\w+crat|crypto|cipher|quot|text|phrase|proverb)".format(
        "|".join(_CODES)
    ),
    re.I,
)


def with_remarks(puzzle: Puzzle, prose: str) -> Puzzle:
    """`puzzle` with all that `prose` says of it. Worked examples and old answers say nothing."""
    statements = [" ".join(part.split()) for part in _STATEMENT_END.split(prose)]
    puzzle = replace(puzzle, no_self=puzzle.no_self or any(map(_NO_SELF.search, statements)))
    for statement in statements:
        # A crib in capitals may itself be IF or NEVER.
        wording = (
            statement if statement.isupper() else re.sub(r"\b[A-Z]+\b(?!')(?! ?:)", "", statement)
        )
        if _NOT_THIS_PUZZLE.search(wording) or _DENIAL.search(wording):
            continue
        if named := _LANGUAGE.search(statement):
            puzzle = replace(puzzle, language=_CODES[(named[1] or named[2]).lower()])
        clues = list(_clues(statement))
        for clue in clues:
            puzzle = _with_printed_clue(puzzle, clue)
        if not clues:
            puzzle = with_cribs(puzzle, filter(_has_letters, _cribs(statement)))
    return puzzle


def _clues(statement: str) -> Iterator[str]:
    for found in _CLUE.finditer(statement):
        cipher, plain = found[1], found[4]
        if found["reversed"] or re.search(
            r"plain\w* (?:letter )?$", statement[: found.start()], re.I
        ):
            cipher, plain = plain, cipher
        if not plain.isalpha() or (found["weak"] and not _CALLED_A_CLUE.search(statement)):
            continue
        # Ordinary words meet the pattern too, as in "this is easy", but are not in capitals.
        if len(plain) == 1 or (plain.isupper() and not cipher.islower()) or "=" in found[0]:
            if cipher.isalpha() and len(cipher) != len(plain):
                continue
            yield f"{cipher}={plain}"


def _with_printed_clue(puzzle: Puzzle, clue: str) -> Puzzle:
    """A printed clue that does not fit is reported and left; two that disagree are an error."""
    try:
        alone = with_clues(replace(puzzle, clues={}, no_self=False), [clue])
    except InputError:
        alone = None
    cipher, _, plain = clue.upper().partition("=")
    if len(plain) > 1 and cipher.isalpha():
        spelled = puzzle.ciphertext.read([symbol[0] for symbol in puzzle.ciphertext.symbols])
        if cipher not in spelled.upper():
            return puzzle  # The paper's standing example, like AXYDLBAAXR is LONGFELLOW.
    if alone is None:
        unused = f"The clue {clue} does not fit this ciphertext, and is not used."
        return replace(puzzle, notes=(*puzzle.notes, unused))
    return with_clues(puzzle, [clue])


def _cribs(statement: str) -> Iterator[str]:
    for first in _CRIBS.finditer(statement):
        found: re.Match[str] | None = first
        while found:
            yield from filter(None, found.groups())
            found = _ANOTHER_CRIB.match(statement, found.end())


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
