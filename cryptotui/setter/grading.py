"""How hard a text is to solve by hand, from the guessing that it takes.

An imagined player knows how common each word is, and always guesses whichever word is easiest
with the letters found so far. The effort of a text is the sum of those guesses, in bits, scaled
by its length: a longer text has truer counts, and shows sooner whether a guess was right.
"""

import math
from collections import Counter
from enum import Enum

from cryptotui.language.alphabet import APOSTROPHE, Alphabet
from cryptotui.language.model import Model
from cryptotui.language.tokens import tokenizer


class Difficulty(Enum):
    """What a puzzle's label says."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


# The efforts that part the daily puzzles into Monday and Tuesday, midweek, and the weekend.
_EASY_BELOW = 26.0
_HARD_FROM = 31.0
# The length, in letters, at which effort is not scaled.
_USUAL_LENGTH = 80
# A rare word is hard to call to mind even when nothing else fits, and more so the blanker it is.
_RECALL = 0.5
# The frequency that is assumed for a word that the dictionary lacks.
_UNKNOWN_WORD = 1e-8
# A longer text gives its key away in its commonest words, so the others are not looked at.
_MAX_WORDS = 60
_CLUE_CANDIDATES = 8


class _Word:
    """A word of the text, and the dictionary words that its ciphertext could still be."""

    def __init__(self, word: str, model: Model) -> None:
        self.letters = model.alphabet.encode(word)
        self.blank = set(model.alphabet.encode(word.replace(APOSTROPHE, "")).tolist())
        self.distinct = len(self.blank)
        self.rivals, self.frequencies = model.lexicon.matching(word)
        log_prob = model.lexicon.log_prob(word)
        self.frequency = _UNKNOWN_WORD if log_prob is None else math.exp(log_prob)

    def learn(self, letter: int) -> None:
        """Keep the rivals that have `letter` just where this word has it."""
        fits = ((self.rivals == letter) == (self.letters == letter)).all(axis=1)
        self.rivals, self.frequencies = self.rivals[fits], self.frequencies[fits]
        self.blank.discard(letter)

    def effort(self) -> float:
        """The bits needed to tell the word from its rivals, and to think of it at all."""
        choosing = math.log2(max(1.0, float(self.frequencies.sum()) / self.frequency))
        recalling = -math.log2(self.frequency) * len(self.blank) / self.distinct
        return choosing + _RECALL * recalling


def words_of(plaintext: str, alphabet: Alphabet) -> list[str]:
    """The words of a text, as the dictionary spells them."""
    found = tokenizer(alphabet).findall(alphabet.fold(plaintext))
    return [word for word in found if word[0].isalpha()]


def effort(plaintext: str, model: Model, given: str = "") -> float:
    """The bits of guessing that uncover every letter, when the letters `given` are known."""
    spelled = Counter(words_of(plaintext, model.alphabet))
    words = [_Word(word, model) for word, _ in spelled.most_common(_MAX_WORDS)]
    length = max(1, sum(len(word) * count for word, count in spelled.items()))
    total, learned = 0.0, model.alphabet.encode(given).tolist()
    while True:
        for word in words:
            for letter in learned:
                word.learn(letter)
        if not (words := [word for word in words if word.blank]):
            return total * math.sqrt(_USUAL_LENGTH / length)
        easiest = min(words, key=_Word.effort)
        total += easiest.effort()
        learned = list(easiest.blank)


def grade(plaintext: str, model: Model) -> Difficulty:
    """The difficulty of a text, among puzzles of the same kind."""
    bits = effort(plaintext, model)
    if bits < _EASY_BELOW:
        return Difficulty.EASY
    return Difficulty.MEDIUM if bits < _HARD_FROM else Difficulty.HARD


def starting_letter(plaintext: str, model: Model) -> str:
    """Of the text's commonest letters, the one that saves the most effort as a clue."""
    counts = Counter(model.alphabet.only_letters(plaintext))
    common = [letter for letter, _ in counts.most_common(_CLUE_CANDIDATES)]
    return min(common, key=lambda letter: effort(plaintext, model, letter))
