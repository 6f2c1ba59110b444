"""A finished game beside the tutor's walk: each step, and what its letters cost the player."""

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
    Kind.REVEAL: "A hint filled it in.",
    Kind.AUTOSOLVE: "Autosolve filled it in.",
    Kind.GIVE_UP: "It was still open when you gave up.",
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


def review(game: Game, tutor: Tutor, key: Key) -> list[Stage]:
    """The walk to `key`. A move's time goes to the first step that has any of its letters."""
    save, settled, stages = game.save(), _settling_moves(game, key), []
    numbers = sorted(set(settled.values()))
    clocks = [0.0, *(save.times[number] for number in numbers)]
    waits = {n: max(b - a, 0.0) for n, (a, b) in zip(numbers, pairwise(clocks), strict=True)}
    state = State.opening(game.puzzle)
    for step, _ in tutor.walk(key):
        state = state.after(Move.of(Kind.GUESS, step.letters))
        moves = [settled[symbol] for symbol in step.letters if symbol in settled]
        seconds = sum(waits.pop(number, 0.0) for number in moves)
        clauses = [f"spent {clock_face(round(seconds))} here"] if round(seconds) else []
        clauses += _detours(game, step)
        play = [f"You {listed(clauses)}."] if clauses else []
        kinds = {save.moves[number].kind for number in moves}
        play += [sentence for kind, sentence in _FILLED_BY.items() if kind in kinds][-1:]
        stages.append(Stage(step, state, seconds, " ".join(play)))
    return stages


def _settling_moves(game: Game, key: Key) -> dict[int, int]:
    """For each symbol, the number of the move that last put it right."""
    return {
        symbol: number
        for number, (before, after) in enumerate(pairwise(game.history))
        for symbol, letter in enumerate(key.letters)
        if before.guesses[symbol] != after.guesses[symbol] == letter
    }


def _detours(game: Game, step: Step) -> list[str]:
    """The wrong letters that the player gave to the step's symbols."""
    save = game.save()
    tried = dict.fromkeys(
        f"{name_of(letter)} for {symbol_name(game.puzzle.ciphertext, symbol)}"
        for move in save.moves[: save.index]
        if move.kind in (Kind.GUESS, Kind.PENCIL)
        for symbol, letter in move.letters
        if isinstance(symbol, int) and letter and letter != step.letters.get(symbol, letter)
    )
    return [f"tried {', '.join(list(tried)[:DETOURS_SHOWN])} first"] if tried else []
