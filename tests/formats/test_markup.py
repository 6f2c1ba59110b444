import json
from email.message import EmailMessage

import pytest

from cryptotui.formats.markup import without_escapes, without_quoting, without_tags
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.reader import read_puzzle
from tests.formats.clippings import WRAPPED, deciphered, table

PLAIN = f'SHE SAID "{WRAPPED}" AND WOULDN\'T SAY MORE.'
CIPHER = PLAIN.translate(table(0))


def multipart_mail():
    mail = EmailMessage()
    mail["Subject"] = "A teaser"
    mail.set_content(CIPHER, cte="base64")
    mail.add_alternative(f"<p>{CIPHER}</p>", subtype="html")
    return mail.as_string()


MARKED_UP = {
    "HTML": '<div class="clue"><p>{}</p></div>'.format(CIPHER.replace("\n", "<br />\r\n")),
    "whole page": (
        "<!DOCTYPE html><html><head><style>p{margin:0}</style><meta charset=utf-8></head>"
        '<script>var x=gtag("js");</script>'
        f"<body><nav><a href='/'>Home</a></nav><main><pre>{CIPHER}</pre></main></body></html>"
    ),
    "quoted-printable": "Subject: A teaser\nContent-Transfer-Encoding: quoted-printable\n\n"
    + f"{CIPHER[:20]}= \r\n{CIPHER[20:]}".replace("'", "=E2=80=99"),
    "multipart": multipart_mail(),
    "entities": CIPHER.replace('"', "&quot;").replace("'", "&#39;").replace(" ", "&nbsp;"),
    "BBCode": f"[quote=Sam][b]Try this one[/b]\n[code]{CIPHER}[/code][/quote]",
    "JSON": json.dumps({"id": 7, "ciphertext": CIPHER}),
    "Python": f"secret = {CIPHER!r}\nprint(len(secret))",
    "bytes": repr(CIPHER.encode()),
    "triple quotes": f'secret = """{CIPHER}"""\nprint(len(secret))',
    "comment": "// " + CIPHER.replace("\n", "\n// "),
}


@pytest.mark.parametrize("name", MARKED_UP)
def test_markup_is_no_part_of_the_ciphertext(name):
    assert deciphered(read_puzzle(MARKED_UP[name])).split() == PLAIN.split()


def test_ciphertext_in_a_script_is_found():
    cipher = " ".join(WRAPPED.split()).translate(table(0))
    puzzle = read_puzzle(f'<p>Look harder.</p><script>send(7, "{cipher}");</script>')
    assert deciphered(puzzle).split() == WRAPPED.split()


def test_no_tag_is_left_in_the_notes_but_a_nickname_is():
    puzzle = read_puzzle("<kestrel> try this\n" + MARKED_UP["whole page"])
    assert " ".join([puzzle.title, *puzzle.notes]).split() == ["<kestrel>", "try", "this", "Home"]


@pytest.mark.parametrize("signs", ["k<b>7[i]&;#", r'x="7\n$" \q', "# $ % &\n+ # $ %"])
def test_signs_that_only_resemble_markup_stay(signs):
    assert without_quoting(without_escapes(without_tags(signs))) == signs


def test_as_is_keeps_markup():
    puzzle = read_puzzle("<b>XQ ZZK</b>", ReadOptions(as_is=True))
    assert "B" in puzzle.ciphertext.symbols
