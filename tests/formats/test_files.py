import gzip
import io
import sys

import pytest

from cryptotui.errors import InputError
from cryptotui.formats.files import DAILY, open_pack, read_text, shipped_packs
from cryptotui.formats.reader import MAX_SIZE

CIPHER = "DKT WTDDST BSCBFN ZUVSN CKTP FUI STBLT DKT MUUE."


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_missing_pack_under_puzzles_is_the_shipped_one():
    assert open_pack(DAILY).daily
    assert open_pack("puzzles/daily").daily
    assert "daily.txt" in [path.name for path in shipped_packs()]


def test_a_file_that_exists_comes_first(tmp_path):
    (tmp_path / "puzzles").mkdir()
    (tmp_path / DAILY).write_text(CIPHER)
    assert len(open_pack(DAILY)) == 1


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "it.txt is empty"),
        (b"\r\n ", "it.txt is empty"),
        (bytes(100), "it.txt is not a text file"),
        (b"cryptotui pack 1\n== One\n", "it.txt: line 2: this puzzle has no ciphertext"),
    ],
)
def test_a_bad_file_is_named(tmp_path, data, message):
    (tmp_path / "it.txt").write_bytes(data)
    with pytest.raises(InputError, match=message):
        open_pack("it.txt")[0]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (".", "is a folder"),
        ("puzzles/none.txt", r"cannot read puzzles/none\.txt: no such file"),
        ("\x1b[2Jx", "cannot read x: "),
        ("x" * 300, "cannot read"),
        ("puzzles/" + "x" * 300, "cannot read"),
    ],
    ids=["folder", "missing", "escape", "long", "long pack"],
)
def test_what_is_not_a_file(name, message):
    with pytest.raises(InputError, match=message):
        read_text(name)


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CIPHER.encode("utf-16"))))
    assert read_text("-") == CIPHER


def test_standard_input_may_be_closed(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(InputError, match="closed"):
        read_text("-")


def test_reading_stops_at_the_limit(monkeypatch):
    stream = io.BytesIO(b"X" * 2 * MAX_SIZE)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    with pytest.raises(InputError, match="standard input is larger than the limit of 20 MB"):
        read_text("-")
    assert stream.tell() == MAX_SIZE + 1


@pytest.mark.parametrize("unit", [b"A", b"ab", b"ABC ", b"hello world "])
def test_a_well_compressed_file_is_not_text(tmp_path, unit):
    for size in range(100_000, 400_000, 50_000):
        (tmp_path / "packed").write_bytes(gzip.compress(unit * size, mtime=0x41414141))
        with pytest.raises(InputError, match="not a text file"):
            read_text(tmp_path / "packed")


def test_no_letter_keeps_more_than_thirty_marks(tmp_path):
    (tmp_path / "stacked").write_text("x" + "\u0316\u0301" * 50_000 + "y", encoding="utf-8")
    assert read_text(tmp_path / "stacked") == "x" + "\u0316\u0301" * 15 + "y"
