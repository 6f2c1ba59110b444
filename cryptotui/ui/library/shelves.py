"""The lists of puzzles that the library offers. A puzzle is read only when it is looked at."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cache
from typing import Protocol

from cryptotui.errors import InputError
from cryptotui.formats.files import open_pack, shipped_packs
from cryptotui.formats.pack.pack import Entry, Pack
from cryptotui.game.imports.keeping import Imports
from cryptotui.game.imports.puzzles import ImportedPack, enciphered, pack_of
from cryptotui.game.progress.course import check_open, first_unfinished
from cryptotui.game.progress.records import (
    SavedGame,
    fingerprint,
    glimpse,
    standings,
    unbegun_games,
    unfinished_games,
)
from cryptotui.game.progress.statistics import OWN_WINS
from cryptotui.game.progress.store import Store
from cryptotui.ui.library.listing import Listing, one_line

Choice = tuple[Pack, int]
"""A pack, and the index of the puzzle to play."""

FIRST_PACKS = ("lessons", "story")
"""The shipped packs that a newcomer should see first."""
MOST_COUNTED = 60
"""Counting a pack's solved puzzles means reading them all, so only small packs are counted."""


class Shelf(Protocol):
    """A list of puzzles."""

    title: str

    def __len__(self) -> int: ...

    def listing(self, index: int) -> Listing:
        """What to show of a puzzle."""

    def take(self, index: int) -> Choice:
        """The puzzle, to be played. It raises InputError if the puzzle cannot be read."""

    def tally(self) -> str:
        """A figure to put beside the title."""


class PackShelf:
    """A pack, with the player's progress in it."""

    def __init__(self, pack: Pack, games: Mapping[str, SavedGame]) -> None:
        self.pack = pack
        self.title = one_line(pack.title) or "This file"
        self._games = games
        self._listings: dict[tuple[int, date | None], Listing] = {}

    def __len__(self) -> int:
        return len(self.pack)

    def listing(self, index: int, day: date | None = None) -> Listing:
        """What to show of a puzzle. As a `day`'s puzzle, it is new again each year."""
        if (index, day) not in self._listings:
            self._listings[index, day] = self._read(index, day)
        return self._listings[index, day]

    def take(self, index: int) -> Choice:
        self.pack[index]  # Raises if it cannot be read.
        check_open(self.pack, index, self._games)
        return self.pack, index

    def bookmark(self) -> int:
        """Where the cursor starts."""
        return first_unfinished(self.pack, self._games) or 0

    def tally(self) -> str:
        if self.pack.daily:
            return ""
        if len(self) > MOST_COUNTED:
            return f"{len(self):,}"
        games = (self.listing(index).game for index in range(len(self)))
        return f"{sum(game.outcome in OWN_WINS for game in games if game)}/{len(self)}"

    def _read(self, index: int, day: date | None) -> Listing:
        entry = self.pack.entries[index]
        title, difficulty = one_line(entry.title), one_line(entry.difficulty)
        try:
            ciphertext = self.pack[index].ciphertext
        except InputError as error:
            return Listing(title, difficulty, str(error), broken=True)
        try:
            check_open(self.pack, index, self._games)
        except InputError as error:
            return Listing("Not yet", difficulty, str(error))
        game = self._games.get(fingerprint(ciphertext))
        if game and (day is None or game.remembered_on(day)):
            return Listing(title, difficulty, game.glimpse, game)
        return Listing(title, difficulty, glimpse(ciphertext))


class ImportShelf(PackShelf):
    """An import. A row shows its ciphertext, for which its text need not be judged."""

    pack: ImportedPack

    def bookmark(self) -> int:
        if self.pack.origin.ready_made:
            return super().bookmark()
        games = (self.listing(index).game for index in range(len(self)))
        return next((index for index, game in enumerate(games) if not (game and game.over)), 0)

    def _read(self, index: int, day: date | None) -> Listing:
        if self.pack.origin.ready_made:
            return super()._read(index, day)
        try:
            ciphertext = enciphered(self.pack.origin.text(index)).ciphertext
        except InputError as error:
            return Listing("", "", str(error), broken=True)
        if game := self._games.get(fingerprint(ciphertext)):
            return Listing("", one_line(game.difficulty), game.glimpse, game)
        return Listing("", "", glimpse(ciphertext))


class SavedShelf:
    """Games from anywhere. Each has its puzzle with it, so it needs no file."""

    def __init__(self, title: str, games: Sequence[SavedGame], store: Store) -> None:
        self.title = title
        self.games = games
        self._store = store

    def __len__(self) -> int:
        return len(self.games)

    def listing(self, index: int) -> Listing:
        game = self.games[index]
        return Listing(one_line(game.title), one_line(game.difficulty), game.glimpse, game)

    def take(self, index: int) -> Choice:
        puzzle = self._store.bring_back(self.games[index])
        if puzzle is None:
            raise InputError(self._store.problem or "This game is no longer there.")
        return Pack([Entry(puzzle.title, puzzle.difficulty, lambda: puzzle)]), 0

    def tally(self) -> str:
        return f"{len(self):,}"


def gather(store: Store, in_play: Pack) -> tuple[list[Shelf], Shelf]:
    """All the shelves, and the one that has the puzzle in play."""
    games = store.games()
    counted = standings(games)
    packs = [in_play if _same(pack, in_play) else pack for pack in _shipped()]
    origin = in_play.origin if isinstance(in_play, ImportedPack) else None
    if in_play not in packs and len(in_play) > 1 and not (in_play.endless or origin):
        packs.insert(0, in_play)
    shelves = [PackShelf(pack, counted) for pack in sorted(packs, key=lambda pack: not pack.daily)]
    imported = (
        in_play if kept == origin else pack_of(kept) for kept in Imports(store.folder).all()
    )
    shelves += [ImportShelf(pack, counted) for pack in imported]
    saved = [
        SavedShelf("Unfinished", unfinished_games(games), store),
        SavedShelf("Finished", [game for game in games if game.over], store),
        SavedShelf("Only looked at", unbegun_games(games), store),
    ]
    last_played = next((shelf for shelf in saved if games and games[0] in shelf.games), saved[0])
    current = next((shelf for shelf in shelves if shelf.pack is in_play), last_played)
    return [*shelves, *saved], current


@cache
def _shipped() -> list[Pack]:
    """The shipped packs: a newcomer's first, and single puzzles last."""
    packs = []
    for path in sorted(shipped_packs(), key=lambda path: path.stem not in FIRST_PACKS):
        # In a checkout these files can be edited, and one mistake should not shut the library.
        with suppress(InputError):
            pack = open_pack(path)
            packs.append(replace(pack, title=pack.title or path.stem.capitalize()))
    return sorted(packs, key=lambda pack: len(pack) == 1)


def _same(one: Pack, other: Pack) -> bool:
    """Whether they seem to be from one file, judged without reading a puzzle."""
    if (type(one), one.title, len(one)) != (type(other), other.title, len(other)):
        return False
    return all(a.title == b.title for a, b in zip(one.entries, other.entries, strict=True))
