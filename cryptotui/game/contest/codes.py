"""A number as ten characters that survive being read aloud, written down and typed."""

import re
import unicodedata

from cryptotui.errors import InputError

BITS = 40
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which leaves out the letters that look like digits, and U."""
_LOOKALIKES = str.maketrans("OILU", "011V")
_LENGTH, _GROUP, _CHECK_BITS = 10, 5, 10
_AS_WRITTEN = re.compile(rf"\b\w{{{_GROUP}}}-\w{{{_GROUP}}}\b")
"""A code may be pasted with the message that it came in."""
_PRIME = 1021
"""Being above 32, it divides no difference that one wrong character, or one swap, can make."""
_REMAINDER = 1
"""What every code leaves when divided by _PRIME. With zero, a row of zeros would be a code."""


def write_code(number: int) -> str:
    """The code of a number of up to BITS bits, such as `7GQ2M-XK40B`."""
    value = number << _CHECK_BITS
    value += (_REMAINDER - value) % _PRIME
    text = "".join(_DIGITS[value >> 5 * place & 31] for place in reversed(range(_LENGTH)))
    return f"{text[:_GROUP]}-{text[_GROUP:]}"


def looks_like_code(typed: str) -> bool:
    """Whether this was more likely meant as a code than as the name of a file."""
    is_bare = not any(mark in typed.rstrip(".") for mark in "./\\")
    return is_bare and abs(len(_characters(typed)) - _LENGTH) <= 1


def read_code(typed: str) -> int:
    """The number, whatever the case, spaces and dashes. Raises InputError for a slip."""
    characters = _characters(typed)
    if len(characters) != _LENGTH:
        raise InputError(f"a code has {_LENGTH} letters and digits, and this has {len(characters)}")
    value = 0
    for character in characters:
        if character not in _DIGITS:
            raise InputError(f"no code has the character {character}")
        value = 32 * value + _DIGITS.index(character)
    if value % _PRIME != _REMAINDER:
        raise InputError("that code has a wrong character in it: compare it with the original")
    return value >> _CHECK_BITS


def _characters(typed: str) -> str:
    plain = unicodedata.normalize("NFKC", typed).upper()
    plain = [plain, *_AS_WRITTEN.findall(plain)][-1]
    return "".join(filter(str.isalnum, plain)).translate(_LOOKALIKES)
