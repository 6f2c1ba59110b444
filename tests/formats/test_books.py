import codecs
import json
from random import Random

import pytest

from cryptotui.errors import InputError
from cryptotui.formats.quotations.sources import quotations, read_source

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


def test_a_folder_gives_its_fortunes_without_the_offensive_ones(tmp_path):
    (tmp_path / "off").mkdir()
    (tmp_path / "wisdom").write_text(f"{GLOVE}\n%\n")
    (tmp_path / "wisdom.dat").write_bytes(bytes(40))
    for name in ("rude-o", "off/rude"):
        (tmp_path / name).write_text(FORTUNES)
    assert [q.text for q in quotations([read_source(tmp_path)], Random(0))] == [GLOVE]
    (tmp_path / "wisdom").unlink()
    with pytest.raises(InputError, match="no fortune files"):
        read_source(tmp_path)


@pytest.mark.parametrize(
    "form",
    [
        "{} - Edwin Marsh\n",
        "“{}” ― Edwin Marsh, Notes from the Shed\n\n",
        '1. "{}"—Edwin Marsh (1931)\n',
        "{}\n- Edwin Marsh\n",
        "{}\n\n    ~ Edwin Marsh\n\n",
        "{}\n\t\t-- Edwin Marsh --\n%\n",
        "Shed (Marsh, Edwin)\r\n- Your Highlight | Added today\r\n\r\n{}\r\n==========\r\n",
    ],
)
def test_a_list_gives_its_authors_however_it_credits_them(tmp_path, form):
    entries = found(tmp_path, form.format(LADDER) + form.format(GLOVE))
    assert [entry[:2] for entry in entries] == [(LADDER, "Edwin Marsh"), (GLOVE, "Edwin Marsh")]


@pytest.mark.parametrize(
    "text",
    [
        "It is better to have borrowed and lost - much better.",
        "THE LADDER WAS SHORT - AND YET THEY CLIMBED",
        "There was only one place left to look for it — London.",
    ],
)
def test_a_dash_in_a_sentence_is_no_credit(tmp_path, text):
    assert (text, "", "Old sayings") in found(tmp_path, f"{text}\n%\n{GLOVE}")


@pytest.mark.parametrize(
    ("cell", "credit", "author"),
    [
        ("“{}”", "Edwin Marsh, Notes from the Shed", "Edwin Marsh"),
        ("<p>&ldquo;{}&rdquo;</p>", "― E. M. O&#39;Marsh, Jr.", "E. M. O'Marsh, Jr."),
        ("â€œ{}â€\x9d", "RenÃ©e Marsh", "Renée Marsh"),
        ("  {}\n - Edwin Marsh", "Edwin Marsh, quotes.net", "Edwin Marsh"),
        ("{}", "quotes.net", ""),
        ("{}", "Author Unknown", ""),
        ("{}\x1b[2J", "N/A", ""),
    ],
)
def test_a_cell_is_tidied(tmp_path, cell, credit, author):
    content = json.dumps([{"text": cell.format(GLOVE), "author": credit}])
    assert found(tmp_path, content) == [(GLOVE, author, "Old sayings")]
