"""Plain words that share a line with ciphertext: a label before it, a clue or an author after."""

import re

from cryptotui.formats.paste.names import DASH
from cryptotui.puzzle.plaintext import judge

_LABEL = re.compile(r"\s*([^:]{2,200}:)\s+(?=\S.{15})")
_CIPHER_LABEL = re.compile(r"\b(?:ct|cipher\w*|crypto\w+|en(?:coded|crypted)|puzzle)\b", re.I)
_OTHER_LABEL = re.compile(
    r"\b(?:answer|solution|author|by|source|example|format|key|freq\w*):", re.I
)
_ASSIGNED = re.compile(
    r"""\s*(?:\w+ )?[\w.]+ ?= ?[bru]?(?P<quote>["']+)(?P<quoted>.{16,}?)(?P=quote)[;,]?\s*$"""
    r"|.{0,200}?\b(?:ct|cipher\w*|msg|message) ?= ?(?P<bare>.{16,})"
)
_CLUE_AFTER = re.compile(r" [(\[]?(?:today's (?:\w+ )?)?(?:clue|hint|crib)s? ?:", re.I)
_AUTHOR_AFTER = re.compile(
    rf"(?<=[^\w\s])\s*{DASH}\s*(?=\w[^–—]{{3,60}}$)| {DASH} (?=[^–—-]{{4,40}}$)"
)
_CAPITALS = re.compile(r"(?<!\S)[^a-z\s][^a-z]{23,}(?!\S)")
_END_OF_PROSE = re.compile(r"""[^.:!?]{0,30}[.:!?]["')]? +""")
_LONGEST = 2000
_READS, _GIBBERISH = 6.0, -6.0


def split_asides(line: str) -> tuple[str, str, str]:
    """The plain words before a line's ciphertext, the rest, and the plain words after it."""
    if len(line) > _LONGEST:
        return "", line, ""
    start, stop = _assigned(line) or _capitals_amid_prose(line) or (_after_label(line), len(line))
    if clue := _CLUE_AFTER.search(line, start, stop):
        stop = clue.start()
    author = _AUTHOR_AFTER.search(line[:stop], start)
    if author and judge(line[author.end() : stop]).log_odds > _READS:
        stop = author.start()
    if stop - start == len(line):
        return "", line, ""
    middle = line[start:stop].rstrip(" (–—-") if stop < len(line) else line[start:]
    verdict = judge(middle)
    if verdict.log_odds > _GIBBERISH and 2 * verdict.letters >= len(middle) / 2:
        return "", line, ""
    before, after = line[:start].rstrip("\"'"), line[start + len(middle) :].lstrip("\"'")
    return before.strip(), middle, after.strip()


def _assigned(line: str) -> tuple[int, int] | None:
    """The string that a line of code or of a log gives a name to."""
    found = _ASSIGNED.match(line) if "=" in line else None
    return found.span("quoted" if found["quote"] else "bare") if found else None


def _after_label(line: str) -> int:
    label = _LABEL.match(line)
    if label is None or _OTHER_LABEL.search(label[1]):
        return 0
    reads = _CIPHER_LABEL.search(label[1]) or judge(label[1]).is_plain
    return label.end() if reads else 0


def _capitals_amid_prose(line: str) -> tuple[int, int] | None:
    """The longest stretch without small letters, if what is around it reads as language."""
    if line.isupper() or not (runs := list(_CAPITALS.finditer(line))):
        return None
    start, stop = max(runs, key=lambda run: len(run[0])).span()
    if start and line[:start].rstrip()[-1:].isalpha() and (end := _END_OF_PROSE.match(line, start)):
        start = end.end()
    around = f"{line[:start]} {line[stop:]}"
    named = start == 0 and line[:stop].rstrip()[-1] in "-–—~" and around.istitle()
    if _OTHER_LABEL.search(line[:start].rstrip()[-12:]) or stop - start < 20:
        return None
    reads = named or _CIPHER_LABEL.search(around) or judge(around).log_odds > _READS
    return (start, stop) if reads and around.strip() else None
