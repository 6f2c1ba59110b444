"""The player's preferences."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class Settings:
    """What the player has chosen. The names are written in the database."""

    theme: str = "cryptotui-dark"
    show_meter: bool = True
    show_timer: bool = True
    flash: bool = True
    skip_filled: bool = False
    variety: str = ""
    """With `difficulty` and `source`, what endless play deals."""
    difficulty: str = ""
    source: str = ""

    @classmethod
    def of(cls, stored: Mapping[str, object]) -> "Settings":
        """The stored choices. Any that this release does not understand keep their defaults."""
        values = asdict(cls())
        values |= {name: v for name, v in stored.items() if type(v) is type(values.get(name, cls))}
        return cls(**values)
