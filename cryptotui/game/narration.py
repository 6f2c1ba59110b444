"""A frame of autosolve, in words."""

import math

from cryptotui.game.advice import name_of, symbol_name
from cryptotui.game.playback import Frame
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.solver.replay import MoveKind, Proposal


def headline(frame: Frame, ciphertext: Ciphertext) -> str:
    """What is being tried. The swaps of a word move appear as they are made."""
    proposal = frame.proposal
    if proposal is None:
        return "The chain starts from your letters, and random ones for the rest."
    made = proposal.swaps[: frame.position[1]] if proposal.accepted else proposal.swaps
    swaps = "  ".join(f"{symbol_name(ciphertext, s)}→{name_of(letter)}" for s, letter in made)
    if proposal.kind is MoveKind.RERANK:
        return f"Final rerank, not a step of the chain: take the best reading found.  {swaps}"
    if proposal.kind is MoveKind.WORD:
        return f"Word move: try {proposal.word}   {swaps}"
    return f"Swap: {swaps or 'two letters that the text does not use'}"


def arithmetic(proposal: Proposal) -> str:
    """The Metropolis rule, worked for one proposal."""
    if proposal.kind is MoveKind.RERANK:
        return f"change {proposal.change:+.1f}"
    if math.isinf(proposal.change):
        return "The puzzle's rules forbid it: rejected"
    return (
        f"change {proposal.change:+.1f}  min(1, exp(change/T)) = {proposal.probability:.2g}  "
        f"draw {proposal.draw:.2f}  {verdict(proposal)}"
    )


def verdict(proposal: Proposal) -> str:
    """What became of a proposal."""
    if not proposal.accepted:
        return "rejected"
    return "accepted downhill" if proposal.change < 0 else "accepted"


def changed(before: Frame, frame: Frame) -> frozenset[int]:
    """The symbols whose letters differ between two frames."""
    pairs = enumerate(zip(before.key.letters, frame.key.letters, strict=True))
    return frozenset(symbol for symbol, (old, new) in pairs if old != new)
