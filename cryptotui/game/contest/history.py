"""The rounds that were played. They have a table of their own, apart from games and results."""

import json
import sqlite3
from dataclasses import asdict
from datetime import date
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from cryptotui.formats.pack.write import write_puzzle
from cryptotui.formats.reader import read_pack
from cryptotui.game.contest.exam import Exam
from cryptotui.game.contest.round import Round, RoundProgress
from cryptotui.game.progress.database import KEYSTROKE_PATIENCE, LONG_PATIENCE, Database
from cryptotui.game.rules.game import Save
from cryptotui.game.rules.state import Move

_DAMAGE = (ValueError, TypeError, LookupError, OverflowError)


class PastRound(NamedTuple):
    """What a list shows of a round."""

    id: int
    fingerprint: str
    title: str
    code: str
    day: date
    minutes: int
    points: int
    """What the questions were worth."""
    score: int | None
    """None until it is over."""
    progress: RoundProgress


class History:
    """Saves and reopens rounds. It never raises: a round that cannot be saved is still played."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._rows: WeakKeyDictionary[Round, tuple[int, int]] = WeakKeyDictionary()
        """Each round's id and revision, as this process last saw them."""

    @property
    def problem(self) -> str | None:
        """Why rounds cannot be saved at present, in words for the player."""
        return self._database.problem

    def rounds(self) -> list[PastRound]:
        """The latest first."""
        # A file that cannot be written is read in its own version, which may have no rounds.
        if not self._database.read("SELECT 1 FROM sqlite_master WHERE name = 'rounds'"):
            return []
        rows = self._database.read(
            "SELECT id, fingerprint, title, code, minutes, points, score, progress "
            "FROM rounds ORDER BY id DESC"
        )
        try:
            return [_past_round(row) for row in rows]
        except _DAMAGE:
            self._database.report_damage()
            return []

    def unfinished(self, exam: Exam) -> PastRound | None:
        """The attempt at this test that is still open."""
        name = exam.fingerprint
        return next((r for r in self.rounds() if r.fingerprint == name and r.score is None), None)

    def start(self, exam: Exam) -> Round:
        """A new round, whose clock is running."""
        name, round_ = exam.fingerprint, Round(exam)
        round_.progress.is_repeat = any(past.fingerprint == name for past in self.rounds())
        self.save(round_)
        return round_

    def open(self, past: PastRound) -> Round | None:
        """The round as it was left. Its first tick finds out how long that was."""
        for row in self._database.read("SELECT * FROM rounds WHERE id = ?", past.id):
            try:
                questions = list(read_pack(row["questions"]))
                exam = Exam(row["title"], questions, int(row["minutes"]), row["code"])
                saves = list(map(_save, json.loads(row["games"])))
                round_ = Round(exam, RoundProgress(**json.loads(row["progress"])), saves)
            except _DAMAGE:
                self._database.report_damage()
            else:
                self._rows[round_] = (row["id"], row["revision"])
                return round_
        return None

    def save(self, round_: Round) -> None:
        """Write the round now. If another window has changed it, both are kept."""
        written: list[tuple[int, int]] = []
        patience = LONG_PATIENCE if round_.progress.is_over else KEYSTROKE_PATIENCE
        if self._database.write(lambda to: written.append(self._write(to, round_)), patience):
            self._rows[round_] = written[0]

    def _write(self, connection: sqlite3.Connection, round_: Round) -> tuple[int, int]:
        exam, progress = round_.exam, round_.progress
        id_, revision = self._rows.get(round_, (0, 0))
        query = "SELECT 1 FROM rounds WHERE id = ? AND revision = ?"
        if not connection.execute(query, (id_, revision)).fetchone():
            progress.is_repeat |= bool(id_)
            questions = "".join(map(write_puzzle, exam.questions))
            cursor = connection.execute(
                "INSERT INTO rounds (fingerprint, title, code, minutes, points, questions) "
                "VALUES (?, ?, ?, ?, ?, ?)",
                (exam.fingerprint, exam.title, exam.code, exam.minutes, exam.points, questions),
            )
            id_ = cursor.lastrowid or 0
        saves = (game.save() for game in round_.games)
        games = [[save.moves, save.index, save.seconds, save.times] for save in saves]
        connection.execute(
            "UPDATE rounds SET revision = ?, score = ?, progress = ?, games = ? WHERE id = ?",
            (
                revision + 1,
                round_.score().total if progress.is_over else None,
                json.dumps(asdict(progress)),
                json.dumps(games, separators=(",", ":")),
                id_,
            ),
        )
        return id_, revision + 1


def _past_round(row: sqlite3.Row) -> PastRound:
    id_, name, title, code, minutes, points, score, kept = row
    progress = RoundProgress(**json.loads(kept))
    day = date.fromtimestamp(progress.seen)
    return PastRound(id_, name, title, code, day, int(minutes), int(points), score, progress)


def _save(kept: list[Any]) -> Save:
    moves, index, seconds, times = kept
    if not 0 <= index <= len(moves):
        raise IndexError(index)
    return Save(tuple(map(Move.load, moves)), index, float(seconds), times=tuple(map(float, times)))
