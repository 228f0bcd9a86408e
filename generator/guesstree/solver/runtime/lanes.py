"""Vectors of 64 unsigned integers, so that kernels can work on 64 guesses at once.

They are LLVM's generic vectors, which it maps to AVX-512, AVX2, SSE or NEON. The operators
`+ - & | ^ << >>` work lane by lane. A comparison gives all ones where it holds, else 0.
"""

import operator
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 64

Lanes: TypeAlias = Any


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        self.vector = ir.VectorType(ir.IntType(dtype.bitwidth), LANES)
        super().__init__(f"Lanes({dtype})")

    def __reduce__(self) -> Any:
        return LanesType, (self.dtype,)


@register_model(LanesType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        super().__init__(manager, lanes, lanes.vector)


def _spread(context: Any, builder: Any, value: Any, kind: Any, lanes: LanesType) -> Any:
    """`value` as a vector: itself if it is one, else the same integer in every lane."""
    if kind == lanes:
        return value
    index, blank = ir.IntType(32), lanes.vector(ir.Undefined)
    first = builder.insert_element(blank, context.cast(builder, value, kind, lanes.dtype), index(0))
    return builder.shuffle_vector(first, blank, ir.VectorType(index, LANES)(None))


def _call(builder: Any, name: str, result: Any, values: Any) -> Any:
    signature = ir.FunctionType(result, [value.type for value in values])
    full_name = f"llvm.{name}.v{LANES}{values[0].type.element}"
    function = cgutils.get_or_insert_function(builder.module, signature, full_name)
    return builder.call(function, values)


def _define(symbol: Any, emit: Any) -> None:
    """Make `symbol` work on a vector and either a vector or an integer."""

    def typer(left: Any, right: Any) -> Any:
        return left if isinstance(left, LanesType) else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lanes, kind = signature.args
        return emit(builder, values[0], _spread(context, builder, values[1], kind, lanes))

    type_callable(symbol)(lambda _context: typer)
    lower_builtin(symbol, LanesType, types.Any)(lower)


def _comparison(sign: str) -> Any:
    return lambda builder, a, b: builder.sext(builder.icmp_unsigned(sign, a, b), a.type)


def least(a: Lanes, b: Lanes) -> Lanes:
    """The smaller value in each lane."""
    raise TypeError("only kernels have lanes")


def most(a: Lanes, b: Lanes) -> Lanes:
    """The larger value in each lane."""
    raise TypeError("only kernels have lanes")


def capped_sum(a: Lanes, b: Lanes) -> Lanes:
    """The sum in each lane, or the largest value that a lane holds if the sum is beyond it."""
    raise TypeError("only kernels have lanes")


for _symbols, _emit in [
    ((operator.add, operator.iadd), ir.IRBuilder.add),
    ((operator.sub, operator.isub), ir.IRBuilder.sub),
    ((operator.and_, operator.iand), ir.IRBuilder.and_),
    ((operator.or_, operator.ior), ir.IRBuilder.or_),
    ((operator.xor,), ir.IRBuilder.xor),
    ((operator.lshift,), ir.IRBuilder.shl),
    ((operator.rshift,), ir.IRBuilder.lshr),
    ((operator.eq,), _comparison("==")),
    ((operator.gt,), _comparison(">")),
    ((capped_sum,), lambda builder, a, b: _call(builder, "uadd.sat", a.type, [a, b])),
    ((least,), lambda builder, a, b: _call(builder, "umin", a.type, [a, b])),
    ((most,), lambda builder, a, b: _call(builder, "umax", a.type, [a, b])),
]:
    for _symbol in _symbols:
        _define(_symbol, _emit)


def _address(builder: Any, values: Any, lanes: LanesType) -> Any:
    return builder.bitcast(builder.gep(values[0], [values[1]]), lanes.vector.as_pointer())


def _load(_typing: Any, pointer: Any, index: Any) -> Any:
    """load(pointer, index): the 64 items from `index` on."""
    lanes = LanesType(pointer.dtype)

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.load(_address(builder, values, lanes), align=1, typ=lanes.vector)

    return lanes(pointer, types.intp), emit


def _store(_typing: Any, pointer: Any, index: Any, lanes: Any) -> Any:
    """store(pointer, index, lanes): the reverse of `load`."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(builder, values, lanes), align=1)
        return context.get_dummy_value()

    return types.none(pointer, types.intp, LanesType(pointer.dtype)), emit


def _zeros(_typing: Any, pointer: Any) -> Any:
    """zeros(pointer): lanes of 0, as wide as the pointer's items."""
    lanes = LanesType(pointer.dtype)
    return lanes(pointer), lambda *_: lanes.vector(None)


def _bit_count(_typing: Any, lanes: Any) -> Any:
    """bit_count(lanes): the number of one bits in each lane."""
    return lanes(lanes), lambda _c, builder, _s, values: _call(
        builder, "ctpop", lanes.vector, values
    )


def _highest(_typing: Any, lanes: Any) -> Any:
    """highest(lanes): the largest lane."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        top = _call(builder, "vector.reduce.umax", lanes.vector.element, values)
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
