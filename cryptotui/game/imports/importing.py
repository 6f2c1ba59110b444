"""From a file to an import, with an account of what was kept."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from hashlib import blake2b
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cryptotui.errors import InputError
from cryptotui.formats.files import describe
from cryptotui.formats.pack.pack import Pack
from cryptotui.formats.quotations.columns import shown
from cryptotui.formats.quotations.quotation import ENTRY_LETTERS, SENTENCE_LETTERS, Flaw, letters_of
from cryptotui.formats.quotations.sifting import sift
from cryptotui.formats.quotations.sources import FOUND, Columns, Source, read_source
from cryptotui.formats.reader import read_pack
from cryptotui.formats.text import harmless
from cryptotui.game.imports.keeping import Import, Imports
from cryptotui.game.imports.puzzles import pack_of
from cryptotui.game.progress.records import fingerprint
from cryptotui.phrasing import counted

UNTITLED = "My quotations"
_LONGEST_TITLE = 60


class Receipt(NamedTuple):
    """Where a file went, and what to tell the player of it, a sentence a line."""

    kept: Import
    lines: list[str]


def import_file(
    path: str | Path,
    imports: Imports,
    title: str = "",
    columns: Columns = FOUND,
    language: str | None = None,
) -> Receipt:
    """Keep what a file has. Texts join any import of the same title, and none is kept twice."""
    source = read_source(path, columns)
    wanted = " ".join(harmless(title).split())
    name = (wanted or source.name or UNTITLED)[:_LONGEST_TITLE].strip()
    if source.puzzles:
        pack = source.pack or read_pack(source.puzzles)
        return _import_puzzles(source.puzzles, pack, imports, name)
    texts, flaws = sift(source, language)
    left_out = _left_out(flaws, source)
    if not texts:
        raise InputError(" ".join([f"{describe(path)} has no text for a puzzle.", *left_out]))
    digest, found = _digest(texts), len(texts)
    # A copy under another name, as a second download is, goes where the first went.
    twin = next((k for k in imports.all() if k.digest == digest and not wanted), None)
    name, before = (twin.title, twin) if twin else _place_for_texts(name, imports)
    merged = (
        {letters_of(t.text): t for t in map(before.text, range(before.count))} if before else {}
    )
    known = len(merged)
    for letters, text in texts.items():
        # An entry keeps its place, wording and language, which make it the puzzle that it is.
        old = merged.get(letters, text)
        merged[letters] = old._replace(author=text.author) if text.author or columns.author else old
    languages = [code for code, _ in Counter(t.language for t in merged.values()).most_common()]
    kept = imports.keep_texts(name, merged.values(), languages, _digest(merged))
    credited = sum(bool(text.author) for text in texts.values())
    added, of = len(merged) - known, found + flaws.total()
    lines = [f"{kept.title}: kept {found:,} of {counted(of, 'text')}, {credited:,} with an author."]
    if twin and twin.title != source.name:
        lines.append("That shelf has just the same texts, so no other was made.")
    elif before:
        lines.append(f"{found - added:,} of them it had already, and it now has {kept.count:,}.")
    return Receipt(kept, [*lines, *left_out, *_columns_used(source.columns)])


def _place_for_texts(title: str, imports: Imports) -> tuple[str, Import | None]:
    return next(
        (kept.title if kept else name, kept)
        for name in _numbered(title)
        if (kept := imports.find(name)) is None or not kept.ready_made
    )


def _import_puzzles(text: str, pack: Pack, imports: Imports, title: str) -> Receipt:
    """A new edition of a pack takes its place. Another pack of the same title stands beside it."""
    if not (sound := _fingerprints(pack)):
        pack[0]  # It raises, with the reason.
    digest = _digest(sound)

    def is_edition(kept: Import) -> bool:
        if kept.problem or not kept.ready_made:
            return False
        return set(_fingerprints(pack_of(kept))) <= set(sound)

    before = next((kept for kept in imports.all() if kept.digest == digest), None)
    if not before:
        places = ((name, imports.find(name)) for name in _numbered(title))
        title, before = next(place for place in places if not place[1] or is_edition(place[1]))
    kept = imports.keep_puzzles(before.title if before else title, text, len(pack), digest)
    lines = [f"{kept.title}: kept {len(sound):,} of {counted(len(pack), 'puzzle')}."]
    if before:
        lines.append(f"{min(before.count, len(sound)):,} of them it had already.")
    if broken := len(pack) - len(sound):
        lines.append(f"Left out: {broken:,} {Flaw.BROKEN.value}. The library says why.")
    return Receipt(kept, lines)


def _fingerprints(pack: Pack) -> list[str]:
    found = []
    for index in range(len(pack)):
        with suppress(InputError):
            found.append(fingerprint(pack[index].ciphertext))
    return found


def _numbered(title: str) -> Iterable[str]:
    return (f"{title} {number}" if number > 1 else title for number in count(1))


def _digest(names: Iterable[str]) -> str:
    return blake2b("\n".join(sorted(names)).encode(), digest_size=12).hexdigest()


def _left_out(flaws: Counter[Flaw], source: Source) -> list[str]:
    lengths = ENTRY_LETTERS if source.whole else SENTENCE_LETTERS
    limits = {
        Flaw.SHORT: f" (under {lengths[0]} letters)",
        Flaw.LONG: f" (over {lengths[-1]} letters)",
    }
    reasons = [f"{n:,} {flaw.value}{limits.get(flaw, '')}" for flaw, n in flaws.most_common()]
    return [f"Left out: {'; '.join(reasons)}."] if reasons else []


def _columns_used(columns: Columns) -> list[str]:
    if not columns.text:
        return []
    authors = f"the authors from {shown(columns.author)}" if columns.author else "none has authors"
    return [f"The texts are from column {shown(columns.text)}, and {authors}."]
