"""The log of a run of tempering, read as one replica's proposals and as the ladder around it."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from cryptotui.puzzle.key import Key
from cryptotui.solver.kernels.chains import TRIAL
from cryptotui.solver.kernels.moves import NO_WORD
from cryptotui.solver.kernels.replicas import Log
from cryptotui.solver.kernels.words import WordText
from cryptotui.solver.replay import MoveKind, Proposal, Recording, Replica
from cryptotui.solver.search.constraints import Constraints


class RunRecord(Recording):
    """The proposals of the replica that is `followed`, and the `Replicas` of its run."""

    def __init__(
        self,
        log: Log,
        followed: int,
        constraints: Constraints,
        words: WordText | None,
        score: Callable[[NDArray[np.uint8]], float],
    ) -> None:
        """`words` is the text, if it has word breaks. `score` gives a key's log-likelihood."""
        self.followed = followed
        self._log, self._constraints, self._words, self._score = log, constraints, words, score
        _, self._totals, self._temperatures, _, verdicts = np.moveaxis(log.numbers, 2, 0)
        steps = np.arange(len(verdicts))[:, None]
        self._last_accepted = np.maximum.accumulate(np.where(verdicts > 0, steps, 0))

    def key_at(self, step: int, chain: int) -> Key:
        """A replica's key after a step."""
        return self._constraints.key(self._log.keys[self._last_accepted[step, chain], chain])

    def log_likelihood_at(self, step: int, chain: int) -> float:
        """That key's log-likelihood."""
        return float(self._totals[step, chain])

    def trades(self) -> list[int]:
        """See `Replicas`."""
        return list(np.flatnonzero(np.diff(self._temperatures[:, self.followed])).tolist())

    def at(self, step: int, traded: bool = False) -> list[Replica]:
        """See `Replicas`."""
        temperatures = self._temperatures[step + traded].tolist()
        replicas = [
            Replica(
                chain,
                temperatures[chain],
                self.log_likelihood_at(step, chain),
                self.key_at(step, chain),
            )
            for chain in range(TRIAL + 1, len(temperatures))
        ]
        return sorted(replicas, key=lambda replica: -replica.temperature)

    def accepted(self) -> Iterator[Proposal]:
        return map(self.at_step, np.unique(self._last_accepted[:, self.followed])[1:].tolist())

    def __len__(self) -> int:
        return len(self._totals) - 1

    def at_step(self, step: int) -> Proposal:
        chain, values = self.followed, self._log.keys[step, self.followed]
        change, total, temperature, draw, accepted = self._log.numbers[step, chain].tolist()
        move = self.key_at(step - 1, chain).move_to(self._constraints.key(values))
        word = self._word(values, self._log.words[step, chain])
        kind = MoveKind.WORD if word else MoveKind.SWAP
        made = Proposal(
            step, chain, kind, move, word, change, total, temperature, draw, bool(accepted)
        )
        if self._words and made.is_legal and not accepted:
            # The chain stops counting words once a proposal is hopeless. Count them all.
            counted = made._replace(change=self._score(values) - total)
            return counted if counted.probability <= draw else made
        return made

    def _word(self, values: NDArray[np.uint8], number: int) -> str:
        if self._words is None or number == NO_WORD:
            return ""
        word, letters = self._words.words[number], self._words.letters
        spelled = self._constraints.meanings[:letters] + "'"
        cells = self._words.cells[word["start"] : word["end"]]
        return "".join([spelled[value] for value in values[cells].clip(max=letters).tolist()])
