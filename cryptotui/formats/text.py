"""Pasted text, made safe to show and uniform to read."""

import re
import unicodedata

from cryptotui.textfile import stream_safe

_ESCAPE_SEQUENCE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]"  # colours and cursor movements
    r"|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)"  # window titles, links and other strings
    r"|\x1b[ -/]+[0-~]"  # character sets
)
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_SPACE = re.compile("[\t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u180e\u200b\u200c\u200e\u200f\u202a-\u202e"
    "\u2060-\u206f\ud800-\udfff\ufeff\ufff9-\ufffc]"
)
_LOOSE_JOINER = re.compile("\u200d(?:(?![^\0-\u218f])|(?<![^\0-\u218f].))")
"""A zero-width joiner builds emoji, and has no business next to anything from before them."""
_STRAIGHTENED = {
    **dict.fromkeys("‘’‚‛ʼ′", "'"),
    **dict.fromkeys("“”„‟″", '"'),
    **dict.fromkeys("‐‑", "-"),
    "…": "...",
}


def harmless(text: str) -> str:
    """`text` with plain spaces and line ends, and nothing that a terminal would obey."""
    if text.isascii() and text.replace("\n", "").isprintable():
        return text
    text = _LINE_END.sub("\n", _ESCAPE_SEQUENCE.sub("", text))
    return stream_safe(_LOOSE_JOINER.sub("", _INVISIBLE.sub("", _SPACE.sub(" ", text))))


def clean(text: str) -> str:
    """Harmless `text`, with straight quotes, and each accent joined to its letter."""
    text = harmless(text)
    if text.isascii():
        return text
    for curly, straight in _STRAIGHTENED.items():
        text = text.replace(curly, straight)
    return unicodedata.normalize("NFC", text)
