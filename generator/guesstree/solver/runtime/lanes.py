"""Vectors of 64 unsigned integers, so that kernels can work on 64 guesses at once.

They are LLVM's generic vectors, which it maps to AVX-512, AVX2, SSE or NEON. The operators
`+ - & | ^ << >>` work lane by lane. A comparison gives all ones where it holds, else 0.
"""

from typing import Any, TypeAlias

from guesstree.solver.runtime.jit import intrinsic
from guesstree.solver.runtime.marks import later

ir, types = later("llvmlite.ir"), later("numba.types")
vectors = later("guesstree.solver.runtime.vectors")

LANES = 64

Lanes: TypeAlias = Any


def least(a: Lanes, b: Lanes) -> Lanes:
    """The smaller value in each lane."""
    raise TypeError("only kernels have lanes")


def most(a: Lanes, b: Lanes) -> Lanes:
    """The larger value in each lane."""
    raise TypeError("only kernels have lanes")


def capped_sum(a: Lanes, b: Lanes) -> Lanes:
    """The sum in each lane, or the largest value that a lane holds if the sum is beyond it."""
    raise TypeError("only kernels have lanes")


def _address(builder: Any, values: Any, lanes: Any) -> Any:
    return builder.bitcast(builder.gep(values[0], [values[1]]), lanes.vector.as_pointer())


def _load(_typing: Any, pointer: Any, index: Any) -> Any:
    """load(pointer, index): the 64 items from `index` on."""
    lanes = vectors.LanesType(pointer.dtype)

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.load(_address(builder, values, lanes), align=1, typ=lanes.vector)

    return lanes(pointer, types.intp), emit


def _store(_typing: Any, pointer: Any, index: Any, lanes: Any) -> Any:
    """store(pointer, index, lanes): the reverse of `load`."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(builder, values, lanes), align=1)
        return context.get_dummy_value()

    return types.none(pointer, types.intp, vectors.LanesType(pointer.dtype)), emit


def _zeros(_typing: Any, pointer: Any) -> Any:
    """zeros(pointer): lanes of 0, as wide as the pointer's items."""
    lanes = vectors.LanesType(pointer.dtype)
    return lanes(pointer), lambda *_: lanes.vector(None)


def _bit_count(_typing: Any, lanes: Any) -> Any:
    """bit_count(lanes): the number of one bits in each lane."""
    return lanes(lanes), lambda _c, builder, _s, values: vectors.call(
        builder, "ctpop", lanes.vector, values
    )


def _highest(_typing: Any, lanes: Any) -> Any:
    """highest(lanes): the largest lane."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        top = vectors.call(builder, "vector.reduce.umax", lanes.vector.element, values)
        return builder.zext(top, ir.IntType(64))

    return types.int64(lanes), emit


def _any_set(_typing: Any, lanes: Any) -> Any:
    """any_set(lanes): whether some lane is not 0."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        flags = builder.icmp_unsigned("!=", values[0], lanes.vector(None))
        bits = ir.IntType(LANES)
        return builder.icmp_unsigned("!=", builder.bitcast(flags, bits), bits(0))

    return types.boolean(lanes), emit


load = intrinsic(_load)
store = intrinsic(_store)
zeros = intrinsic(_zeros)
bit_count = intrinsic(_bit_count)
highest = intrinsic(_highest)
any_set = intrinsic(_any_set)


def _bits_of(_typing: Any, lanes: Any) -> Any:
    """bits_of(lanes): a bit for each lane that is not 0, the first lane lowest."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        flags = builder.icmp_unsigned("!=", values[0], lanes.vector(None))
        return builder.bitcast(flags, ir.IntType(LANES))

    return types.int64(lanes), emit


def _only(_typing: Any, lanes: Any, _bits: Any) -> Any:
    """only(lanes, bits): the lanes whose bit is set, and 0 in the others."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        flags = builder.bitcast(values[1], ir.VectorType(ir.IntType(1), LANES))
        return builder.select(flags, values[0], lanes.vector(None))

    return lanes(lanes, types.int64), emit


bits_of = intrinsic(_bits_of)
only = intrinsic(_only)
