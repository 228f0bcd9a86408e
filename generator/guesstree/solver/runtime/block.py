"""The block of 64-bit cells through which Python and an entry talk. `compiler` has the other side.

After two cells for numba's own use come the number of integers in the reply, room for them, and
the arguments. Tuples are flattened. An array is passed as the address of its Python object.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

REPLY = 2
ARGUMENTS = 16


class Packed:
    """A tuple that is passed to entries again and again, and so is packed only once."""

    def __init__(self, values: tuple[Any, ...]) -> None:
        self.values = values  # which keeps its arrays alive
        self.cells: list[int] = []
        self.kind = pack(values, self.cells)


def pack(values: tuple[Any, ...], cells: list[int]) -> tuple[Any, ...]:
    """Add the values to the cells, and give their *kind*, which is all that the compiler sees.

    A kind is `int`, `bool`, (ndarray, item type, dimensions, whether it is contiguous), or a
    tuple's class followed by its fields' kinds.
    """
    kinds: list[Any] = [type(values)]
    for value in values:
        kind = type(value)
        if kind is int or kind is bool:
            cells.append(value)
            kinds.append(kind)
        elif kind is np.ndarray:
            cells.append(id(value))
            kinds.append((kind, value.dtype, value.ndim, value.flags.c_contiguous))
        elif kind is Packed:
            cells += value.cells
            kinds.append(value.kind)
        elif isinstance(value, tuple):
            kinds.append(pack(value, cells))
        elif isinstance(value, int | np.integer | np.bool):
            cells.append(int(value))
            kinds.append(bool if kind is np.bool else int)
        else:
            raise TypeError(f"An entry cannot take a {kind.__name__}.")
    return tuple(kinds)


def reply_in(block: Sequence[int]) -> int | tuple[int, ...] | None:
    count, first = block[REPLY], REPLY + 1
    if count > 1:
        return tuple(block[first : first + count])
    return block[first] if count else None
