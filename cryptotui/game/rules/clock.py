"""The clock, which counts only time spent looking at an unfinished puzzle."""

import time
from collections.abc import Callable

from cryptotui.game.rules.game import Game

# The screen ticks every second. A much longer gap means that the machine slept, or that the
# program was suspended.
LONGEST_TICK = 3.0


class Clock:
    """Adds to a game's `seconds` while it runs."""

    def __init__(self, game: Game, now: Callable[[], float] = time.monotonic) -> None:
        self._game = game
        self._now = now
        self._since: float | None = None

    def start(self) -> None:
        """Count from now."""
        self.tick()
        self._since = self._now()

    def stop(self) -> None:
        """Count no more until started again."""
        self.tick()
        self._since = None

    def tick(self) -> None:
        """Bring the game's time up to date."""
        if self._since is None:
            return
        since, self._since = self._since, self._now()
        if not self._game.over:
            self._game.seconds += min(self._since - since, LONGEST_TICK)
