"""How a win stands beside the player's others."""

from collections.abc import Sequence
from datetime import date

from cryptotui.game.progress.records import Result, fingerprint
from cryptotui.game.progress.share import clock_face
from cryptotui.game.progress.statistics import OWN_WINS, Statistics, Tally, grade_of
from cryptotui.game.rules.game import Game, Outcome
from cryptotui.phrasing import counted

_ENOUGH_FOR_USUAL = 3


def standing(game: Game, results: Sequence[Result], today: date, timed: bool) -> str:
    """The time beside those of the same difficulty, and the streak. Nothing, unless it is a win."""
    if game.outcome not in OWN_WINS:
        return ""
    streak = Statistics.of(results, today).streak
    sentences = [_comparison(game, results)] if timed else []
    if streak:
        sentences.append(f"Streak: {counted(streak, 'day')}.")
    return " ".join(sentences)


def _comparison(game: Game, results: Sequence[Result]) -> str:
    """Like with like: a hinted win is set beside hinted ones, and never takes the best time."""
    name, grade = fingerprint(game.puzzle.ciphertext), grade_of(game.puzzle.difficulty)
    own = [result for result in results if result.fingerprint == name]
    if own and (own[-1].outcome, int(own[-1].seconds)) != (game.outcome, int(game.seconds)):
        return "You had finished this one before, so it sets no record."
    earlier = results[: results.index(own[-1])] if own else results
    others = Tally.of([result for result in earlier if grade_of(result.difficulty) == grade])
    kind = f"{game.outcome.value} {grade if game.puzzle.difficulty else ''}".strip()
    best, usual = others.best(game.outcome), others.median(game.outcome)
    if best is None or usual is None:
        return f"Your first {kind} win."
    beaten = game.outcome is Outcome.UNAIDED and int(game.seconds) < int(best)
    text = f"A new {kind} best! It was" if beaten else f"Your {kind} best is"
    text += f" {clock_face(best)}"
    if others.count(game.outcome) >= _ENOUGH_FOR_USUAL:
        text += f"; you usually take {clock_face(usual)}"
    return f"{text}."
