"""The panel while the beam has the board: its best readings of the text so far."""

from textual.content import Content

from cryptotui.game.autosolve.playback import Playback
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.solver.replay import Partial
from cryptotui.ui.play.autosolve.rule import pace, rule
from cryptotui.ui.theme import MUTED

_LABEL_WIDTH = 13


def draw_beam(playback: Playback, ciphertext: Ciphertext, width: int, height: int) -> list[Content]:
    """A line for each reading. Where they outgrow it, their ends stay in view."""
    sweep, swept = playback.replay.sweep, playback.frame.swept
    assert sweep
    room = max(width - _LABEL_WIDTH, 1)
    cells = sweep.cells[max(swept - room, 0) : swept]
    symbols = ciphertext.ids[list(cells)].tolist()

    def words(partial: Partial) -> str:
        breaks = set(partial.breaks)
        pairs = zip(cells, symbols, strict=True)
        letters = [(" " if cell in breaks else "") + partial.letters[s] for cell, s in pairs]
        return "".join(letters)[-room:]

    figures = f"letter {swept} of {len(sweep.cells)}  {pace(playback)}"
    best, *rivals = sweep.leaders[swept - 1][: max(height - 1, 1)]
    return [
        rule("The beam's best readings so far", figures, width),
        Content.assemble(
            (f"{'▶ best':<{_LABEL_WIDTH}}", "bold $accent"), (words(best), "bold $success")
        ),
        *(
            Content.styled(f"{f'{rival.behind:4.1f} behind':<{_LABEL_WIDTH}}{words(rival)}", MUTED)
            for rival in rivals
        ),
    ]
