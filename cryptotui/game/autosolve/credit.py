"""What found the answer: the chain, the beam, or the choice among readings at the end."""

from math import floor

from cryptotui.phrasing import counted
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.puzzle.key import BREAK, Key
from cryptotui.solver.replay import Replay, agreement


def credit(replay: Replay, ciphertext: Ciphertext) -> str:
    """A sentence or two, with the share of the final reading's letters that each stage had."""

    def share(key: Key) -> str:
        right = agreement(key, replay.final, ciphertext.counts.tolist())
        return "this reading" if right == 1 else f"{floor(100 * right)}% of this reading"

    steps, sweep = counted(len(replay.proposals), "step"), replay.sweep
    if replay.proposals.rounds:
        rest = ", and the word model the rest" if replay.reached != replay.final else ""
        draws = counted(len(replay.proposals), "Gibbs draw")
        return f"{draws} found {share(replay.reached)}{rest}."
    if replay.replicas is None:
        return f"This is the best key that one chain passed in {steps}."
    known = sum(replay.start.letters[symbol] != BREAK for symbol in replay.held)
    given = f", given {counted(known, 'letter')}" if known else ""
    told = [f"Chain {replay.replicas.followed} found {share(replay.reached)} in {steps}{given}."]
    if not replay.proposals:
        told = [f"The chains began at {share(replay.reached)}, and found nothing better."]
    if sweep and sweep.alone:
        told = [f"The beam search found {share(sweep.key)}, and the chains did not."]
    elif sweep and sweep.key == replay.reached:
        told.append("The beam divided the words.")
    elif sweep:
        found = "the rest" if sweep.key == replay.final else share(sweep.key)
        told.append(f"The beam found {found}.")
    if replay.searched != replay.final:
        told.append("The rest came from comparing readings.")
    return " ".join(told)
