"""The kinds of puzzle that a player can ask for, and how a text becomes each."""

from collections import Counter
from dataclasses import replace
from enum import StrEnum
from random import Random

from cryptotui.language.alphabet import Alphabet, Language
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter.alphabets import Symbols
from cryptotui.setter.bank import keywords
from cryptotui.setter.encipher import Cipher, encipher, giving
from cryptotui.setter.grading import Difficulty, usual_homophones, words_of
from cryptotui.setter.homophones import most_symbols
from cryptotui.setter.misspelling import misspelled

FEWEST_WITHOUT_SPACES = 70
"""The letters that a person needs, when there are no words to look at."""
FEWEST_WITH_HOMOPHONES = 60
FEWEST_MISSPELLINGS = 2
_LONGEST_CRIB = 9
_MISSPELLED_NOTE = "Some words are misspelled on purpose, but they sound the same."


class Variety(StrEnum):
    """The values are written in the settings."""

    PLAIN = "plain"
    K1 = "k1"
    K2 = "k2"
    K3 = "k3"
    K4 = "k4"
    NO_SPACES = "no-spaces"
    MISSPELLED = "misspelled"
    SPANISH = "spanish"
    SYMBOLS = "symbols"
    HOMOPHONIC = "homophonic"

    @property
    def label(self) -> str:
        """Its name in a menu."""
        return self.value.replace("-", " ").capitalize()

    @property
    def description(self) -> str:
        """What to expect, in a sentence."""
        return _DESCRIPTIONS[self]

    @property
    def language(self) -> str:
        """The code of the language that it is dealt in."""
        return "es" if self is Variety.SPANISH else "en"


_DESCRIPTIONS = {
    Variety.PLAIN: "Letters for letters, with the spaces left in: an aristocrat.",
    Variety.K1: "The key's plain alphabet starts from a keyword.",
    Variety.K2: "The key's cipher alphabet starts from a keyword.",
    Variety.K3: "One keyword alphabet is slid against itself.",
    Variety.K4: "Each alphabet of the key has a keyword of its own.",
    Variety.NO_SPACES: "Groups of five: a patristocrat. Unless it is hard, you are told one word.",
    Variety.MISSPELLED: "A few words are spelled by ear, as in contests.",
    Variety.SPANISH: "A xenocrypt, in an alphabet with Ñ. Type ~ for that letter.",
    Variety.SYMBOLS: "Numbers, shapes or emoji in place of letters.",
    Variety.HOMOPHONIC: "Common letters have several symbols each: more, the harder it is.",
}
_KEYINGS = {keying.value: keying for keying in Keying}
_SIGNS = (Symbols.NUMBERS, Symbols.SHAPES, Symbols.EMOJI)


def can_be(variety: Variety, text: str) -> bool:
    """Whether a text is long enough for its kind, or has words enough to misspell."""
    if variety is Variety.MISSPELLED:
        changed = sum(map(str.__ne__, text.upper().split(), misspelled(text).split()))
        return changed >= FEWEST_MISSPELLINGS
    if variety is Variety.HOMOPHONIC and any(map(str.isdigit, text)):
        return False
    fewest = {Variety.NO_SPACES: FEWEST_WITHOUT_SPACES, Variety.HOMOPHONIC: FEWEST_WITH_HOMOPHONES}
    return sum(map(str.isalpha, text)) >= fewest.get(variety, 0)


def homophonic(cipher: Cipher, text: str, difficulty: Difficulty, alphabet: Alphabet) -> Cipher:
    """`cipher` with as many homophones as suit the text, unless it says how many."""
    usual = usual_homophones(alphabet.only_letters(text), difficulty)
    size = cipher.homophones or min(usual, most_symbols(alphabet, cipher.symbols))
    return replace(cipher, homophones=size)


def set_as(
    variety: Variety, text: str, difficulty: Difficulty, language: Language, rng: Random
) -> Puzzle:
    """A puzzle of a text that has this difficulty. Whether it is fair is the caller's concern."""
    keying = _KEYINGS.get(variety.value, Keying.RANDOM)
    cipher = Cipher(
        keying,
        tuple(rng.sample(keywords(language.code), keying.keywords)),
        rng.choice(_SIGNS) if variety is Variety.SYMBOLS else Symbols.LETTERS,
        spaces=variety is not Variety.NO_SPACES,
    )
    if variety is Variety.HOMOPHONIC:
        cipher = homophonic(cipher, text, difficulty, language.alphabet)
        # The solver's verdict on homophones varies with the key, so a text always gets the same.
        rng = Random(text)
    if variety is Variety.MISSPELLED:
        puzzle = encipher(misspelled(text), language, cipher, rng)
        puzzle = replace(puzzle, notes=(_MISSPELLED_NOTE,), wording=text)
    else:
        puzzle = encipher(text, language, cipher, rng)
    if variety is Variety.NO_SPACES:
        puzzle = _with_foothold(puzzle, words_of(text, language.alphabet), difficulty)
    return replace(puzzle, difficulty=difficulty.value)


def _with_foothold(puzzle: Puzzle, words: list[str], difficulty: Difficulty) -> Puzzle:
    """The puzzle with a crib unless it is hard, and its commonest letter too if it is easy."""
    cribs = [word for word in words if word.isalpha() and len(word) <= _LONGEST_CRIB]
    if difficulty is Difficulty.HARD or not cribs:
        return puzzle
    # Each letter counts once, and each repeat twice: repeats are what let a crib be placed.
    crib = max(cribs, key=lambda word: 2 * len(word) - len(set(word)))
    ((commonest, _),) = Counter("".join(words)).most_common(1)
    given = commonest if difficulty is Difficulty.EASY else ""
    return giving(replace(puzzle, cribs=(crib,)), given)
