"""A frame of autosolve, in words."""

import math

from cryptotui.game.autosolve.playback import Frame
from cryptotui.game.coach.advice import name_of, symbol_name
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.puzzle.key import Key
from cryptotui.solver.replay import MoveKind, Proposal


def headline(frame: Frame, ciphertext: Ciphertext) -> str:
    """What is being tried. The swaps of a word move appear as they are made."""
    proposal, before = frame.proposal, frame.before
    if proposal is None or before is None:
        return "The chain starts here, with random letters wherever you had none."
    after = frame.key if proposal.accepted else before.after(proposal.move)
    # A word move is told by the letters that it wants; a lone swap, by both of its sides.
    made = [a for a in before.move_to(after) if a in proposal.move]
    told = [a for a in made if a.letter in proposal.word] if proposal.word else made
    swaps = "  ".join(f"{symbol_name(ciphertext, s)}→{name_of(letter)}" for s, letter in told)
    if proposal.kind is MoveKind.RERANK:
        return f"Final rerank, to the best reading found:  {swaps}"
    if proposal.kind is MoveKind.WORD:
        return f"Word move: try {proposal.word}   {swaps}"
    return f"Swap: {swaps or 'two letters that the text does not use'}"


def arithmetic(proposal: Proposal) -> str:
    """The Metropolis rule, worked for one proposal."""
    if proposal.kind is MoveKind.RERANK:
        return f"change {proposal.change:+.1f}  This is a choice, not a step of the chain."
    if math.isinf(proposal.change):
        return "The puzzle's rules forbid it: rejected"
    return (
        f"change {proposal.change:+.1f}  min(1, exp(change/T)) = {proposal.probability:.2g}  "
        f"draw {proposal.draw:.2g}  {verdict(proposal)}"
    )


def verdict(proposal: Proposal) -> str:
    """What became of a proposal."""
    if not proposal.accepted:
        return "rejected"
    return "accepted downhill" if proposal.change < 0 else "accepted"


def changed(before: Key, after: Key) -> frozenset[int]:
    """The symbols whose letters differ between two keys."""
    return frozenset(symbol for symbol, _ in before.move_to(after))
