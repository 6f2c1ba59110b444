"""The folders in which the kernels' machine code is kept."""

import hashlib
import os
import re
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from cryptotui.language import tables

# Several versions may be installed at once, so another's folder is pruned only when it has lain
# unused this long, or is not among this many of the last used. At worst its owner compiles again.
UNUSED_SECONDS, MOST_FOLDERS = 30 * 24 * 3600, 4
_NAME = re.compile("[0-9a-f]{16}")


def open_folder() -> Path | None:
    """This version's folder, marked as used. None if there is nowhere to write."""
    try:
        folder = platformdirs.user_cache_path("cryptotui") / "kernels" / _digest()
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
    except (OSError, RuntimeError):  # The second is for a user with no home folder.
        return None
    with suppress(OSError):  # Another process is pruning too.
        prune(folder)
    return folder if os.access(folder, os.W_OK) else None


def prune(folder: Path) -> None:
    """Delete the folders beside this one that no installed version seems to need."""
    others = [path for path in folder.parent.iterdir() if _NAME.fullmatch(path.name)]
    used = sorted(((path.stat().st_mtime, path) for path in others if path != folder), reverse=True)
    for rank, (when, path) in enumerate(used, start=1):
        if rank >= MOST_FOLDERS or when < time.time() - UNUSED_SECONDS:
            shutil.rmtree(path, ignore_errors=True)


def discard(folder: Path | None, function: Callable[..., Any]) -> None:
    """Delete what is kept of one kernel: Numba's index for it, and its data."""
    for path in folder.glob(f"*/*.{function.__name__}-*") if folder else ():
        with suppress(OSError):
            path.unlink()


def _digest() -> str:
    """A name for all the kernels' source: Numba alone misses a change to a callee."""
    sources = [*sorted(Path(__file__).parent.glob("*.py")), Path(tables.__file__)]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]
