"""The textbook method of breaking a substitution cipher: symbol pairs, and Metropolis.

>>> from cryptotui import mcmc
>>> matrix = mcmc.Matrix.load("war-and-peace")
>>> secret = mcmc.encipher("Attack at dawn, and bring a ladder.", mcmc.random_key(seed=1))
>>> mcmc.sample(secret, matrix, steps=5000, chains=4, seed=0).log_likelihood.shape
(4, 5000)

The classic engine and the lab run the same chain, on puzzles.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cryptotui.language.transitions.matrix import Matrix
    from cryptotui.mcmc.library.chain import Chain, Step, sample
    from cryptotui.mcmc.library.keys import decipher, encipher, random_key, swap
    from cryptotui.mcmc.library.samples import Samples

__all__ = [
    "Chain",
    "Matrix",
    "Samples",
    "Step",
    "decipher",
    "encipher",
    "random_key",
    "sample",
    "swap",
]
_HOMES = {
    "language.transitions.matrix": ("Matrix",),
    "mcmc.library.chain": ("Chain", "Step", "sample"),
    "mcmc.library.keys": ("decipher", "encipher", "random_key", "swap"),
    "mcmc.library.samples": ("Samples",),
}


def __getattr__(name: str) -> object:
    """Import on first use: the game loads a part of this package, and must not wait for Numba."""
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"cryptotui.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
