"""Checks on what a caller of the Python API passes. Each error names its argument."""

from collections.abc import Collection
from numbers import Integral
from reprlib import repr as abridged
from typing import Any

from cryptotui.errors import InputError


class WrongTypeError(InputError, TypeError):
    """An argument of the wrong type. It is caught as bad input, and as a TypeError too."""


def expect(name: str, value: object, kind: Any, wanted: str) -> None:
    """Refuse a `value` that is no instance of `kind`, which `wanted` puts in words."""
    if not isinstance(value, kind):
        raise WrongTypeError(
            f"{name} must be {wanted}, not the {type(value).__name__} {abridged(value)}"
        )


def whole(name: str, value: Any, least: int | None = None) -> int:
    """`value` as a whole number. One such as 1e5 will do."""
    if not (isinstance(value, float) and value.is_integer()):
        expect(name, value, () if isinstance(value, bool) else Integral, "a whole number")
    if least is not None and value < least:
        raise InputError(f"{name} must be at least {least}, not {value}")
    return int(value)


def one_of(name: str, value: object, choices: Collection[str]) -> None:
    """Refuse a `value` that is none of `choices`."""
    if not (isinstance(value, str) and value in choices):
        listed = ", ".join(map(repr, choices))
        raise InputError(f"{name} must be one of {listed}, not {abridged(value)}")
