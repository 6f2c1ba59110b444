"""What lists and statistics need to know of games, without opening them."""

from collections.abc import Sequence
from datetime import date, timedelta
from hashlib import blake2b
from typing import NamedTuple

from cryptotui.game.rules.game import Outcome
from cryptotui.puzzle.ciphertext import LOWER, MARK, UPPER, Ciphertext

GLIMPSE_CELLS = 160
FORGOTTEN_AFTER = timedelta(days=300)
"""The dailies come round each year. One that was finished this long ago is a new puzzle again."""


class SavedGame(NamedTuple):
    """One attempt at a puzzle."""

    id: int
    fingerprint: str
    title: str
    difficulty: str
    played: date
    seconds: float
    outcome: Outcome
    filled: float
    """The share of the symbols, clues aside, that have a guess."""
    glimpse: str
    begun: bool
    """Whether the player has made a move or taken any help, and not only looked."""

    @property
    def over(self) -> bool:
        """Whether it was won or given up."""
        return self.outcome is not Outcome.PLAYING

    def remembered_on(self, day: date) -> bool:
        """Whether it is still this puzzle's game on `day`."""
        return not self.over or day - self.played < FORGOTTEN_AFTER


class Result(NamedTuple):
    """How a puzzle ended, the first time."""

    day: date
    outcome: Outcome
    seconds: float
    difficulty: str
    fingerprint: str = ""


def standings(games: Sequence[SavedGame]) -> dict[str, SavedGame]:
    """The attempt that counts for each fingerprint. `games` has the last played first."""
    counted: dict[str, SavedGame] = {}
    for game in reversed(games):
        before = counted.get(game.fingerprint)
        if not (before and before.over and before.remembered_on(game.played)):
            counted[game.fingerprint] = game
    return counted


def unfinished_games(games: Sequence[SavedGame]) -> list[SavedGame]:
    """The attempts that were begun and that no later one has ended. `games` has the last first."""
    finished: set[str] = set()
    kept = []
    for game in games:
        if game.over:
            finished.add(game.fingerprint)
        elif game.begun and game.fingerprint not in finished:
            kept.append(game)
    return kept


def unbegun_games(games: Sequence[SavedGame]) -> list[SavedGame]:
    """A game for each puzzle that was only looked at. It may be a paste's only copy."""
    begun = {game.fingerprint for game in games if game.begun or game.over}
    return [*{game.fingerprint: game for game in games if game.fingerprint not in begun}.values()]


def fingerprint(ciphertext: Ciphertext) -> str:
    """A name for a puzzle that depends on its cells alone: not on its file, case or line ends."""
    shape = ciphertext.template.replace(LOWER, UPPER).replace("\n", " ")
    text = "\n".join([ciphertext.spacing.value, *ciphertext.symbols, shape])
    return blake2b(
        text.encode() + ciphertext.ids.astype("<i2").tobytes(), digest_size=16
    ).hexdigest()


def glimpse(ciphertext: Ciphertext, guesses: Sequence[str] = ()) -> str:
    """How the board begins: the guesses once there are any, and until then the symbols."""
    if any(guesses):
        shown = [guess or "_" for guess in guesses]
    else:
        shown = [f"{symbol} " if symbol.isdecimal() else symbol for symbol in ciphertext.symbols]
    cells = zip(ciphertext.template, ciphertext.ids[:GLIMPSE_CELLS].tolist(), strict=False)
    text = "".join([mark if symbol == MARK else shown[symbol] for mark, symbol in cells])
    return text.replace("\n", " ").rstrip() + ("…" if len(ciphertext.ids) > GLIMPSE_CELLS else "")
