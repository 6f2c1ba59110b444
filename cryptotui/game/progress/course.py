"""The order in which a pack is played: where it opens, what comes next, and what must wait."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta

from cryptotui.errors import InputError
from cryptotui.formats.pack.pack import Pack
from cryptotui.game.progress.records import SavedGame, fingerprint

Standings = Mapping[str, SavedGame]
"""The game that counts for each fingerprint."""


def first_unfinished(pack: Pack, games: Standings) -> int | None:
    """The index of the first puzzle that can be read and has not ended. None if all have."""
    if not any(game.over for game in games.values()):
        return 0
    for index in range(len(pack)):
        with suppress(InputError):
            if not _is_over(pack, index, games):
                return index
    return None


def check_open(pack: Pack, index: int, games: Standings) -> None:
    """Raise InputError for a story's chapter that would give away the one before."""
    if pack.story and index and not any(_is_over(pack, at, games) for at in (index, index - 1)):
        raise InputError(f"This chapter opens when you have finished chapter {index}.")


def neighbour(pack: Pack, index: int, direction: int, today: date) -> int:
    """The next puzzle (1) or the one before (-1). Raises InputError if there is none to be had."""
    if len(pack) == 1 and not pack.endless:
        raise InputError("This is the only puzzle here.")
    if pack.daily and (day := pack.last_day_of(index, today)):
        if day + timedelta(direction) > today:
            raise InputError("The next daily puzzle opens tomorrow.")
        return pack.index_for(day + timedelta(direction))
    if (pack.story or pack.endless) and not 0 <= index + direction < len(pack):
        place = "first" if direction < 0 else "last"
        raise InputError(f"This is the {place} {'chapter' if pack.story else 'that was dealt'}.")
    return (index + direction) % len(pack)


def _is_over(pack: Pack, index: int, games: Standings) -> bool:
    game = games.get(fingerprint(pack[index].ciphertext))
    return game is not None and game.over
