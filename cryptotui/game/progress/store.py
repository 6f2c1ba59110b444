"""Saved games and settings."""

import json
import sqlite3
import time
from collections.abc import Callable
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import TypeVar
from weakref import WeakKeyDictionary, WeakSet

from cryptotui.formats.reader import read_puzzle
from cryptotui.game.progress import rows
from cryptotui.game.progress.database import KEYSTROKE_PATIENCE, LONG_PATIENCE, Database
from cryptotui.game.progress.records import FORGOTTEN_AFTER, Result, SavedGame, fingerprint
from cryptotui.game.progress.settings import Settings
from cryptotui.game.rules.game import Game, Outcome
from cryptotui.puzzle.puzzle import Puzzle

T = TypeVar("T")


class Store:
    """The player's games. It never raises: what cannot be written waits, and is tried again."""

    def __init__(self, folder: Path | None = None, now: Callable[[], float] = time.time) -> None:
        self._database = Database(folder)
        self._now = now
        self._written: WeakKeyDictionary[Game, rows.Written] = WeakKeyDictionary()
        self._deleted: WeakSet[Game] = WeakSet()
        self._waiting: list[Game] = []
        self._waiting_settings: dict[str, object] = {}
        self._dealt: dict[str, float] = {}
        stored = self._select(lambda row: (row[0], json.loads(row[1])), "SELECT * FROM settings")
        self.settings = Settings.of(dict(stored))

    @property
    def database(self) -> Database:
        """The file, in which contests keep their rounds too."""
        return self._database

    @property
    def problem(self) -> str | None:
        """Why games cannot be saved at present, in words for the player."""
        return self._database.problem

    @property
    def refusal(self) -> str | None:
        """Why the saved games cannot even be read, if they cannot."""
        return self._database.refusal

    @property
    def folder(self) -> Path | None:
        """Where the games are kept, unless there is no home folder."""
        return self._database.path.parent if self._database.path.is_absolute() else None

    def today(self) -> date:
        """The player's date."""
        return date.fromtimestamp(self._now())

    def open(self, puzzle: Puzzle, hurried: bool = False) -> Game:
        """The game of `puzzle` as it was left, or a new one.

        If `hurried`, a new one is not written until the next save, which waits for the disk.
        """
        name = fingerprint(puzzle.ciphertext)
        for game in reversed(self._waiting):
            if fingerprint(game.puzzle.ciphertext) == name:
                return game
        latest = self._select(
            lambda row: self._resume(puzzle, row),
            "SELECT * FROM games WHERE puzzle = ? AND (outcome = ? OR played > ?) "
            "AND id = (SELECT id FROM games WHERE puzzle = ?1 ORDER BY played DESC, id DESC)",
            name,
            Outcome.PLAYING,
            self._now() - FORGOTTEN_AFTER.total_seconds(),
        )
        if latest:
            # The file may have gained a title, a clue or an answer.
            self._database.write(lambda connection: rows.keep_puzzle(connection, name, puzzle))
            return self._charged(latest[0], name)
        game = self._charged(Game(puzzle), name)
        self._waiting.append(game)
        if not hurried:
            self._flush(LONG_PATIENCE if self.problem is None else KEYSTROKE_PATIENCE)
        return game

    def save(self, game: Game) -> None:
        """Write `game` now. One that did not come from `open` is kept as a further attempt."""
        if game not in self._waiting and game not in self._deleted:
            self._waiting.append(game)
        self._flush()

    def forget(self, game: Game) -> None:
        """Drop a game in which no move was ever made, here or in another window."""
        if game in self._waiting:
            self._waiting.remove(game)
        if written := self._written.get(game):
            query = "DELETE FROM games WHERE id = ? AND moves = '[]'"
            self._database.write(lambda connection: connection.execute(query, (written.id,)))

    def delete(self, saved: SavedGame) -> bool:
        """Remove a game, and with the last one its puzzle's text. A result stays on the record."""
        if not self._database.write(lambda db: rows.delete_game(db, saved), LONG_PATIENCE):
            return False
        row = saved.id, saved.fingerprint
        self._deleted.update(
            game for game, written in self._written.items() if (written.id, written.puzzle) == row
        )
        return True

    def was_deleted(self, game: Game) -> bool:
        """Whether `game` was deleted in this window. If so, it is saved no more."""
        return game in self._deleted

    def note_dealt(self, text: str) -> None:
        """Remember that the text of this name has been dealt."""
        self._dealt[text] = self._now()
        row = text, self._dealt[text]
        self._database.write(lambda db: db.execute("REPLACE INTO dealt VALUES (?, ?)", row))

    def dealt(self) -> dict[str, float]:
        """When each text was last dealt, in any window."""
        stored = self._select_if_present(lambda row: (row[0], float(row[1])), "dealt")
        return dict(stored) | self._dealt

    def has_played(self) -> bool:
        """Whether any game has ever been begun."""
        return bool(self._database.read(f"SELECT 1 FROM games WHERE {rows.BEGUN} LIMIT 1"))

    def keep_settings(self, settings: Settings) -> None:
        """Write the settings that changed, and leave the rest as another window may have them."""
        self._waiting_settings |= dict(asdict(settings).items() - asdict(self.settings).items())
        self.settings = settings
        self._flush()

    def close(self) -> None:
        """Try once more to write whatever is waiting, and let go of the file."""
        self._flush(LONG_PATIENCE)
        self._database.close()

    def games(self) -> list[SavedGame]:
        """Every attempt at every puzzle, the last played first."""
        return self._select(rows.saved_game, rows.LISTED)

    def results(self) -> list[Result]:
        """How each puzzle ended, the oldest first."""
        return self._select(
            lambda row: Result(
                date.fromisoformat(row[0]), Outcome(row[1]), float(row[2]), *row[3:]
            ),
            "SELECT day, outcome, seconds, difficulty, puzzle "
            "FROM results JOIN puzzles ON puzzle = fingerprint ORDER BY day, results.rowid",
        )

    def bring_back(self, saved: SavedGame) -> Puzzle | None:
        """The puzzle of `saved`, which becomes the attempt that `open` resumes."""
        self._database.write(
            lambda connection: connection.execute(
                "UPDATE games SET played = max(?, (SELECT max(played) + 0.001 FROM games "
                "WHERE puzzle = ?)) WHERE id = ?",
                (self._now(), saved.fingerprint, saved.id),
            )
        )
        query = "SELECT text FROM puzzles WHERE fingerprint = ?"
        found = self._select(lambda row: read_puzzle(row[0]), query, saved.fingerprint)
        return found[0] if found else None

    def _select(self, make: Callable[[sqlite3.Row], T], query: str, *values: object) -> list[T]:
        try:
            return [make(row) for row in self._database.read(query, *values)]
        except (ValueError, TypeError, LookupError, OverflowError):
            self._database.report_damage()
            return []

    def _select_if_present(
        self, make: Callable[[sqlite3.Row], T], table: str, where: str = "1", *values: object
    ) -> list[T]:
        """A file that cannot be written is read in its own version, which may lack the table."""
        has_it = self._database.read("SELECT 1 FROM sqlite_master WHERE name = ?", table)
        query = f"SELECT * FROM {table} WHERE {where}"
        return self._select(make, query, *values) if has_it else []

    def _resume(self, puzzle: Puzzle, row: sqlite3.Row) -> Game:
        written = rows.read_game(row)
        self._written[game := Game(puzzle, written.save)] = written
        return game

    def _charged(self, game: Game, name: str) -> Game:
        """Until a puzzle ends, the time and help of any attempt count, even of a deleted one."""
        found = self._select_if_present(
            lambda row: [*map(float, row[1:])], "spent", "puzzle = ?", name
        )
        for seconds, hints, autosolved in found if not game.over else ():
            game.seconds, game.hints = max(game.seconds, seconds), max(game.hints, hints)
            game.autosolved |= bool(autosolved)
        return game

    def _flush(self, patience: float = KEYSTROKE_PATIENCE) -> None:
        written: dict[Game, rows.Written] = {}

        def write(connection: sqlite3.Connection) -> None:
            for game in self._waiting:
                before = self._written.get(game)
                written[game] = rows.write_game(connection, game, before, self._now())
            settings = [(name, json.dumps(v)) for name, v in self._waiting_settings.items()]
            connection.executemany("REPLACE INTO settings VALUES (?, ?)", settings)

        if (self._waiting or self._waiting_settings) and self._database.write(write, patience):
            self._written.update(written)
            self._waiting.clear()
            self._waiting_settings.clear()
