"""Replays to show: real ones, and one small enough to follow by hand."""

from functools import cache

from cryptotui.engines import choose_engine
from cryptotui.puzzle.key import Assignment, Key
from cryptotui.solver.engine import finish
from cryptotui.solver.replay import MoveKind, Proposal, Recording, Replay
from tests.solver.ciphers import KETTLE, STORY, letters_of, task_for

KINDS = {
    "spaced": (KETTLE, "tempered"),
    "unspaced": (letters_of(STORY), "tempered"),
    "short unspaced": ("WEWALKEDHOMEBEFOREITGOTDARK", "tempered"),
    "enciphered space": (STORY.replace(" ", "Z"), "tempered"),
    "classic": (KETTLE, "classic"),
}


@cache
def recorded(kind):
    text, engine = KINDS[kind]
    return finish(choose_engine(engine).search(task_for(text, record=True)))


class Listed(Recording):
    def __init__(self, *proposals):
        self._proposals = proposals

    def __len__(self):
        return len(self._proposals)

    def at_step(self, step):
        return self._proposals[step - 1]

    def accepted(self):
        return (proposal for proposal in self._proposals if proposal.accepted)


def proposal(step, move, change, score, accepted=True, word=""):
    kind, move = MoveKind.WORD if word else MoveKind.SWAP, tuple(Assignment(*a) for a in move)
    return Proposal(step, 0, kind, move, word, change, score, 2.0, 0.5, accepted)


SMALL = Replay(
    Key("ABC"),
    -30.0,
    Listed(
        proposal(1, [(0, "B"), (1, "A")], -9.0, -30.0, accepted=False),
        proposal(2, [(0, "C"), (2, "A")], -1.0, -31.0),
        proposal(3, [], 0.0, -31.0),
        proposal(4, [(0, "T"), (1, "H")], 11.0, -20.0, word="THA"),
    ),
    reached=Key("THA"),
    final=Key("THE"),
    target=-15.0,
)
