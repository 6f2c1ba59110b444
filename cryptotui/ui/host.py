"""What the game is running inside, where that is not a plain terminal."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

KEPT = frozenset({"f1", "f5", "ctrl+f", "ctrl+p", "ctrl+q"})


def is_served() -> bool:
    """Whether textual-serve started this process, for someone at a browser."""
    return "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")


@contextmanager
def visitor_folder() -> Iterator[None]:
    """Visitors must not meet one another's games, or the host's, unless a folder was chosen."""
    if not is_served() or os.environ.get("CRYPTOTUI_DATA"):
        yield
        return
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="cryptotui-", ignore_cleanup_errors=True) as folder:
        os.environ["CRYPTOTUI_DATA"] = folder
        yield


def keeps(key: str) -> bool:
    """Whether an editor or a browser takes this key for itself."""
    return key in KEPT and (is_served() or os.environ.get("TERM_PROGRAM") == "vscode")
