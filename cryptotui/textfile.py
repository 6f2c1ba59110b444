"""Text from the bytes of a file."""

import re
from math import inf

from cryptotui.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""In order of preference."""

_BINARY = re.compile("[\x00-\x06\x0e-\x1a\x1c-\x1f]")
_SAMPLE = 4000
_MOST_BINARY = 0.05


def decode(data: bytes, name: str) -> str:
    """The text that `data` holds. `name` says where it came from, for the error."""
    from charset_normalizer import from_bytes

    # Ciphertext looks like a wrong decoding in any encoding, so how messy it is decides nothing.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf)
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    start = str(match)[:_SAMPLE]
    if match is None or len(_BINARY.findall(start)) > _MOST_BINARY * len(start):
        raise InputError(f"{name} is not a text file: it is binary, or needs saving as UTF-8")
    return str(match)
