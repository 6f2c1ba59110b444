"""How kernels are compiled.

Numba optimises a function again inside each one that calls it, so a first run is as slow as the
call tree is deep. Keep large functions near the top of it: `inline` those on the way down.
"""

import gc
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

import numba
from numba import types
from numba.core import event
from numba.extending import models, register_model, typeof_impl

from cryptotui.solver import compiling
from cryptotui.solver.kernels.cache import discard, open_folder

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

# Kernels allocate nothing, so they do without Numba's runtime and its counting of references.
_compile = partial(numba.njit, nogil=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True)
_FOLDER = open_folder()
_SETTING_FOLDER = threading.Lock()
"""Numba's setting is global. Cleared by another thread, it would mean the current folder."""


def kernel(part: compiling.Part) -> Callable[[Function], Function]:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""

    def decorate(function: Function) -> Function:
        return cast(Function, _Kernel(function, part))

    return decorate


def inner(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return cast(Function, _Routine(function, no_cpython_wrapper=True, forceinline=False))


def hot(function: Function) -> Function:
    """Like `inner`, for a small function on a hot path: its machine code goes into each caller."""
    return cast(Function, _Routine(function, no_cpython_wrapper=True, forceinline=True))


def inline(function: Function) -> Function:
    """Compile a function only as part of its caller: for one that mostly calls large ones."""
    return cast(Function, _compile(function, inline="always"))


def loading_seconds() -> float:
    """How long this process has spent compiling kernels, or loading them."""
    return float(_LOADING.duration) if _LOADING.done else 0.0


class _Routine:
    """A function that compiled code can call."""

    def __init__(self, function: Callable[..., Any], **options: bool) -> None:
        self.function = function
        self.dispatcher = _compile(function, **options)

    def attempt(self, action: Callable[[], Result]) -> Result:
        """Do something that may compile the function."""
        return action()


class _Kernel(_Routine):
    """A function that Python can call too, and for which no state of the cache is an error."""

    def __init__(self, function: Callable[..., Any], part: compiling.Part) -> None:
        super().__init__(function, forceinline=False)
        _PARTS[function] = part
        if _FOLDER:
            with _SETTING_FOLDER:
                previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_FOLDER)
                with suppress(RuntimeError):  # Numba finds no source file to date the cache by.
                    self.dispatcher = _compile(function, forceinline=False, cache=True)
                numba.config.CACHE_DIR = previous

    def __call__(self, *arguments: Any) -> Any:
        return self.attempt(lambda: self.dispatcher(*arguments))

    def attempt(self, action: Callable[[], Result]) -> Result:
        # Running a kernel raises nothing, so an error means that it has not begun.
        for _ in range(2):
            try:
                return action()
            except numba.NumbaError:
                raise
            except Exception:  # A full disk, or any of the errors of reading a damaged pickle.
                discard(_FOLDER, self.function)
        self.dispatcher = _compile(self.function, forceinline=False)
        return action()


class _RoutineType(types.Dispatcher):  # type: ignore[misc]
    """Widens whole numbers, or Numba would compile afresh for each width and each constant."""

    def __init__(self, routine: _Routine) -> None:
        super().__init__(routine.dispatcher)
        self._attempt = routine.attempt

    def get_call_type(self, context: Any, arguments: Any, keywords: Any) -> Any:
        widened = [_widened(types.unliteral(argument)) for argument in arguments]
        return self._attempt(partial(super().get_call_type, context, widened, keywords))


def _widened(kind: Any) -> Any:
    return types.int64 if isinstance(kind, types.Integer) and kind != types.uint64 else kind


class _Announcer(event.Listener):  # type: ignore[misc]
    """Tells when a kernel is compiled. Numba raises no such event for one that it loads."""

    def __init__(self) -> None:
        self._outermost: Any = None
        self._was_collecting = False

    def on_start(self, compilation: Any) -> None:
        function = compilation.data["dispatcher"].py_func
        if self._outermost is None and function in _PARTS:
            self._outermost, self._was_collecting = function, gc.isenabled()
            gc.disable()  # Collecting would add a tenth to the wait, and stall a screen.
            compiling.announce(_PARTS[function])

    def on_end(self, compilation: Any) -> None:
        if compilation.data["dispatcher"].py_func is self._outermost:
            self._outermost = None
            if self._was_collecting:
                gc.freeze()  # Or the first collection, and the one at exit, would walk it all.
                gc.enable()
            compiling.announce(None)


_PARTS: dict[Callable[..., Any], compiling.Part] = {}
_LOADING = event.TimingListener()
event.register("numba:compiler_lock", _LOADING)
event.register("numba:compile", _Announcer())
register_model(_RoutineType)(models.OpaqueModel)
typeof_impl.register(_Routine)(lambda routine, _context: _RoutineType(routine))
