"""From an entry and the kind of its arguments to LLVM's text, by numba."""

from collections.abc import Iterator
from itertools import count
from types import FunctionType
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic

import guesstree.solver.runtime.vectors  # noqa: F401  (it teaches numba the lanes' operators)
from guesstree.solver.runtime import pipeline
from guesstree.solver.runtime.block import ARGUMENTS, REPLY
from guesstree.solver.runtime.marks import Mark

CELL = ir.IntType(64)

DATA, SHAPE, STRIDES = 0, 2, 3
"""The cells of numpy's `PyArrayObject` after the head that all objects have. Its ABI fixes them."""

_dispatchers: dict[Mark, Any] = {}


def translate(entry: Mark, kind: Any) -> tuple[list[str], str]:
    """The modules of a function that calls the entry on a block, and that function's name."""
    with global_compiler_lock:
        called, arguments = dispatcher(entry), _reader(kind)

        def main(block: Any) -> int:
            _reply(block, called(*arguments(block)))
            return 0

        return pipeline.modules(main, (types.CPointer(types.int64),))


def dispatcher(mark: Mark) -> Any:
    """The function as numba takes it: a copy whose globals have dispatchers in place of marks."""
    if mark not in _dispatchers:
        function, names = mark.function, dict(mark.function.__globals__)
        if mark.role == "intrinsic":
            _dispatchers[mark] = intrinsic(function)
        else:
            copy = FunctionType(function.__code__, names, argdefs=function.__defaults__)
            wrap = pipeline.inlined if mark.role == "inlined" else pipeline.kernel
            _dispatchers[mark] = wrap(copy)
        names |= {name: dispatcher(v) for name, v in mark.uses().items() if isinstance(v, Mark)}
    return _dispatchers[mark]


def _type_of(kind: Any) -> Any:
    if kind is int or kind is bool:
        return types.int64 if kind is int else types.boolean
    if kind[0] is np.ndarray:
        _, item, dimensions, is_contiguous = kind
        return types.Array(numba.from_dtype(item), dimensions, "C" if is_contiguous else "A")
    return types.BaseTuple.from_types([_type_of(field) for field in kind[1:]], kind[0])


def _reader(kind: Any) -> Any:
    """arguments(block): the tuple that `block.pack` flattened."""
    whole = _type_of(kind)

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        cells = (_cell(builder, values[0], index) for index in count(ARGUMENTS))
        return _read(context, builder, whole, cells)

    return intrinsic(lambda _typing, block: (whole(block), emit))


def _cell(builder: Any, pointer: Any, index: int) -> Any:
    return builder.load(builder.gep(pointer, [CELL(index)]))


def _read(context: Any, builder: Any, wanted: Any, cells: Iterator[Any]) -> Any:
    if isinstance(wanted, types.BaseTuple):
        fields = [_read(context, builder, field, cells) for field in wanted]
        return context.make_tuple(builder, wanted, fields)
    if isinstance(wanted, types.Array):
        return _array_at(context, builder, wanted, next(cells))
    return context.cast(builder, next(cells), types.int64, wanted)


def _array_at(context: Any, builder: Any, wanted: Any, address: Any) -> Any:
    fields = builder.inttoptr(builder.add(address, CELL(object.__basicsize__)), CELL.as_pointer())

    def sizes(field: int) -> list[Any]:
        first = builder.inttoptr(_cell(builder, fields, field), CELL.as_pointer())
        return [_cell(builder, first, axis) for axis in range(wanted.ndim)]

    array = context.make_array(wanted)(context, builder)
    data = builder.inttoptr(_cell(builder, fields, DATA), array.data.type)
    item_size = CELL(context.get_abi_sizeof(array.data.type.pointee))
    shape, strides = sizes(SHAPE), sizes(STRIDES)
    context.populate_array(
        array, data=data, shape=shape, strides=strides, itemsize=item_size, meminfo=None
    )
    return array._getvalue()


def _write_reply(_typing: Any, block: Any, reply: Any) -> Any:
    """_reply(block, reply): the reverse of `block.reply_in`."""
    is_tuple = isinstance(reply, types.BaseTuple)
    kinds = list(reply) if is_tuple else [reply] * (reply != types.none)
    is_whole = all(isinstance(kind, types.Integer | types.Boolean) for kind in kinds)
    if not is_whole or not is_tuple * 2 <= len(kinds) < ARGUMENTS - REPLY:
        raise TypeError(f"An entry cannot return {reply}.")

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        cells = [CELL(len(kinds))]
        for index, kind in enumerate(kinds):
            value = builder.extract_value(values[1], index) if is_tuple else values[1]
            cells.append(context.cast(builder, value, kind, types.int64))
        for index, cell in enumerate(cells, REPLY):
            builder.store(cell, builder.gep(values[0], [CELL(index)]))
        return context.get_dummy_value()

    return types.none(block, reply), emit


_reply = intrinsic(_write_reply)
