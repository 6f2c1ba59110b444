"""Several flags that reach a command as one dataclass."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any, TypeAlias

Command: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Command], Command]


def gathered(name: str, group: type, *options: Decorator) -> Decorator:
    """Gives a command the argument `name`: a `group`, with a field for each of `options`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathering(**given: Any) -> Any:
            flags = {field.name: given.pop(field.name) for field in fields(group)}
            return command(**given, **{name: group(**flags)})

        decorated: Command = gathering
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate
