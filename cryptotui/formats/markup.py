"""What a web page, a forum, a mail or a program's source puts around and among a text."""

import html
import re
from contextlib import suppress
from typing import TYPE_CHECKING

from cryptotui.formats.text import harmless
from cryptotui.textfile import decode

if TYPE_CHECKING:
    from email.message import Message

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
_SCRIPT = re.compile(r"<script\b.*?(?:</script>|\Z)", re.I | re.S)
_WORDY_STRING = re.compile(r"""(["`])([A-Za-z][A-Za-z .,;:!?'-]{30,}+)\1""")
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
_MIME_HEADER = re.compile(r"(?:[\w-]+:.*+\n|[ \t].*+\n)*?Content-T(?:ype|ransfer-Encoding): ", re.I)
_LONGEST_HEADER = 20_000
_COMMENT = re.compile(r"(#|//) .*+(?:\n *\1(?: .*+)?)++")


def without_tags(text: str) -> str:
    """`text` with no HTML or BBCode, and with the characters that entities stand for."""
    if ("<" in text or "[/" in text) and _SURE_TAG.search(text):
        text = _SCRIPT.sub(_script_text, text)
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


def without_mime(text: str) -> str:
    """The subject and the text of a mail, if `text` is the source of one."""
    if not _MIME_HEADER.match(harmless(text[:_LONGEST_HEADER])):
        return text
    import email

    with suppress(RecursionError):
        mail = email.message_from_bytes(harmless(text).encode())
        for kind in "text/plain", "text/html":
            parts = (part for part in mail.walk() if part.get_content_type() == kind)
            if body := "\n\n".join(map(_payload, parts)).strip():
                return f"Subject: {mail['Subject']}\n\n{body}" if mail["Subject"] else body
    return text


def without_quoting(text: str) -> str:
    """`text` without the > of a quoted mail, or the # or // that makes all of it a comment."""
    if _COMMENT.fullmatch(text.strip()):
        return re.sub("(?m)^ *(?:#|//) ?", "", text)
    if text.startswith("> ") or "\n> " in text:
        quoted = re.findall("^>.*", text, re.M)
        if all(line[1:2] in ("", " ", ">") for line in quoted):
            return re.sub("(?m)^(?:> ?)+", "", text)
    return text


def _payload(part: "Message") -> str:
    if isinstance(written := part.get_payload(), str) and "=" in written and written.isascii():
        part.set_payload("\n".join(map(str.rstrip, written.split("\n"))))  # Relays pad lines.
    data = part.get_payload(decode=True)
    return decode(data, "the mail") if data and isinstance(data, bytes) else ""


def _script_text(script: re.Match[str]) -> str:
    """A script is not shown on its page, but a challenge may hide its ciphertext in a string."""
    return "".join(f"\n{found[2]}\n" for found in _WORDY_STRING.finditer(script[0]))


def _layout(tag: re.Match[str], names: set[str]) -> str:
    """What a tag leaves behind: a line break, or nothing if it is within a line."""
    if tag[1] and tag[1].lower() not in names:
        return tag[0]
    return "" if tag[1] and re.fullmatch(_INLINE, tag[1], re.I) else "\n"


def _meant(escape: re.Match[str]) -> str:
    return escape[0].encode().decode("unicode_escape")
