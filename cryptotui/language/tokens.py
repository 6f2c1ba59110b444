"""How text divides into words and pauses, alike in training and in a puzzle."""

import re
from functools import cache

from cryptotui.language.alphabet import Alphabet
from cryptotui.language.tables import COMMA, RARE, STOP

_PAUSES = {STOP: ".!?;:…¿¡¶", COMMA: ",()—–"}


@cache
def tokenizer(alphabet: Alphabet) -> re.Pattern[str]:
    """A pattern that finds each word, number and pause."""
    letters = r"[^\W\d_]+"
    word = f"{letters}'?" if alphabet.elides else f"{letters}(?:'{letters})*"
    return re.compile(rf"{word}|[{''.join(_PAUSES.values())}]|\d+(?:[.,:]\d+)*|--+|(?<= )-(?= )")


def mark_token(found: str) -> int:
    """The token for something that the tokenizer found and that is not a dictionary word."""
    if found[0] in _PAUSES[STOP]:
        return STOP
    return COMMA if found[0] in _PAUSES[COMMA] + "-" else RARE
