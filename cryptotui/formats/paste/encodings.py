"""Base64 and ASCII codes, which are easily taken for ciphertext and need no key."""

import re
from base64 import b64decode
from contextlib import suppress

from cryptotui.errors import InputError
from cryptotui.formats.readability import plain_language
from cryptotui.puzzle.breaks import SAMPLE

_BASE64 = re.compile(r"[A-Za-z0-9+/]{16,}={0,2}")
_NUMERALS = {
    "binary": (2, "[01]{7,8}"),
    "decimal": (10, "1?[0-9]{2}"),
    "hexadecimal": (16, "[0-9A-Fa-f]{2}"),
}
_PRINTABLE = re.compile(r"[ -~\t\r\n]+")
_LONGEST_QUOTE = 60


def refuse_encoded(text: str) -> None:
    """Raise InputError, naming the encoding, if `text` is in one."""
    if found := _encoding(text[:SAMPLE].strip()):
        raise InputError(f"this looks like {found}, not a cryptogram; --as-is overrules this")


def _encoding(text: str) -> str | None:
    if _BASE64.fullmatch(joined := text.replace("\n", "")):
        with suppress(ValueError):
            decoded = b64decode(joined[: len(joined) // 4 * 4]).decode("ascii")
            if _PRINTABLE.fullmatch(decoded):
                return f"Base64 for {_quoted(decoded)}"
    if re.fullmatch(r"[0-9A-Fa-fx\\\s,:-]+", text):
        for name, (base, numeral) in _NUMERALS.items():
            decoded = "".join(chr(int(number, base)) for number in re.findall(numeral, text))
            # A cipher of numbers may give printable characters too, but not language.
            if _PRINTABLE.fullmatch(decoded) and plain_language(decoded):
                return f"{name} ASCII for {_quoted(decoded)}"
    return None


def _quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}..."'
