"""The spans of a ciphertext that are not ordinary words: names, flags and passwords."""

import re
from dataclasses import replace

import numpy as np

from cryptotui.language.alphabet import code_points, from_code_points
from cryptotui.puzzle.ciphertext import LOWER, Ciphertext, Spacing

_FLAG = r"[\w\ufffc-]{0,24}\{[^\s{}]{3,200}\}"
_ADDRESS = r"""(?:[A-Za-z]{2,8}://|([A-Za-z])\1\1\.(?=\w+\.\w))\S*[^\s.,;:!?'")\]>]"""
_MAILBOX = r"[\w.+-]{1,64}@[A-Za-z0-9-]{2,63}(?:\.[A-Za-z]{2,12})+(?!\w)"
_CODE = re.compile(rf"""(?<![^\s:=("'<\[])(?:{_FLAG}|{_ADDRESS}|{_MAILBOX})""")
_BRACES = re.compile(r"\{[^{}]{3,200}\}")
_LONE_FLAG = re.compile(r"([\w-]{0,24})\ufffc?\{[^{}]{3,200}\}")
_CODE_SIGN = re.compile(r"[{@]|://|\.\w\w+\.\w")
_SCRAMBLE = r"[A-Za-z][0-9]|[0-9][A-Za-z]{3}|[^\W_]_[^\W_]|[a-z][A-Z]+[a-z]+[A-Z]"
"""What no word has, not even 21st or McCoy."""
_PASSWORD = re.compile(rf"\b(?=\w*?(?:{_SCRAMBLE}))\w+")
_CODE_OR_PASSWORD = re.compile(f"{_CODE.pattern}|{_PASSWORD.pattern}")
_ORDINARY_WORD = re.compile(r"""[("']*(?:[A-Z'-]+|[A-Z]?[a-z'-]+)[.,;:!?"')]*""")
_FEW_PASSWORDS, _MOST_PASSWORDS = 3, 0.25
"""A number and a share of words. Digits or capitals that are symbols turn up in more."""
_LONGEST_WITH_PASSWORDS = 20_000
"""In a longer text a password cannot sway the solver, and is not worth the search."""
_ACA_HYPHEN = re.compile("=(?<=A=)(?=[*A])")
_STARRED = re.compile(r"""\*(?<![^\s("'-]\*)([Aa]+(?:['-][Aa]+)*)""")

_DASH = r"(?:--?|[–—―~])"
_AUTHOR_ON_OWN_LINE = re.compile(rf"\n *{_DASH} *([^\s–—-].*(?:\n.{{1,40}})?)$")
_AFTER_SENTENCE = re.compile(rf"""(?:(?<!\.\.)[.!?]["'»)]?|["»])\s*{_DASH}\s*(?=[^\s–—-])""")
_AFTER_QUOTATION = re.compile(r"""[.!?]["»]\s+(?=\w)|[.!?]["»]?\s+\((?=[^()]*\)$)""")
_CAPITALISED = re.compile(rf"\s{_DASH}\s*(?=Aa+(?: Aa*\.?){{0,2}} Aa+$)")
_LONGEST_AUTHOR = 120
_MOST_WORDS = 5


def with_names_and_codes(ciphertext: Ciphertext, printed: str, lettered: bool) -> Ciphertext:
    """Mark the codes, the author and the starred names, and read the ACA's = as a hyphen."""
    ids, template = ciphertext.ids, ciphertext.template
    names: list[range] = []
    codes = _find_codes(ciphertext) if lettered else ()
    if not codes:
        template = template if LOWER in template else _ACA_HYPHEN.sub("-", template)
        stars, names = _find_starred(template)
        if stars:
            ids = np.delete(ids, stars)
            template = from_code_points(np.delete(code_points(template), stars))
    for author in _find_author(template, _signed_on_own_line(printed)):
        if not any(code.stop > author.start for code in codes):
            names = [name for name in names if name.stop <= author.start] + [author]
    return replace(ciphertext, ids=ids, template=template, names=tuple(names), codes=codes)


def without_codes(text: str) -> str:
    """`text` less its flags and addresses."""
    if not _CODE_SIGN.search(text):
        return text
    return re.sub(r" +(?=[.,;:!?])", "", _BRACES.sub("", _CODE.sub("", text)))


def without_passwords(text: str) -> str:
    """`text` less its passwords and hashes, if those are a few among ordinary words."""
    words = {word for word in text.split() if re.search("[A-Za-z]", word)}
    odd = sum(not _ORDINARY_WORD.fullmatch(word) for word in words)
    few = odd <= min(len(words) / 2, max(_FEW_PASSWORDS, _MOST_PASSWORDS * len(words)))
    return _PASSWORD.sub("", text) if few else text


def _find_codes(ciphertext: Ciphertext) -> tuple[range, ...]:
    """Where the flags and addresses are and, among words, the likes of p4ss_w0rd or a hash."""
    spaced = ciphertext.spacing is Spacing.WORDS
    passwords = spaced and len(ciphertext.ids) <= _LONGEST_WITH_PASSWORDS
    shape = ciphertext.template
    if not (_CODE_SIGN.search(shape) or (passwords and re.search(_SCRAMBLE, shape))):
        return ()
    text = ciphertext.read(ciphertext.symbols)
    if flag := _LONE_FLAG.fullmatch(text):  # It has to be solved from the words inside it.
        return (range(flag.end(1)),) if flag[1] else ()
    pattern = _CODE_OR_PASSWORD if passwords else _CODE if spaced else _BRACES
    return tuple(range(*code.span()) for code in pattern.finditer(text))


def _find_starred(template: str) -> tuple[list[int], list[range]]:
    """The stars that mark proper nouns, and where the nouns will be once the stars are gone."""
    if "*" not in template or re.search(r"[Aa.,!?]\*", template):  # A closing star means *stress*.
        return [], []
    found = list(_STARRED.finditer(template))
    names = [range(star.start() - gone, star.end() - gone - 1) for gone, star in enumerate(found)]
    return [star.start() for star in found], names


def _signed_on_own_line(text: str) -> int:
    """How many characters, spaces aside, follow a dash that opens the last line, as an author."""
    found = _AUTHOR_ON_OWN_LINE.search(text[-_LONGEST_AUTHOR:].rstrip())
    # Dialogue, and a sentence that merely wraps before its dash, end as sentences do.
    if found is None or (_ends_as_sentence(found[1]) and len(found[1].split()) > 3):
        return 0
    return len("".join(found[1].split()))


def _find_author(template: str, signed: int) -> list[range]:
    """The cells of the name that a text ends with, if it has one. See `_signed_on_own_line`."""
    offset = max(0, len(template) - _LONGEST_AUTHOR)
    tail = template[offset:]
    if signed and (found := re.search(rf"\S(?:\s*\S){{{signed - 1}}}$", tail)):
        return [range(offset + found.start(), len(template))]
    patterns = [_AFTER_SENTENCE]
    if template[0] in '"«' or template[-1] == ")":
        patterns.append(_AFTER_QUOTATION)
    if LOWER in tail:
        patterns.append(_CAPITALISED)
    for pattern in patterns:
        for lead in list(pattern.finditer(tail))[-1:]:
            if _could_be_author(
                tail[lead.end() :], quoted='"' in lead[0] and pattern is patterns[0]
            ):
                return [range(offset + lead.end(), len(template))]
    return []


def _could_be_author(text: str, quoted: bool) -> bool:
    """A few words, perhaps with a source after a comma, that do not end as a sentence does."""
    name = re.split("[,(]", text)[0]
    if len(name.split()) > _MOST_WORDS or not re.fullmatch(r"""[Aa][^"!?]*""", name):
        return False
    return not _ends_as_sentence(text) or (quoted and text.endswith("."))


def _ends_as_sentence(text: str) -> bool:
    """With a stop that is not the one after `, JR` or an initial."""
    return bool(re.search(r"""[.!?]["')]?$""", text) and not re.search(r"(?:, \w|\W)\w\.$", text))
