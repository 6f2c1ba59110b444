"""Whatever is wrong with the file or the disk, the game goes on and nothing is overwritten."""

import os
import random
import shutil
import sqlite3
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path
from threading import Barrier

import pytest

from cryptotui.game.progress import database
from cryptotui.game.progress.database import FILE_NAME, data_folder
from cryptotui.game.progress.settings import Settings
from cryptotui.game.progress.store import Store
from cryptotui.game.rules.game import Outcome
from cryptotui.game.rules.state import Kind, Move
from tests.game.progress.players import fill, finish, kettle, store_on

FIRST_FORMAT = Path(__file__).parents[2] / "data" / "saves" / "format-1"
NOBODY = 65534
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and limits")


@pytest.fixture
def saved():
    """The file, holding a game with five letters and twenty finished ones."""
    with closing(Store()) as store:
        for variant in range(1, 21):
            finish(store, kettle(variant))
        fill(store, store.open(kettle()), range(5))
    return data_folder() / FILE_NAME


def alter(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def play_on():
    """Play, leave the puzzle and come back. What the store then has to say."""
    with closing(Store()) as store:
        game = fill(store, store.open(kettle()), [9])
        store.open(kettle(30))
        store.keep_settings(replace(store.settings, flash=False))
        assert store.open(kettle()).save() == game.save()
        return store.problem


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"These are not saved games.",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-4096] + bytes(4096),
        lambda data: data[:200] + random.Random(1).randbytes(len(data) - 200),
    ],
    ids=["text", "cut short", "last page blank", "noise"],
)
def test_a_damaged_file_is_reported_and_kept(saved, damage):
    damaged = damage(saved.read_bytes())
    saved.write_bytes(damaged)
    problem = play_on()
    assert "damaged" in problem
    assert str(saved) in problem
    assert saved.read_bytes() == damaged


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        (f"PRAGMA user_version = {database.VERSION + 1}", "newer"),
        ("PRAGMA application_id = 0", "not a file of saved games"),
        ("UPDATE games SET moves = '[['", "damaged"),
        ("""UPDATE games SET moves = '[["lock", [[99, "A"]]]]', position = 1""", "damaged"),
        ("UPDATE games SET position = 99", "damaged"),
        ("DROP TABLE games", "damaged"),
    ],
)
def test_a_file_that_is_not_understood_is_reported_and_kept(saved, statement, reason):
    alter(saved, statement)
    before = saved.read_bytes()
    assert reason in play_on()
    assert saved.read_bytes() == before


def test_no_flipped_byte_raises(saved):
    sound, rng = saved.read_bytes(), random.Random(5)
    used = [place for place, byte in enumerate(sound) if byte]
    verdicts = set()
    for _ in range(60):
        data = bytearray(sound)
        data[rng.choice(used)] = rng.randrange(256)
        saved.write_bytes(data)
        with closing(Store()) as store:
            store.results()
            for game in store.games()[:3]:
                if puzzle := store.bring_back(game):
                    store.open(puzzle)
            verdicts.add(store.problem is None)
    assert verdicts == {True, False}


def test_looking_creates_nothing():
    with closing(Store()) as store:
        assert (store.games(), store.results(), store.problem) == ([], [], None)
    assert not data_folder().exists()


def test_a_file_in_place_of_the_folder():
    data_folder().write_text("in the way")
    assert play_on().startswith("Cannot save")
    assert data_folder().read_text() == "in the way"


def test_no_home_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("CRYPTOTUI_DATA")
    monkeypatch.setattr(database, "user_data_path", lambda *_, **__: Path("~/.local/share"))
    monkeypatch.chdir(tmp_path)
    assert "no home folder" in play_on()
    assert list(tmp_path.iterdir()) == []


@contextmanager
def unprivileged():
    """Permissions do not bind root."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@posix
def test_a_read_only_folder_is_still_read(saved, monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        Path(shutil.copy(saved, folder)).chmod(0o444)
        Path(folder).chmod(0o555)
        monkeypatch.setenv("CRYPTOTUI_DATA", folder)
        with unprivileged():
            store = Store()
            assert store.open(kettle()).save().index == 5
            assert len(store.results()) == 20
            assert store.refusal is None
            assert "read-only" in play_on()


@contextmanager
def no_room():
    """No file may be written to."""
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@posix
@pytest.mark.parametrize("from_the_start", [False, True])
def test_moves_made_on_a_full_disk_are_saved_once_there_is_room(saved, from_the_start):
    store = None if from_the_start else Store()
    with no_room():
        store = store or Store()
        game = fill(store, store.open(kettle()), range(5, 10))
        finish(store, kettle(40))
        problem = store.problem
    assert "full" in problem
    store.save(game)
    assert store.problem is None
    assert Store().open(kettle()).save().index == 10
    assert len(Store().results()) == 21


def test_the_one_file_has_every_move_while_the_game_is_still_open(tmp_path):
    store = Store()
    fill(store, store.open(kettle()), range(5))
    assert [path.name for path in data_folder().iterdir()] == [FILE_NAME]
    shutil.copy(data_folder() / FILE_NAME, tmp_path)
    assert Store(tmp_path).open(kettle()).save().index == 5


def test_games_that_the_first_release_left_in_its_log_are_taken_in(saved, tmp_path):
    with closing(sqlite3.connect(saved, isolation_level=None)) as first:
        first.execute("PRAGMA journal_mode = WAL")
        first.execute("UPDATE games SET seconds = 777")
        left = shutil.copytree(data_folder(), tmp_path / "left")
    assert Store(left).open(kettle()).seconds == 777
    assert [path.name for path in left.glob("*-wal")] == []


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_moves_made_while_another_program_holds_the_file_are_saved_later(saved, lock):
    store = Store()
    game = store.open(kettle())
    with closing(sqlite3.connect(saved, isolation_level=None)) as other:
        other.execute(f"BEGIN {lock}")
        fill(store, game, range(5, 10))
        assert store.open(kettle(3)).over
        assert "another program" in store.problem
    store.close()
    assert Store().open(kettle()).save() == game.save()


@pytest.mark.parametrize("attempt", range(5))
def test_first_runs_at_once(attempt):
    puzzles = [kettle(variant) for variant in range(4)]
    together = Barrier(len(puzzles))

    def run(puzzle):
        together.wait()
        with closing(Store()) as store:
            fill(store, store.open(puzzle), range(8))
        return store.problem

    with ThreadPoolExecutor(len(puzzles)) as pool:
        assert list(pool.map(run, puzzles)) == [None] * len(puzzles)
    assert [Store().open(puzzle).save().index for puzzle in puzzles] == [8] * len(puzzles)


def test_a_game_of_the_first_format_goes_on_with_timed_moves_and_parts_of_hints():
    shutil.copytree(FIRST_FORMAT, data_folder())
    store = store_on(date(2027, 1, 5))
    game = store.open(kettle())
    game.play(Move.of(Kind.GUESS, {3: "Q"}))
    game.hints += 0.25
    store.save(game)
    save = store_on(date(2027, 1, 5)).open(kettle()).save()
    assert (save.times, save.hints) == ((0, 0, 0, 0, 12.5), 1.25)


@pytest.mark.parametrize("fixture", ["format-1", "format-2"])
def test_an_older_file_is_raised_to_this_format_and_takes_the_new_moves(fixture):
    shutil.copytree(FIRST_FORMAT.with_name(fixture), data_folder())
    with closing(store_on(date(2027, 1, 6))) as store:
        game = store.open(kettle())
        old = game.save().moves[: game.save().index]
        new = (
            Move.of(Kind.PENCIL, {9: "Q", "A": "Z"}),
            Move.of(Kind.DIVIDE, {2: " "}),
            Move.of(Kind.KEYWORD, {"G": "J"}, "GARDEN"),
        )
        assert all(map(game.play, new))
        store.save(game)
    with closing(store_on(date(2027, 1, 6))) as store:
        again = store.open(kettle())
        assert (again.save().moves, again.state) == (old + new, game.state)
    with closing(sqlite3.connect(data_folder() / FILE_NAME)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (database.VERSION,)


def test_the_first_format_still_opens():
    """Never write this fixture again. A new format gets a new fixture beside it."""
    shutil.copytree(FIRST_FORMAT, data_folder())
    store = store_on(date(2027, 1, 5))
    assert store.settings == Settings("cryptotui-light", False, False, False, True)
    assert [(str(r.day), r.outcome, r.seconds, r.difficulty) for r in store.results()] == [
        ("2027-01-01", Outcome.UNAIDED, 61.5, "easy"),
        ("2027-01-02", Outcome.HINTED, 62.5, "easy"),
        ("2027-01-03", Outcome.AUTOSOLVED, 63.5, "easy"),
        ("2027-01-04", Outcome.GAVE_UP, 64.5, "easy"),
        ("2027-01-05", Outcome.GAVE_UP, 12.5, ""),
    ]
    save = store.open(kettle()).save()
    kinds = ["guess", "lock", "unlock", "reveal", "autosolve", "give up", "correct"]
    assert [move.kind for move in save.moves] == kinds
    assert (save.index, save.seconds, save.hints, save.autosolved) == (4, 12.5, 1, True)
    assert store.open(kettle()).state.guesses[:4] == ("A", "W", "T", "")
    kept = store.bring_back(store.games()[0])
    assert (kept.title, kept.answer) == ("Kettle", kettle().answer)
    assert store.problem is None


def test_the_second_format_still_opens():
    """Never write this fixture again either."""
    shutil.copytree(FIRST_FORMAT.with_name("format-2"), data_folder())
    store = store_on(date(2027, 1, 6))
    assert store.settings == Settings("cryptotui-light", False, False, False, True)
    assert [(str(r.day), r.outcome, r.seconds, r.difficulty) for r in store.results()] == [
        ("2027-01-05", Outcome.HINTED, 62.5, "hard")
    ]
    save = store.open(kettle()).save()
    assert (save.index, save.times, save.hints) == (2, (4.5, 12.5), 0.5)
    kept = store.bring_back(store.games()[0])
    assert (kept.title, kept.technique, kept.answer) == ("Kettle", "counting", kettle().answer)
    assert store.problem is None


def test_the_third_format_still_opens():
    """Nor this one, once the format is released."""
    shutil.copytree(FIRST_FORMAT.with_name("format-3"), data_folder())
    store = store_on(date(2027, 1, 8))
    assert [(r.outcome, r.seconds) for r in store.results()] == [(Outcome.UNAIDED, 61.5)]
    game = store.open(kettle())
    state = game.state
    assert (state.guesses[:4], state.absent) == (("A", "W", "T", "X"), {"A": "Z", "G": "Q"})
    assert (state.pencilled, state.breaks, state.keyword) == ({1, 3, "G"}, {2}, "GARDEN")
    assert game.redo()
    assert not game.state.breaks
    assert store.bring_back(store.games()[0]).keywords == ("GARDEN",)
    assert store.problem is None
