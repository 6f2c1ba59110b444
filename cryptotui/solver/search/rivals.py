"""The readings near the best many-to-one key: the beam chooses again for each few neighbours."""

import numpy as np
from numpy.typing import NDArray

from cryptotui.solver.kernels.shortlist import WINDOW
from cryptotui.solver.search.evolution import Evolution
from cryptotui.solver.search.word_beam import Candidate

NEIGHBOURS, FIRM = 7, 12
"""So many symbols are opened at a time, but not those that come so often."""
WIDTH, EACH_GROUP, MOST_RIVALS = 150, 16, 200
MOST_PASSES, MOST_CELLS = 4, 25_000
"""A pass that betters the best is followed by another, and none reads more cells than this."""
SUSPECTS = (slice(10), slice(6), slice(3, 10))
"""Wrong letters prop each other up from afar, so the symbols that read worst are opened together,
by rank. The groups overlap, as the beam may lose the truth among too many open symbols."""


def rivals(evolution: Evolution, ids: NDArray[np.intp], is_believed: bool) -> list[Candidate]:
    """The best reading and those near it, in order. Gibberish gets only a token search."""
    pool = {evolution.population.best.values.tobytes(): evolution.population.best}

    def worth(candidate: Candidate) -> float:
        return candidate.score + evolution.credit(candidate.values)

    def gather(groups: list[NDArray[np.intp]], width: int, most: int) -> list[Candidate]:
        key, read = max(pool.values(), key=worth).values, evolution.beam.read
        for found in evolution.each(lambda g: read(key, g, width, most, evolution.slips), groups):
            for each in found:
                spelled = each.values.tobytes()
                pool[spelled] = max(pool.get(spelled, each), each, key=worth)
        ranked = sorted(pool.values(), key=worth, reverse=True)
        return [each for each in ranked if worth(each) > worth(ranked[0]) - WINDOW]

    order = np.array(list(dict.fromkeys(ids.tolist())))
    order = order[np.isin(order, evolution.free) & (evolution.counts[order] < FIRM)]
    count = 1 + min(len(order) // NEIGHBOURS, MOST_CELLS // len(ids))
    if not is_believed:
        return gather(np.array_split(order, count)[:: 1 + count // 4], EACH_GROUP, EACH_GROUP)
    width = WIDTH // (1 + evolution.slips)  # With slips, the beam is always full.
    for shift in range(MOST_PASSES):
        best, turned = max(map(worth, pool.values())), np.roll(order, shift * NEIGHBOURS // 2)
        misfits = evolution.beam.misfits(max(pool.values(), key=worth).values)
        worst = order[(-misfits[order]).argsort(kind="stable")]
        suspects = [worst[ranks] for ranks in SUSPECTS[: count - 1]]
        near = gather([*np.array_split(turned, count), *suspects], width, EACH_GROUP)
        if worth(near[0]) < best + 1:
            break
    # Doubts in different places multiply, so all the doubtful symbols are then opened at once.
    keys = np.array([each.values for each in near])
    if len(doubtful := np.flatnonzero((keys != keys[0]).any(axis=0))) > 1:
        near = gather([doubtful], 2 * MOST_RIVALS, MOST_RIVALS)
    return near[:MOST_RIVALS]
