"""Fortune files, in which a line with nothing but % parts one text from the next."""

import re

_DIVIDER = re.compile(r"\n *%%? *(?=\n|$)")


def split_fortunes(text: str) -> list[str]:
    """The texts between the dividers, blank ones too. Each starts with the line end before it."""
    return _DIVIDER.split("\n" + text)
