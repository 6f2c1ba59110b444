"""The odds of one Gibbs draw: a bar for each of the likeliest letters, and how each would read."""

from textual.content import Content

from cryptotui.game.autosolve.draws import odds_of
from cryptotui.game.autosolve.frames import Attempt
from cryptotui.game.autosolve.playback import Playback
from cryptotui.game.coach.advice import symbol_name
from cryptotui.puzzle.ciphertext import MARK, Ciphertext
from cryptotui.solver.solution import percent
from cryptotui.ui.play.autosolve.rule import rule
from cryptotui.ui.theme import MUTED

BAR, AROUND = 10, 4
"""The columns of a certainty, and the cells that are quoted on each side of the symbol."""
_LABELS = len("▶E  100%  ") + BAR
_BETWEEN = Content.styled("│", MUTED)


def draw_odds(playback: Playback, ciphertext: Ciphertext, width: int, height: int) -> list[Content]:
    """Exactly `height` lines. The letter that came up is always among them."""
    event, lines = playback.frame.event, [rule("The odds of each letter", "", width)]
    if isinstance(event, Attempt):
        ((symbol, drawn),) = event.proposal.move
        odds, heat = odds_of(event.proposal), f"temperature {event.proposal.temperature:.1f}"
        lines = [rule(f"Odds for cipher {symbol_name(ciphertext, symbol)}", heat, width)]
        letters = list(odds)[: height - 1]
        letters[-1:] = letters[-1:] if drawn in letters else [drawn]
        copies = (ciphertext.ids == symbol).nonzero()[0][: (width - _LABELS) // (2 * AROUND + 2)]
        for letter in letters:
            guesses = [*playback.frame.guesses]
            guesses[symbol] = letter
            quoted = [_quoted(ciphertext, guesses, cell) for cell in copies.tolist()]
            lines.append(_bar(letter, odds[letter], letter == drawn) + _BETWEEN.join(quoted))
    return [line.truncate(width, pad=True) for line in (*lines, *[Content()] * height)][:height]


def _bar(letter: str, chance: float, drawn: bool) -> Content:
    halves = round(2 * BAR * chance)
    stroke, tint = "━" * (halves // 2) + "╸" * (halves % 2), "$accent" if drawn else "$primary"
    return Content.assemble(
        (f"{'▶' if drawn else ' '}{letter} ", f"bold {tint}"),
        (stroke.ljust(BAR), tint),
        (f"{percent(chance):>5}  ", "bold" if drawn else MUTED),
    )


def _quoted(ciphertext: Ciphertext, guesses: list[str], cell: int) -> Content:
    def read(cells: range) -> str:
        ids, marks = ciphertext.ids, ciphertext.template
        inside = (at for at in cells if 0 <= at < len(ids))
        text = "".join(marks[at] if ids[at] == MARK else guesses[ids[at]] for at in inside)
        return text.replace("\n", " ").lower()

    return Content.assemble(
        (read(range(cell - AROUND, cell)).rjust(AROUND), MUTED),
        (guesses[ciphertext.ids[cell]], "bold"),
        (read(range(cell + 1, cell + 1 + AROUND)).ljust(AROUND), MUTED),
    )
