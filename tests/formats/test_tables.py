import json

import pytest

from cryptotui.errors import InputError
from cryptotui.formats.files import read_text
from cryptotui.formats.quotations.tables import is_table, parse_table

A = "A borrowed ladder, they say, is always one rung shorter than the job."
B = "You will find the missing glove on the first warm day of spring."
C = "Peacocks spend everything on advertising; nothing goes on singing lessons."
X, Y = "Edwin Marsham", "Edith Cartwell"
WANTED = [(A, X), (B, Y), (C, Y)]


def lines(form, head=""):
    return head + "".join(form.format(t=t, a=a, n=n) + "\n" for n, (t, a) in enumerate(WANTED))


def records(make):
    return [make(text, author) for text, author in WANTED]


SHAPES = {
    "header": lines('"{t}",{a}', "quote,author\n"),
    "headerless": lines('"{t}",{a}'),
    "author first": lines('{a},"{t}"'),
    "numbered, with topics": lines('{n},Love,"{t}",{a}'),
    "semicolons": lines('"{t}";{a};life', "QUOTE;AUTHOR;GENRE\r\n"),
    "tabs": lines("{t}\t{a}"),
    "bars": lines("{a} | {t}"),
    "declared": lines("{t}^{a}", "sep=^\nText^By\n"),
    "padded": lines('"{a}", "{t}"', '"Author", "Quote"\n'),
    "typed without quotation marks": lines("{t},{a}", "quote,author\n"),
    "typed, and headerless": lines("{t},{a}"),
    "title rows": lines(
        '"{t}",{a}\n,', "My quotes,\nSaved on the first of May by me.,\n\nText,Who\n"
    ),
    "unknown names": lines('"{t}",{a}', "Idézet,Szerző\n"),
    "index and tags": lines('{n},"{t}",{a},"life, love, hope, home"', ",quote,author,category\n"),
    "highlights": lines('"{t}",Oliver Twist,{a},', "Highlight,Book Title,Book Author,Note\n"),
    "records": records(lambda t, a: {"quoteText": t, "quoteAuthor": a}),
    "json lines": "\n".join(records(lambda t, a: json.dumps({"q": t, "a": a, "tags": ["x y"]}))),
    "wrapped": {
        "count": 3,
        "groups": [[0, 9]],
        "data": records(lambda t, a: {"text": t, "source": a}),
    },
    "nested": records(lambda t, a: {"content": t, "author": {"id": 1, "name": a, "bio": A + B}}),
    "slugs": records(lambda t, a: {"content": t, "authorSlug": a.lower(), "author": a}),
    "fenced": f"```json\n// Mine\n{json.dumps(WANTED)}\n```\n",
    "by author": {X: [A], Y: [B, C]},
    "by text": dict(WANTED),
    "by id": dict(enumerate(records(lambda t, a: {"text": t, "author": a}))),
    "grouped": [{"name": X, "quotes": [A]}, {"name": Y, "quotes": [B, C]}],
    "pairs": WANTED,
}


def parsed(shape, *columns):
    return parse_table(shape if isinstance(shape, str) else json.dumps(shape), *columns)


@pytest.mark.parametrize("name", SHAPES)
def test_every_shape_gives_the_same_texts_and_authors(name):
    table = parsed(SHAPES[name])
    assert [(row[table.text].strip(), row[table.author].strip()) for row in table.rows] == WANTED


@pytest.mark.parametrize(
    "shape",
    [
        lines("{t}"),
        lines('"{t}"', "Quotes\n"),
        lines('"{t}",Oliver Twist', "quote,title\n"),
        [A, B, C],
        {"Love": [A], "Work": [B, C]},
    ],
)
def test_titles_and_topics_are_not_authors(shape):
    table = parsed(shape)
    assert ([row[table.text] for row in table.rows], table.author) == ([A, B, C], None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_spreadsheet_keeps_its_other_columns_and_its_line_breaks(tmp_path, encoding):
    path = tmp_path / "test.csv"
    path.write_bytes(f'Plain Text\tKey Word\r\n"{A}\n{B}"\tcafé\r\n'.encode(encoding))
    table = parse_table(read_text(path))
    assert table.rows == [{"Plain Text": f"{A}\n{B}", "Key Word": "café"}]
    assert (table.column("key", "keyword"), table.column("points")) == ("Key Word", None)


@pytest.mark.parametrize(
    "text", [f'"{A}', f'"Never," they said. {A}', f'"Say \\"no, never\\". {A}"']
)
def test_a_quotation_mark_that_is_not_the_tables_harms_no_row(text):
    table = parsed(f'quote,author\n{text},{X}\n"{B}",{Y}\n')
    assert table.rows == [{"quote": text, "author": X}, {"quote": B, "author": Y}]


def test_a_doubt_names_the_flag_that_settles_it():
    two = f'one,two\n"{B}","{C}"\n'
    with pytest.raises(InputError, match='"one" or "two": choose with --text-column'):
        parsed(two)
    assert parsed(two, "TWO").text == parsed(two, "2").text == "two"
    assert parsed(SHAPES["header"], None, "none").author is None


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[{"text": "a"},\n oops]', "line 2, column 2 is not JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("[]", "no rows"),
        ("quote,author\n", "no rows"),
        ("x,y\n1,2\n", "no column holds sentences"),
    ],
    ids=range(5),
)
def test_what_is_no_table_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        parsed(content)


def test_a_table_is_told_from_prose_without_its_name():
    assert all(is_table(SHAPES[name]) for name in ("header", "tabs", "bars", "json lines"))
    assert not any(map(is_table, [lines("{t}"), lines("\t{t}"), lines("Well, Ann. {n}")]))
