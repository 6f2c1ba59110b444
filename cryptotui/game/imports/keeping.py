"""Imports on disk. Each is one file: a line of JSON, then a text a line in Base64, or a pack."""

import json
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from cryptotui.errors import InputError, reason
from cryptotui.formats.pack.answer import unveiled, veiled
from cryptotui.formats.quotations.quotation import Text
from cryptotui.formats.text import harmless
from cryptotui.game.progress.database import data_folder
from cryptotui.language.alphabet import LANGUAGES

VERSION = 1
_SUFFIX = ".import"


@dataclass(frozen=True)
class Import:
    """What the first line of an import says. The rest is read when it is wanted."""

    path: Path
    title: str
    count: int = 0
    languages: tuple[str, ...] = ()
    """The codes of its texts' languages, the commonest first. Ready-made puzzles have none."""
    digest: str = ""
    """The same for two imports of the same content."""
    problem: str = ""
    """Why it cannot be read. It is left as it is, but can be removed."""

    @property
    def ready_made(self) -> bool:
        """Whether it holds puzzles, and not plaintexts."""
        return not self.languages

    @cached_property
    def lines(self) -> Sequence[bytes]:
        """The rest of the file."""
        if self.problem:
            raise InputError(f"{self.title} {self.problem}")
        try:
            return _lines(self.path, self.path.stat().st_mtime_ns)
        except OSError as error:
            raise InputError(f"cannot read {self.title}: {reason(error)}") from None

    def text(self, index: int) -> Text:
        """One of its plaintexts."""
        lines = self.lines
        try:
            language, text, author = lines[index].decode().split("\t")
            return Text(unveiled(text), unveiled(author), LANGUAGES[language].code)
        except (ValueError, LookupError):
            raise InputError(f"{self.title} is damaged: remove it, and import it again") from None

    def places_in(self, language: str) -> list[int]:
        """The indexes of its texts in a language."""
        code = language.encode()
        return [index for index, line in enumerate(self.lines) if line.startswith(code)]

    def remove(self) -> None:
        """Delete it. Each saved game has a copy of its puzzle, so none is lost."""
        try:
            self.path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"cannot remove {self.title}: {reason(error)}") from None


class Imports:
    """All of a player's imports."""

    def __init__(self, folder: Path | None = None) -> None:
        """`folder` is that of the saved games."""
        try:
            self._folder: Path | None = (folder or data_folder()) / "imports"
        except RuntimeError:
            self._folder = None

    def all(self) -> list[Import]:
        """In the order of their titles."""
        try:
            paths = [*self._folder.glob(f"*{_SUFFIX}")] if self._folder else []
        except OSError:
            return []
        return sorted(map(_opened, paths), key=lambda kept: kept.title.casefold())

    def find(self, title: str) -> Import | None:
        """The import with this title, in any case."""
        name = _file_name(title)
        found = (k for k in self.all() if k.path.name == name or k.title == title)
        return next(found, None)

    def keep_texts(
        self, title: str, texts: Iterable[Text], languages: list[str], digest: str
    ) -> Import:
        """Write an import of plaintexts, in place of any with its title."""
        lines = [
            f"{language}\t{veiled(text)}\t{veiled(author)}" for text, author, language in texts
        ]
        about = {"count": len(lines), "languages": languages, "digest": digest}
        return self._write(title, about, "\n".join(lines))

    def keep_puzzles(self, title: str, text: str, count: int, digest: str) -> Import:
        """Likewise, of the text of a file of puzzles."""
        return self._write(title, {"count": count, "languages": [], "digest": digest}, text)

    def _write(self, title: str, about: dict[str, object], body: str) -> Import:
        if self._folder is None:
            raise InputError("there is no home folder for imports: set CRYPTOTUI_DATA to one")
        path = self._folder / _file_name(title)
        head = json.dumps({"format": VERSION, "title": title, **about})
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=self._folder) as spare:
                with (draft := Path(spare, "draft")).open("wb") as file:
                    file.write(f"{head}\n{body}".encode(errors="replace"))
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(path)
        except OSError as error:
            raise InputError(f"cannot write in {self._folder}: {reason(error)}") from None
        return _opened(path)


def _file_name(title: str) -> str:
    """A name that any file system takes. The checksum tells apart titles in other alphabets."""
    title = " ".join(title.casefold().split())
    return f"{re.sub('[^a-z0-9]+', '-', title)[:40]}-{crc32(title.encode()):08x}{_SUFFIX}"


def _opened(path: Path) -> Import:
    title = harmless(path.stem.rpartition("-")[0] or path.stem)
    try:
        with path.open("rb") as file:
            head = json.loads(file.readline())
        title = harmless(head["title"])
        if head["format"] > VERSION:
            return Import(path, title, problem="was imported by a newer cryptotui")
        return Import(path, title, int(head["count"]), tuple(head["languages"]), head["digest"])
    except OSError as error:
        return Import(path, title, problem=f"cannot be read: {reason(error)}")
    except (ValueError, TypeError, LookupError, AttributeError):
        return Import(path, title, problem="is damaged: remove it, and import it again")


@lru_cache(maxsize=2)
def _lines(path: Path, modified: int) -> list[bytes]:
    return path.read_bytes().split(b"\n")[1:]
