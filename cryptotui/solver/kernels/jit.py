"""How kernels are compiled, and where the machine code is kept."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

_compile = partial(numba.njit, nogil=True, error_model="numpy")


def _cache_folder() -> Path:
    """A folder named for all the kernels' source: Numba alone misses a change to a callee."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    return platformdirs.user_cache_path("cryptotui") / "kernels" / digest[:16]


_CACHE = _cache_folder()


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    compiled = _compile(function)
    previous = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(_CACHE)
    with suppress(RuntimeError):  # No folder is writable, so each process compiles afresh.
        compiled.enable_caching()
    numba.config.CACHE_DIR = previous
    return cast(Function, compiled)


def inner(function: Function) -> Function:
    """Compile a function that only kernels call, and that allocates no array.

    Without Numba's runtime, passing a tuple of arrays costs no reference counting.
    """
    return cast(Function, _compile(function, _nrt=False, no_cfunc_wrapper=True))
