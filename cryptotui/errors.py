"""The error that is the user's to mend."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A text, clue, file or model that cannot be used. The message is one line, and says why."""


class JudgeError(InputError):
    """The neural judge cannot be had. That is no one puzzle's fault, so it stops a batch."""


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Puts `place`, such as a file or a line, before the message of an InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def reason(error: OSError) -> str:
    """What the system said, fit to end a message."""
    return (error.strerror or str(error)).lower()
