"""A row of numbers that the processor adds, scales or compares all at once.

A loop over a few dozen letters is too short for Numba to vectorise. These are LLVM's own vectors,
which become whatever instructions the machine has. Nothing is reordered, so all machines agree.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

_INT32 = ir.IntType(32)


class Vector(types.Type):  # type: ignore[misc]
    """The Numba type of `lanes` numbers, each an int32 or a float32."""

    def __init__(self, element: Any, lanes: int) -> None:
        self.element, self.lanes = element, lanes
        super().__init__(f"Vector({element}, {lanes})")

    @property
    def is_float(self) -> bool:
        """Whether its numbers are floats."""
        return isinstance(self.element, types.Float)


@register_model(Vector)
class _InRegisters(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        element = manager.lookup(vector.element).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.lanes))


def _address(context: Any, builder: Any, kind: Any, array: Any, start: Any, lanes: int) -> Any:
    first = builder.gep(context.make_array(kind)(context, builder, array).data, [start])
    row = ir.VectorType(context.get_data_type(kind.dtype), lanes)
    return builder.bitcast(first, row.as_pointer())


def _filled(builder: Any, number: Any, lanes: int) -> Any:
    one = builder.insert_element(ir.VectorType(number.type, lanes)(None), number, _INT32(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_INT32, lanes)(None))


def _load(_typing: Any, array: Any, _start: Any, width: Any) -> Any:
    vector = Vector(types.int32 if array.dtype == types.int32 else types.float32, width.bitwidth)

    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        row = builder.load(
            _address(context, builder, array, values[0], values[1], vector.lanes), align=1
        )
        is_bytes = array.dtype == types.uint8
        return builder.uitofp(row, context.get_value_type(vector)) if is_bytes else row

    return vector(array, types.int64, width), lower


def _store(_typing: Any, vector: Any, array: Any, _start: Any) -> Any:
    assert vector.element == array.dtype

    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        address = _address(context, builder, array, values[1], values[2], vector.lanes)
        builder.store(values[0], address, align=1)

    return types.void(vector, array, types.int64), lower


def _plus(_typing: Any, vector: Any, other: Any, _factor: Any) -> Any:
    def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        add, times = (builder.fadd, builder.fmul) if vector.is_float else (builder.add, builder.mul)
        return add(values[0], times(values[1], _filled(builder, values[2], vector.lanes)))

    return vector(vector, other, vector.element), lower


def _with_lane(_typing: Any, vector: Any, _lane: Any, _number: Any) -> Any:
    def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        lane, number = (_filled(builder, value, vector.lanes) for value in values[1:])
        lanes = ir.VectorType(_INT32, vector.lanes)(list(range(vector.lanes)))
        return builder.select(builder.icmp_signed("==", lanes, lane), number, values[0])

    return vector(vector, types.int32, vector.element), lower


def _least_lane(_typing: Any, vector: Any) -> Any:
    def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        least, lanes = values[0], vector.lanes
        for bit in reversed(range(lanes.bit_length() - 1)):
            partners = ir.VectorType(_INT32, lanes)([lane ^ 1 << bit for lane in range(lanes)])
            other = builder.shuffle_vector(least, least, partners)
            least = builder.select(builder.fcmp_ordered("<", least, other), least, other)
        found = builder.bitcast(builder.fcmp_ordered("==", values[0], least), ir.IntType(lanes))
        return builder.zext(builder.cttz(found, ir.IntType(1)(0)), ir.IntType(64))

    return types.int64(vector), lower


def _prefetch(_typing: Any, array: Any, _start: Any) -> Any:
    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        first = builder.gep(context.make_array(array)(context, builder, values[0]).data, values[1:])
        to_read_soon = [first, _INT32(0), _INT32(3), _INT32(1)]
        kind = ir.FunctionType(ir.VoidType(), [each.type for each in to_read_soon])
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch", [first.type], kind), to_read_soon
        )

    return types.void(array, types.int64), lower


prefetch: Callable[[Any, Any], None] = intrinsic(_prefetch)
"""Begin to bring this place of a flat array into the cache."""
load: Callable[[Any, Any, Any], Any] = intrinsic(_load)
"""A row of a flat array, a lane for each bit of the last argument's type. Bytes become floats."""
store: Callable[[Any, Any, int], None] = intrinsic(_store)
"""Write a vector into a flat array, from this place on."""
plus: Callable[[Any, Any, float], Any] = intrinsic(_plus)
"""The first vector, plus the second times a number."""
with_lane: Callable[[Any, int, float], Any] = intrinsic(_with_lane)
"""A vector with one of its numbers replaced."""
least_lane: Callable[[Any], int] = intrinsic(_least_lane)
"""As `argmin`, for floats."""
