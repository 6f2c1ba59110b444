"""What the game tells the player, and the phrases that hints and verdicts share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from cryptotui.game.rules.state import Symbol
from cryptotui.phrasing import inflected
from cryptotui.puzzle.ciphertext import MARK, Ciphertext
from cryptotui.puzzle.printing import spelled, visible
from cryptotui.solver.solution import Solution, percent
from cryptotui.tutor.wording import cipher_spans, name_of, unflagged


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
    """The cells to underline."""
    marks: Mapping[int, str] = field(default_factory=dict)
    """Symbols that are "wrong" by the stored answer, or "doubtful" to the solver."""
    ciphertext: tuple[range, ...] = ()
    """The parts of the text that quote symbols, and not letters."""
    cursor: int | None = None
    """The cell at which to act on it."""

    @classmethod
    def tutored(cls, sentence: str, pointed: frozenset[int], cursor: int | None = None) -> "Advice":
        """Advice in the tutor's words, whose ciphertext is flagged."""
        return cls(unflagged(sentence), Tone.HINT, pointed, {}, cipher_spans(sentence), cursor)


def symbol_name(ciphertext: Ciphertext, symbol: Symbol) -> str:
    """A symbol as it is written in a sentence."""
    return symbol if isinstance(symbol, str) else visible(ciphertext.symbols[symbol])


def written(ciphertext: Ciphertext, cells: range) -> str:
    """Some cells of the ciphertext, as they are written in a sentence."""
    pairs = zip(cells, ciphertext.ids[cells].tolist(), strict=True)
    return spelled(ciphertext, (ciphertext.template[c] if s == MARK else s for c, s in pairs))


def odds(chances: Iterable[tuple[str, float]]) -> str:
    """Candidates with their probabilities."""
    return ", ".join(f"{name_of(name)} {percent(chance)}" for name, chance in chances)


def hints_taken(hints: float) -> str:
    """`¼ hint`, `1 hint`, `2½ hints`."""
    whole, quarters = divmod(round(4 * hints), 4)
    return f"{whole or ''}{('', '¼', '½', '¾')[quarters]} {inflected('hint', hints)}"


def other_cipher(solution: Solution) -> str:
    """Why a text that is no substitution gets no hints, and where to turn."""
    does = "reads it" if solution.plaintext else "says what can be told"
    return f"Not a substitution, so no hints: `cryptotui solve` {does}. {solution.evidence}"
