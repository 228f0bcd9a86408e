"""What kernels pass to each other.

The engine fills a `View` and a `Work` with arrays, which an entry turns into pointers.
"""

from typing import Any, NamedTuple

from guesstree.solver.runtime.jit import kernel
from guesstree.solver.runtime.lanes import LANES
from guesstree.solver.runtime.memory import Pointer, past, peek, start
from guesstree.solver.total.kernels.cost import TOTAL, kind_of

ANY = -1
"""In place of a column: no particular guess."""

UNLIMITED = 0
"""In place of a width: every guess is tried."""

EXPANDED, NARROWED, SCANNED = range(3)
"""What a thread counts: positions, views, and effort, mostly words times blocks of guesses."""


class View(NamedTuple):
    """A code matrix with a row for each word in play and a column for each guess worth trying.

    The words are the first columns too, so a word's row and column have one number.
    """

    codes: Pointer
    letters: Pointer
    """A row for each place in a word, laid out as `codes` is, and a last for `avoiding`."""
    ids: Pointer
    """For each column, its column in the engine's whole view."""
    ceilings: Pointer
    """For each block of LANES columns, the most codes that one of them gives all rows."""
    stride: int
    rows: int
    columns: int
    strong: int
    """Each column from this one on splits any rows no better than some legal column before it."""
    spare: Pointer
    """Free cells for a narrower view ..."""
    room: int
    """... and their number."""
    kind: int
    """What the table calls a total that was found with this view's guesses."""
    log: Pointer
    """Its scans, as `overlaps` describes. The logs of narrower views follow."""


class Position(NamedTuple):
    """A position: rows of a view in ascending order, the guesses left, and its hints."""

    words: Pointer
    size: int
    left: int
    hints: int


class Work(NamedTuple):
    """One thread's rules, table and scratch memory. Scratch is not kept across a recursive call."""

    length: int
    letter_bits: int
    has_hints: bool
    """Whether the rows so far limit the guesses, as they do in hard mode."""
    keeps_rows: bool
    """Whether the hints are whole rows, which `played` holds. hints.py describes both forms."""
    only_candidates: bool
    avoids: bool
    """Whether any guess is avoided."""
    weighted: bool
    width: int
    """How many guesses are tried in a position."""
    effort: int
    """How much may be scanned before the search gives up."""
    words: int
    weights: Pointer
    """For each of the `words` rows of the whole view. They do not rise from row to row."""
    relatives: Pointer
    """For each place and each such row, a number that it shares with its family at that place."""
    table: Pointer
    shards: int
    shard_size: int
    stop: Pointer
    nodes: Pointer
    """The counts of EXPANDED, NARROWED and SCANNED."""
    tally: Pointer
    """An integer for each code or letter; all 0 between uses."""
    merits: Pointer
    """A cell for each column."""
    tile: Pointer
    """A block of cells for each row."""
    keys: Pointer
    """64-bit scratch for narrowing."""
    played: Pointer
    """The letters of each guess on the way to the position in hand."""
    spare: Pointer
    """The cells for narrower views."""
    logs: Pointer
    """The log of the whole view, and one for each narrower view."""
    ranks: Pointer
    peels: Pointer
    blockers: Pointer
    opens: Pointer
    """For the verdicts: `terms.ranks_at`, `covering` and `blockers` say what they hold."""
    ring: int
    """How many blockers each level holds: whole blocks of them."""
    whole_codes: Pointer
    whole_ids: Pointer
    whole_ceilings: Pointer
    stride: int
    columns: int
    """The parts of the engine's whole view."""
    pool: int
    """The columns of it that a search for a total uses."""
    symbols: int
    """More than any code, in whole blocks."""
    stack: Pointer
    """Where the lists of each level of recursion go. Kernels pass on the first free integer."""


@kernel
def stopped(work: Work) -> bool:
    """Whether the search is being called off. From then on, results mean nothing."""
    return bool(peek(work.stop) != 0) or work.nodes[SCANNED] > work.effort


@kernel
def has_bit_hints(work: Work) -> bool:
    """Whether there are hints, in the form that lets blockers compare them: hard mode's."""
    return work.has_hints and not work.keeps_rows


@kernel
def padded(columns: int) -> int:
    """A row length of whole blocks; an odd number of them, so that rows spread over the cache."""
    return ((columns + LANES - 1) // LANES | 1) * LANES


@kernel
def first_columns(view: View, columns: int, kind: int) -> View:
    """The view with its first guesses only. Positions may use only the rows among them."""
    codes, letters, ids, ceilings, stride, rows, _, _, spare, room, _, log = view
    return View(
        codes, letters, ids, ceilings, stride, rows, columns, columns, spare, room, kind, log
    )


@kernel
def whole_view(work: Work) -> View:
    """The engine's view. It has no room for a narrower one."""
    codes, ids, ceilings, stride = (
        work.whole_codes,
        work.whole_ids,
        work.whole_ceilings,
        work.stride,
    )
    letters, rows, columns = past(codes, work.words * stride), work.words, work.columns
    kind = kind_of(TOTAL, UNLIMITED)
    return View(
        codes, letters, ids, ceilings, stride, rows, columns, columns, codes, 0, kind, work.logs
    )


@kernel
def with_left(at: Position, left: int) -> Position:
    return Position(at.words, at.size, left, at.hints)


@kernel
def position_of(work: Work, question: Any) -> Position:
    """The position in an `engine.Question`."""
    for index in range(len(question.played)):
        work.played[index] = question.played[index]
    return Position(start(question.words), len(question.words), question.left, question.hints)
