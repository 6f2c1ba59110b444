"""Alphabets, and how a setter folds ordinary writing into one."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

APOSTROPHE = "'"
NOT_A_LETTER = 255
# The solver keeps sets of letters, with the apostrophe and the word break, in 64 bits.
MAX_LETTERS = 48

_RESPELLINGS = {"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "’": "'", "‘": "'", "ʼ": "'"}


def code_points(text: str) -> NDArray[np.uint32]:
    """The characters of `text` as numbers."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")


def from_code_points(points: NDArray[np.integer]) -> str:
    """The text whose characters have these numbers."""
    return points.astype("<u4", copy=False).tobytes().decode("utf-32-le", "surrogatepass")


@dataclass(frozen=True)
class Alphabet:
    """The capital letters of a language, in order. A letter's id is its place."""

    letters: str
    respellings: tuple[tuple[str, str], ...] = ()
    """Letters that setters write out, as German does Ä with AE."""
    elides: bool = False
    """Whether an apostrophe ends a word (L'EAU) and does not sit inside one (DON'T)."""

    def __len__(self) -> int:
        return len(self.letters)

    def fold(self, text: str) -> str:
        """`text` in capitals, without the accents that this alphabet lacks."""
        text = text.upper()
        if text.isascii():
            return text
        text = unicodedata.normalize("NFC", text)
        for char in set(text):
            if (folded := self._fold_letter(char)) != char:
                text = text.replace(char, folded)
        return text

    def only_letters(self, text: str) -> str:
        """`text` folded, and without its spaces and marks."""
        return "".join(filter(str.isalpha, self.fold(text)))

    def encode(self, folded: str) -> NDArray[np.uint8]:
        """The id of each character: `len(self)` for an apostrophe, else NOT_A_LETTER."""
        return self._ids.take(code_points(folded), mode="clip")

    def decode(self, ids: NDArray[np.uint8]) -> str:
        """The word that letter ids spell."""
        spelled = self.letters + APOSTROPHE
        return "".join([spelled[letter] for letter in ids.tolist()])

    def _fold_letter(self, char: str) -> str:
        if char in self.letters:
            return char
        if respelled := (_RESPELLINGS | dict(self.respellings)).get(char):
            return respelled
        base = unicodedata.normalize("NFD", char)[0]
        return base if base in self.letters else char

    @cached_property
    def _ids(self) -> NDArray[np.uint8]:
        points = code_points(self.letters + APOSTROPHE)
        ids = np.full(int(points.max()) + 2, NOT_A_LETTER, dtype=np.uint8)
        ids[points] = np.arange(len(points))
        return ids


@dataclass(frozen=True)
class Language:
    """A language's code, its name in English, and its alphabet."""

    code: str
    name: str
    alphabet: Alphabet


def nameless(alphabet: Alphabet) -> Language:
    """The language of a user's model, when only its letters are known."""
    return Language("und", "the model's language", alphabet)


_LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
ENGLISH = Language("en", "English", Alphabet(_LATIN))
LANGUAGES = {
    language.code: language
    for language in (
        ENGLISH,
        Language("es", "Spanish", Alphabet(_LATIN.replace("N", "NÑ"))),
        Language("fr", "French", Alphabet(_LATIN, elides=True)),
        Language("de", "German", Alphabet(_LATIN, (("Ä", "AE"), ("Ö", "OE"), ("Ü", "UE")))),
    )
}
"""The languages whose models are shipped."""
LARGEST_ALPHABET = max(len(language.alphabet) for language in LANGUAGES.values())
"""The most letters in a shipped language."""
