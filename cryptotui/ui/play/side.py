"""The panel that a wide terminal gains, and the tables that it shares with the sheets."""

from itertools import zip_longest

from rich.cells import cell_len, set_cell_size
from textual.content import Content
from textual.widget import Widget

from cryptotui.game.analysis import frequencies
from cryptotui.game.analysis.analysis import Analysis
from cryptotui.game.coach import checking
from cryptotui.game.coach.advice import symbol_name
from cryptotui.game.rules.state import State
from cryptotui.phrasing import counted, shortened
from cryptotui.puzzle.printing import joiner_of
from cryptotui.solver.differences import rival_excerpts
from cryptotui.solver.solution import Solution, percent
from cryptotui.ui.theme import MUTED

BAR, MOST_BARS = 6, 100
LONGEST_NAME = 5
TABLE_WIDTH = 63
LONGEST_READING = 300


class SidePanel(Widget):
    """Frequencies during play, the chain's moves during autosolve, and rival readings after."""

    DEFAULT_CSS = """
    SidePanel {
        display: none;
        width: 36;
        height: 1fr;
        padding: 0 1;
        border: round $foreground 25%;
        border-title-color: $text-muted;
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.content = Content()

    def show(self, title: str, content: Content) -> None:
        """Replace what the panel shows."""
        if not content.is_same(self.content):
            self.content = content
            self.refresh()
        if title != self.border_title:
            self.border_title = title

    def render(self) -> Content:
        return self.content


def letter_bars(analysis: Analysis) -> Content:
    """The commonest symbols beside the commonest letters, on one scale."""
    _, cipher, language = frequencies.letters(analysis)
    total = sum(count for _, count in cipher)
    ours = [(symbol_name(analysis.ciphertext, run[0]), count / total) for run, count in cipher]
    top = max(ours[0][1], language[0][1])
    widest = min(max(2, *(cell_len(name) for name, _ in ours)), LONGEST_NAME)

    def bar(entry: tuple[str, float] | None, colour: str, width: int) -> Content:
        if entry is None:
            return Content(" " * (width + BAR + 5))
        name, share = entry
        halves = max(round(2 * BAR * share / top), 1)
        stroke = ("━" * (halves // 2) + "╸" * (halves % 2)).ljust(BAR)
        return Content.assemble(
            (set_cell_size(name, width) + " ", "bold"), (stroke, colour), (f" {share:>3.0%}", MUTED)
        )

    head = Content.styled(f"{'Cipher':<{widest + BAR + 8}}{analysis.model.language.name}", MUTED)
    rows = (
        bar(a, "$primary", widest) + "   " + bar(b, "$secondary", 2)
        for a, b in zip_longest(ours[:MOST_BARS], language)
    )
    return Content("\n").join([head, *rows])


def frequency_tables(analysis: Analysis, state: State) -> Content:
    """Each ranking as rows: the runs of symbols, their counts, and the language's favourites."""
    text, lines = analysis.ciphertext, []
    joint = joiner_of(text.symbols)
    for title, cipher, language in frequencies.rankings(analysis, state, most=9):
        rows = (
            (
                title,
                "bold $primary",
                [joint.join(symbol_name(text, s) for s in r) for r, _ in cipher],
            ),
            ("", MUTED, [str(count) for _, count in cipher]),
            (
                analysis.model.language.name,
                "$secondary",
                [f"{run} {share:.0%}" if share >= 0.005 else run for run, share in language],
            ),
        )
        pitch = max(7, *(cell_len(cell) + 1 for *_, cells in rows for cell in cells))
        for label, style, cells in rows:
            line = "".join(set_cell_size(c, pitch) for c in cells[: TABLE_WIDTH // pitch]).rstrip()
            lines.append(Content.assemble((f"{label:<12.11}", style), (line, style)))
        lines.append(Content())
    return Content("\n").join(lines[:-1])


def readings(analysis: Analysis, solution: Solution, whole: bool) -> Content:
    """The solver's confidence and its doubts; and with `whole`, its reading and the rivals."""
    language = solution.language.name
    lines = [
        Content.assemble("Confidence ", (percent(solution.confidence), "bold"), f", in {language}"),
        Content.styled(f"{solution.agreeing} of {counted(solution.runs, 'run')} agree", MUTED),
    ]
    if solution.warning:
        lines += [Content(), Content.styled(solution.warning, "$warning")]
    doubtful = checking.doubtful_symbols(solution)
    for rivals in dict.fromkeys(checking.rivals_for(s, analysis, solution) for s in doubtful):
        lines += [Content(), Content.assemble(("? ", "bold $warning"), rivals)]
    if not doubtful:
        lines += [Content(), Content("No letter is in doubt.")]
    if whole:
        best = shortened(solution.plaintext, LONGEST_READING)
        for share, text in [(solution.best.probability, best), *rival_excerpts(solution)]:
            head = (f"{percent(share)}  ", "bold $primary")
            lines += [Content(), Content.assemble(head, text)]
    return Content("\n").join(lines)
