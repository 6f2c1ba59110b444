from pathlib import Path
from random import Random

import pytest

from cryptotui.errors import InputError
from cryptotui.formats.files import open_pack
from cryptotui.formats.pack.write import write_pack
from cryptotui.game.endless import Dealer, Order
from cryptotui.game.imports.importing import import_file
from cryptotui.game.imports.keeping import Imports
from cryptotui.game.imports.puzzles import enciphered, pack_of
from cryptotui.game.progress.records import glimpse
from cryptotui.game.progress.store import Store
from cryptotui.setter.varieties import Variety
from tests.game.importing import ROWS, collection

SPANISH = "El que no tiene nada que hacer siempre llega tarde a todas las fiestas del pueblo."


def imported(path, **options):
    return import_file(path, Imports(), **options)


def contents(kept):
    return [kept.text(index)[:2] for index in range(kept.count)]


def deals(store, order, count):
    order.keep_in(store)
    dealer, said = Dealer(store, Random(0)), []
    for _ in range(count):
        list(dealer.prepare())
        assert dealer.ready
        said.append(dealer.deal())
    return list(dealer.pack), said


def test_it_says_what_was_left_out_and_outlives_its_file(tmp_path):
    others = ["Too short.", "", ROWS[0][0].upper(), "Съешь же ещё этих мягких французских булок"]
    path = collection(tmp_path, [*ROWS, *((text, "Edwin Marsh") for text in others)])
    lines = imported(path).lines
    path.unlink()
    assert lines[:2] == [
        "Sayings: kept 3 of 7 texts, 2 with an author.",
        "Left out: 1 too short (under 25 letters); 1 without a text; 1 repeated;"
        " 1 in another language.",
    ]
    (kept,) = Imports().all()
    assert contents(kept) == ROWS
    assert b"glove" not in kept.path.read_bytes()


def test_a_second_import_adds_only_what_is_new_and_moves_nothing(tmp_path):
    imported(collection(tmp_path, ROWS[:2]))
    imported(collection(tmp_path, ROWS[::-1]))
    imported(collection(tmp_path, name="sayings (1).csv"))
    assert [contents(kept) for kept in Imports().all()] == [ROWS]


def test_each_text_has_its_own_language(tmp_path):
    kept = imported(collection(tmp_path, [*ROWS, (SPANISH, "")])).kept
    assert [puzzle.language for puzzle in pack_of(kept)] == ["en", "en", "en", "es"]


def test_an_import_of_format_1_opens_and_its_text_is_always_the_same_puzzle():
    (kept,) = Imports(Path(__file__).parents[1] / "data" / "imports-1").all()
    assert contents(kept) == ROWS
    assert (
        glimpse(pack_of(kept)[1].ciphertext)
        == "BGQ RPDD MPOA LJW SPXXPOZ ZDGHW GO LJW MPVXL REVS AEB GM XIVPOZ."
    )


def test_an_unfair_text_gets_clues_or_is_passed_over(tmp_path):
    rows = [
        ("We left the cake on the top shelf again.", ""),
        ("Qzx vkwj pflm bgh the dxq wrzk a yvv.", ""),
    ]
    pack = pack_of(imported(collection(tmp_path, rows)).kept)
    assert pack[0].clues
    with pytest.raises(InputError, match="passed over"):
        pack[1]


def test_a_pack_is_kept_as_it_is_and_only_its_next_edition_replaces_it(tmp_path):
    lessons, path = list(open_pack("puzzles/lessons.txt")), tmp_path / "club.txt"
    for puzzles in (lessons[:2], lessons[:3], lessons[:3], lessons[5:6]):
        path.write_text(write_pack(puzzles), encoding="utf-8")
        imported(path)
    assert [(kept.title, kept.count) for kept in Imports().all()] == [("Club", 3), ("Club 2", 1)]
    puzzles, said = deals(Store(), Order(source="Club 2"), 2)
    assert (puzzles[0].title, "nothing left" in said[1]) == (lessons[5].title, True)


@pytest.mark.parametrize(
    ("head", "problem"), [(b'{"format": 2, "title": "Sayings"}', "newer"), (b"\xff{", "damaged")]
)
def test_an_import_that_cannot_be_read_is_never_written_over(tmp_path, head, problem):
    path = imported(collection(tmp_path)).kept.path
    path.write_bytes(head)
    assert imported(collection(tmp_path)).kept.title == "Sayings 2"
    with pytest.raises(InputError, match=problem):
        pack_of(Imports().all()[0])[0]
    assert path.read_bytes() == head


def test_a_write_that_fails_leaves_the_import_as_it_was(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    kept = imported(collection(tmp_path, ROWS[:1])).kept
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="no space"):
        imported(collection(tmp_path))
    assert [*kept.path.parent.iterdir()] == [kept.path]
    assert contents(Imports().all()[0]) == ROWS[:1]


def test_deals_repeat_nothing_that_was_dealt_or_played_until_they_must(tmp_path):
    kept, store = imported(collection(tmp_path)).kept, Store()
    store.open(enciphered(kept.text(2)))
    puzzles, said = deals(store, Order(Variety.K2, source="Sayings"), 3)
    assert {(p.author, p.keying.value) for p in puzzles[:2]} == {(a, "k2") for _, a in ROWS[:2]}
    assert [bool(words) for words in said] == [False, False, True]


def test_the_bank_stands_in_for_an_import_that_lacks_the_kind_or_is_gone(tmp_path):
    kept, store = imported(collection(tmp_path)).kept, Store()
    (puzzle,), (said,) = deals(store, Order(Variety.SPANISH, source="Sayings"), 1)
    assert (puzzle.language, "shipped" in said) == ("es", True)
    kept.remove()
    assert deals(store, Order(source="Sayings"), 1)[0][0].title != "Sayings"


def test_a_text_that_comes_again_keeps_its_wording_and_gains_an_author(tmp_path):
    text = ROWS[2][0]
    imported(collection(tmp_path))
    again = collection(tmp_path, [ROWS[0], (text.upper(), ""), (text, "Edwin Marsh")])
    assert contents(imported(again).kept) == [*ROWS[:2], (text, "Edwin Marsh")]
