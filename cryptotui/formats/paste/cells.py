"""From printed ciphertext to cells."""

import re
from dataclasses import replace

import numpy as np

from cryptotui.errors import InputError
from cryptotui.formats.options import Script
from cryptotui.formats.paste import names as stretches
from cryptotui.formats.paste import roles
from cryptotui.formats.paste.tokens import Tokens, tokenize
from cryptotui.formats.paste.wrapping import unwrap
from cryptotui.language.alphabet import MAX_LETTERS, code_points
from cryptotui.puzzle.breaks import SAMPLE
from cryptotui.puzzle.ciphertext import LOWER, MARK, UPPER, Ciphertext, Spacing

MAX_SYMBOLS = 64
"""Where digits and punctuation are symbols too. Elsewhere the limit is the largest alphabet."""

_LONGEST_WITH_PASSWORDS = 20_000
"""In a longer text a password cannot sway the solver, and is not worth the search."""
_ACA_HYPHEN = re.compile("=(?<=A=)(?=[*A])")


def read_ciphertext(
    text: str, spacing: Spacing | None = None, script: Script | None = None
) -> Ciphertext:
    """The cells of a clean `text`, all of which is ciphertext. What is not given is worked out."""
    tokens = tokenize(text, script)
    sample = stretches.without_codes(tokens.text[:SAMPLE])
    if not sample.strip() and tokens.text.strip():
        return _lone_code(tokens, spacing or Spacing.WORDS)
    words = stretches.without_passwords(sample)
    if words != sample and (spacing or roles.guess_spacing(words, Script.LETTERS)) is Spacing.WORDS:
        sample = words
    cased = script is not Script.LETTERS and roles.case_matters(sample)
    script = Script.SIGNS if tokens.numbered else script or roles.guess_script(sample)
    if script is Script.NUMBERS:
        raise InputError("the digits do not divide into numbers of one width")
    spacing = spacing or roles.guess_spacing(sample, Script.SIGNS if cased else script)
    cells = unwrap(tokens.text, spacing)
    if tokens.numbered:
        enciphered = {char for char in set(cells) if char in tokens.spellings or char.isalpha()}
    else:
        enciphered = roles.find_symbols(cells, sample, script, spacing)
    ciphertext = _assemble(cells, _spellings(enciphered, tokens, cased), tokens, spacing)
    check_size(ciphertext)
    if spacing is Spacing.ENCIPHERED:
        return ciphertext
    passwords = spacing is Spacing.WORDS and not cased and len(cells) <= _LONGEST_WITH_PASSWORDS
    codes = stretches.find_codes(cells, passwords) if script is Script.LETTERS else ()
    return _with_names(replace(ciphertext, codes=codes), stretches.signed_on_own_line(tokens.text))


def _lone_code(tokens: Tokens, spacing: Spacing) -> Ciphertext:
    """A flag with no text around it has to be solved from the words inside it."""
    cells = unwrap(tokens.text, spacing)
    letters = set(filter(str.isalpha, cells))
    ciphertext = _assemble(cells, _spellings(letters, tokens, cased=False), tokens, spacing)
    check_size(ciphertext)
    return replace(ciphertext, codes=(range(cells.index("{")),) if cells.find("{") > 0 else ())


def check_size(ciphertext: Ciphertext) -> None:
    """Refuse a ciphertext with no symbols, or with more than a simple substitution can have."""
    count = len(ciphertext.symbols)
    if not ciphertext.counts.any():
        raise InputError("the text has no letters or other symbols to solve")
    most = MAX_SYMBOLS if ciphertext.spacing is not Spacing.WORDS else MAX_LETTERS
    if count > most:
        raise InputError(
            f"the text has {count} distinct symbols, and a simple substitution has at most {most}:"
            " if only its letters are enciphered, add --symbols letters"
        )


def _spellings(enciphered: set[str], tokens: Tokens, cased: bool) -> dict[str, str]:
    """The symbol that each enciphered character is."""
    spellings = {char: tokens.spellings.get(char, char) for char in enciphered}
    if not cased:
        # Among signs, a lone π is itself. It is a small Π only in a text that has letters enough.
        lettered = sum(map(str.isalpha, enciphered)) > len(enciphered) / 2
        for char in enciphered:
            if len(capital := char.upper()) == 1 and (lettered or char.isascii()):
                spellings[char] = tokens.spellings.get(char, capital)
    return spellings


def _assemble(
    cells: str, spellings: dict[str, str], tokens: Tokens, spacing: Spacing
) -> Ciphertext:
    symbols = sorted(set(spellings.values()), key=lambda symbol: (len(symbol), symbol))
    places = {symbol: place for place, symbol in enumerate(symbols[: MAX_SYMBOLS + 1])}
    chars = sorted(set(cells))
    ids = np.array([places.get(spellings.get(char, ""), MARK) for char in chars], dtype=np.int16)
    shapes = {ord(char): spelled[0] for char, spelled in tokens.spellings.items()}
    for char, symbol in spellings.items():
        shapes[ord(char)] = UPPER if symbol == char or char in tokens.spellings else LOWER
    cell_ids = ids[code_points("".join(chars)).searchsorted(code_points(cells))]
    return Ciphertext(tuple(symbols), cell_ids, cells.translate(shapes), spacing)


def _with_names(ciphertext: Ciphertext, signed: int) -> Ciphertext:
    """Mark the author and the starred names, and read the ACA's = as the hyphen that it means."""
    ids, template = ciphertext.ids, ciphertext.template
    names: list[range] = []
    if not ciphertext.codes:
        template = template if LOWER in template else _ACA_HYPHEN.sub("-", template)
        stars, names = stretches.find_starred(template)
        if stars:
            ids = np.delete(ids, stars)
            template = np.delete(code_points(template), stars).tobytes().decode("utf-32-le")
    for author in stretches.find_author(template, signed):
        if not any(code.stop > author.start for code in ciphertext.codes):
            names = [name for name in names if name.stop <= author.start] + [author]
    return replace(ciphertext, ids=ids, template=template, names=tuple(names))
