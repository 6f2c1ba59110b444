"""What the game tells the player, and the phrases that hints and verdicts share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from cryptotui.puzzle.ciphertext import MARK, Ciphertext
from cryptotui.puzzle.printing import joiner_of, visible
from cryptotui.solver.solution import percent
from cryptotui.tutor.wording import name_of as name_of


class Tone(StrEnum):
    """What kind of news it is."""

    PLAIN = "plain"
    HINT = "hint"
    GOOD = "good"
    WARNING = "warning"


@dataclass(frozen=True)
class Advice:
    """A sentence or two, and the places on the board that they are about."""

    text: str = ""
    tone: Tone = Tone.PLAIN
    pointed: frozenset[int] = frozenset()
    """Cells."""
    marks: Mapping[int, str] = field(default_factory=dict)
    """Symbols that are "wrong" by the stored answer, or "doubtful" to the solver."""


def symbol_name(ciphertext: Ciphertext, symbol: int) -> str:
    """A symbol as it is written in a sentence."""
    return visible(ciphertext.symbols[symbol])


def written(ciphertext: Ciphertext, cells: range) -> str:
    """Some cells of the ciphertext, as they are written in a sentence."""
    parts = [
        ciphertext.template[cell] if symbol == MARK else symbol_name(ciphertext, symbol)
        for cell, symbol in zip(cells, ciphertext.ids[cells].tolist(), strict=True)
    ]
    return joiner_of(ciphertext.symbols).join(parts)


def odds(chances: Iterable[tuple[str, float]]) -> str:
    """Candidates with their probabilities."""
    return ", ".join(f"{name_of(name)} {percent(chance)}" for name, chance in chances)


def counted(count: int, noun: str) -> str:
    """`1 hint`, `2 hints`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def hints_taken(hints: float) -> str:
    """`¼ hint`, `1 hint`, `2½ hints`."""
    whole, quarters = divmod(round(4 * hints), 4)
    return f"{whole or ''}{('', '¼', '½', '¾')[quarters]} hint{'s' * (hints > 1)}"
