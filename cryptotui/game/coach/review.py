"""A finished game beside the tutor's walk: each step, and what its letters cost the player."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from cryptotui.game.coach.advice import symbol_name
from cryptotui.game.progress.share import clock_face
from cryptotui.game.rules.game import Game
from cryptotui.game.rules.state import Kind, Move, State
from cryptotui.puzzle.key import Key
from cryptotui.tutor.step import Step
from cryptotui.tutor.tutor import Tutor
from cryptotui.tutor.wording import listed, name_of

DETOURS_SHOWN = 2
_FILLED_BY = {
    Kind.REVEAL: "a hint filled it in",
    Kind.AUTOSOLVE: "autosolve took over",
    Kind.GIVE_UP: "you gave up",
}


class Stage(NamedTuple):
    """One step of the walk."""

    step: Step
    state: State
    """The board once the step is made."""
    seconds: float
    """The time that the player spent before getting the step's letters."""
    play: str
    """A sentence on how they got them."""


class _Settling(NamedTuple):
    """How a symbol came by its letter for good."""

    seconds: float
    kind: Kind


def review(game: Game, tutor: Tutor, key: Key) -> list[Stage]:
    """The walk to `key`, with the player's time shared out among its steps."""
    settled, stages = _settlings(game, key), []
    timed, state = any(game.save().times), State.opening(game.puzzle)
    for step, _ in tutor.walk(key):
        state = state.after(Move.of(Kind.GUESS, step.letters))
        own = [settled[symbol] for symbol in step.letters if symbol in settled]
        seconds = sum(settling.seconds for settling in own)
        clauses = [f"spent {clock_face(round(seconds))} here"] * timed + _detours(game, step)
        play = f"You {listed(clauses)}" if clauses else ""
        if helped := next((_FILLED_BY[kind] for _, kind in own if kind in _FILLED_BY), None):
            play = f"{play}; then {helped}" if play else helped.capitalize()
        stages.append(Stage(step, state, seconds, play and f"{play}."))
    return stages


def _settlings(game: Game, key: Key) -> dict[int, _Settling]:
    """The time since the last letter that stayed goes to those that a move puts right for good."""
    last_change = {
        symbol: number
        for number, (before, after) in enumerate(pairwise(game.history))
        for symbol, letter in enumerate(key.letters)
        if before.guesses[symbol] != after.guesses[symbol] == letter
    }
    by_move: dict[int, list[int]] = defaultdict(list)
    for symbol, number in last_change.items():
        by_move[number].append(symbol)
    settled: dict[int, _Settling] = {}
    save, since = game.save(), 0.0
    for number, symbols in sorted(by_move.items()):
        share, since = max(save.times[number] - since, 0.0) / len(symbols), save.times[number]
        settled |= dict.fromkeys(symbols, _Settling(share, save.moves[number].kind))
    return settled


def _detours(game: Game, step: Step) -> list[str]:
    """The wrong letters that the player gave to the step's symbols."""
    moves = game.save().moves[: game.save().index]
    tried = dict.fromkeys(
        f"{name_of(letter)} for {symbol_name(game.puzzle.ciphertext, symbol)}"
        for move in moves
        if move.kind is Kind.GUESS
        for symbol, letter in move.letters
        if letter and letter != step.letters.get(symbol, letter)
    )
    return [f"tried {', '.join(list(tried)[:DETOURS_SHOWN])} first"] if tried else []
