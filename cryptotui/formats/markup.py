"""What a web page, a forum, a mail or a program's source puts around and among a text."""

import html
import quopri
import re

from cryptotui.textfile import decode

_INLINE = "[abiu]|em|strong|span|font|code|tt"
_SURE_TAG = re.compile(
    rf"<br ?/?>|^<p>|[<\[]/(?:p|div|pre|li|h[1-6]|center|body|\w*quote|spoiler|{_INLINE})[>\]]",
    re.I,
)
"""An HTML or BBCode tag that a cipher of keyboard signs will not spell by chance."""
_TAG = re.compile(
    r"<br ?/?>(?:\r?\n)?|<style\b[^<]*</style>"
    r"|[<\[]/?(!?[a-z][a-z0-9]*)(?: html| ?/|(?: [a-z-]+)?=[^<>\[\]\n]*)?[>\]]",
    re.I,
)
_END_TAG = re.compile(r"[<\[]/(\w+)[>\]]")
_UNENDED = {"p", "li", "hr", "img", "meta", "link", "!doctype"}
"""Any other name is a tag only if it has an end tag. Otherwise it may be a nickname, or a word."""
_ENTITY = re.compile(r"&(?:#\d{2,6}|#x[0-9A-Fa-f]{2,5}|[A-Za-z][a-z]{2,7}|[lg]t);")

_ESCAPE = re.compile(r"""\\(?:[nrt"']|u[0-9A-Fa-f]{4})""")
_LITERAL = re.compile(
    rf'''(?:^|(?<=[=:(]))[ ]?b?(?:"""((?:[^"]|"(?!""(?!")))*+)"""'''
    rf"""|(["'])((?:(?!\2)[^\\\n])*+(?:{_ESCAPE.pattern}(?:(?!\2)[^\\\n])*+)++)\2)(?![^\s,;)}}])""",
    re.M,
)
"""A string in JSON or Python that is in triple quotes, or has an escape."""
_QUOTED_PRINTABLE = re.compile(r"[\r\n]Content-Transfer-Encoding: quoted-printable")
_COMMENT = re.compile(r"(#|//) .*+(?:\n *\1(?: .*+)?)++")


def without_tags(text: str) -> str:
    """`text` with no HTML or BBCode, and with the characters that entities stand for."""
    if ("<" in text or "[/" in text) and _SURE_TAG.search(text):
        names = {name.lower() for name in _END_TAG.findall(text)} | _UNENDED
        text = _TAG.sub(lambda tag: _layout(tag, names), text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def without_escapes(text: str) -> str:
    """`text` with each string literal as its value, on lines of its own."""
    if "\\" not in text and '"""' not in text:
        return text
    plain = _LITERAL.sub(
        lambda found: f"\n{_ESCAPE.sub(_meant, found[1] or found[3] or '')}\n", text
    )
    return text if "\\" in plain else plain  # A backslash elsewhere may be a symbol.


def without_transfer_encoding(text: str) -> str:
    """`text`, decoded if it is the source of a mail that says that it is quoted-printable."""
    if not (header := _QUOTED_PRINTABLE.search(text)):
        return text
    lines = "\n".join(map(str.rstrip, text[header.end() :].splitlines()))
    body = quopri.decodestring(lines.encode(errors="replace"))
    return text[: header.end()] + decode(body, "the mail")


def without_quoting(text: str) -> str:
    """`text` without the > of a quoted mail, or the # or // that makes all of it a comment."""
    if _COMMENT.fullmatch(text.strip()):
        return re.sub("(?m)^ *(?:#|//) ?", "", text)
    if text.startswith("> ") or "\n> " in text:
        quoted = re.findall("^>.*", text, re.M)
        if all(line[1:2] in ("", " ", ">") for line in quoted):
            return re.sub("(?m)^(?:> ?)+", "", text)
    return text


def _layout(tag: re.Match[str], names: set[str]) -> str:
    """What a tag leaves behind: a line break, or nothing if it is within a line."""
    if tag[1] and tag[1].lower() not in names:
        return tag[0]
    return "" if tag[1] and re.fullmatch(_INLINE, tag[1], re.I) else "\n"


def _meant(escape: re.Match[str]) -> str:
    return escape[0].encode().decode("unicode_escape")
