"""Checks on what a caller of the Python API passes. Each error names its argument."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from math import inf
from numbers import Integral, Real
from reprlib import repr as abridged
from typing import Any

from cryptotui.errors import InputError

_FLAG = re.compile(r"`[^`]*`|--as-is|--model\b|--(?P<choice>engine|symbols) (?P<value>\w+)")
"""A whole command, in backticks, is matched only so that it stays as it is."""


class WrongTypeError(InputError, TypeError):
    """An argument of the wrong type. It is caught as bad input, and as a TypeError too."""


def expect(name: str, value: object, kind: Any, wanted: str) -> None:
    """Refuse a `value` that is no instance of `kind`, which `wanted` puts in words."""
    if not isinstance(value, kind):
        shown = " ".join(abridged(value).split())
        raise WrongTypeError(f"{name} must be {wanted}, not the {type(value).__name__} {shown}")


def whole(name: str, value: Any, least: int | None = None) -> int:
    """`value` as a whole number. One such as 1e5 will do."""
    if isinstance(value, bool):
        raise WrongTypeError(f"{name} must be a whole number, not {value}")
    if not (isinstance(value, float) and value.is_integer()):
        expect(name, value, Integral, "a whole number")
    if least is not None and value < least:
        raise InputError(f"{name} must be at least {least}, not {value}")
    return int(value)


def non_negative(name: str, value: float) -> None:
    """Refuse a `value` that is not a finite number from 0 up."""
    expect(name, value, Real, "a number")
    if not 0 <= value < inf:
        raise InputError(f"{name} must be 0 or more, and finite, not {value}")


def one_of(name: str, value: object, choices: Collection[str]) -> None:
    """Refuse a `value` that is none of `choices`."""
    if not (isinstance(value, str) and value in choices):
        listed = ", ".join(map(repr, choices))
        raise InputError(f"{name} must be one of {listed}, not {abridged(value)}")


@contextmanager
def naming_arguments() -> Iterator[None]:
    """Rewords an InputError that names a flag, such as `--as-is`, to name the argument instead."""
    try:
        yield
    except InputError as error:
        error.args = (_FLAG.sub(_as_argument, str(error)),)
        raise


def _as_argument(found: re.Match[str]) -> str:
    if found["choice"]:
        return f'{found["choice"]}="{found["value"]}"'
    return {"--as-is": "as_is=True", "--model": "model="}.get(found[0], found[0])
