"""Answers written so that a glance does not give them away. This is no secrecy."""

from base64 import b64decode, b64encode
from binascii import crc_hqx
from collections.abc import Sequence

from cryptotui.errors import InputError
from cryptotui.formats.text import harmless
from cryptotui.puzzle.key import Key

_CHECK_BYTES = 2


def write_answer(answer: Key, symbols: Sequence[str]) -> str:
    """Base64 of a checksum and the letter of each symbol."""
    return b64encode(_checksum(answer, symbols) + answer.letters.encode()).decode()


def read_answer(written: str, symbols: Sequence[str]) -> Key:
    """The key that `write_answer` wrote. Raises InputError if it was written for other symbols."""
    try:
        data = b64decode(written, validate=True)
        answer = Key(data[_CHECK_BYTES:].decode())
    except ValueError:
        raise InputError("the answer is not one that `cryptotui encode` wrote") from None
    fits = len(answer.letters) == len(symbols) and answer.letters.isprintable()
    if not fits or data[:_CHECK_BYTES] != _checksum(answer, symbols):
        raise InputError("the answer does not belong to this ciphertext")
    return answer


def veiled(text: str) -> str:
    """`text` in Base64."""
    return b64encode(text.encode()).decode()


def unveiled(written: str) -> str:
    """The text that `veiled` wrote."""
    try:
        return harmless(b64decode(written, validate=True).decode())
    except ValueError:
        raise InputError("this field is in Base64, as `cryptotui encode` writes it") from None


def _checksum(answer: Key, symbols: Sequence[str]) -> bytes:
    return crc_hqx(" ".join([*symbols, answer.letters]).encode(), 0).to_bytes(_CHECK_BYTES)
