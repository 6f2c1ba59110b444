"""Text from the bytes of a file."""

from cryptotui.errors import InputError

# Unrestricted, the detector takes short ciphertext for one exotic code page or another.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes, name: str) -> str:
    """The text that `data` holds. `name` says where it came from, for the error."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=ENCODINGS).best()
    if match is None:
        raise InputError(f"{name} is not a text file")
    return str(match)
