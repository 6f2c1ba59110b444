"""Named tuples that kernels pass to one another by reference.

Numba passes a tuple by value, as seven machine words for each array in it. A text with its model
is 200 words, and compiling the code that copies them took longer than all the rest. Here such a
tuple is unpacked once, as Python calls the kernel, and is a pointer from then on.
"""

from functools import reduce
from typing import Any, TypeVar

from numba import typeof, types
from numba.extending import (
    NativeValue,
    lower_getattr_generic,
    models,
    register_model,
    typeof_impl,
    unbox,
)

Class = TypeVar("Class", bound=type)


def by_reference(cls: Class) -> Class:
    """Mark a named tuple, and those inside it. Kernels read its fields by name, and only so."""
    typeof_impl.register(cls)(lambda value, _context: _type_of(value))
    return cls


class Reference(types.NamedTuple):  # type: ignore[misc]
    """The Numba type of a pointer to a named tuple."""

    @property
    def referent(self) -> Any:
        """The type of what it points to, in which inner tuples lie whole."""
        return types.Tuple([getattr(field, "referent", field) for field in self.types])


def _type_of(value: Any) -> Any:
    if isinstance(value, tuple):
        return Reference([_type_of(field) for field in value], type(value))
    return typeof(value)


@register_model(Reference)
class _Pointer(models.OpaqueModel):  # type: ignore[misc]
    pass


@unbox(Reference)  # type: ignore[untyped-decorator]
def _unpack(reference: Reference, value: Any, call: Any) -> Any:
    """Put a Python tuple on the stack, where it stays until the kernel returns."""
    with call.builder.goto_entry_block():
        slot = call.builder.alloca(call.context.get_value_type(reference.referent))
    failed = _store(reference, value, slot, call)
    return NativeValue(call.builder.bitcast(slot, call.context.get_value_type(reference)), failed)


def _store(kind: Any, value: Any, pointer: Any, call: Any) -> Any:
    """Unpack a field at a time, and return whether any failed."""
    if not isinstance(kind, Reference):
        native = call.unbox(kind, value)
        call.builder.store(native.value, pointer)
        return native.is_error
    failures = [
        _store(
            field,
            call.pyapi.tuple_getitem(value, index),
            _part(call.context, call.builder, pointer, index),
            call,
        )
        for index, field in enumerate(kind.types)
    ]
    return reduce(call.builder.or_, failures)


@lower_getattr_generic(Reference)  # type: ignore[untyped-decorator]
def _field(context: Any, builder: Any, reference: Reference, pointer: Any, name: str) -> Any:
    index = reference.fields.index(name)
    whole = builder.bitcast(pointer, context.get_value_type(reference.referent).as_pointer())
    if isinstance(reference[index], Reference):
        return builder.bitcast(_part(context, builder, whole, index), pointer.type)
    return _load(context, builder, _part(context, builder, whole, index))


def _part(context: Any, builder: Any, pointer: Any, index: int) -> Any:
    path = [context.get_constant(types.int32, step) for step in (0, index)]
    return builder.gep(pointer, path, inbounds=True)


def _load(context: Any, builder: Any, pointer: Any) -> Any:
    """Load a word at a time, each marked as unchanging, so that loops need not load it again."""
    kind = pointer.type.pointee
    if not hasattr(kind, "elements"):
        word = builder.load(pointer)
        word.set_metadata("invariant.load", builder.module.add_metadata([]))
        return word
    value = kind(None)
    for index in range(len(kind.elements)):
        part = _load(context, builder, _part(context, builder, pointer, index))
        value = builder.insert_value(value, part, index)
    return value
