"""A model on disk: a folder of .npy arrays, which are memory-mapped, and a JSON header."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cryptotui.errors import InputError, reason
from cryptotui.language.alphabet import Alphabet, Language

DATA = Path(__file__).parent / "data"
FORMAT_VERSION = 1
NEWEST_FORMATS = {"classic": 2}
"""By kind, where a header may name a later format than FORMAT_VERSION."""
HEADER = "model.json"

Header = dict[str, Any]
Arrays = dict[str, NDArray[Any]]


def check_replaceable(path: Path) -> None:
    """Saving replaces a whole folder, so refuse a `path` that holds anything but a model."""
    entries = sorted(path.glob("*"))
    if path.is_file() or (entries and path / HEADER not in entries):
        raise InputError(f"{path} exists and is not a model")
    for entry in entries:
        if entry.name != HEADER and entry.suffix != ".npy":
            raise InputError(f"{entry} is no part of a model, and saving one would delete it")


def write_folder(path: Path, kind: str, header: Header, arrays: Mapping[str, NDArray[Any]]) -> None:
    """Write a model whole or not at all, in place of any model that is at `path`."""
    check_replaceable(path)
    layout = {name: _layout(array) for name, array in arrays.items()}
    header = {
        "format": FORMAT_VERSION,
        "kind": kind,
        **header,
        "arrays": layout,
        "checksum": _checksum(arrays),
    }
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, "model")
            draft.mkdir()
            for name, array in arrays.items():
                np.save(draft / f"{name}.npy", array, allow_pickle=False)
            text = json.dumps(header, indent=2, ensure_ascii=False)
            (draft / HEADER).write_text(text + "\n", encoding="utf-8")
            if path.exists():
                path.rename(Path(scratch, "replaced"))
            draft.rename(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {reason(error)}") from error


def header_bytes(path: Path) -> bytes:
    """The header of the model at `path`. It has a checksum, so it changes if the arrays do."""
    try:
        return (path / HEADER).read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        table = ", and a table of letter pairs needs the classic engine" if path.is_file() else ""
        raise InputError(
            f"{path} is not a model: a model is a folder that holds {HEADER}{table}"
        ) from None
    except OSError as error:
        raise InputError(f"cannot read the model {path}: {reason(error)}") from None


def read_folder(path: Path, kind: str) -> tuple[Header, Arrays]:
    """The header and the arrays of the model at `path`, which must be of this kind."""
    try:
        header = json.loads(header_bytes(path))
        if header["format"] > NEWEST_FORMATS.get(header.get("kind"), FORMAT_VERSION):
            raise InputError(f"the model {path} needs a newer cryptotui")
        if header["kind"] != kind:
            raise InputError(f"the model {path} is for --engine {header['kind']}, not {kind}")
        arrays = {name: _read(path, name, form) for name, form in header["arrays"].items()}
        # Kernels trust a model's indices. Installers have checked the shipped ones already.
        if path.parent != DATA and _checksum(arrays) != header["checksum"]:
            raise ValueError("its arrays have changed since it was trained")
        return header, arrays
    except InputError:
        raise
    except (OSError, EOFError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise damaged(path, error) from error


def language_header(language: Language) -> Header:
    """The fields of a header that describe a language."""
    return {
        "language": language.code,
        "name": language.name,
        "letters": language.alphabet.letters,
        "respellings": dict(language.alphabet.respellings),
        "elides": language.alphabet.elides,
    }


def language_of(header: Header) -> Language:
    """The language that a header describes."""
    alphabet = Alphabet(header["letters"], tuple(header["respellings"].items()), header["elides"])
    return Language(header["language"], header["name"], alphabet)


def damaged(path: Path, cause: object) -> InputError:
    """The error for a model whose parts are missing or do not fit together."""
    return InputError(f"the model {path} is damaged: {cause}")


def _checksum(arrays: Mapping[str, NDArray[Any]]) -> int:
    return sum(
        zlib.crc32(np.ascontiguousarray(array).view(np.uint8).data) for array in arrays.values()
    )


def _layout(array: NDArray[Any]) -> str:
    return f"{array.dtype} {array.shape}"


def _read(path: Path, name: str, layout: str) -> NDArray[Any]:
    # Given a Path, NumPy resolves it, which takes a quarter of the time of loading a model.
    array = np.asarray(np.load(str(path / f"{name}.npy"), mmap_mode="r", allow_pickle=False))
    if _layout(array) != layout:
        raise ValueError(f"{name}.npy is not the array that {HEADER} describes")
    return array
