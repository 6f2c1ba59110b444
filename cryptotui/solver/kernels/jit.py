"""How kernels are compiled, and where the machine code is kept."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event
from numba.core.caching import FunctionCache
from numba.extending import overload

from cryptotui.language import tables

Function = TypeVar("Function", bound=Callable[..., Any])

_compile = partial(numba.njit, nogil=True, error_model="numpy")
# Without Numba's runtime, passing a tuple of arrays costs no reference counting.
_UNCOUNTED = {"_nrt": False, "no_cfunc_wrapper": True}


def _cache_folder() -> Path | None:
    """A folder named for all the kernels' source: Numba alone misses a change to a callee."""
    sources = [*sorted(Path(__file__).parent.glob("*.py")), Path(tables.__file__)]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    try:
        return platformdirs.user_cache_path("cryptotui") / "kernels" / digest[:16]
    except RuntimeError:  # The user has no home folder.
        return None


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, for which a full disk is no reason to fail."""

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


_FOLDER = _cache_folder()
_LOADING = event.TimingListener()
event.register("numba:compiler_lock", _LOADING)


def is_first_run() -> bool:
    """Whether no kernel has been compiled and kept yet."""
    return not (_FOLDER and any(_FOLDER.rglob("*.nbc")))


def loading_seconds() -> float:
    """How long this process has spent compiling kernels, or loading them."""
    return float(_LOADING.duration) if _LOADING.done else 0.0


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    compiled = _compile(function)
    if _FOLDER:
        previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_FOLDER)
        with suppress(RuntimeError):  # No folder is writable, so each process compiles afresh.
            compiled._cache = _Cache(function)
        numba.config.CACHE_DIR = previous
    return cast(Function, compiled)


def inner(function: Function) -> Function:
    """Compile a function that only kernels call, and that allocates no array."""
    return cast(Function, _compile(function, forceinline=False, **_UNCOUNTED))


def inline(function: Function) -> Function:
    """Like `inner`, for a function on a hot path: it is merged into each caller."""
    return cast(Function, _compile(function, forceinline=True, **_UNCOUNTED))


def by_type(choices: dict[type, Callable[..., Any]]) -> Callable[..., Any]:
    """A function that is one of `choices`, by the named tuple that is its first argument."""

    def dispatch(first: Any, *rest: Any) -> Any:
        return choices[type(first)](first, *rest)

    def compiled(first: Any, *rest: Any) -> Any:
        chosen = choices[first.instance_class]
        return lambda first, *rest: chosen(first, *rest)

    overload(dispatch, jit_options={"forceinline": True, **_UNCOUNTED}, strict=False)(compiled)
    return dispatch
