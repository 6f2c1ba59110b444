"""Texts as a tree of tokens, so that what they begin with in common is computed once."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

TOKENS, DEPTHS, SEES, EDGES = "tokens", "depths", "sees", "edges"
"""The names of a network's inputs."""


class TokenTree:
    """A prefix tree of token sequences. A last token needs no node: nothing follows it."""

    def __init__(self, sequences: Iterable[Sequence[int]] = ()) -> None:
        self.tokens: list[int] = []
        self.depths: list[int] = []
        self.edges: dict[tuple[int, int], int] = {}
        """Numbers each pair of a node and a token that follows it."""
        self._nodes: dict[tuple[int, int], int] = {}
        self._paths: list[list[int]] = []
        self.extend(sequences)

    def __len__(self) -> int:
        return len(self.tokens)

    def extend(self, sequences: Iterable[Sequence[int]]) -> None:
        """Take in more sequences."""
        self._paths += map(self._path, sequences)

    def _path(self, sequence: Sequence[int]) -> list[int]:
        node, path = -1, []
        for depth, token in enumerate(sequence[:-1]):
            node = self._nodes.setdefault((node, token), len(self))
            if node == len(self):
                self.tokens.append(token)
                self.depths.append(depth)
            path.append(self.edges.setdefault((node, sequence[depth + 1]), len(self.edges)))
        return path

    def inputs(self) -> dict[str, NDArray[Any]]:
        """The tree as a network takes it. Each node sees only itself and its ancestors."""
        sees = np.eye(len(self), dtype=np.bool_)
        for (parent, _), node in self._nodes.items():
            if parent >= 0:
                sees[node] |= sees[parent]
        rows = {TOKENS: self.tokens, DEPTHS: self.depths, EDGES: list(self.edges)}
        return {name: np.array([row], np.int64) for name, row in rows.items()} | {SEES: sees}

    def totals(self, by_edge: NDArray[np.float64]) -> list[float]:
        """The sum along each sequence."""
        return [float(by_edge[path].sum()) for path in self._paths]
