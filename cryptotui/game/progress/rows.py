"""A game as rows of the database. These run inside one of its transactions."""

import json
import sqlite3
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from cryptotui.formats.pack.write import write_puzzle
from cryptotui.game.progress.records import FORGOTTEN_AFTER, SavedGame, fingerprint, glimpse
from cryptotui.game.rules.game import Game, Outcome, Save
from cryptotui.game.rules.state import Move
from cryptotui.puzzle.puzzle import Puzzle

BEGUN = "(moves != '[]' OR hints > 0 OR autosolved)"
LISTED = f"""
    SELECT id, games.puzzle, title, difficulty, played, coalesce(results.seconds, games.seconds),
        coalesce(results.outcome, games.outcome), filled, glimpse, {BEGUN}
    FROM games JOIN puzzles ON games.puzzle = fingerprint
    LEFT JOIN results ON games.outcome != '{Outcome.PLAYING}' AND results.rowid = (
        SELECT rowid FROM results WHERE puzzle = fingerprint
        AND day <= date(played, 'unixepoch', 'localtime') ORDER BY day DESC
    )
    ORDER BY played DESC, id DESC
"""
"""Every game. One that has ended is listed with its puzzle's first ending, which is what counts."""
_COLUMNS = (
    "id, puzzle, revision, played, seconds, hints, autosolved, outcome, filled, glimpse, "
    "position, moves, times"
)
_SAME_ROW = "id = ? AND revision = ? AND puzzle = ?"


class Written(NamedTuple):
    """A game's row, as this process last saw it."""

    id: int
    revision: int
    puzzle: str
    save: Save


def saved_game(row: sqlite3.Row) -> SavedGame:
    """From a row of LISTED."""
    id_, name, title, difficulty, played, seconds, outcome, filled, beginning, begun = row
    standing = float(seconds), Outcome(outcome), float(filled), beginning, bool(begun)
    return SavedGame(id_, name, title, difficulty, date.fromtimestamp(played), *standing)


def read_game(row: sqlite3.Row) -> Written:
    """From a row of the table of games."""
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
    return Written(row["id"], row["revision"], row["puzzle"], save)


def write_game(db: sqlite3.Connection, game: Game, before: Written | None, now: float) -> Written:
    """Update the game's row, unless another window has changed it: then both are kept."""
    save = game.save()
    name = before.puzzle if before else fingerprint(game.puzzle.ciphertext)
    if not game.over:
        _keep_spent(db, name, save.seconds, save.hints, save.autosolved)
    if before and replace(save, seconds=before.save.seconds) == before.save:
        query = f"UPDATE games SET seconds = max(seconds, ?) WHERE {_SAME_ROW}"
        db.execute(query, (save.seconds, *before[:3]))
        return before
    if before and db.execute(f"SELECT 1 FROM games WHERE {_SAME_ROW}", before[:3]).fetchone():
        row, revision = before.id, before.revision + 1
    else:
        row, revision = None, 0
        keep_puzzle(db, name, game.puzzle)
    if game.over and not (before and before.save.outcome is save.outcome):
        _keep_result(db, name, save, date.fromtimestamp(now))
    # A clock that is put back must not make an older attempt the latest.
    query = "SELECT coalesce(max(played), 0) FROM games WHERE puzzle = ? AND id IS NOT ?"
    played = max(now, db.execute(query, (name, row)).fetchone()[0] + 0.001)
    state, answer = game.state, game.puzzle.answer
    own = [guess for symbol, guess in enumerate(state.guesses) if symbol not in state.given]
    shown = answer.letters if answer and game.over else state.guesses if any(own) else ()
    cursor = db.execute(
        f"REPLACE INTO games ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(row, name, revision, played),
            *(save.seconds, save.hints, save.autosolved, save.outcome),
            sum(map(bool, own)) / max(len(own), 1),
            glimpse(game.puzzle.ciphertext, shown),
            save.index,
            json.dumps(save.moves, separators=(",", ":")),
            json.dumps(save.times, separators=(",", ":")),
        ),
    )
    return Written(cursor.lastrowid or 0, revision, name, save)


def keep_puzzle(db: sqlite3.Connection, name: str, puzzle: Puzzle) -> None:
    """Keep the fuller copy, so that a bare paste does not take away a title or an answer."""
    db.execute(
        "REPLACE INTO puzzles SELECT ?1, ?2, ?3, ?4 WHERE NOT EXISTS "
        "(SELECT 1 FROM puzzles WHERE fingerprint = ?1 "
        "AND (text = ?4 OR length(text) > length(?4)))",
        (name, puzzle.title, puzzle.difficulty, write_puzzle(puzzle)),
    )


def delete_game(db: sqlite3.Connection, saved: SavedGame) -> None:
    """With its last game goes a puzzle's text. Its result, or what it has cost so far, stays."""
    name, row = (saved.fingerprint,), (saved.id, saved.fingerprint)
    query = "SELECT seconds, hints, autosolved FROM games WHERE id = ? AND puzzle = ?"
    for spent in db.execute(query, row).fetchall() if not saved.over else ():
        _keep_spent(db, saved.fingerprint, *spent)
    db.execute("DELETE FROM games WHERE id = ? AND puzzle = ?", row)
    unused = "fingerprint = ? AND fingerprint NOT IN (SELECT puzzle FROM games)"
    db.execute(f"UPDATE puzzles SET title = '', text = '' WHERE {unused}", name)
    unrecorded = "fingerprint NOT IN (SELECT puzzle FROM results)"
    db.execute(f"DELETE FROM puzzles WHERE {unused} AND {unrecorded}", name)


def _keep_spent(
    db: sqlite3.Connection, name: str, seconds: float, hints: float, autosolved: bool
) -> None:
    db.execute(
        "INSERT INTO spent VALUES (?1, ?2, ?3, ?4) ON CONFLICT (puzzle) DO UPDATE SET "
        "seconds = max(seconds, ?2), hints = max(hints, ?3), autosolved = max(autosolved, ?4)",
        (name, seconds, hints, autosolved),
    )


def _keep_result(db: sqlite3.Connection, name: str, save: Save, today: date) -> None:
    """Only the first ending counts: a second try is made by someone who knows the answer."""
    db.execute("DELETE FROM spent WHERE puzzle = ?", (name,))
    db.execute(
        "INSERT INTO results SELECT ?1, ?2, ?3, ?4 "
        "WHERE NOT EXISTS (SELECT 1 FROM results WHERE puzzle = ?1 AND day > ?5)",
        (name, str(today), save.outcome, save.seconds, str(today - FORGOTTEN_AFTER)),
    )
