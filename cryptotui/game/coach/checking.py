"""How the board stands against the stored answer or, failing one, the solver's readings."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from cryptotui.game.analysis.analysis import Analysis
from cryptotui.game.coach.advice import Advice, Tone, odds, symbol_name
from cryptotui.game.rules.game import Game
from cryptotui.game.rules.state import State
from cryptotui.phrasing import counted
from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.family import HOMOPHONIC
from cryptotui.puzzle.key import Key
from cryptotui.solver.replay import agreement
from cryptotui.solver.solution import NEGLIGIBLE, Reading, Solution, percent

PLAUSIBLE_MARGIN = 6.0
"""How far below the solver's best a reading may score on the meter. A rarer word costs up to
about four nats; a string that is no word costs ten."""
MOSTLY = 0.95
"""The share of a homophonic text that must be as the solver has it. Gibberish can score well."""
WORDS_SHOWN = 3
DIFFERENCES_SHOWN = 2


def against_answer(game: Game, answer: Key) -> Advice:
    """Which of the guesses differ from the answer."""
    guesses = game.state.guesses
    wrong = [symbol for symbol in game.differences(answer) if guesses[symbol]]
    if wrong:
        return Advice(
            _differing(game, len(wrong)), Tone.WARNING, marks=dict.fromkeys(wrong, "wrong")
        )
    left = counted(len(game.differences(answer)), _unit(game))
    return Advice(f"Your letters in the text are right, with {left} to go.", Tone.GOOD)


def full_but_unsolved(game: Game, answer: Key) -> Advice:
    """How many letters differ, without saying which."""
    text = _differing(game, len(game.differences(answer)))
    return Advice(f"The grid is full. {text} Enter shows where, and counts as a hint.")


def plausible(game: Game, analysis: Analysis, solution: Solution) -> bool:
    """Whether the board is a whole reading that a fair judge could not call wrong."""
    if _among_rivals(game, solution):
        return True
    state = game.state
    if not state.full or state.clashes or game.unchanged:
        return False
    best = replace(state, guesses=tuple(solution.best.key.letters))
    alike = agreement(
        Key("".join(state.guesses)), solution.best.key, analysis.ciphertext.counts.tolist()
    )
    if state.family == HOMOPHONIC and alike < MOSTLY:
        return False
    return analysis.score(state) >= analysis.score(best) - PLAUSIBLE_MARGIN


def against_solver(game: Game, analysis: Analysis, solution: Solution) -> Advice:
    """How well the guesses agree with the solver. The solver is no answer, so none is "wrong"."""
    guesses = game.state.guesses
    apart = [symbol for symbol in game.differences(solution.best.key) if guesses[symbol]]
    marks = dict.fromkeys(apart, "doubtful")
    if plausible(game, analysis, solution) and not solution.warning:
        if not apart:
            rivals = doubts(analysis, solution) or "The solver reads it the same way."
        elif solution.uncertain and _among_rivals(game, solution):
            rivals = _rivals(analysis, solution)
        else:
            rivals = _contrast(analysis, solution.best, guesses, apart)
        return Advice(f"Your reading is plausible. {rivals}", Tone.GOOD, marks=marks)
    filled = sum(map(bool, guesses))
    text = f"The solver agrees with {filled - len(apart)} of your {counted(filled, _unit(game))}. "
    text += solution.warning or f"Its own confidence is {percent(solution.confidence)}."
    return Advice(text, Tone.WARNING if apart or solution.warning else Tone.GOOD, marks=marks)


def doubtful_symbols(solution: Solution) -> list[int]:
    """The symbols that the solver is unsure of."""
    symbols = solution.puzzle.ciphertext.symbols
    return [symbols.index(written) for written in solution.uncertain]


def doubt_marks(analysis: Analysis, solution: Solution) -> dict[int, str]:
    """Marks for the doubtful symbols, and for those that no word of the language confirms."""
    unconfirmed = set(analysis.set_aside) - solution.puzzle.clues.keys()
    return dict.fromkeys([*doubtful_symbols(solution), *unconfirmed], "doubtful")


def doubts(analysis: Analysis, solution: Solution) -> str:
    """A sentence on the most doubtful word or letter, and one on a word that may be misprinted."""
    text = ""
    if solution.uncertain:
        text = _rivals(analysis, solution)
    elif marks := doubt_marks(analysis, solution):
        names = ", ".join(symbol_name(analysis.ciphertext, symbol) for symbol in marks)
        text = f"Only a name or a code has {names}."
    if odd := [word for word in solution.odd_words if word not in text.split()]:
        words = ", ".join(odd[:WORDS_SHOWN])
        text += f" Not in the dictionary: {words}. If misprinted, * corrects one cell."
    return text.strip()


def rivals_for(symbol: int, analysis: Analysis, solution: Solution) -> str:
    """The readings of a doubtful symbol: as whole words where it stands in one."""
    words: dict[str, float] = {}
    for reading in solution.readings:
        word = _read(analysis, _word_with(symbol, analysis, reading), reading.key.letters)
        words[word] = words.get(word, 0.0) + reading.probability
    ranked = sorted(words.items(), key=lambda word: -word[1])
    listed = odds(islice((word for word in ranked if word[1] >= NEGLIGIBLE), WORDS_SHOWN))
    if len(ranked[0][0]) > 1:
        return listed
    return f"{symbol_name(analysis.ciphertext, symbol)} is {listed}"


def _among_rivals(game: Game, solution: Solution) -> bool:
    return any(game.reads_as(r.key) for r in solution.readings if r.probability >= NEGLIGIBLE)


def _rivals(analysis: Analysis, solution: Solution) -> str:
    doubtful = doubtful_symbols(solution)
    more = f" ({len(doubtful)} letters in doubt)" if len(doubtful) > 1 else ""
    return f"Rivals: {rivals_for(doubtful[0], analysis, solution)}{more}."


def _contrast(analysis: Analysis, best: Reading, guesses: Sequence[str], apart: list[int]) -> str:
    """The first words in which the board differs from the solver's reading."""
    places = sorted({_word_with(s, analysis, best) for s in apart}, key=lambda cells: cells.start)
    theirs, ours = (
        " and ".join(_read(analysis, cells, letters) for cells in places[:DIFFERENCES_SHOWN])
        for letters in (best.key.letters, guesses)
    )
    more = ", among others" if len(places) > DIFFERENCES_SHOWN else ""
    return f"The solver has {theirs} where you have {ours}{more}."


def _word_with(symbol: int, analysis: Analysis, reading: Reading) -> range:
    """The cells of the first word that has `symbol`, or its one cell if it is in no word."""
    text = analysis.ciphertext
    cell = int((text.ids == symbol).argmax())
    if not any(cell in code for code in text.codes):
        if span := analysis.word_at(cell, State(tuple(reading.key.letters))):
            return span.cells
        if reading.breaks:
            edges = (0, *reading.breaks, len(text.ids))
            after = bisect_right(edges, cell)
            return range(edges[after - 1], edges[after])
    return range(cell, cell + 1)


def _read(analysis: Analysis, cells: range, letters: Sequence[str]) -> str:
    text = analysis.ciphertext
    symbols = zip(cells, text.ids[cells].tolist(), strict=True)
    return "".join(text.template[cell] if s == MARK else letters[s] for cell, s in symbols)


def _unit(game: Game) -> str:
    """What guesses are counted in. There are not 180 letters to go."""
    return "symbol" if game.puzzle.family == HOMOPHONIC else "letter"


def _differing(game: Game, count: int) -> str:
    subject = f"One {_unit(game)} differs" if count == 1 else f"{count} {_unit(game)}s differ"
    return f"{subject} from the answer."
