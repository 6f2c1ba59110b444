import codecs
import os
from random import Random

import pytest

from cryptotui.errors import InputError
from cryptotui.formats.quotations.books import installed_fortunes, quotations, read_source

LADDER = "A borrowed ladder is always one rung shorter than the job that you borrowed it for."
GLOVE = "You will find the missing glove on the first warm day of spring."
FORTUNES = f"""\
A borrowed ladder is always one rung shorter than the job
that you borrowed it for.
\t\t-- Edwin Marsh, "Notes from the Shed"
%
{GLOVE}
%
Too short.
%
for (i = 0; i < length; i++) {{ total += weights[i] * values[i] + something_else; }}
%
"""


def found(tmp_path, text):
    path = tmp_path / "old_sayings.txt"
    path.write_text(text, encoding="utf-8")
    return sorted(quotations([read_source(path)], Random(0)))


def texts(tmp_path, text):
    return [quotation.text for quotation in found(tmp_path, text)]


@pytest.mark.parametrize(
    "text", [FORTUNES, codecs.encode(FORTUNES, "rot13")], ids=["plain", "rot13"]
)
def test_a_fortune_file_gives_its_prose_entries_with_their_authors(tmp_path, text):
    assert found(tmp_path, text) == [
        (LADDER, "Edwin Marsh", "Old sayings"),
        (GLOVE, "", "Old sayings"),
    ]


def test_a_book_is_cut_into_sentences_but_not_at_titles_or_initials(tmp_path):
    book = (
        "CHAPTER I\n\n"
        "Mr. Holloway had never been on time for anything, and Dr. J. Marsh knew\n"
        'it. "Is that the _last_ train, or is there another one after it?" he asked.\n'
        '"It was the last one that will stop here before the spring. Come in and get warm."\n'
    )
    assert texts(tmp_path, book) == [
        '"Is that the last train, or is there another one after it?" he asked.',
        "It was the last one that will stop here before the spring.",
        "Mr. Holloway had never been on time for anything, and Dr. J. Marsh knew it.",
    ]


@pytest.mark.parametrize("quote", "\"'")
def test_no_passage_has_a_quotation_mark_without_its_partner(tmp_path, quote):
    book = (
        "|It is late. We had better take the ladder back tonight,| said Ann, |before it's missed."
        " Nobody's going to believe that we only wanted to look at the roof.| |Then you can"
        " carry it,| said her brother, |since you were the one who looked.|"
    )
    assert set(texts(tmp_path, book.replace("|", quote))) == {
        "Nobody's going to believe that we only wanted to look at the roof.",
        "|Then you can carry it,| said her brother, |since you were the one who looked.|".replace(
            "|", quote
        ),
    }


def test_the_licence_around_an_ebook_is_left_out(tmp_path):
    book = (
        f"{LADDER}\n\n*** START OF THE BOOK ***\n\n{GLOVE}\n\n*** END OF THE BOOK ***\n\n{LADDER}"
    )
    assert texts(tmp_path, book) == [GLOVE]


def test_a_list_gives_each_line_once(tmp_path):
    assert texts(tmp_path, f"{LADDER}\n{GLOVE}\n{GLOVE}\n") == [LADDER, GLOVE]


def test_a_wrapped_line_is_not_taken_for_an_item_of_a_list(tmp_path):
    assert texts(tmp_path, LADDER.replace(" job ", " job\n")) == [LADDER]


def test_installed_fortunes_are_found_by_language_without_the_offensive_ones(tmp_path, monkeypatch):
    for name in ("wisdom", "rude-o", "off/rude", "es/refranes"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(FORTUNES)
        (tmp_path / f"{name}.dat").touch()
    monkeypatch.setenv("FORTUNE_PATH", f"{tmp_path}{os.pathsep}{tmp_path / 'missing'}")
    assert [source.name for source in installed_fortunes("en")] == ["Wisdom"]
    assert [source.name for source in installed_fortunes("es")] == ["Refranes"]
    with pytest.raises(InputError, match="no fortune files"):
        installed_fortunes("fr")
