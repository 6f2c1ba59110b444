"""What the board and the panels show for one frame of autosolve."""

from collections import deque
from dataclasses import replace

from textual.content import Content

from cryptotui.game.analysis.analysis import Analysis
from cryptotui.game.autosolve import narration
from cryptotui.game.autosolve.playback import Frame, Playback
from cryptotui.game.rules.state import State
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.puzzle.printing import visible
from cryptotui.solver.replay import MoveKind
from cryptotui.ui.play.look import Look
from cryptotui.ui.theme import MUTED


def frame_look(frame: Frame, state: State, analysis: Analysis, flashing: frozenset[int]) -> Look:
    """The chain's key over the player's board, with the word of a word move pointed out."""
    state = replace(state, guesses=tuple(frame.key.letters))
    pointed: frozenset[int] = frozenset()
    if (proposal := frame.proposal) and proposal.word:
        tried = replace(state, guesses=tuple(frame.key.after(proposal.move).letters))
        pointed = analysis.cells_reading(proposal.word, tried)
    return Look(state, flashing=flashing, pointed=pointed, lit=analysis.legible(state))


def commentary(frame: Frame, ciphertext: Ciphertext) -> Content:
    """What is being tried, and under it the arithmetic of its verdict."""
    headline = Content.styled(narration.headline(frame, ciphertext), "bold $accent")
    if frame.proposal is None:
        return headline
    return headline + "\n" + Content.styled(narration.arithmetic(frame.proposal), MUTED)


def move_log(playback: Playback, ciphertext: Ciphertext, lines: int) -> Content:
    """The latest moves that changed the text, the newest last."""
    log: deque[Content] = deque()
    for proposal in playback.latest(lines):
        pairs = (f"{visible(ciphertext.symbols[s])}→{visible(c)}" for s, c in proposal.move)
        what = "rerank" if proposal.kind is MoveKind.RERANK else proposal.word or " ".join(pairs)
        log.appendleft(
            Content.assemble(
                (f"{proposal.step:>7,}  ", MUTED),
                Content.styled(what, "bold" if proposal.word else "").truncate(15, pad=True),
                (f"{proposal.change:>+8.1f}", "$success" if proposal.change >= 0 else "$error"),
            )
        )
    return Content("\n").join(
        [Content.styled(f"{'step':>7}  {'move':<15}{'change':>8}", MUTED), *log]
    )
