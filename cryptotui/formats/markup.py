"""What a web page, a forum, a mail or a program's source puts around and among a text."""

import html
import re

_BLOCKS = "p|div|pre|blockquote|li|[ou]l|h[1-6]|center|html|body|quote|spoiler"
_INLINE = "[abiu]|em|strong|span|font|code|tt"
_TAG = re.compile(
    rf"<(br) ?/?>(?:\r?\n)?|[<\[]/?(?:({_BLOCKS})|{_INLINE})(?:(?: [a-z-]+)?=[^<>\[\]\n]*)?[>\]]",
    re.I,
)
"""HTML, and a forum's BBCode. A group is matched if the tag ends a line."""
_SURE_TAG = re.compile(rf"<br ?/?>|[<\[]/(?:{_BLOCKS}|{_INLINE})[>\]]|^<p>", re.I)
"""One that a cipher of keyboard signs will not spell by chance, as it might <b>."""
_ENTITY = re.compile(r"&(?:#\d{2,6}|#x[0-9A-Fa-f]{2,5}|[A-Za-z][a-z]{2,7}|[lg]t);")

_ESCAPE = re.compile(r"""\\(?:[nrt"']|u[0-9A-Fa-f]{4})""")
_LITERAL = re.compile(
    rf'''(?:^|(?<=[=:(]))[ ]?b?(?:"""((?:[^"]|"(?!""(?!")))*+)"""'''
    rf"""|(["'])((?:(?!\2)[^\\\n])*+(?:{_ESCAPE.pattern}(?:(?!\2)[^\\\n])*+)++)\2)(?![^\s,;)}}])""",
    re.M,
)
"""A string in JSON or Python that is in triple quotes, or has an escape."""
_COMMENT = re.compile(r"(#|//) .*+(?:\n *\1(?: .*+)?)++")


def without_tags(text: str) -> str:
    """`text` with no HTML or BBCode, and with the characters that entities stand for."""
    if ("<" in text or "[/" in text) and _SURE_TAG.search(text):
        text = _TAG.sub(lambda tag: "\n" if tag[1] or tag[2] else "", text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def without_escapes(text: str) -> str:
    """`text` with each string literal as its value, on lines of its own."""
    if "\\" not in text and '"""' not in text:
        return text
    plain = _LITERAL.sub(
        lambda found: f"\n{_ESCAPE.sub(_meant, found[1] or found[3] or '')}\n", text
    )
    return text if "\\" in plain else plain  # A backslash elsewhere may be a symbol.


def without_quoting(text: str) -> str:
    """`text` without the > of a quoted mail, or the # or // that makes all of it a comment."""
    if _COMMENT.fullmatch(text.strip()):
        return re.sub("(?m)^ *(?:#|//) ?", "", text)
    if text.startswith("> ") or "\n> " in text:
        quoted = re.findall("^>.*", text, re.M)
        if all(line[1:2] in ("", " ", ">") for line in quoted):
            return re.sub("(?m)^(?:> ?)+", "", text)
    return text


def _meant(escape: re.Match[str]) -> str:
    return escape[0].encode().decode("unicode_escape")
