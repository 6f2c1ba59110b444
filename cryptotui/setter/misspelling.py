"""Misspelling a text on purpose, as contests do: each changed word still sounds the same."""

import re
from random import Random

from cryptotui.tutor.decency import decent

_SHARE = 0.25
"""Of the words. With more, the solver and the player alike lose their footing."""
_MOST = 5
_WORD = re.compile(r"[A-Z]+(?:'[A-Z]+)*")
_HOMOPHONES = """
    ATE EIGHT, BE BEE, BEAR BARE, BLUE BLEW, BREAD BRED, BREAK BRAKE, BY BUY, DEAR DEER,
    FAIR FARE, FLOUR FLOWER, FOR FOUR, GREAT GRATE, HEAR HERE, HEARD HERD, HIGH HI, HOUR OUR,
    IN INN, ITS IT'S, KNOW NO, KNOWS NOSE, MADE MAID, MEET MEAT, NEW KNEW, NIGHT KNIGHT,
    NOT KNOT, ONE WON, OR OAR, PEACE PIECE, PLAIN PLANE, RAIN REIGN, RIGHT WRITE, ROAD RODE,
    SAIL SALE, SEE SEA, SEEM SEAM, SO SEW, SOME SUM, SUN SON, TAIL TALE, THEIR THERE,
    THROUGH THREW, TIME THYME, TO TWO, TOO TWO, WAIT WEIGHT, WAY WEIGH, WE WEE, WEAK WEEK,
    WEATHER WHETHER, WHERE WEAR, WHICH WITCH, WHOLE HOLE, WOULD WOOD, YOU EWE, YOUR YOU'RE
"""
_BY_EAR = """
    ANY ENNY, BECAUSE BECUZ, BEEN BIN, COULD CUD, DOES DUZ, ENOUGH ENUFF, EVERY EVRY,
    FRIEND FREND, FROM FRUM, GIVE GIV, HAVE HAV, IS IZ, LOVE LUV, MANY MENNY, OF UV, ONCE WUNCE,
    OTHER UTHER, PEOPLE PEEPLE, SAID SED, SAYS SEZ, SHOULD SHUD, THEY THAY, WAS WUZ, WERE WUR,
    WHAT WUT, WHEN WEN, WHO HOO, WORD WURD, WORK WURK, WORLD WURLD
"""
_SOUNDS = (
    (r"(?<=[A-RT-Z])TION", "SHUN"),
    (r"(?<![AE])IGHT(?=S?$)", "ITE"),
    (r"^PH|PH(?=[IYS]|$)", "F"),
    (r"^KN", "N"),
    (r"^WR", "R"),
    (r"^WH(?!O)", "W"),
    (r"^C(?=[AOLR]..)", "K"),
    (r"(?<=[AEIO])CK", "K"),
    (r"EE(?=[DLMPT])", "EA"),
    (r"(?<=..)OUS$", "US"),
    (r"(?<=...)FUL$", "FULL"),
    (r"(?<=..)ENCE$", "ENSE"),
    (r"(?<=[BDGKPT])LE(?=S?$)", "EL"),
    (r"(?<=.[AEIOU])([LMNPRT])\1(?=[AEIOY].)", r"\1"),
)
"""Spellings of one sound, for the words that neither list has."""


def _pairs(listed: str) -> dict[str, str]:
    return dict(re.findall(r"([A-Z']+) ([A-Z']+)", listed))


_RESPELLED = {b: a for a, b in _pairs(_HOMOPHONES).items()} | _pairs(f"{_HOMOPHONES},{_BY_EAR}")


def misspelled(text: str) -> str:
    """An English text in capitals, with some words respelled. A text always gets the same ones.

    A word is changed only if the rest of the text has all its new letters, so that no letter has
    to be guessed from a word that is in no dictionary.
    """
    text = text.upper()
    words = list(dict.fromkeys(_WORD.findall(text)))
    changes: dict[str, str] = {}
    for word in Random(text).sample(words, len(words)):
        if len(changes) < min(_SHARE * len(words), _MOST) and (other := _respelled(word)):
            tried = changes | {word: other}
            kept = "".join(each for each in words if each not in tried)
            if set("".join(tried.values())) <= set(kept + "'"):
                changes = tried
    return _WORD.sub(lambda word: changes.get(word[0], word[0]), text)


def _respelled(word: str) -> str | None:
    by_sound = (re.sub(sound, other, word, count=1) for sound, other in _SOUNDS)
    others = decent(other for other in by_sound if other != word)
    return _RESPELLED.get(word) or next(iter(others), None)
