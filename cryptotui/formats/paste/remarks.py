"""What the words around a ciphertext say about it: clues, cribs, its language and its rules."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from cryptotui.errors import InputError
from cryptotui.formats.clues import with_clues, with_cribs
from cryptotui.language.alphabet import LANGUAGES
from cryptotui.puzzle.ciphertext import MARK, WORD, Spacing
from cryptotui.puzzle.puzzle import Puzzle

_STATEMENT_END = re.compile(
    r"(?<=[.!?])(?<!e\.g\.)\s+|\n\n|\n(?=[^\n:]{1,30}:)|\s(?=today)|\n(?=clue|hint)", re.I
)
_NOT_THIS_PUZZLE = re.compile(
    r"\b(?:(?:if|might|could)\b(?!.*:)|examples?|sample|instance|e\.g|suppose|yesterday|previous"
    r"|last week|(?:mon|tues|wednes|thurs|fri|satur|sun)day's|(?:answer|solution)(?= ?:| to))\b",
    re.I,
)
_IN_CAPITALS = re.compile(r"\b[A-Z]+\b(?!')(?! ?:)")
_DENIAL = re.compile(r"(?:\bnot|\bnever|n't)(?: \w+)? $")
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
_PLAIN_NAMED = re.compile(r"plain\w* (?:letter )?$", re.I)
_CRIB_WORDS = r"""(?:["']([^"]{2,40}?)["'](?!\w)|([A-ZÑ]{2,}(?:[' ][A-ZÑ]+)*\b))"""
_CRIB_LEAD = (
    r"[Cc]ontains?|[Ii]ncludes?|(?:[Ss]tarts?|[Bb]egins?|[Ee]nds?) with|[Cc]rib(?: is)?"
    r"|[Tt]he (?:(?!key|code)\w+ )?(?:word|phrase)s?(?: is)?|[Kk]nown word"
    r"|[Ll]a palabra|[Ll]e mot|[Dd]as Wort"
)
_CRIBS = re.compile(
    rf"\b(?:{_CRIB_LEAD}):? {_CRIB_WORDS}"
    r"|(?i:\b(?:contains?|includes?|has) the word:?|\bcrib:|^tip:(?= \w+\.?$)) (\w{2,})\b"
    r"|[Tt]he word (\w{2,}) (?:appears|occurs|is in)"
)
_EDGE = re.compile(
    rf"\b(?:[Ss]tarts?|[Bb]egins?|(?P<end>[Ee]nds?)) with(?: the words?)?:? {_CRIB_WORDS}"
)
_ONLY_A_PART = re.compile(r"\b(?:\w*words?|key|name|author|sentence|line)\b[^,]{0,20}$", re.I)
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
    initials = [symbol[0] for symbol in puzzle.ciphertext.symbols]
    spelled = puzzle.ciphertext.read(initials).upper()
    for statement in filter(_is_about_this_puzzle, statements):
        if named := _LANGUAGE.search(statement):
            puzzle = replace(puzzle, language=_CODES[(named[1] or named[2]).lower()])
        for cipher, plain in _clues(statement):
            # A word from another text is the paper's standing example: AXYDLBAAXR is LONGFELLOW.
            if len(plain) == 1 or not cipher.isalpha() or cipher.upper() in spelled:
                puzzle = _with_printed_clue(puzzle, f"{cipher}={plain}")
        # A remark may also speak of one of the ciphertext's own words.
        cribs = [crib for crib in _cribs(statement) if f" {crib.upper()} " not in f" {spelled} "]
        puzzle = with_cribs(puzzle, filter(WORD.search, cribs))
        for edge in _EDGE.finditer(statement):
            words = edge[2] or edge[3]
            if words in cribs and not _ONLY_A_PART.search(statement, 0, edge.start()):
                puzzle = _with_edge(puzzle, words, at_end=bool(edge["end"]))
    return puzzle


def _is_about_this_puzzle(statement: str) -> bool:
    # A crib in capitals may itself be IF or YESTERDAY.
    wording = statement if statement.isupper() else _IN_CAPITALS.sub("", statement)
    return not _NOT_THIS_PUZZLE.search(wording)


def _clues(statement: str) -> Iterator[tuple[str, str]]:
    """The ciphertext and the plaintext of each clue."""
    for found in _CLUE.finditer(statement):
        cipher, plain = found[1], found[4]
        if found["reversed"] or _PLAIN_NAMED.search(statement, 0, found.start()):
            cipher, plain = plain, cipher
        if found["weak"] and not _CALLED_A_CLUE.search(statement):
            continue
        fits = plain.isalpha() and (len(cipher) == len(plain) or not cipher.isalpha())
        # Ordinary words meet the pattern too, as in "this is easy", but are not in capitals.
        if fits and (len(plain) == 1 or "=" in found[0] or (cipher + plain).isupper()):
            yield cipher, plain


def _with_printed_clue(puzzle: Puzzle, clue: str) -> Puzzle:
    """A printed clue that does not fit is reported and left; two that disagree are an error."""
    try:
        with_clues(Puzzle(puzzle.ciphertext), [clue])
    except InputError:
        unused = f"The clue {clue} does not fit this ciphertext, and is not used."
        return replace(puzzle, notes=(*puzzle.notes, unused))
    return with_clues(puzzle, [clue])


def _with_edge(puzzle: Puzzle, words: str, at_end: bool) -> Puzzle:
    """`puzzle` with the letters that it starts or ends with as clues, if they fit there."""
    text = puzzle.ciphertext
    if text.spacing is Spacing.ENCIPHERED or (at_end and text.names):  # It may end with its author.
        return puzzle
    ids, count = text.ids[text.ids != MARK], sum(map(str.isalpha, words))
    cipher = " ".join(text.symbols[symbol] for symbol in (ids[-count:] if at_end else ids[:count]))
    with suppress(InputError):
        return with_clues(puzzle, [f"{cipher}={words}"])
    return puzzle


def _cribs(statement: str) -> Iterator[str]:
    for first in _CRIBS.finditer(statement):
        found = None if _DENIAL.search(statement, 0, first.start()) else first
        while found:
            yield from filter(None, found.groups())
            found = _ANOTHER_CRIB.match(statement, found.end())
