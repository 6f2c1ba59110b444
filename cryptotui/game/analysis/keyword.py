"""From a key to its keyword, and from a keyword to the key."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp, perm
from typing import NamedTuple

from cryptotui.game.rules.state import State, Symbol
from cryptotui.language.alphabet import Alphabet
from cryptotui.language.model import Model
from cryptotui.puzzle.family import SIMPLE
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.key_rows import cipher_alphabet, stated_keying
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter.alphabets import slides

ONE_KEYWORD = (Keying.K1, Keying.K2, Keying.K3)
CERTAIN = 0.9
"""The probability from which a keyword that was worked out is named."""
MOST_RIVALS = 200
FEWEST_LETTERS, RAREST_NAMED = 5, -14.5
"""A word with fewer different letters, or rarer, is too often a phrase's double: ITS for IT IS."""
LISTED_SHARE = 0.25
"""The share of pasted puzzles that are taken to have a keyword from the dictionary."""


class Placing(NamedTuple):
    """A keyword's alphabet at one shift, set against the letters on the board."""

    keying: Keying
    letters: dict[Symbol, str]
    agreeing: list[Symbol]
    differing: list[Symbol]


@lru_cache(maxsize=4)
def keywords_of(puzzle: Puzzle, key: Key, model: Model) -> tuple[str, ...]:
    """The stored keywords, or else the one word that surely made `key`. Empty if in doubt."""
    stated = stated_keying(puzzle)
    if puzzle.family != SIMPLE:
        return ()
    if puzzle.keywords or stated is Keying.K4 or (puzzle.answer and stated is Keying.RANDOM):
        return puzzle.keywords
    letters, symbols = model.alphabet.letters, puzzle.ciphertext.symbols
    row = cipher_alphabet(symbols, letters)
    pairs = [
        (row.index(symbol), letters.index(letter))
        for symbol, letter in zip(symbols, key.letters, strict=True)
        if row and letter in letters
    ]
    # Setters' names for the kinds differ, and so all are tried whichever is stated.
    return _recovered(pairs, model) if pairs else ()


def whole_alphabet(puzzle: Puzzle, key: Key, alphabet: Alphabet) -> dict[Symbol, str]:
    """The letter of every symbol, absent ones too, if the stored keywords give it."""
    found = placings(puzzle, alphabet, puzzle.keywords, State(tuple(key.letters)))
    return found[0].letters if len(found) == 1 and not found[0].differing else {}


def placings(
    puzzle: Puzzle, alphabet: Alphabet, keywords: Sequence[str], state: State
) -> list[Placing]:
    """The different keys from these keywords that agree best with the board."""
    symbols = puzzle.ciphertext.symbols
    row = cipher_alphabet(symbols, alphabet.letters)
    if not (row and keywords and set("".join(keywords)) <= set(alphabet.letters)):
        return []
    names: dict[str, Symbol] = {
        letter: symbols.index(written) if written in symbols else written
        for letter, written in zip(alphabet.letters, row, strict=True)
    }
    # Pencil counts only when there is no ink: it may be what the last keyword left.
    guesses = {s: c for s, c in state.entries.items() if c in alphabet.letters}
    known = {s: c for s, c in guesses.items() if s not in state.pencilled} or guesses
    stated = stated_keying(puzzle)
    kinds = ONE_KEYWORD if stated is Keying.RANDOM else (stated,)
    found = {
        tuple(sorted(key.items())): _against(keying, {names[key[p]]: p for p in key}, known)
        for keying in ((Keying.K4,) if len(keywords) > 1 else kinds)
        for key in slides(alphabet, keying, keywords)
    }
    most = max(len(placing.agreeing) for placing in found.values())
    return [placing for placing in found.values() if len(placing.agreeing) == most]


def _against(keying: Keying, letters: dict[Symbol, str], known: Mapping[Symbol, str]) -> Placing:
    agreeing = [symbol for symbol, guess in known.items() if letters.get(symbol) == guess]
    return Placing(keying, letters, agreeing, [s for s in known if s not in agreeing])


def _recovered(pairs: list[tuple[int, int]], model: Model) -> tuple[str, ...]:
    """Each word that gives the key, against the others, an unlisted keyword and none at all."""
    from cryptotui.solver.confidence.key_priors import keyword_log_odds
    from cryptotui.tutor.keywords import keywords_in

    table, letters = keywords_in(model), model.alphabet.letters
    lift = LISTED_SHARE * perm(len(letters), len(pairs)) / len(letters) / len(ONE_KEYWORD)
    odds: dict[str, float] = defaultdict(float)
    for keying in ONE_KEYWORD:
        rows = table.fitting(keying, pairs)
        if len(rows) > MOST_RIVALS:
            return ()
        for row in rows.tolist():
            odds[table.spelling(row)] += lift * table.weights[row]
    written, plain = zip(*((letters[c], letters[p]) for c, p in pairs), strict=True)
    total = sum(odds.values()) + exp(keyword_log_odds(Key("".join(plain)), written, letters))
    best = max(odds, key=odds.__getitem__, default="")
    # TELESCOPES makes the same alphabet as TELESCOPE, and is no rival to it.
    plural = odds[f"{best}S"] if "S" in best else 0
    share = (odds[best] + plural) / total
    telling = (
        len(set(best)) >= FEWEST_LETTERS and (model.lexicon.log_prob(best) or 0) > RAREST_NAMED
    )
    return (best,) if telling and share > CERTAIN else ()
