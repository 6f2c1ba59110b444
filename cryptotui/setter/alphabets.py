"""Cipher alphabets: shuffled or built on a keyword, and written in letters or other symbols."""

from collections.abc import Sequence
from enum import Enum
from random import Random

from cryptotui.errors import InputError
from cryptotui.language.alphabet import Alphabet
from cryptotui.puzzle.keying import Keying


class Symbols(Enum):
    """What the ciphertext is written in."""

    LETTERS = "letters"
    NUMBERS = "numbers"
    SHAPES = "shapes"
    EMOJI = "emoji"


# Each set covers the largest alphabet. The signs that are easiest to tell apart come first.
SIGNS = {
    Symbols.SHAPES: "●○■□▲△▼▽◆◇★☆♠♣♥♦♪§¶†¥£¤±÷×∞≈√∩⌂←↑→↓↔⊕⊗⊥∴≡¬©®∫∂◐◑",
    Symbols.EMOJI: (
        "🍎🍌🍇🍄🌵🌻🌙🌈🔥🐙🐢🐝🐧🐘🐟🐌🎲🎈🎸🔑🔔🚀🚲🏠👑🍕🎩🐸"
        "🍒🌲🐞🐳🐓🐍🎁🎯🔨📚🚂🍩🌽🍉🐇🐫💎💡👓🏀"
    ),
}


def keyed(alphabet: Alphabet, keyword: str) -> str:
    """The letters of `keyword` without repeats, and then the rest of the alphabet."""
    letters = alphabet.only_letters(keyword)
    if not letters or not set(letters) <= set(alphabet.letters):
        raise InputError(f"the keyword {keyword!r} must be spelled with {alphabet.letters}")
    return "".join(dict.fromkeys(letters + alphabet.letters))


def substitution(
    alphabet: Alphabet, keying: Keying, keywords: Sequence[str], rng: Random
) -> dict[str, str]:
    """The cipher letter for each plain letter. No letter stands for itself.

    K4 takes two keywords, the plain alphabet's first.
    """
    straight = alphabet.letters
    if keying is Keying.RANDOM:
        cipher = straight
        while _has_fixed_letter(straight, cipher):
            cipher = "".join(rng.sample(straight, len(straight)))
        return dict(zip(straight, cipher, strict=True))
    allowed = [
        key
        for key in slides(alphabet, keying, keywords)
        if not _has_fixed_letter("".join(key), "".join(key.values()))
    ]
    if not allowed:
        named = " and ".join(map(repr, keywords))
        raise InputError(f"with the keyword {named} some letter always stands for itself")
    return rng.choice(allowed)


def slides(alphabet: Alphabet, keying: Keying, keywords: Sequence[str]) -> list[dict[str, str]]:
    """The cipher letter for each plain letter, at each shift of one row against the other."""
    plain = alphabet.letters if keying is Keying.K2 else keyed(alphabet, keywords[0])
    cipher = alphabet.letters if keying is Keying.K1 else keyed(alphabet, keywords[-1])
    rows = (cipher[shift:] + cipher[:shift] for shift in range(len(cipher)))
    return [dict(zip(plain, row, strict=True)) for row in rows]


def written_as(alphabet: Alphabet, symbols: Symbols) -> dict[str, str]:
    """How each cipher letter is written."""
    if symbols is Symbols.NUMBERS:
        return {letter: str(number) for number, letter in enumerate(alphabet.letters, 1)}
    return dict(zip(alphabet.letters, SIGNS.get(symbols, alphabet.letters), strict=False))


def _has_fixed_letter(plain: str, cipher: str) -> bool:
    return any(map(str.__eq__, plain, cipher))
