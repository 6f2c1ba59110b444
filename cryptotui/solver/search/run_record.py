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


class RunRecord:
    """The `Replicas` of a run."""

    def __init__(self, log: Log, followed: int, constraints: Constraints) -> None:
        self.log, self.followed, self.constraints = log, followed, constraints
        _, self._totals, self._temperatures, _, verdicts = np.moveaxis(log.numbers, 2, 0)
        steps = np.arange(len(verdicts))[:, None]
        self._last_accepted = np.maximum.accumulate(np.where(verdicts > 0, steps, 0))

    def key_at(self, step: int, chain: int) -> Key:
        """A replica's key after a step."""
        return self.constraints.key(self.log.keys[self._last_accepted[step, chain], chain])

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

    def accepted_steps(self) -> list[int]:
        """Those at which the followed replica moved."""
        return list(np.unique(self._last_accepted[:, self.followed])[1:].tolist())


class ReplicaRecord(Recording):
    """The proposals of the replica that a run's record follows."""

    def __init__(
        self, run: RunRecord, words: WordText | None, score: Callable[[NDArray[np.uint8]], float]
    ) -> None:
        """`words` is the text, if it has word breaks. `score` gives a key's log-likelihood."""
        self._run, self._words, self._score = run, words, score

    def __len__(self) -> int:
        return len(self._run.log.numbers) - 1

    def accepted(self) -> Iterator[Proposal]:
        return map(self.at_step, self._run.accepted_steps())

    def at_step(self, step: int) -> Proposal:
        run, chain = self._run, self._run.followed
        values = run.log.keys[step, chain]
        change, total, temperature, draw, accepted = run.log.numbers[step, chain].tolist()
        move = run.key_at(step - 1, chain).move_to(run.constraints.key(values))
        word = self._word(values, run.log.words[step, chain])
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
        spelled = self._run.constraints.meanings[:letters] + "'"
        cells = self._words.cells[word["start"] : word["end"]]
        return "".join([spelled[value] for value in values[cells].clip(max=letters).tolist()])
