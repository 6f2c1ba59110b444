"""The list that `/` shows: dictionary words that could stand at the cursor. It knows no answer."""

from collections.abc import Iterator
from heapq import merge
from itertools import islice
from typing import NamedTuple

from cryptotui.game.analysis.analysis import Analysis
from cryptotui.game.rules.state import State
from cryptotui.language.tables import LONGEST_WORD
from cryptotui.puzzle.pieces import Pieces
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.words import Word
from cryptotui.tutor.decency import is_decent
from cryptotui.tutor.odds import Odds
from cryptotui.tutor.position import Jottings, Position
from cryptotui.tutor.shared_tiling import shared_tiling
from cryptotui.tutor.tiling import LONGEST, tiling

RARE_WORD = 0.02
"""The chance that a word is too rare to be laid as a tile."""


class Fit(NamedTuple):
    """A dictionary word that could stand in some cells."""

    text: str
    probability: float
    cells: range
    letters: dict[int, str]
    """The guesses that would enter it."""


def words_at(cell: int, puzzle: Puzzle, analysis: Analysis, state: State, most: int) -> list[Fit]:
    """The likeliest words that keep to the guesses and to the puzzle's rules. None is coarse."""
    model = analysis.model
    known = {s: guess for s, guess in state.sound.items() if guess in model.alphabet.letters}
    absent = tuple(pair for pair in state.absent.items() if pair[0] not in state.contested)
    position = Position(puzzle, model, known, None, Jottings(state.breaks, absent=absent))
    whole = analysis.word_at(cell, state)
    weights = {whole: 1.0} if whole else _possible_words(position, cell)
    odds = {word: found for word in weights if (found := _odds(position, word)).best}
    total = sum(map(weights.__getitem__, odds))
    lists = (_fits(position, word, odds[word], weights[word] / total) for word in odds)
    fits = merge(*lists, key=lambda fit: -fit.probability)
    return list(islice((fit for fit in fits if is_decent(fit.text)), most))


def _possible_words(position: Position, cell: int) -> dict[Word, float]:
    """Without spaces: the runs that begin at a cell, and the whole of the piece that holds it.

    Each is weighed as a word by tiling, so that what follows it must read too.
    """
    pieces = Pieces(position.text, position.jottings.breaks)
    piece = pieces.at(cell)
    is_short = len(piece) <= LONGEST_WORD
    window = piece if is_short else range(cell, piece.stop)[: 2 * LONGEST]
    weights = {piece: RARE_WORD * pieces.word_chance(piece)} if is_short else {}
    layers = (tiling if position.distinct else shared_tiling)(position, window)
    for size, (starts, _, chances) in enumerate(layers, 1):
        run = piece if size == len(piece) else range(cell, cell + size)
        if chance := float(chances[starts == run.start - window.start].sum()):
            weights[run] = weights.get(run, 0.0) + chance * (1 if run == piece else pieces.unmarked)
    ids = position.text.ids
    return {Word(run, tuple(ids[run].tolist())): weight for run, weight in weights.items()}


def _odds(position: Position, word: Word) -> Odds:
    alike = position.puzzle.family.matching(word.spelling, position.model.lexicon)
    letters, shares = position.filling(word.spelling, position.agreeing(word.spelling, alike))
    return Odds.of(position.blanks_in(word.spelling), letters, shares * position.openness(letters))


def _fits(position: Position, word: Word, odds: Odds, weight: float) -> Iterator[Fit]:
    """The readings of one cipher word, the likeliest first."""
    for row, share in enumerate(odds.shares):
        text = position.read(word.spelling, position.way(odds, row))
        letters = {s: c for s, c in zip(word.spelling, text, strict=True) if isinstance(s, int)}
        yield Fit(text, weight * float(share), word.cells, letters)
