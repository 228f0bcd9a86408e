"""The type of `lanes`' vectors, and their operators, as numba knows them."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from guesstree.solver.runtime.lanes import LANES, capped_sum, least, most


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        self.vector = ir.VectorType(ir.IntType(dtype.bitwidth), LANES)
        super().__init__(f"Lanes({dtype})")


@register_model(LanesType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        super().__init__(manager, lanes, lanes.vector)


def spread(context: Any, builder: Any, value: Any, kind: Any, lanes: LanesType) -> Any:
    """`value` as a vector: itself if it is one, else the same integer in every lane."""
    if kind == lanes:
        return value
    index, blank = ir.IntType(32), lanes.vector(ir.Undefined)
    first = builder.insert_element(blank, context.cast(builder, value, kind, lanes.dtype), index(0))
    return builder.shuffle_vector(first, blank, ir.VectorType(index, LANES)(None))


def call(builder: Any, name: str, result: Any, values: Any) -> Any:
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
        return emit(builder, values[0], spread(context, builder, values[1], kind, lanes))

    type_callable(symbol)(lambda _context: typer)
    lower_builtin(symbol, LanesType, types.Any)(lower)


def _comparison(sign: str) -> Any:
    return lambda builder, a, b: builder.sext(builder.icmp_unsigned(sign, a, b), a.type)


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
    ((capped_sum,), lambda builder, a, b: call(builder, "uadd.sat", a.type, [a, b])),
    ((least,), lambda builder, a, b: call(builder, "umin", a.type, [a, b])),
    ((most,), lambda builder, a, b: call(builder, "umax", a.type, [a, b])),
]:
    for _symbol in _symbols:
        _define(_symbol, _emit)
