"""The alphabet of a transition matrix, which may hold any characters, and how it is labelled."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from cryptotui.arguments import expect
from cryptotui.errors import InputError
from cryptotui.language.alphabet import LANGUAGES, Alphabet, Language, nameless

SPACE = " "
BOUNDARY, OPEN_BOX = "_", "␣"
"""The space's label is BOUNDARY, unless the alphabet has that as a symbol of its own."""
MAX_SYMBOLS = 120
"""A chain numbers its symbols, and those that are in the clear, within a byte."""
_SPACE_NAMES = {"", "SPACE", "<SPACE>", "SP", "BLANK", OPEN_BOX}


def checked_symbols(symbols: Iterable[str], name: str = "alphabet") -> str:
    """Single characters, each given once, as a string."""
    expect(name, symbols, Iterable, "a string of symbols")
    if isinstance(symbols, str):
        symbols = unicodedata.normalize("NFC", symbols)
    # A set has no order, and one seed must always give one answer.
    listed = sorted(symbols, key=str) if isinstance(symbols, set | frozenset) else list(symbols)
    for symbol in listed:
        if not (isinstance(symbol, str) and len(symbol) == 1):
            raise InputError(f"{name} must be made of single characters, and {symbol!r} is not one")
    if not 2 <= len(listed) <= MAX_SYMBOLS:
        raise InputError(f"{name} needs 2 to {MAX_SYMBOLS} symbols, not {len(listed)}")
    ((commonest, count),) = Counter(listed).most_common(1)
    if count > 1:
        raise InputError(f"{name} has {commonest!r} more than once")
    return "".join(listed)


def is_cased(symbols: Iterable[str]) -> bool:
    """Whether some letter is there in both cases, as two symbols."""
    each = set(symbols)
    return any(symbol != (other := symbol.swapcase()) and other in each for symbol in each)


def language_for(symbols: str) -> Language:
    """A shipped language if these have just its letters, and otherwise a nameless one."""
    capitals = (c.upper() if len(c.upper()) == 1 else c for c in symbols if c.isalpha())
    letters = "".join(dict.fromkeys(capitals))
    for language in LANGUAGES.values():
        if set(language.alphabet.letters) == set(letters):
            return language
    return nameless(Alphabet(letters))


def labels_of(symbols: str) -> str:
    """A character that can be seen for each symbol."""
    shown = symbols.replace(SPACE, OPEN_BOX if BOUNDARY in symbols else BOUNDARY)
    return "".join(c if c.isprintable() else "↵" if c == "\n" else "�" for c in shown)


def symbols_of(labels: Sequence[str]) -> list[str]:
    """The symbols that a table's labels name, in which the space goes by several names."""
    names = [label.strip(SPACE) for label in labels]
    symbols = [SPACE if name.upper() in _SPACE_NAMES else name for name in names]
    if SPACE not in symbols:
        symbols = [SPACE if symbol == BOUNDARY else symbol for symbol in symbols]
    return symbols
