"""Pointers and atomic operations for kernels."""

from typing import Any, Protocol

from guesstree.solver.runtime.jit import intrinsic
from guesstree.solver.runtime.marks import later

ir, types = later("llvmlite.ir"), later("numba.types")


class Pointer(Protocol):
    """The address of a run of integers."""

    def __getitem__(self, index: int) -> int: ...

    def __setitem__(self, index: int, value: int) -> None: ...


def _int64(_typing: Any, kind: Any) -> Any:
    """int64(integer): the same integer, in 64 bits."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return context.cast(builder, values[0], kind, types.int64)

    return types.int64(kind), emit


def _start(_typing: Any, array: Any) -> Any:
    """start(array): the address of a contiguous array's first item."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return context.make_array(array)(context, builder, values[0]).data

    return types.CPointer(array.dtype)(array), emit


def _pointers(_typing: Any, record: Any) -> Any:
    """pointers(record): the same named tuple, with the `start` of each array in its place."""
    kinds = [types.CPointer(k.dtype) if isinstance(k, types.Array) else k for k in record]
    result = types.BaseTuple.from_types(kinds, record.instance_class)

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        fields = [builder.extract_value(values[0], index) for index in range(len(record))]
        for index, kind in enumerate(record):
            if isinstance(kind, types.Array):
                fields[index] = context.make_array(kind)(context, builder, fields[index]).data
        return context.make_tuple(builder, result, fields)

    return result(record), emit


def _past(_typing: Any, pointer: Any, items: Any) -> Any:
    """past(pointer, items): the address that many items further on."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.gep(values[0], [values[1]])

    return pointer(pointer, types.intp), emit


def _peek(_typing: Any, pointer: Any) -> Any:
    """peek(pointer): the item as another thread last left it; the read is never hoisted."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.load_atomic(values[0], "monotonic", pointer.dtype.bitwidth // 8)

    return pointer.dtype(pointer), emit


def _try_lock(_typing: Any, pointer: Any) -> Any:
    """try_lock(pointer): set the item to 1, and say whether it was 0."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        one = context.get_constant(pointer.dtype, 1)
        return builder.icmp_unsigned(
            "!=", builder.atomic_rmw("xchg", values[0], one, "acquire"), one
        )

    return types.boolean(pointer), emit


def _unlock(_typing: Any, pointer: Any) -> Any:
    """unlock(pointer): set the item to 0, after all that this thread wrote before."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        zero = context.get_constant(pointer.dtype, 0)
        builder.store_atomic(zero, values[0], "release", pointer.dtype.bitwidth // 8)
        return context.get_dummy_value()

    return types.none(pointer), emit


def _ones(_typing: Any, _bits: Any) -> Any:
    """ones(bits): the number of one bits in an integer."""
    return types.int64(types.int64), lambda _context, builder, _signature, v: builder.ctpop(v[0])


def _prefetch(_typing: Any, pointer: Any) -> Any:
    """prefetch(pointer): start to bring the item into the cache. Any address is safe."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        byte, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        signature = ir.FunctionType(ir.VoidType(), [byte, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [byte], signature)
        builder.call(function, [builder.bitcast(values[0], byte), word(0), word(3), word(1)])
        return context.get_dummy_value()

    return types.none(pointer), emit


int64 = intrinsic(_int64)
start = intrinsic(_start)
pointers = intrinsic(_pointers)
past = intrinsic(_past)
peek = intrinsic(_peek)
try_lock = intrinsic(_try_lock)
unlock = intrinsic(_unlock)
ones = intrinsic(_ones)
prefetch = intrinsic(_prefetch)
