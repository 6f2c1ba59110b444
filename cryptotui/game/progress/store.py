"""Saved games and settings."""

import json
import sqlite3
import time
from collections.abc import Callable
from dataclasses import asdict, replace
from datetime import date
from pathlib import Path
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary, WeakSet

from cryptotui.formats.pack.write import write_puzzle
from cryptotui.formats.reader import read_puzzle
from cryptotui.game.progress.database import KEYSTROKE_PATIENCE, LONG_PATIENCE, Database
from cryptotui.game.progress.records import (
    FORGOTTEN_AFTER,
    Result,
    SavedGame,
    fingerprint,
    glimpse,
)
from cryptotui.game.progress.settings import Settings
from cryptotui.game.rules.game import Game, Outcome, Save
from cryptotui.game.rules.state import Move
from cryptotui.puzzle.puzzle import Puzzle

T = TypeVar("T")

_GAME_COLUMNS = (
    "id, puzzle, revision, played, seconds, hints, autosolved, outcome, filled, glimpse, "
    "position, moves, times"
)
_BEGUN = "(moves != '[]' OR hints > 0 OR autosolved)"


class _Written(NamedTuple):
    """A game's row, as this process last saw it."""

    puzzle: str
    id: int
    revision: int
    save: Save


class Store:
    """The player's games. It never raises: what cannot be written waits, and is tried again."""

    def __init__(self, folder: Path | None = None, now: Callable[[], float] = time.time) -> None:
        self._database = Database(folder)
        self._now = now
        self._written: WeakKeyDictionary[Game, _Written] = WeakKeyDictionary()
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

    def open(self, puzzle: Puzzle) -> Game:
        """The game of `puzzle` as it was left, or a new one."""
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
            self._database.write(lambda connection: _keep_puzzle(connection, name, puzzle))
            return latest[0]
        game = Game(puzzle)
        self._waiting.append(game)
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

        def change(connection: sqlite3.Connection) -> None:
            connection.execute(
                "DELETE FROM games WHERE id = ? AND puzzle = ?", (saved.id, saved.fingerprint)
            )
            unused = "fingerprint = ? AND fingerprint NOT IN (SELECT puzzle FROM games)"
            name = (saved.fingerprint,)
            connection.execute(f"UPDATE puzzles SET title = '', text = '' WHERE {unused}", name)
            connection.execute(
                f"DELETE FROM puzzles WHERE {unused} "
                "AND fingerprint NOT IN (SELECT puzzle FROM results)",
                name,
            )

        if not self._database.write(change, LONG_PATIENCE):
            return False
        row = saved.fingerprint, saved.id
        self._deleted.update(game for game, written in self._written.items() if written[:2] == row)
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
        # A file that cannot be written is read in its own version, which may lack the table.
        rows = self._database.read("SELECT name FROM sqlite_master WHERE name = 'dealt'")
        query = "SELECT text, time FROM dealt"
        stored = self._select(lambda row: (row[0], float(row[1])), query) if rows else []
        return dict(stored) | self._dealt

    def has_played(self) -> bool:
        """Whether any game has ever been begun."""
        return bool(self._database.read(f"SELECT 1 FROM games WHERE {_BEGUN} LIMIT 1"))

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
        return self._select(
            _saved_game,
            "SELECT id, puzzle, title, difficulty, played, seconds, outcome, filled, glimpse, "
            f"{_BEGUN} FROM games JOIN puzzles ON puzzle = fingerprint "
            "ORDER BY played DESC, id DESC",
        )

    def results(self) -> list[Result]:
        """How each puzzle ended, the oldest first."""
        return self._select(
            lambda row: Result(
                date.fromisoformat(row[0]), Outcome(row[1]), float(row[2]), *row[3:]
            ),
            "SELECT day, outcome, seconds, difficulty, puzzle "
            "FROM results JOIN puzzles ON puzzle = fingerprint ORDER BY day",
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

    def _resume(self, puzzle: Puzzle, row: sqlite3.Row) -> Game:
        moves = tuple(map(Move.load, json.loads(row["moves"])))
        if not 0 <= row["position"] <= len(moves):
            raise IndexError(row["position"])
        save = Save(
            moves,
            row["position"],
            float(row["seconds"]),
            float(row["hints"]),
            bool(row["autosolved"]),
            Outcome(row["outcome"]),
            # A file that cannot be written is read as it is, in its own version.
            tuple(map(float, json.loads(dict(row).get("times", "[]")))),
        )
        game = Game(puzzle, save)
        self._written[game] = _Written(row["puzzle"], row["id"], row["revision"], save)
        return game

    def _flush(self, patience: float = KEYSTROKE_PATIENCE) -> None:
        written: dict[Game, _Written] = {}

        def write(connection: sqlite3.Connection) -> None:
            written.update({game: self._write(connection, game) for game in self._waiting})
            settings = [(name, json.dumps(v)) for name, v in self._waiting_settings.items()]
            connection.executemany("REPLACE INTO settings VALUES (?, ?)", settings)

        if (self._waiting or self._waiting_settings) and self._database.write(write, patience):
            self._written.update(written)
            self._waiting.clear()
            self._waiting_settings.clear()

    def _write(self, connection: sqlite3.Connection, game: Game) -> _Written:
        """Update the game's row, unless another window has changed it: then both are kept."""
        save, before = game.save(), self._written.get(game)
        if before and replace(save, seconds=before.save.seconds) == before.save:
            connection.execute(
                "UPDATE games SET seconds = max(seconds, ?) "
                "WHERE id = ? AND revision = ? AND puzzle = ?",
                (save.seconds, before.id, before.revision, before.puzzle),
            )
            return before
        row, revision = None, 0
        if before:
            name = before.puzzle
            query = "SELECT 1 FROM games WHERE id = ? AND revision = ? AND puzzle = ?"
            if connection.execute(query, (before.id, before.revision, name)).fetchone():
                row, revision = before.id, before.revision + 1
        else:
            name = fingerprint(game.puzzle.ciphertext)
        if row is None:  # Another window may have deleted the puzzle.
            _keep_puzzle(connection, name, game.puzzle)
        if game.over and not (before and before.save.outcome is save.outcome):
            self._keep_result(connection, name, save)
        # A clock that is put back must not make an older attempt the latest.
        query = "SELECT coalesce(max(played), 0) FROM games WHERE puzzle = ? AND id IS NOT ?"
        played = max(self._now(), connection.execute(query, (name, row)).fetchone()[0] + 0.001)
        state = game.state
        own = [guess for symbol, guess in enumerate(state.guesses) if symbol not in state.given]
        filled = sum(map(bool, own)) / max(len(own), 1)
        cursor = connection.execute(
            f"REPLACE INTO games ({_GAME_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(row, name, revision, played),
                *(save.seconds, save.hints, save.autosolved, save.outcome),
                filled,
                glimpse(game.puzzle.ciphertext, state.guesses if any(own) else ()),
                save.index,
                json.dumps(save.moves, separators=(",", ":")),
                json.dumps(save.times, separators=(",", ":")),
            ),
        )
        return _Written(name, cursor.lastrowid or 0, revision, save)

    def _keep_result(self, connection: sqlite3.Connection, name: str, save: Save) -> None:
        """Only the first ending counts: a second try is made by someone who knows the answer."""
        today = self.today()
        connection.execute(
            "INSERT INTO results SELECT ?1, ?2, ?3, ?4 "
            "WHERE NOT EXISTS (SELECT 1 FROM results WHERE puzzle = ?1 AND day > ?5)",
            (name, str(today), save.outcome, save.seconds, str(today - FORGOTTEN_AFTER)),
        )


def _keep_puzzle(connection: sqlite3.Connection, name: str, puzzle: Puzzle) -> None:
    """Keep the fuller copy, so that a bare paste does not take away a title or an answer."""
    connection.execute(
        "REPLACE INTO puzzles SELECT ?1, ?2, ?3, ?4 WHERE NOT EXISTS "
        "(SELECT 1 FROM puzzles WHERE fingerprint = ?1 "
        "AND (text = ?4 OR length(text) > length(?4)))",
        (name, puzzle.title, puzzle.difficulty, write_puzzle(puzzle)),
    )


def _saved_game(row: sqlite3.Row) -> SavedGame:
    id_, name, title, difficulty, played, seconds, outcome, filled, beginning, begun = row
    day = date.fromtimestamp(played)
    return SavedGame(
        id_,
        name,
        title,
        difficulty,
        day,
        float(seconds),
        Outcome(outcome),
        float(filled),
        beginning,
        bool(begun),
    )
