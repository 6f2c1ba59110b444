"""Operations that become an instruction or a library call, and so cost nothing to compile.

Numba compiles a whole function for each use of `min`, `max` or `int` on new types, and for a loop
that copies an array it unrolls and vectorises. Those were a fifth of the first run.
"""

import operator
from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray


def _bit_count(_typing: Any, bits: Any) -> Any:
    assert isinstance(bits, types.Integer)
    return bits(bits), lambda _context, builder, _signature, values: builder.ctpop(values[0])


def _integer(_typing: Any, number: Any) -> Any:
    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return context.cast(builder, values[0], number, types.int64)

    return types.int64(number), lower


def _choice(prefer_first: Callable[[Any, Any], bool]) -> Callable[..., Any]:
    def choose(typing: Any, first: Any, second: Any) -> Any:
        kind = typing.unify_types(types.unliteral(first), types.unliteral(second))

        def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            compare = context.get_function(prefer_first, types.boolean(kind, kind))
            return builder.select(compare(builder, values), *values)

        return kind(kind, kind), lower

    return choose


def _copy(_typing: Any, source: Any, target: Any) -> Any:
    assert source.dtype == target.dtype
    assert source.layout == target.layout == "C"

    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        old = context.make_array(source)(context, builder, values[0])
        new = context.make_array(target)(context, builder, values[1])
        arguments = [new.data, old.data, builder.mul(new.nitems, new.itemsize)]
        move = builder.module.declare_intrinsic("llvm.memmove", [a.type for a in arguments])
        is_volatile = context.get_constant(types.boolean, False)
        builder.call(move, [*arguments, is_volatile])

    return types.void(source, target), lower


bit_count: Callable[[Any], int] = intrinsic(_bit_count)
"""The number of ones in an unsigned integer."""
integer: Callable[[Any], int] = intrinsic(_integer)
"""As `int`."""
minimum: Callable[[Any, Any], Any] = intrinsic(_choice(operator.lt))
maximum: Callable[[Any, Any], Any] = intrinsic(_choice(operator.gt))
copy: Callable[[NDArray[Any], NDArray[Any]], None] = intrinsic(_copy)
"""Overwrite the second of two contiguous arrays of one type and size with the first."""
