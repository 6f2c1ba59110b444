"""Whole puzzles: enciphered, graded and given their clues, from one text or from many."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random

from cryptotui.errors import InputError
from cryptotui.formats.quotations.quotation import Quotation
from cryptotui.language.model import Model, load_model
from cryptotui.puzzle.family import HOMOPHONIC, SIMPLE, Family
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter.alphabets import Symbols
from cryptotui.setter.bank import BankText
from cryptotui.setter.encipher import Cipher, encipher, giving
from cryptotui.setter.fairness import made_fair
from cryptotui.setter.grading import (
    Difficulty,
    grade,
    is_promising,
    starting_letter,
    with_homophones,
    words_of,
)
from cryptotui.setter.varieties import Variety, homophonic
from cryptotui.solver.engine import Engine
from cryptotui.solver.tempered import TemperedEngine

# A search for the next puzzle ends after so many misses, lest a hopeless text take minutes.
_MAX_QUOTATIONS = 2000
_MAX_UNFAIR = 40


@dataclass(frozen=True)
class Recipe:
    """Everything about a puzzle but its text and its key."""

    model: Model
    cipher: Cipher
    given: str = ""
    """Plain letters to fill in."""
    starter: bool = False
    """Whether a hard puzzle gets a starting letter."""
    family: Family = SIMPLE

    @property
    def variety(self) -> Variety:
        """The kind of endless play that is nearest to it."""
        keyed = [variety for variety in Variety if variety.value == self.cipher.keying.value]
        wanted = {
            Variety.HOMOPHONIC: self.family == HOMOPHONIC,
            Variety.SPANISH: self.model.language.code == Variety.SPANISH.language,
            Variety.NO_SPACES: not self.cipher.spaces,
            **dict.fromkeys(keyed, True),
            Variety.SYMBOLS: self.cipher.symbols is not Symbols.LETTERS,
        }
        return next(filter(wanted.get, wanted), Variety.PLAIN)

    def compose(self, plaintext: str, rng: Random, known: Difficulty | None = None) -> Puzzle:
        """A puzzle of this text. Without a keyword, the text's most varied word serves as one."""
        cipher, alphabet = self.cipher, self.model.alphabet
        if (missing := cipher.keying.keywords - len(cipher.keywords)) > 0:
            words = dict.fromkeys(words_of(plaintext, alphabet))
            varied = sorted(words, key=lambda word: -len(set(word)))
            spare = [word for word in varied if word not in map(alphabet.fold, cipher.keywords)]
            cipher = replace(cipher, keywords=(*cipher.keywords, *[*spare, "", ""][:missing]))
        puzzle = encipher(plaintext, self.model.language, replace(cipher, homophones=0), rng)
        difficulty, given = known or grade(plaintext, self.model), alphabet.fold(self.given)
        if self.family == HOMOPHONIC:
            # Only now, since the number of symbols goes by the grade, which needs a sound text.
            cipher = homophonic(cipher, plaintext, difficulty, alphabet)
            puzzle = encipher(plaintext, self.model.language, cipher, rng)
            letters = alphabet.only_letters(plaintext)
            difficulty = with_homophones(difficulty, letters, cipher.homophones)
        if self.starter and difficulty is Difficulty.HARD:
            given += starting_letter(plaintext, self.model)
        return replace(giving(puzzle, given), difficulty=difficulty.value)


def fresh_puzzles(
    quotations: Iterable[Quotation],
    recipe: Recipe,
    difficulty: Difficulty | None,
    engine: Engine,
    rng: Random,
) -> Iterator[Puzzle]:
    """Fair puzzles of the wanted difficulty, for as long as the quotations yield them."""
    tried = unfair = 0
    for quotation in promising_first(quotations, difficulty):
        tried += 1
        puzzle = _from_quotation(quotation, recipe, rng)
        if puzzle and (difficulty is None or puzzle.difficulty == difficulty.value):
            if fair := made_fair(puzzle, engine):
                tried = unfair = 0
                yield fair
            else:
                unfair += 1
        if tried >= _MAX_QUOTATIONS or unfair >= _MAX_UNFAIR:
            return


def banked_puzzles(
    texts: Iterable[BankText], recipe: Recipe, difficulty: Difficulty | None, rng: Random
) -> Iterator[tuple[BankText, Puzzle]]:
    """Fair puzzles of these texts. The solver is asked only what the bank does not already say."""
    code, cipher = recipe.model.language.code, recipe.cipher
    twists = [Variety.NO_SPACES] * (not cipher.spaces)
    twists += [Variety.HOMOPHONIC] * (recipe.family == HOMOPHONIC)
    is_usual = recipe.family != HOMOPHONIC and all(twist.language == code for twist in twists)
    judged, unfair = is_usual and recipe.model is load_model(code), 0
    for text in texts:
        if set(twists) & set(text.unfair_as) or difficulty not in (None, text.difficulty):
            continue
        puzzle = _from_quotation(Quotation(text.text, "", text.topic), recipe, rng, text.difficulty)
        if puzzle and difficulty and puzzle.difficulty != difficulty.value:
            continue
        if puzzle and not judged:
            puzzle = made_fair(puzzle, TemperedEngine(recipe.model))
            unfair = 0 if puzzle else unfair + 1
        if unfair >= _MAX_UNFAIR:
            return
        if puzzle:
            yield text, replace(puzzle, afterword=text.afterword)


def promising_first(
    quotations: Iterable[Quotation], difficulty: Difficulty | None
) -> Iterator[Quotation]:
    """All of them, but last those whose length makes the difficulty unlikely: grading is slow."""
    put_off = []
    for quotation in quotations:
        if difficulty is None or is_promising(quotation.text, difficulty):
            yield quotation
        else:
            put_off.append(quotation)
    yield from put_off


def _from_quotation(
    quotation: Quotation, recipe: Recipe, rng: Random, known: Difficulty | None = None
) -> Puzzle | None:
    try:
        puzzle = recipe.compose(quotation.text, rng, known)
    except InputError:  # A foreign letter, say: there are other quotations.
        return None
    return replace(puzzle, title=quotation.title, author=quotation.author)
