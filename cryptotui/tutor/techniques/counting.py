"""How often a symbol occurs, and where in its words."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from cryptotui.tutor.odds import Floats, Odds
from cryptotui.tutor.position import Position
from cryptotui.tutor.sharing import allotment
from cryptotui.tutor.step import LONG_SHOT, Step, Technique, Telling, calibrated
from cryptotui.tutor.wording import listed, number, several, times

STEADINESS = 30.0
"""The shape of a negative binomial: a letter's share varies by a fifth from text to text."""
SHARED_STEADINESS = 6.0
"""The same for one of a letter's symbols, which are not used quite alike."""
SYMBOLS_COUNTED = 3
LEAST_COUNT = 4
"""The fewest copies of a symbol that say anything about its letter."""
BALANCING_ROUNDS = 12
LETTERS_NAMED = 3
LOPSIDED, SELDOM = 2.5, 0.6
"""A letter favours one end of words by such a ratio, or has so little of its share of either."""
_RANKS = ("commonest", "second commonest", "third commonest")


def counting(position: Position) -> Iterator[Step]:
    """A common symbol is a common letter; which one shows in the words that it begins and ends."""
    symbols = [s for s in position.blanks[:SYMBOLS_COUNTED] if is_frequent(position, s)]
    if not symbols:
        return
    places = _places(position)
    if places is None:
        likelihoods = count_likelihoods(position)
    else:
        expected = position.usage.places * places.sum(axis=1, keepdims=True)
        likelihoods = _likelihoods(places, expected)
    chances = _balanced(likelihoods[position.blanks] * position.allowed[position.blanks], position)
    for symbol, weights in zip(symbols, chances, strict=False):
        odds = Odds.of_symbol(symbol, weights)
        if odds.best >= LONG_SHOT:
            tell = partial(_tell, position, symbol, odds, places)
            yield Step(Technique.COUNTING, position.way(odds), odds.best, tell)


def _tell(position: Position, symbol: int, odds: Odds, places: Floats | None) -> Telling:
    name = position.spell([symbol])
    seen = f"Symbol {name} is {_standing(position, symbol)}"
    likely = likely_letters(position, symbol, position.likeliest((symbol,), odds))
    if places is None:
        seen += f", so it stands for a common letter, such as {listed(likely, 'or')}"
        question = "Those are listed commonest first. Which suits its count?"
    else:
        seen += f". It {_edges(position, places[:, symbol])}. {_habits(position, likely)}"
        question = "Which fits best?"
    chance = calibrated(Technique.COUNTING, odds.best)
    answer = position.verdict(f"So {name} stands for", (symbol,), odds, chance)
    return Telling(position.copies(symbol), f"{seen}. {question}", f"{seen}. {answer}")


def likely_letters(position: Position, symbol: int, including: list[str]) -> list[str]:
    """These letters, and others that suit a symbol's count, in the order of their frequency."""
    weights = count_likelihoods(position)[symbol] * position.allowed[symbol]
    # The counts of the symbols are ranked, so the commonest goes best with the commonest letter.
    weights = weights * position.usage.letters
    suited = [position.letters[at] for at in np.argsort(-weights) if weights[at]]
    letters = list(dict.fromkeys(including + suited))[:LETTERS_NAMED]
    return sorted(letters, key=lambda c: -position.usage.letters[position.letters.index(c)])


def _habits(position: Position, letters: list[str]) -> str:
    """`Of the likely letters, E tends to end words, A to begin words and T to do both`."""
    sharing: dict[str, list[str]] = defaultdict(list)
    for letter in letters:
        at = position.letters.index(letter)
        begins, _, ends = position.usage.places[:, at] / position.usage.letters[at]
        if max(begins, ends) < SELDOM:
            habit = "stay inside words"
        elif max(begins, ends) < LOPSIDED * min(begins, ends):
            habit = "stand at either end of a word"
        else:
            habit = "begin words" if begins > ends else "end words"
        sharing[habit].append(letter)
    clauses = [
        f"{listed(group)} {'' if at else 'tend ' if group[1:] else 'tends '}to {habit}"
        for at, (habit, group) in enumerate(sharing.items())
    ]
    return f"Of the likely letters, {', '.join(clauses)}"


@lru_cache(maxsize=1)
def count_likelihoods(position: Position) -> Floats:
    """By symbol and letter, how well the letter explains the symbol's count."""
    counts = position.text.counts[None].astype(np.float64)
    if not position.distinct:
        # A letter with more symbols has more chances to be this one's, and fewer cells for each.
        sizes = allotment(position.text, position.model)
        expected = position.usage.letters * counts.sum() / sizes.sizes[:, None]
        tallies, rows = np.unique(counts, return_inverse=True)
        fits = _likelihoods(tallies[None], expected.reshape(1, -1), SHARED_STEADINESS)
        weights = (fits.reshape(-1, *expected.shape) * sizes.to_come(position.held)).sum(axis=1)
        return np.asarray(weights[rows.ravel()] + 1e-12)
    total = sum(n for s, n in enumerate(counts[0]) if position.may_be_letter(s))
    return _likelihoods(counts, position.usage.letters[None] * total)


def is_frequent(position: Position, symbol: int) -> bool:
    """Whether a symbol is among the few whose counts mean much."""
    common = position.text.counts[symbol] >= LEAST_COUNT
    return bool(position.distinct and common and _rank(position, symbol) < SYMBOLS_COUNTED)


def _standing(position: Position, symbol: int) -> str:
    """`the commonest (12 times)`."""
    counts = position.text.counts
    count = times(int(counts[symbol]))
    if np.count_nonzero(counts == counts[symbol]) > 1:
        return f"one of the commonest ({count})"
    return f"the {_RANKS[_rank(position, symbol)]} ({count})"


def _rank(position: Position, symbol: int) -> int:
    commoner = np.flatnonzero(position.text.counts > position.text.counts[symbol]).tolist()
    return sum(map(position.may_be_letter, commoner))


def _places(position: Position) -> Floats | None:
    """How often each symbol begins a word, is inside one, and ends one."""
    if position.outline is None or not position.divided:
        return None
    tally = np.zeros((3, len(position.text.symbols)))
    for word, places in position.outline.places.items():
        for at, symbol in enumerate(word if len(word) > 1 else ()):
            if isinstance(symbol, int):
                tally[(at > 0) + (at == len(word) - 1), symbol] += len(places)
    return tally


def _edges(position: Position, places: Floats) -> str:
    begins, _, ends = map(int, places)
    if not (begins or ends):
        return "never begins or ends a word"
    if not (begins and ends):
        does, never = ("begins", "ends") if begins else ("ends", "begins")
        return f"{does} {position.at_least()}{several(begins + ends, 'word')} but {never} none"
    return f"begins {position.at_least()}{several(begins, 'word')} and ends {number(ends)}"


def _likelihoods(counts: Floats, expected: Floats, steadiness: float = STEADINESS) -> Floats:
    """From counts by place and symbol, and expected counts by place and letter."""
    expected = expected + 1e-9
    log = counts.T @ np.log(expected / (expected + steadiness))
    log -= steadiness * np.log1p(expected / steadiness).sum(axis=0)
    return np.asarray(np.exp(log - log.max(axis=1, keepdims=True)) + 1e-12)


def _balanced(likelihoods: Floats, position: Position) -> Floats:
    """Sinkhorn's scaling, by which each letter goes to one symbol: E must be somewhere."""
    expected = position.usage.letters * position.text.counts.sum()
    absent = _likelihoods(np.zeros((1, 1)), expected[None]) * position.free
    spare = max(int(position.free.sum()) - len(likelihoods), 0)
    table = np.vstack([likelihoods, np.repeat(absent, spare, axis=0)])
    for _ in range(BALANCING_ROUNDS):
        table /= table.sum(axis=1, keepdims=True) + 1e-300
        table /= table.sum(axis=0) + 1e-300
    return table
