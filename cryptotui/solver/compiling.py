"""Word that the solver is being compiled, for whoever is waiting. This loads no Numba."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum


class Part(Enum):
    """Kernels that are first needed together."""

    WORDS = "the solver"
    NO_SPACES = "the search for text without spaces"
    HOMOPHONIC = "the search for homophonic ciphers"
    CLASSIC = "the classic chain"

    @property
    def notice(self) -> str:
        """What to tell someone who must wait for this part."""
        return f"Compiling {self.value}. This takes a few seconds, once."


Listener = Callable[[Part | None], object]
"""Called on the compiler's thread: with its part as a kernel begins, and with None as it ends."""
_listeners: list[Listener] = []


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Tell `listener`, in place of any earlier one, of all that is compiled meanwhile."""
    listen(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


def listen(listener: Listener) -> None:
    """Like `listening`, for the rest of this process."""
    _listeners.append(listener)


def announce(part: Part | None) -> None:
    """Tell the latest listener, if there is one."""
    for listener in _listeners[-1:]:
        listener(part)
