"""The SQLite file, and all that can go wrong with it. No failure here stops a game."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path

from platformdirs import user_data_path

FILE_NAME = "games.sqlite3"
VERSION = 3
APPLICATION_ID = int.from_bytes(b"CRYP")

SCHEMA = (
    """CREATE TABLE puzzles (
        fingerprint TEXT PRIMARY KEY,
        title TEXT NOT NULL,
        difficulty TEXT NOT NULL,
        text TEXT NOT NULL  -- a pack of this one puzzle
    )""",
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        puzzle TEXT NOT NULL REFERENCES puzzles,
        revision INTEGER NOT NULL,  -- counts changes, so that one window notices another's
        played REAL NOT NULL,  -- the Unix time of the last change
        seconds REAL NOT NULL,
        hints INTEGER NOT NULL,
        autosolved INTEGER NOT NULL,
        outcome TEXT NOT NULL,
        filled REAL NOT NULL,  -- the share of the symbols that the player has filled
        glimpse TEXT NOT NULL,  -- how the board begins
        position INTEGER NOT NULL,  -- how many of the moves are in force
        moves TEXT NOT NULL  -- JSON
    )""",
    "CREATE INDEX games_by_puzzle ON games (puzzle)",
    """CREATE TABLE results (
        puzzle TEXT NOT NULL REFERENCES puzzles,
        day TEXT NOT NULL,  -- the player's local date
        outcome TEXT NOT NULL,
        seconds REAL NOT NULL,
        PRIMARY KEY (puzzle, day)
    )""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
MIGRATIONS = (
    SCHEMA,
    # JSON: the clock at each move.
    ("ALTER TABLE games ADD COLUMN times TEXT NOT NULL DEFAULT '[]'",),
    # Moves may be pencilled, divide words, or name absent symbols, which format 2 takes for damage.
    (
        "CREATE TABLE dealt (text TEXT PRIMARY KEY, time REAL NOT NULL)",
        """CREATE TABLE spent (  -- the most that any attempt at an unfinished puzzle has taken
            puzzle TEXT PRIMARY KEY,
            seconds REAL NOT NULL,
            hints REAL NOT NULL,
            autosolved INTEGER NOT NULL
        )""",
        """CREATE TABLE rounds (
            id INTEGER PRIMARY KEY,
            fingerprint TEXT NOT NULL,
            title TEXT NOT NULL,
            code TEXT NOT NULL,
            minutes INTEGER NOT NULL,
            points INTEGER NOT NULL,
            revision INTEGER,
            score INTEGER,  -- null until the round is over
            progress TEXT,  -- JSON: the clock, and the breaks
            games TEXT,  -- JSON: the moves in each question
            questions TEXT NOT NULL  -- a pack
        )""",
    ),
)
"""What brings a file of each version to the next. A blank file is of version 0."""

SYNCHRONOUS = "NORMAL"
"""Each write waits for the disk, so that a power cut leaves the file sound."""
KEYSTROKE_PATIENCE = 0.05
"""Seconds that a move waits for another window, whose own write takes a few milliseconds."""
LONG_PATIENCE = 2.0
"""Seconds to wait when opening and closing, where no keystroke is held up."""

_REASONS = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program is holding the file",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file cannot be opened for writing",
}


class UnusableError(Exception):
    """The file is not one that this release may write to."""


# SQLite quotes a damaged schema in its message, which then cannot be decoded.
_FAULTS = (sqlite3.Error, UnicodeDecodeError, UnusableError)


def data_folder() -> Path:
    """Where the player's games are kept."""
    if chosen := os.environ.get("CRYPTOTUI_DATA"):
        return Path(chosen).expanduser().absolute()
    folder = user_data_path("cryptotui", appauthor=False)
    if not folder.is_absolute():
        raise RuntimeError("no home folder")
    return folder


class Database:
    """Reads give nothing and writes give False when they cannot be done; `problem` says why.

    A write is in the file itself when it returns. SQLite's write-ahead log would be quicker, but
    it keeps the latest games in a second file, and does not work in a network folder.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._connection: sqlite3.Connection | None = None
        self._hindrance: str | None = None
        self.refusal: str | None = None
        """Why the file is being left alone for good, if it is."""
        try:
            self.path = (folder or data_folder()).absolute() / FILE_NAME
        except RuntimeError:
            self.path = Path(FILE_NAME)
            self.refusal = "There is no home folder for saved games. Set CRYPTOTUI_DATA to one."
        # Path.exists raises when a folder on the way may not be entered.
        if not self.refusal and os.path.exists(self.path):  # noqa: PTH110
            self.write(lambda _: None, LONG_PATIENCE)

    @property
    def problem(self) -> str | None:
        """Why nothing can be saved at present."""
        return f"Cannot save. {self.refusal}" if self.refusal else self._hindrance

    def read(self, query: str, *parameters: object) -> list[sqlite3.Row]:
        """The rows of a query."""
        if self.refusal:
            return []
        try:
            return self._read(query, parameters)
        except _FAULTS as error:
            if self._connection or _code(error) not in _REASONS:
                self._note(error)
            return []

    def write(
        self, change: Callable[[sqlite3.Connection], object], patience: float = KEYSTROKE_PATIENCE
    ) -> bool:
        """Make a change, wholly or not at all."""
        if self.refusal:
            return False
        # Once it has been kept waiting, typing is not held up again.
        if self._hindrance and patience == KEYSTROKE_PATIENCE:
            patience = 0
        try:
            connection = self._connection = self._connection or self._connect(patience)
            connection.execute(f"PRAGMA busy_timeout = {round(patience * 1000)}")
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                change(connection)
        except (*_FAULTS, OSError) as error:
            self._note(error)
            return False
        self._hindrance = None
        return True

    def report_damage(self) -> None:
        """Stop using a file that holds nonsense."""
        self.refusal = (
            f"The saved games in {self.path} are damaged. The file has been left as it is: "
            "move it away to start afresh."
        )

    def close(self) -> None:
        """Let go of the file."""
        if self._connection:
            self._connection.close()
            self._connection = None

    def _connect(self, patience: float) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self.path, timeout=patience, isolation_level=None)
        try:
            _prepare(connection)
        except _FAULTS:
            connection.close()
            raise
        connection.row_factory = sqlite3.Row
        return connection

    def _read(self, query: str, parameters: tuple[object, ...]) -> list[sqlite3.Row]:
        """It waits out another window's write, or a saved game would seem not to be there."""
        if self._connection:
            patience = KEYSTROKE_PATIENCE if self._hindrance else LONG_PATIENCE
            self._connection.execute(f"PRAGMA busy_timeout = {round(patience * 1000)}")
            try:
                return self._connection.execute(query, parameters).fetchall()
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY:
                    raise
                self._note(error)
        return self._read_without_writing(query, parameters)

    def _read_without_writing(
        self, query: str, parameters: tuple[object, ...]
    ) -> list[sqlite3.Row]:
        """Past any lock. The first release may have left some of its games in a log."""
        has_log = os.path.exists(f"{self.path}-wal") and os.path.exists(f"{self.path}-shm")  # noqa: PTH110
        file_alone = "mode=ro&immutable=1"
        for mode in ("mode=ro", file_alone) if has_log else (file_alone,):
            uri = f"{self.path.as_uri()}?{mode}"
            try:
                with closing(sqlite3.connect(uri, uri=True, timeout=0)) as connection:
                    if not _version(connection):
                        return []
                    connection.row_factory = sqlite3.Row
                    return connection.execute(query, parameters).fetchall()
            except sqlite3.Error as error:
                if _code(error) not in _REASONS:
                    raise
        return []

    def _note(self, error: Exception) -> None:
        if isinstance(error, UnusableError):
            self.refusal = f"{self.path} {error}. It has been left as it is."
        elif isinstance(error, OSError):
            reason = (error.strerror or str(error)).lower()
            self._hindrance = f"Cannot save in {self.path.parent}: {reason}."
        elif _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            self.report_damage()
        else:
            reason = _REASONS.get(_code(error), str(error))
            self._hindrance = f"Cannot save in {self.path.parent}: {reason}."


def _code(error: Exception) -> int:
    """SQLite's primary result code. Text that is not UTF-8 raises with no code of its own."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF


def _version(connection: sqlite3.Connection) -> int:
    """Zero if the file has no tables yet. It must otherwise be ours, and of a known version."""
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application == APPLICATION_ID and version > VERSION:
        raise UnusableError("was written by a newer cryptotui: upgrade to use it")
    if tables and application != APPLICATION_ID:
        raise UnusableError("is not a file of saved games")
    return max(int(version), 1) if tables else 0


def _prepare(connection: sqlite3.Connection) -> None:
    """Examine the file before writing anything to it, and bring it up to this version."""
    outdated = _version(connection) < VERSION
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("failed its check")
    connection.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
    # This takes in the first release's log, unless a window of that release still has it open.
    with suppress(sqlite3.OperationalError):
        connection.execute("PRAGMA journal_mode = DELETE")
    if outdated:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Another window may have got here first.
            for statement in chain.from_iterable(MIGRATIONS[_version(connection) :]):
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {VERSION}")
