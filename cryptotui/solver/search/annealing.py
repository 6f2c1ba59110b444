"""Runs of the Gibbs sampler on one text, and the record of one."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.grams import GRAM_UNIT, GramRows
from cryptotui.puzzle.key import Assignment
from cryptotui.solver.kernels.gibbs import NOISE_BITS, SLOTS, GibbsChain, GibbsText, anneal
from cryptotui.solver.replay import MoveKind, Proposal, Recording, Rounds

Values = NDArray[np.uint8]
"""A key as letter ids."""

CROWDING = 1.3
"""The weight of N log N, for a letter with N cells. Without it all would be E and T."""
HEAT_POWER = 0.9
"""A symbol's temperature goes with its count to this power, or common ones would freeze first."""
_NEVER, _UNRELATED = 1e9, np.zeros((0, 0))


class GibbsRun(NamedTuple):
    """All that it takes to repeat a run."""

    start: Values
    free: NDArray[np.uint32]
    """The symbols that may change."""
    temperatures: NDArray[np.float32]
    """One for each sweep through them."""
    seed: int


class Annealer:
    """A text under one table. Runs share nothing, so any thread may make one."""

    def __init__(
        self,
        ids: NDArray[np.intp],
        grams: GramRows,
        costs: NDArray[np.float64],
        affinities: NDArray[np.float64] = _UNRELATED,
    ) -> None:
        """`costs` is by symbol and letter, and `affinities` by pair. A further id is a space."""
        symbols, letters = costs.shape
        order, width = grams.order, grams.width
        windows = ids[np.arange(len(ids) - order + 1)[:, None] + np.arange(order)]
        alike = windows[:, :, None] == windows[:, None, :]
        places = alike @ (1 << np.arange(order))
        # A symbol that a window has twice has one term, in the slot of its first place.
        window, slot = np.nonzero(alike.argmax(axis=2) == np.arange(order))
        by_symbol = windows[window, slot].argsort(kind="stable")
        window, slot = window[by_symbol], slot[by_symbol]
        strides = np.zeros((len(window), SLOTS), np.int32)
        strides[:, :order] = (alike @ grams.strides[places].swapaxes(1, 2))[window, slot]
        self._rows = np.zeros((len(windows), SLOTS), np.int32)
        self._rows[:, :order] = grams.starts[places]
        self._windows, self._grams = windows, grams

        self._counts = np.bincount(ids, minlength=symbols + 1) * (np.arange(symbols + 1) < symbols)
        counts, ranks = np.unique(self._counts, return_inverse=True)
        usual = self._counts.sum() / max(np.count_nonzero(self._counts), 1)
        heats = usual * (self._counts.clip(min=1) / usual) ** HEAT_POWER
        biases = np.full((symbols + 1, width), _NEVER, np.float32)
        biases[:symbols, :letters] = (costs / GRAM_UNIT).round().clip(max=_NEVER)
        self._costs, self._affinities = biases.copy(), (affinities / GRAM_UNIT).round()
        affinities = np.pad(self._affinities, (0, 1)) if affinities.size else affinities
        biases[: len(affinities), 0] -= affinities.sum(axis=1)  # A new chain has only letter 0.
        self._biases = biases
        cells = np.arange(2 * len(ids) + 1)
        terms = np.bincount(windows[window, slot], minlength=symbols + 1)
        self._space = letters
        self._text = GibbsText(
            lanes=np.uint32(0) if width == 32 else np.uint64(0),
            table=grams.table,
            free=np.arange(symbols, dtype=np.uint32),
            first_terms=np.append(0, terms.cumsum()).astype(np.uint32),
            slots=(window * SLOTS + slot).astype(np.uint32),
            strides=strides.ravel(),
            affinities=affinities.astype(np.float32).ravel(),
            heats=(heats / GRAM_UNIT).astype(np.float32),
            counts=counts.astype(np.uint32),
            ranks=ranks.astype(np.uint32),
            crowding=(CROWDING / GRAM_UNIT * cells * np.log(cells.clip(min=1))).astype(np.float32),
            noise=_noise(),
        )

    def run(self, run: GibbsRun) -> Values:
        """The key at which a run ends."""
        return self._run(run, 1).key[:-1]

    def record(self, run: GibbsRun, letters: str) -> "Draws":
        """Each step of a run."""
        steps = len(run.free) * len(run.temperatures)
        chain = self._run(run, max(steps, 2))
        costs = chain.costs.reshape(len(chain.drawn), -1)[:steps, : self._space] * GRAM_UNIT
        temperatures = np.outer(run.temperatures, self._text.heats[run.free]).ravel() * GRAM_UNIT
        score = self.score(run.start)
        return Draws(run, chain.drawn[:steps], costs, temperatures, score, letters, self._counts)

    def score(self, key: Values) -> float:
        """What the chain climbs, in nats: minus the sum of a key's costs."""
        text, grams, whole = self._text, self._grams, np.append(key, self._space)
        letters = whole[self._windows]
        cost = text.table[grams.starts[1] + letters @ grams.strides[1] + letters[:, 0]].sum()
        cost += text.crowding[np.bincount(whole, self._counts).astype(np.intp)].sum()
        cost += self._costs[np.arange(len(key)), key].sum()
        if self._affinities.size:
            cost -= self._affinities[key[:, None] == key].sum() / 2
        return -GRAM_UNIT * float(cost)

    def _run(self, run: GibbsRun, recorded: int) -> GibbsChain:
        text, width = self._text._replace(free=run.free), self._grams.width
        totals = np.zeros(width, np.uint32)
        totals[0] = self._counts.sum()
        chain = GibbsChain(
            key=np.zeros(len(self._counts), np.uint8),
            rows=self._rows.flatten(),
            totals=totals,
            joining=(text.crowding[text.counts[:, None] + totals] - text.crowding[totals]).ravel(),
            biases=self._biases.flatten(),
            rng=np.array([run.seed], np.uint64),
            costs=np.empty(recorded * width, np.float32),
            drawn=np.empty(recorded, np.uint8),
        )
        anneal(text, chain, np.append(run.start, np.uint8(self._space)), run.temperatures)
        return chain


class Draws(Recording):
    """The steps of a run. One that draws the letter that its symbol had counts as rejected."""

    def __init__(
        self,
        run: GibbsRun,
        drawn: Values,
        costs: NDArray[np.float32],
        temperatures: NDArray[np.float32],
        first_score: float,
        letters: str,
        counts: NDArray[np.intp],
    ) -> None:
        self._free, self._drawn, self._letters = run.free, drawn, letters
        self._costs, self._temperatures = costs, temperatures
        self._had = np.append(run.start[run.free], drawn)[: len(drawn)]
        steps = np.arange(len(drawn))
        self._changes = (costs[steps, self._had] - costs[steps, drawn]).astype(np.float64)
        self._scores = first_score + self._changes.cumsum()
        table, changed = drawn.reshape(len(run.temperatures), len(run.free)), drawn != self._had
        self.rounds = Rounds(run.free, counts[run.free], letters, table, changed, self._scores)

    def __len__(self) -> int:
        return len(self._drawn)

    def at_step(self, step: int) -> Proposal:
        at = step - 1
        symbol, letter = self._free.item(at % len(self._free)), self._drawn.item(at)
        temperature = self._temperatures.item(at)
        weights = np.exp((self._costs[at].min() - self._costs[at]) / temperature)
        return Proposal(
            step=step,
            chain=0,
            kind=MoveKind.GIBBS,
            move=(Assignment(symbol, self._letters[letter]),),
            word="",
            change=self._changes.item(at),
            log_likelihood=self._scores.item(at),
            temperature=temperature,
            draw=0.0,
            accepted=letter != self._had.item(at),
            odds=dict(zip(self._letters, (weights / weights.sum()).tolist(), strict=True)),
        )

    def accepted(self) -> Iterator[Proposal]:
        return map(self.at_step, (np.flatnonzero(self._drawn != self._had) + 1).tolist())


@cache
def _noise() -> NDArray[np.float32]:
    """Evenly spaced quantiles, shuffled: a truer sample than random ones."""
    shares = (np.arange(1 << NOISE_BITS) + 0.5) / (1 << NOISE_BITS)
    noise = np.random.default_rng(0).permutation(np.log(-np.log(shares)))
    return np.append(noise, noise[:64]).astype(np.float32)
