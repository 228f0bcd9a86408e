"""Bounds on a large group from the scans of groups that overlap it.

If every guess repeats a code r times on some words, it does so at least r - d times on a group
that lacks only d of them. Similar guesses leave similar groups, so one scan serves many.

Each view has a log of its scans. A scan is filed in KEYS chains, each under one of its words.

log:   cells used, the head of each chain ..., the words in hand as bits ..., scans ...
scan:  the next in each chain ..., the most codes, the number of words, the words as bits ...
"""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.memory import Pointer, ones, past
from guesstree.solver.total.kernels.avoiding import count_avoided
from guesstree.solver.total.kernels.cost import TOTAL, kind_of
from guesstree.solver.total.kernels.state import UNLIMITED, Position, View, Work

LOG_CELLS = 2**17
KEYS, CHAINS = 4, 4096
USED, HEADS, IN_HAND = 0, 1, 1 + CHAINS
CODES, SIZE, BITS = range(KEYS, KEYS + 3)

FEWEST_WORDS = 20
"""A smaller group is scanned about as soon as it is looked up. This must be above
`bounds.OWN_UP_TO`, since the repeats are added to a bound that assumes none."""

LATEST = 32
"""How many scans are read from each chain."""


@kernel
def is_logged(work: Work, view: View, at: Position) -> bool:
    """Whether the group is large, and has the same guesses as all others for which this holds."""
    return (
        at.size >= FEWEST_WORDS
        and at.left > 2
        and view.kind == kind_of(TOTAL, UNLIMITED)
        and not (work.has_hints or work.weighted or work.only_candidates)
        and count_avoided(work, view, at) < at.size
    )


@kernel
def clear_log(view: View) -> None:
    for cell in range(IN_HAND):
        view.log[cell] = 0


@kernel
def log_scan(view: View, at: Position, codes: int) -> None:
    """Record that no guess gives the words more than `codes` codes. A full log is emptied."""
    compact()
    log, cells = view.log, _bit_cells(view)
    if IN_HAND + cells + log[USED] + BITS + cells > LOG_CELLS:
        clear_log(view)
    scan = IN_HAND + cells + log[USED]
    log[USED] += BITS + cells
    log[scan + CODES], log[scan + SIZE] = codes, at.size
    _write_bits(view, at, past(log, scan + BITS))
    for key in range(KEYS):
        head = _head(view, at, key)
        log[scan + key], log[head] = log[head], scan


@kernel
def sure_repeats(view: View, at: Position) -> int:
    """How many of the words repeat an earlier word's code at least, whatever the guess."""
    compact()
    log, cells, repeats = view.log, _bit_cells(view), 0
    _write_bits(view, at, past(log, IN_HAND))
    for key in range(KEYS):
        scan = log[_head(view, at, key)]
        for _ in range(LATEST):
            if not scan:
                break
            if min(log[scan + SIZE], at.size) - log[scan + CODES] > repeats:
                shared = 0
                for cell in range(cells):
                    shared += ones(log[scan + BITS + cell] & log[IN_HAND + cell])
                repeats = max(repeats, shared - log[scan + CODES])
            scan = log[scan + key]
    return repeats


@kernel
def _bit_cells(view: View) -> int:
    return (view.rows + 63) // 64


@kernel
def _write_bits(view: View, at: Position, bits: Pointer) -> None:
    for cell in range(_bit_cells(view)):
        bits[cell] = 0
    for index in range(at.size):
        bits[at.words[index] >> 6] |= 1 << (at.words[index] & 63)


@kernel
def _head(view: View, at: Position, key: int) -> int:
    """The chain of the group's first word from a fixed row on, which like groups tend to share."""
    index = 0
    while index < at.size - 1 and at.words[index] * KEYS < key * view.rows:
        index += 1
    return HEADS + (at.words[index] * KEYS + key) % CHAINS
