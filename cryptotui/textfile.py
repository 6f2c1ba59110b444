"""Text from the bytes of a file."""

import re
from math import inf

from cryptotui.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""In order of preference."""
MOST_MARKS = 30
"""The combining marks that may follow one another."""

_BINARY = re.compile("[\x00-\x06\x0e-\x1a\x1c-\x1f]")
_MAYBE_MARKS = re.compile(rf"[^\0-\u02ff\w]{{{MOST_MARKS + 1}}}")
_SAMPLES = (50, 4000)
"""Characters from the start. A well-compressed file is binary in its header, and then repeats."""
_MOST_BINARY = 0.05


def decode(data: bytes, name: str) -> str:
    """The text that `data` holds. `name` says where it came from, for the error."""
    from charset_normalizer import from_bytes

    # Ciphertext looks like a wrong decoding in any encoding, so how messy it is decides nothing.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf)
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    text = str(match)
    starts = (text[:size] for size in _SAMPLES)
    if match is None or any(len(_BINARY.findall(s)) > _MOST_BINARY * len(s) for s in starts):
        raise InputError(f"{name} is not a text file: it is binary, or needs saving as UTF-8")
    return stream_safe(text)


def stream_safe(text: str) -> str:
    """`text` with no more marks on one letter than Unicode's Stream-Safe Text Format allows.

    No language needs so many, and normalising a run of them takes the square of its length.
    """
    if text.isascii() or not _MAYBE_MARKS.search(text):
        return text
    import regex

    return str(regex.sub(rf"(\p{{M}}{{{MOST_MARKS}}})\p{{M}}+", r"\1", text))
