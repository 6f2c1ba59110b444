"""Files whose entries a line divides: fortune files, and an e-reader's clippings."""

import os
import re
from pathlib import Path

_DIVIDER = re.compile(r"\n *%%? *(?=\n|$)")
# Indexes, and jokes at the expense of a group. Debian keeps most of those in a folder, off/.
_PASSED_OVER = re.compile(r"\.dat$|-o$|^ethnic$")
_CLIPPING = re.compile(r"^.*?(?:\(([^()\n]*)\))? *\n- .*\|.*\n\n(.*)\n={10}$", re.M)


def split_fortunes(text: str) -> list[str]:
    """The texts between the dividers, blank ones too. Each starts with the line end before it."""
    return _DIVIDER.split("\n" + text)


def listed_folders(language: str) -> list[Path]:
    """The folders of FORTUNE_PATH that hold fortunes, or for another language their subfolders."""
    listed = filter(None, os.environ.get("FORTUNE_PATH", "").split(os.pathsep))
    folders = (Path(folder, "" if language == "en" else language) for folder in listed)
    return [folder for folder in folders if fortune_files(folder)]


def fortune_files(folder: Path) -> list[Path]:
    """The files of a folder that may be fortunes, without those that are meant to offend."""
    files = {path.resolve() for path in folder.glob("*") if path.is_file()}
    return sorted(path for path in files if not _PASSED_OVER.search(path.name))


def split_clippings(text: str) -> list[tuple[str, str]]:
    """The highlights in a Kindle's `My Clippings.txt`, each with its book's author."""
    if "\n==========" not in text:
        return []
    return [(passage, _forename_first(author)) for author, passage in _CLIPPING.findall(text)]


def _forename_first(authors: str) -> str:
    surname, _, forename = authors.partition(";")[0].partition(", ")
    return f"{forename} {surname}"
