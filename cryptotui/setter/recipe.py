"""Whole puzzles: enciphered, graded and given their clues, from one text or from many."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random

from cryptotui.errors import InputError
from cryptotui.formats.quotations.quotation import Quotation
from cryptotui.language.model import Model, load_model
from cryptotui.puzzle.family import HOMOPHONIC, SIMPLE, Family
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter.alphabets import Symbols
from cryptotui.setter.bank import BankText
from cryptotui.setter.encipher import Cipher, encipher, giving
from cryptotui.setter.fairness import made_fair
from cryptotui.setter.grading import (
    Difficulty,
    grade,
    promising_first,
    starting_letter,
    with_homophones,
    words_of,
)
from cryptotui.setter.varieties import Variety, homophonic
from cryptotui.solver.engine import Engine
from cryptotui.solver.tempered import TemperedEngine

# A search for the next puzzle gives up after so many misses, or a hopeless file would take minutes.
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
    labelled: bool = True
    """Whether anyone will see the difficulty. Grading is most of the work."""

    @property
    def variety(self) -> Variety:
        """The kind of endless play that is nearest to it."""
        if self.family == HOMOPHONIC:
            return Variety.HOMOPHONIC
        if self.model.language.code == Variety.SPANISH.language:
            return Variety.SPANISH
        if not self.cipher.spaces:
            return Variety.NO_SPACES
        if self.cipher.keying is not Keying.RANDOM:
            return Variety(self.cipher.keying.value)
        return Variety.PLAIN if self.cipher.symbols is Symbols.LETTERS else Variety.SYMBOLS

    def compose(self, plaintext: str, rng: Random, known: Difficulty | None = None) -> Puzzle:
        """A puzzle of this text. `known` is its difficulty, if it was graded before."""
        cipher, alphabet = self._cipher_for(plaintext), self.model.alphabet
        puzzle = encipher(plaintext, self.model.language, replace(cipher, homophones=0), rng)
        if not (self.labelled or self.starter or self.family == HOMOPHONIC):
            return giving(puzzle, alphabet.fold(self.given))
        difficulty, given = known or grade(plaintext, self.model), alphabet.fold(self.given)
        if self.family == HOMOPHONIC:
            # Again: the number of symbols goes by the grade, and the first pass checked the text.
            cipher = homophonic(cipher, plaintext, difficulty, alphabet)
            puzzle = encipher(plaintext, self.model.language, cipher, rng)
            letters = alphabet.only_letters(plaintext)
            difficulty = with_homophones(difficulty, letters, cipher.homophones)
        if self.starter and difficulty is Difficulty.HARD:
            given += starting_letter(plaintext, self.model)
        return replace(giving(puzzle, given), difficulty=difficulty.value)

    def _cipher_for(self, plaintext: str) -> Cipher:
        """If keywords are missing, the text's words with the most different letters serve."""
        cipher, alphabet = self.cipher, self.model.alphabet
        if len(cipher.keywords) == cipher.keying.keywords:
            return cipher
        words = dict.fromkeys(words_of(plaintext, alphabet))
        spare = [word for word in words if word not in map(alphabet.fold, cipher.keywords)]
        keywords = (*cipher.keywords, *sorted(spare, key=lambda word: -len(set(word))))
        if len(keywords) < cipher.keying.keywords:
            raise InputError("the text has too few words to take keywords from: use --keyword")
        return replace(cipher, keywords=keywords[: cipher.keying.keywords])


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
    twists: dict[str, bool] = {
        Variety.NO_SPACES: not recipe.cipher.spaces,
        Variety.HOMOPHONIC: recipe.family == HOMOPHONIC,
    }
    is_judged, unfair = _is_judged_in_bank(recipe), 0
    for text in texts:
        if any(map(twists.get, text.unfair_as)) or difficulty not in (None, text.difficulty):
            continue
        puzzle = _from_quotation(Quotation(text.text, "", text.topic), recipe, rng, text.difficulty)
        if puzzle is None or (difficulty and puzzle.difficulty != difficulty.value):
            continue
        if fair := puzzle if is_judged else made_fair(puzzle, TemperedEngine(recipe.model)):
            unfair = 0
            yield text, replace(fair, afterword=text.afterword)
        elif (unfair := unfair + 1) >= _MAX_UNFAIR:
            return


def _is_judged_in_bank(recipe: Recipe) -> bool:
    """Whether the bank's verdicts hold. A homophonic one holds for a single key alone."""
    code = recipe.model.language.code
    is_covered = recipe.cipher.spaces or code == Variety.NO_SPACES.language
    return is_covered and recipe.family != HOMOPHONIC and recipe.model is load_model(code)


def _from_quotation(
    quotation: Quotation, recipe: Recipe, rng: Random, known: Difficulty | None = None
) -> Puzzle | None:
    try:
        puzzle = recipe.compose(quotation.text, rng, known)
    except InputError:  # A foreign letter, say: there are other quotations.
        return None
    return replace(puzzle, title=quotation.title, author=quotation.author)
