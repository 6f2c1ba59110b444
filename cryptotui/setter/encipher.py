"""From a plaintext to a puzzle that carries its answer."""

import re
import unicodedata
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from cryptotui.errors import InputError
from cryptotui.formats.options import Script
from cryptotui.formats.paste.notations import read_ciphertext
from cryptotui.formats.text import clean
from cryptotui.language.alphabet import Language
from cryptotui.puzzle.ciphertext import MARK, Ciphertext, Spacing
from cryptotui.puzzle.family import HOMOPHONIC, SIMPLE
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.wording import LONGEST, wording_of
from cryptotui.setter.alphabets import Symbols, substitution, written_as
from cryptotui.setter.homophones import divided, signs_for

_KEYWORD_NOTES = {
    Keying.K1: "K1 alphabet: with the key in cipher order, the plain row spells a keyword.",
    Keying.K2: "K2 alphabet: with the key in plain order, the cipher row spells a keyword.",
    Keying.K3: "K3 alphabet: both rows of the key are one keyword alphabet, slid against itself.",
    Keying.K4: "K4 alphabet: each row of the key is a keyword alphabet, with a keyword of its own.",
}


@dataclass(frozen=True)
class Cipher:
    """The kind of puzzle to make."""

    keying: Keying = Keying.RANDOM
    keywords: tuple[str, ...] = ()
    symbols: Symbols = Symbols.LETTERS
    spaces: bool = True
    homophones: int = 0
    """For a homophonic cipher, how many different symbols its text has."""


def encipher(plaintext: str, language: Language, cipher: Cipher, rng: Random) -> Puzzle:
    """The puzzle, in capitals. Digits stay in the clear, as does punctuation if spaces do."""
    plain = _plain_cells(plaintext, language, cipher)
    if cipher.homophones:
        plain = divided(plain, cipher.homophones)
        signs = signs_for("".join(plain.symbols), language.alphabet, cipher.symbols, rng)
    else:
        letters = substitution(language.alphabet, cipher.keying, cipher.keywords, rng)
        written = written_as(language.alphabet, cipher.symbols)
        signs = [written[letters[letter]] for letter in plain.symbols]
    meanings = dict(zip(signs, plain.symbols, strict=True))
    symbols = sorted(meanings, key=lambda symbol: (len(symbol), symbol))
    answer = "".join(meanings[symbol] for symbol in symbols)
    new_ids = np.array([symbols.index(sign) for sign in signs], dtype=np.int16)
    ids = np.where(plain.ids == MARK, plain.ids, new_ids[plain.ids])
    ciphertext = replace(plain, symbols=tuple(symbols), ids=ids)
    return Puzzle(
        ciphertext,
        notes=(_KEYWORD_NOTES[cipher.keying],) if cipher.keying in _KEYWORD_NOTES else (),
        no_self=True,
        language=language.code,
        answer=Key(answer),
        family=HOMOPHONIC if cipher.homophones else SIMPLE,
        keying=cipher.keying,
        keywords=tuple(map(language.alphabet.only_letters, cipher.keywords)),
        wording=_wording(plaintext, ciphertext, answer, language),
    )


def giving(puzzle: Puzzle, letters: str) -> Puzzle:
    """`puzzle` with a clue for each of these plain letters that its text has."""
    answer = puzzle.answer.letters if puzzle.answer else ""
    given = {symbol: letter for symbol, letter in enumerate(answer) if letter in letters}
    return replace(puzzle, clues={**puzzle.clues, **given})


def _wording(plaintext: str, ciphertext: Ciphertext, answer: str, language: Language) -> str:
    """The setter's own case, spaces and accents, unless the end of a game would guess them."""
    if len(plaintext) > LONGEST:
        return ""
    text = " ".join(clean(plaintext).split())
    caseless = ciphertext.spacing is Spacing.WORDS and (text.isupper() or text.islower())
    return "" if caseless or text == wording_of(ciphertext, answer, language) else text


def _plain_cells(plaintext: str, language: Language, cipher: Cipher) -> Ciphertext:
    """The plaintext as cells whose symbols are its own letters."""
    text = language.alphabet.fold(clean(plaintext))
    letters = set(filter(str.isalpha, set(text)))
    if not letters:
        raise InputError("the text has no letters to encipher")
    if foreign := letters - set(language.alphabet.letters):
        letter = min(foreign)  # It is named too, since it may look just like one of the alphabet.
        raise InputError(
            f"the text has {letter} ({unicodedata.name(letter, 'a letter').lower()}),"
            f" which {language.name} lacks:"
            " respell it, or choose another --lang or --model"
        )
    if (cipher.homophones or cipher.symbols is not Symbols.LETTERS) and (
        sign := re.search(r"""[^\w\s.,;:!?'"()–—-]|\d""", text)
    ):
        signs = "symbols" if cipher.homophones else cipher.symbols.value
        raise InputError(f"{sign[0]} would look like one of the {signs}: spell it out")
    if not cipher.spaces:
        return read_ciphertext(re.sub(r"[\W_]+", "", text), Spacing.NONE, Script.LETTERS)
    if cipher.symbols is Symbols.NUMBERS:
        text = re.sub(r"(?<=\w)-(?=\w)", " ", text)  # A hyphen joins the numbers of one word.
    return read_ciphertext(text, Spacing.WORDS, Script.LETTERS)
