"""What the game says of the pencil, word breaks and the keyword. None of it knows the answer."""

import re
from collections.abc import Mapping
from itertools import islice, pairwise

from cryptotui.game.analysis.keyword import placings
from cryptotui.game.coach.advice import Advice, Tone, symbol_name
from cryptotui.game.rules.game import Game
from cryptotui.game.rules.state import Kind, Move, Symbol
from cryptotui.language.alphabet import Language
from cryptotui.phrasing import counted
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.family import HOMOPHONIC
from cryptotui.puzzle.key_rows import cipher_alphabet, stated_keying
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.tutor.wording import listed

SECOND_THOUGHTS = 4
"""The letters that a player takes back before the pencil is mentioned."""
NAMED = 4
"""The most symbols that a sentence names."""


def opening_tip(puzzle: Puzzle, language: Language) -> str:
    """A line on the tools that this kind of puzzle calls for, if it calls for any."""
    tips = []
    if puzzle.family == HOMOPHONIC:
        tips.append("A homophonic cipher: several symbols may stand for the same letter.")
    if puzzle.ciphertext.spacing is Spacing.NONE:
        tips.append("The spaces are gone: Space marks a word break. ( pencils in a guess.")
    keying = stated_keying(puzzle)
    if keying is not Keying.RANDOM and _has_alphabet(puzzle, language):
        way = "ctrl+o and ctrl+k let" if keying is Keying.K2 else "ctrl+k lets"
        tips.append(f"{way} you fill in the whole key. @ tries a keyword.")
    return "\n".join(tips)


def pencil_tip(game: Game) -> Advice:
    """Once in a game, to a player who keeps changing their mind in ink."""
    states = game.history
    if any(state.pencilled for state in states):
        return Advice()
    changes = (
        at
        for at, (before, after) in enumerate(pairwise(states), 2)
        if not before.entries.items() <= after.entries.items()
    )
    if next(islice(changes, SECOND_THOUGHTS - 1, None), None) != len(states):
        return Advice()
    return Advice("Unsure of a letter? ( takes up a pencil, for guesses on trial.")


def refusal(game: Game, letters: Mapping[Symbol, str], pencil: bool) -> Advice | None:
    """Why these guesses cannot be written, if they cannot."""
    state = game.state
    for symbol, letter in letters.items():
        name = symbol_name(game.puzzle.ciphertext, symbol)
        if letter == state.entries.get(symbol, letter):
            continue
        if symbol in state.given:
            return Advice(f"{name} is a clue.")
        if symbol in state.locked:
            return Advice(f"{name} is locked. ctrl+l frees it.")
        if pencil and any(letters.values()) and symbol not in state.pencilled:
            return Advice(f"{name} is in ink. Erase it first, or put the pencil down with (.")
    return None


def try_keyword(game: Game, language: Language, typed: str) -> Advice:
    """Note the player's keyword, and pencil in its alphabet if their letters show its place."""
    puzzle, alphabet = game.puzzle, language.alphabet
    is_k4 = stated_keying(puzzle) is Keying.K4
    words = re.split(",|/" if re.search(",|/", typed) or not is_k4 else r"\s", typed)
    keywords = [word for word in map(alphabet.only_letters, words) if word]
    if not typed.strip():
        game.play(Move.of(Kind.KEYWORD, {}))
        return Advice()
    if not keywords or not set("".join(keywords)) <= set(alphabet.letters):
        return Advice(f"A keyword is spelled with the letters of {language.name}.", Tone.WARNING)
    if len(keywords) > 2 or (is_k4 and len(keywords) < 2):
        text = "A key has one keyword, or in K4 two: the plain row's, a comma, the cipher row's."
        return Advice(text, Tone.WARNING)
    if puzzle.family == HOMOPHONIC:
        return Advice("A homophonic key is no alphabet, so no keyword can be placed in it.")
    if not _has_alphabet(puzzle, language):
        return Advice("These symbols have no order of their own, so no keyword can be placed.")
    name = " and ".join(keywords)
    best, *rivals = placings(puzzle, alphabet, keywords, game.state)
    agreeing, differing = len(best.agreeing), len(best.differing)
    is_placed = not rivals and agreeing > differing
    game.play(Move.of(Kind.KEYWORD, best.letters if is_placed else {}, " ".join(keywords)))
    if differing and not is_placed:
        yours = counted(agreeing + differing, "letter")
        return Advice(f"Wherever {name} begins, it fits at most {agreeing} of your {yours}.")
    if not is_placed:
        return Advice(f"{name} is noted. When you have a letter or two, @ and Enter place it.")
    text = f"{name}, as {best.keying.name}, is pencilled in. ) inks it, and ctrl+x rubs it out."
    if not differing:
        return Advice(text)
    names = [symbol_name(puzzle.ciphertext, symbol) for symbol in best.differing]
    if differing > NAMED:
        names[NAMED:] = ["others"]
    return Advice(f"{text} It differs from your ink at {listed(names)}.", Tone.WARNING)


def _has_alphabet(puzzle: Puzzle, language: Language) -> bool:
    row = cipher_alphabet(puzzle.ciphertext.symbols, language.alphabet.letters)
    return bool(row) and puzzle.family != HOMOPHONIC
