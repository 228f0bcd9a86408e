"""The memory that kernels work in. Kernels check no bounds, so its sizes are worked out here.

With GUESSTREE_CHECKED set, each buffer lies between guard bytes, checked after every call.
"""

import os
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_DEPTH, MAX_LENGTH
from guesstree.solver.matrix import Codes
from guesstree.solver.runtime.jit import in_python
from guesstree.solver.runtime.lanes import LANES
from guesstree.solver.total.kernels.blockers import (
    BLOCKED,
    LEVELS,
    SIGNATURE_PARTS,
    SIGNATURES,
    SPARE_SETS,
    set_room,
)
from guesstree.solver.total.kernels.covering import GUESS_KINDS, MASK_CELLS, SEEN
from guesstree.solver.total.kernels.families import MOST_FAMILIES
from guesstree.solver.total.kernels.groups import FIELDS
from guesstree.solver.total.kernels.narrowing import TOGETHER
from guesstree.solver.total.kernels.overlaps import LOG_CELLS
from guesstree.solver.total.kernels.ranking import QUEUE_ROOM
from guesstree.solver.total.kernels.terms import RANK_ROWS

Integers = NDArray[np.int32]

SHARDS_PER_THREAD = 4
"""More would wait less for each other's locks, but each starts on fresh pages, which are slow."""
SMALLEST_SHARD, LARGEST_SHARD = 256, 2**30
SPARE_CELLS = 2**26
MOST_BLOCKERS = 16384
"""More take longer to look through than they save."""
GUARD = b"\xa5" * 1024 if os.environ.get("GUESSTREE_CHECKED") else b""


def ring_for(stride: int, table_bytes: int) -> int:
    """How many blockers of each level a thread keeps, in a quarter of the table's size."""
    blocks = table_bytes // 4 // (LEVELS * LANES * 8 * _blocker_room(stride))
    return LANES * min(max(blocks, 1), MOST_BLOCKERS // LANES)


def _blocker_room(stride: int) -> int:
    return SIGNATURE_PARTS + BLOCKED + in_python(set_room)(stride)


def scratch(cells: Codes, rows: int, length: int, symbols: int, ring: int) -> dict[str, Any]:
    """One thread's own fields of `Work`.

    They serve MAX_DEPTH guesses, since a search may play a position to its end, past the limit.
    """
    stride, dtype, levels = cells.shape[1], cells.dtype, MAX_DEPTH + 2
    # A level of recursion holds lists of columns, one split, one list of families and one queue.
    frame = 6 * stride + (FIELDS + MAX_LENGTH + 9) * rows + FIELDS * MOST_FAMILIES + 4 * LANES
    return {
        "nodes": buffer(LANES, np.int64),  # long enough to have a cache line to itself
        "tally": buffer(max(TOGETHER * (symbols + LANES), rows, 256), np.int32),
        "merits": buffer(stride + LANES, dtype),
        "tile": buffer((rows + 8) * LANES, dtype),
        "keys": buffer(max(5 * stride + 2, SEEN), np.int64),
        "spare": buffer(min(SPARE_CELLS, 8 * (rows + length + 1) * stride), dtype),
        "logs": buffer(levels * LOG_CELLS, np.int64),
        "ranks": buffer(RANK_ROWS * levels * stride, dtype),
        "peels": buffer(1 + GUESS_KINDS * length * rows + MASK_CELLS, np.int64),
        "blockers": buffer(LEVELS * (SIGNATURES + ring * _blocker_room(stride)), np.int64),
        "opens": buffer((SPARE_SETS + 2 * levels) * in_python(set_room)(stride), np.int64),
        "stack": buffer(4 * levels * (frame + QUEUE_ROOM) + 4 * ring + rows, np.int32),
        # The rows of the question, those up to the limit, and those of a game that passes it.
        "played": buffer(3 * (MAX_DEPTH + 1) * length, np.int32),
    }


class Table(NamedTuple):
    """The fields of `Work` for a table of positions."""

    table: Integers
    shards: int
    shard_size: int


def empty_table(size: int, threads: int = 1) -> Table:
    """A table of `size` bytes, for so many threads at once."""
    try:
        cells = buffer(max(size // 4, SMALLEST_SHARD), np.int32)
    except MemoryError:
        raise InputError(
            f"There is no room for a table of {size // 10**6:,} MB; lower --memory."
        ) from None
    shards = max(SHARDS_PER_THREAD * threads, len(cells) // LARGEST_SHARD + 1)
    shards = min(shards, len(cells) // SMALLEST_SHARD)
    return Table(cells, shards, len(cells) // shards)


def buffer(size: int, dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line. The system provides their pages only as they are used."""
    length = max(size, 1) * np.dtype(dtype).itemsize
    raw = np.zeros(length + LANES + 2 * len(GUARD), np.uint8)
    first = len(GUARD) + -raw.ctypes.data % LANES
    array = raw[first : first + length].view(dtype)
    for guard in _guards(array):
        guard[:] = GUARD
    return array


def check(arrays: dict[str, NDArray[Any]]) -> None:
    """In checked mode, fail if a kernel wrote outside a buffer or left the tally dirty."""
    if GUARD:
        for name, array in arrays.items():
            assert all(guard.tobytes() == GUARD for guard in _guards(array)), f"overran {name}"
        assert not arrays["tally"].any(), "left the tally dirty"


def _guards(array: NDArray[Any]) -> list[memoryview]:
    """The bytes before and after an array that `buffer` made; none for any other array."""
    if (raw := array.base) is None:
        return []
    first = array.ctypes.data - raw.ctypes.data
    return [raw.data[at : at + len(GUARD)] for at in (first - len(GUARD), first + array.nbytes)]
