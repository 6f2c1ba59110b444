"""What the board, the speech and the side panel show for one frame of autosolve."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from textual.content import Content

from cryptotui.game.analysis.analysis import Analysis
from cryptotui.game.autosolve import narration
from cryptotui.game.autosolve.frames import Attempt, Frame, Trade
from cryptotui.game.autosolve.narration import DOWN, DROPPED, SAME, TRADED, UP
from cryptotui.game.autosolve.playback import Playback
from cryptotui.game.coach.advice import symbol_name
from cryptotui.game.rules.state import State
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.puzzle.printing import visible
from cryptotui.ui.play.look import Look
from cryptotui.ui.theme import MUTED

TINTS = {UP: "$success", DOWN: "$error", DROPPED: MUTED, TRADED: "$primary", SAME: "", "": ""}
_INVITATION = "Pause for the full account."
_MOVE_WIDTH = 15
_CELLS_IN_VIEW = 2_000


def frame_look(
    playback: Playback, state: State, analysis: Analysis, flashing: frozenset[int]
) -> Look:
    """A frame's letters over the player's board, pointing at what is tried, or at the beam."""
    frame, sweep = playback.frame, playback.replay.sweep
    state = replace(state, guesses=frame.guesses, pencilled=frozenset())
    if sweep and frame.swept:
        cells = sweep.cells[: frame.swept]
        return Look(state, flashing=flashing, pointed=frozenset(cells[-1:]), lit=frozenset(cells))
    pointed: frozenset[int] = frozenset()
    if isinstance(event := frame.event, Attempt) and event.proposal.word:
        tried = replace(state, guesses=tuple(event.before.after(event.proposal.move).letters))
        pointed = analysis.cells_reading(event.proposal.word, tried)
    elif isinstance(event, Attempt) and (event.proposal.odds or not event.proposal.accepted):
        symbols = [symbol for symbol, _ in event.proposal.move]
        in_view = analysis.ciphertext.ids[:_CELLS_IN_VIEW]
        pointed = frozenset(np.flatnonzero(np.isin(in_view, symbols)).tolist())
    return Look(state, flashing=flashing, pointed=pointed, lit=analysis.legible(state))


def commentary(
    playback: Playback, look: Look, analysis: Analysis, start: Mapping[int, str], tall: bool
) -> list[Content]:
    """What is tried and its outcome; then the caption, or in a pause the sums; if `tall`, both."""
    event, word = playback.frame.event, None
    sums = ""
    if isinstance(event, Attempt) and not playback.is_blur:
        sums = narration.arithmetic(event.proposal, event.before) if playback.paused else ""
        if look.pointed and event.proposal.word:
            word = range(min(look.pointed), min(look.pointed) + len(event.proposal.word))
    deed, outcome, sign = narration.account(playback, analysis.ciphertext, start, word)
    lines = [
        Content.styled(deed, "bold"),
        Content.styled(f"{sign} {outcome}".lstrip(), "" if sign == DROPPED else TINTS[sign]),
    ]
    caption = Content.styled(
        narration.caption(playback, analysis.model.language.name), "bold $accent"
    )
    if tall:
        return [*lines, Content.styled(sums if playback.paused else _INVITATION, MUTED), caption]
    studying = sums and not playback.at_stop
    return [*lines, Content.styled(sums, MUTED) if studying else caption]


def move_log(playback: Playback, ciphertext: Ciphertext, lines: int) -> Content:
    """The latest moves and trades, the newest last."""
    heading = Content.styled(f"{'step':>7}  {'cipher→letter':<{_MOVE_WIDTH}}{'score':>8}", MUTED)
    log = [_entry(frame, ciphertext) for frame in reversed(playback.latest(lines))]
    return Content("\n").join([heading, *log])


def _entry(frame: Frame, ciphertext: Ciphertext) -> Content:
    step, event = (f"{frame.standing.step:>7,}  ", MUTED), frame.event
    if isinstance(event, Trade):
        way = "cools" if event.cools else "warms"
        what = f"{TRADED} {way} to {narration.degrees(event.theirs.temperature)}"
        return Content.assemble(step, (what, TINTS[TRADED]))
    assert isinstance(event, Attempt)
    proposal, sign = event.proposal, narration.sign_of(event.proposal)
    pairs = " ".join(f"{symbol_name(ciphertext, s)}→{visible(c)}" for s, c in proposal.move)
    move = Content.styled(narration.word_tried(proposal) or pairs, "bold" if proposal.word else "")
    change = (f"{proposal.change:+.1f} " if proposal.is_legal else "") + sign
    return Content.assemble(
        step, move.truncate(_MOVE_WIDTH, pad=True), (f"{change:>8}", TINTS[sign])
    )
