"""The panels that follow one chain: its reading, its latest proposal, and those before it."""

import math
import re

from textual.content import Content, Span

from cryptotui.mcmc.trace import preview
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.printing import visible
from cryptotui.ui.lab.panel import MARKS, Panel, Scene
from cryptotui.ui.lab.track import MOVES_KEPT, Exchange, Verdict
from cryptotui.ui.theme import MUTED

LEGIBLE_SPEED = 30
"""Any faster, marking each proposal's letters in the reading would only make it flicker."""
INDENT = " " * 7
WELCOME = (
    "Each proposal swaps two letters, and a random draw decides whether the swap stays.\n\n"
    "[b $accent]→[/]      one proposal\n"
    "[b $accent]space[/]  run or pause\n"
    "[b $accent]a[/]      on to an accepted move\n"
    "[b $accent]d[/]      on to a downhill one\n"
    "[b $accent]?[/]      things to try"
)
VERDICTS = {
    Verdict.UPHILL: ("ACCEPTED, uphill", "A likelier key is always taken."),
    Verdict.DOWNHILL: ("ACCEPTED, downhill", "Hill climbing would refuse this."),
    Verdict.LEVEL: ("ACCEPTED, level", "The text has neither letter."),
    Verdict.REJECTED: ("REJECTED", "The key stays as it was."),
}


def marked(text: str, letters: tuple[str, str], style: str) -> Content:
    """`text`, with every copy of these letters in this style."""
    copies = re.finditer(f"[{re.escape(''.join(letters))}]+", text, re.IGNORECASE)
    return Content(text, [Span(*copy.span(), style) for copy in copies])


def chance(probability: float) -> str:
    """A probability in at most seven columns, however small it is."""
    if probability == 0:
        return "≈ 0"
    return f"{probability:.0e}" if probability < 1e-4 else f"{probability:.4f}"


def swap(move: Exchange) -> str:
    """The two letters of a move."""
    return " ↔ ".join(map(visible, move.letters))


class ReadingPanel(Panel):
    """The text under the watched chain's current key."""

    DEFAULT_CSS = "ReadingPanel { text-wrap: wrap; text-overflow: fold; }"

    def draw(self, scene: Scene) -> None:
        track, controls = scene.experiment.track, scene.controls
        chain, puzzle = track.chain, scene.experiment.task.puzzle
        text = preview(puzzle.ciphertext, chain.key)[: self.size.area]
        moves = track.moves(1)
        if moves and (not controls.running or controls.speed <= LEGIBLE_SPEED):
            accepted = moves[0].proposal.accepted
            style = f"bold reverse {MARKS[moves[0].verdict][1]}" if accepted else "underline $error"
            self.put(marked(text, moves[0].letters, style))
        else:
            self.put(text)
        self.label(
            f"{puzzle.title or 'The text'}, as chain {chain.number + 1} reads it",
            f"log-likelihood now {chain.log_likelihood:,.2f}, "
            f"best {chain.best_log_likelihood:,.2f}",
        )


class ProposalPanel(Panel):
    """The latest proposal, worked through."""

    def draw(self, scene: Scene) -> None:
        track, width = scene.experiment.track, self.size.width
        moves = track.moves(min(width, MOVES_KEPT))
        if not moves:
            self.label("Metropolis")
            start = "starts from a random key" if track.is_fresh else "goes on under this book"
            welcome = f"The chain {start}. {WELCOME}"
            if not track.chain.can_move:
                welcome = "The clues leave nothing to swap."
            self.put(*Content.from_markup(welcome).wrap(width))
            return
        move, chain = moves[0], track.chain
        glyph, colour = MARKS[move.verdict]
        verdict, lesson = VERDICTS[move.verdict]
        if move.verdict is Verdict.REJECTED:
            glyph, colour = "×", "$error"
        if move.proposal.change == -math.inf:
            lesson = "No letter may stand for itself."
        elif move.verdict is Verdict.LEVEL and move.proposal.move:
            lesson = "Both keys are equally likely."
        self.put(
            _line("Swap", (swap(move), "bold")),
            *_before_and_after(scene, move, width - len(INDENT)),
            *_arithmetic(move, width - len(INDENT)),
            Content.styled(f" {glyph} {verdict} ", f"bold reverse {colour}"),
            lesson,
            "",
            Content.assemble(*(MARKS[earlier.verdict] for earlier in reversed(moves))),
            _tally(track.tally.tolist(), Verdict.UPHILL, Verdict.DOWNHILL),
            _tally(track.tally.tolist(), Verdict.LEVEL, Verdict.REJECTED),
        )
        self.label(
            f"Proposal {chain.proposals:,}", f"{chain.accepted / chain.proposals:.1%} accepted"
        )


class LogPanel(Panel):
    """The latest proposals, a line each."""

    def draw(self, scene: Scene) -> None:
        lines = [Content.styled("  swap    change  accept    draw", MUTED)]
        for move in scene.experiment.track.moves(min(max(self.size.height - 1, 0), MOVES_KEPT)):
            (glyph, colour), proposal = MARKS[move.verdict], move.proposal
            numbers = f"{chance(proposal.probability):>7} {chance(proposal.draw):>7}"
            line = f"{glyph} {swap(move)} {proposal.change:+8.1f} {numbers}"
            lines.append(Content.styled(line, colour))
        self.put(*lines)
        self.label("Newest first")


def _line(name: str, *parts: str | Content | tuple[str, str]) -> Content:
    return Content.assemble((name.ljust(len(INDENT)), MUTED), *parts)


def _before_and_after(scene: Scene, move: Exchange, width: int) -> list[Content]:
    """The first part of the text that the swap touches, under both keys."""
    key = scene.experiment.track.chain.key
    other = Key(key.letters.translate(str.maketrans(dict([move.letters, move.letters[::-1]]))))
    keys = (other, key) if move.proposal.accepted else (key, other)
    before, after = (preview(scene.experiment.task.puzzle.ciphertext, each) for each in keys)
    touched = next((at for at in range(len(before)) if before[at] != after[at]), 0)
    start = max(before.rfind(" ", 0, touched) + 1, touched - width // 2)
    return [
        _line(name, marked(text[start : start + width], move.letters, "bold underline $primary"))
        for name, text in (("  from", before), ("    to", after))
    ]


def _arithmetic(move: Exchange, width: int) -> list[Content]:
    """The change, the acceptance probability, and the draw against it on a bar from 0 to 1."""
    proposal = move.proposal
    probability, draw = chance(proposal.probability), chance(proposal.draw)
    decimals = 2 if abs(proposal.change) < 1000 else 0
    width -= len(" 1")
    filled = round(proposal.probability * width)
    return [
        _line("Change", "Δ = ", (f"{proposal.change:+,.{decimals}f}", "bold"), " log-likelihood"),
        _line("Accept", f"min(1, exp(Δ / {proposal.temperature:g}))"),
        _line("", "= " if proposal.probability > 0 else "", (probability, "bold")),
        _line("Draw", (draw, "bold"), f" {'<' if proposal.accepted else '>'} {probability}"),
        _line("     0", ("█" * filled, "$success"), ("─" * (width - filled) + " 1", MUTED)),
        _line("", " " * int(proposal.draw * width), ("↑", "bold")),
    ]


def _tally(counts: list[int], *shown: Verdict) -> Content:
    return Content.assemble(
        *(
            (f"{MARKS[verdict][0]} {counts[verdict]:,} {verdict.name.lower()} ".ljust(16),
             MARKS[verdict][1])
            for verdict in shown
        )
    )  # fmt: skip
