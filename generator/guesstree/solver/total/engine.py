"""The kernels' memory, and their results in the solver's terms."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from guesstree.model.errors import InputError, NoTreeError
from guesstree.model.limits import MAX_SEARCH_CELLS
from guesstree.model.tree import Node
from guesstree.solver.crew import Crew, Stopped
from guesstree.solver.failures import no_tree_from
from guesstree.solver.game import NONE, Game, Position
from guesstree.solver.heuristics.builder import grow, rescue
from guesstree.solver.heuristics.strategies import entropy, for_all_words
from guesstree.solver.matrix import Codes, Indices, Scorer
from guesstree.solver.runtime.block import Packed
from guesstree.solver.runtime.jit import announcing
from guesstree.solver.runtime.lanes import LANES
from guesstree.solver.total import buffers
from guesstree.solver.total.buffers import Integers, Table, buffer
from guesstree.solver.total.kernels import search
from guesstree.solver.total.kernels.blockers import BLOCKED
from guesstree.solver.total.kernels.cost import KINDS, NEVER, TOTAL
from guesstree.solver.total.kernels.state import (
    ANY,
    EXPANDED,
    NARROWED,
    SCANNED,
    UNLIMITED,
    View,
    Work,
)
from guesstree.solver.total.kernels.verdicts import NO

NO_LIMIT = 2**62
NO_ROWS = np.empty(0, np.int32)

FIXED_TABLE = 256 * 10**6
"""The table of a search with a limit on its effort, in bytes. What a table forgets takes effort to
find again, so any other size could change the result."""

NARROW = 16
"""Under a time limit, the last width that is sure to be quick."""


class Question(NamedTuple):
    """A position as a `state.Position` has it, and what is asked about it."""

    words: Integers
    left: int
    hints: int
    played: Integers
    cutoff: int
    guess: int
    choose: bool
    found: NDArray[np.int64]
    """For what is too long to return: floors, or the record of a blocker."""


class Exhausted(Exception):
    """The search has used up its effort."""


class Engine:
    """Exact totals for one position and those below it. Any number of threads may ask at once."""

    title = "the exact search"
    lowers_worst_case = True
    """Whether, among the trees with its total, the driver looks for the shallowest."""
    adds_up_effort = True
    """Whether the limit on effort is for all of a thread's calls, or for each one."""

    def __init__(
        self,
        game: Game,
        top: Position,
        crew: Crew,
        *,
        table_bytes: int | None = None,
        many_openers: bool = False,
        also: Indices = NONE,
        effort: int = NO_LIMIT,
    ) -> None:
        """`also` has the guesses outside the pool that `total` will be asked about.

        `many_openers` spends a moment on a layout that makes scans of the whole view faster. A
        thread that has scanned more than `effort` gets Exhausted.
        """
        self.game, self.top, self.crew = game, top, crew
        self._many_openers, self.effort = many_openers, effort
        heaviest_first = np.argsort(-game.units[top.candidates], kind="stable")
        words = np.concatenate([top.candidates[heaviest_first], top.others])
        inside = np.concatenate([words, self._more_columns(words)])
        if len(words) * len(inside) > MAX_SEARCH_CELLS:
            raise InputError(
                f"{len(words):,} words by {len(inside):,} guesses is past the exact search's "
                f"limit of {MAX_SEARCH_CELLS:,} pairs."
            )
        # Guesses outside the pool come last, beyond the view's columns: they can only be forced.
        self.guesses = np.concatenate([_whole_blocks(inside), _without(also, inside)])
        self.columns = np.full(len(game.guesses), ANY, np.int32)
        self.columns[self.guesses[::-1]] = np.arange(len(self.guesses))[::-1]

        alphabet, letters = np.unique(game.scorer.letters, return_inverse=True)
        self._symbols = max(game.scorer.win, len(alphabet)) + 3
        self._letters = letters.astype(np.int32) + 1
        self._cells = self._matrix(words, np.vstack([self._letters, ~game.barred]))
        self._ceilings = np.full(self._cells.shape[1] // LANES, game.scorer.win + 1, np.int32)
        self._rows, self._inside = len(words), len(inside)
        spelt = self._letters[:, words].T
        relatives = np.array([_numbered(np.delete(spelt, at, 1)) for at in range(len(spelt.T))])
        is_fixed = effort != NO_LIMIT
        if table_bytes is None:
            table_bytes = FIXED_TABLE if is_fixed else crew.budget.table_bytes
        self._table = buffers.empty_table(table_bytes, 1 if is_fixed else crew.budget.threads)
        self._idle: list[dict[str, Any]] = []
        self._ids = np.arange(self._cells.shape[1], dtype=np.int32)
        self._shared: dict[str, Any] = {
            "length": game.scorer.length,
            "letter_bits": len(alphabet).bit_length(),
            "has_hints": game.mode.has_hints,
            "keeps_rows": game.mode.only_fitting,
            "only_candidates": game.policy.only_candidates,
            "avoids": bool(game.barred[inside].any()),
            "weighted": game.weights is not None,
            "words": len(words),
            "weights": game.units[words].astype(np.int32),
            "relatives": relatives.ravel(),
            "stop": crew.stop,
            "ring": buffers.ring_for(self._cells.shape[1], table_bytes),
            "whole_codes": self._cells.ravel(),
            "whole_ids": self._ids,
            "whole_ceilings": self._ceilings,
            "stride": self._cells.shape[1],
            "columns": len(inside),
            "pool": 0 if game.policy.only_candidates else len(inside),
            "symbols": -(-self._symbols // LANES) * LANES,
        }
        """The fields of `Work` that all threads and calls share. The first call fixes them."""
        self._packed: dict[tuple[int, ...], tuple[Packed, Packed]] = {}
        """The `Work` and the `View` for each thread's memory, table, width and effort."""

    def ready(self) -> Self:
        """The engine, with its kernels compiled or loaded."""

        def first_call() -> None:
            one_word = replace(self.top, candidates=self.top.candidates[:1], others=NONE)
            self.total(one_word)
            if self._many_openers:
                self._sort_columns()

        size = " for long words or large alphabets" * (self._cells.itemsize > 1)
        with announcing(self.crew.budget.note, self.title + size):
            self.crew.compile(first_call)
        return self

    def divide(self, parts: Sequence[Position]) -> None:
        """Take note that the questions to come are each about one of these positions."""

    def allow(self, effort: int) -> None:
        """Start the count of effort again, with a new limit. No call may be running."""
        self.effort = effort
        for own in self._idle:
            own["nodes"][SCANNED] = 0

    @property
    def nodes(self) -> int:
        """How many positions the finished calls have expanded."""
        return sum(int(own["nodes"][EXPANDED]) for own in self._idle)

    @property
    def narrowings(self) -> int:
        """How many narrower views they have made."""
        return sum(int(own["nodes"][NARROWED]) for own in self._idle)

    @property
    def widths(self) -> tuple[int, ...]:
        """The widths to search at, in turn. Under a time limit a good tree is wanted early."""
        return (1, 4, NARROW, 64, 256, UNLIMITED) if self.crew.is_timed else (1, UNLIMITED)

    @property
    def bounds(self) -> tuple[Callable[[Position], int], ...]:
        """Lower bounds on a position's total, cheapest first. NEVER says to give up."""
        bounds = [lambda position: self.total(position, cutoff=0)]
        mode = self.game.mode
        if mode.has_hints and not mode.only_fitting and not self.crew.is_timed:
            bounds.append(lambda position: NEVER * self.is_lost(self.question(position)))
        return tuple(bounds)

    def is_lost(self, question: Question) -> bool:
        """Whether no tree finishes the position. If so, `found` has any blocker that shows it."""
        verdict, _ = self._run(search.solve, (question, search.CAUSE), effort=self.effort)
        return bool(verdict == NO)

    def finishing_guess(self, position: Position) -> int:
        """A guess after which the position can be finished, as it must be, at whatever total.

        Which one it is may depend on the questions before.
        """
        _, column = self._run(search.solve, (self.question(position), search.CAUSE))
        return self.choose(position, UNLIMITED) if column == ANY else int(self.guesses[column])

    def failure(self, position: Position) -> NoTreeError:
        """The error for a position that the widest search could not finish."""
        return no_tree_from(self.game, position, proved=True)

    def quick(self, position: Position) -> Node | None:
        """The entropy subtree, if it is of the kind that is searched for."""
        game = self.game
        if len(position.candidates):
            node = grow(game, replace(position, others=NONE), entropy)
            rescue(game, position, node)
        else:
            node = grow(game, position, for_all_words)
        return node if node.depth() <= position.left or game.objective.may_lose else None

    def rough(self, position: Position) -> Node | None:
        """A subtree for a position where the search has used up its effort."""
        return self.quick(position)

    def floors(self, position: Position) -> NDArray[np.int64]:
        """For each guess, a total that it cannot be below; 0 outside the pool."""
        totals = np.zeros(len(self.guesses) + 1, np.int64)  # the last is for the column ANY
        self._run(search.solve, (self.question(position)._replace(found=totals), search.FLOORS))
        return totals[self.columns]

    def total(
        self, position: Position, cutoff: int = NEVER, guess: int = ANY, width: int = UNLIMITED
    ) -> int:
        """The smallest total if it is under `cutoff`; otherwise a lower bound that is not.

        `guess` fixes the next guess. With a `width`, only that many guesses are tried in each
        position: a total is then that of a real tree, but a bound proves nothing.
        """
        return self._answer(self.question(position, cutoff, guess), width)[0]

    def subtree(self, position: Position, width: int = UNLIMITED) -> Node:
        """A subtree with the smallest total, which must exist. It is always the same one."""
        return grow(self.game, position, lambda _game, reached: self.choose(reached, width))

    def question(self, position: Position, cutoff: int = NEVER, guess: int = ANY) -> Question:
        words = np.sort(self.columns[position.words])
        column = ANY if guess == ANY else int(self.columns[guess])
        hints = self._hints(position, self.game.guesses[self.guesses[words[0]]])
        return Question(
            words,
            position.left,
            *hints,
            min(cutoff, NEVER),
            column,
            False,
            np.zeros(BLOCKED, np.int64),
        )

    def choose(self, position: Position, width: int) -> int:
        """The first guess of the `subtree`."""
        game, words = self.game, position.words
        if len(words) == 1 and not game.avoided[words[0]]:  # most positions
            return int(words[0])
        if len(words) == 2 and not game.avoided[words].any():
            return int(words[game.units[words].argmax()])
        total, column = self._answer(self.question(position)._replace(choose=True), width)
        guess = int(self.guesses[column])
        if game.avoided[guess] and not game.avoided[words].all():
            return self._as_good(position, guess, total, width)
        return guess

    def _as_good(self, position: Position, guess: int, total: int, width: int) -> int:
        """Break a tie against an avoided word: the first other guess with its total, if any."""
        choices, floors = self.game.choices(position), self.floors(position)
        choices = choices[~self.game.avoided[choices] & (floors[choices] <= total)]
        for other in choices[np.argsort(floors[choices], kind="stable")].tolist():
            if self.total(position, total + 1, other, width) <= total:
                return int(other)
        return guess

    def _answer(self, question: Question, width: int) -> tuple[int, int]:
        arguments = question, search.SEARCH
        answer: tuple[int, int] = self._run(search.solve, arguments, width, self.effort)
        return answer

    def _run(
        self, entry: Any, arguments: tuple[Any, ...], width: int = UNLIMITED, effort: int = NO_LIMIT
    ) -> Any:
        """Call a kernel with memory that no other thread is using."""
        try:
            own = self._idle.pop()
        except IndexError:
            length, ring = self.game.scorer.length, self._shared["ring"]
            own = buffers.scratch(self._cells, self._rows, length, self._symbols, ring)
        own["nodes"][SCANNED] *= self.adds_up_effort
        table = self._table_for(arguments[0])
        if (key := (id(own["nodes"]), id(table), width, effort)) not in self._packed:
            work = Work(**self._shared, **table._asdict(), width=width, effort=effort, **own)
            self._packed[key] = Packed(work), Packed(self._view(own["spare"], own["logs"], width))
        result = entry(*self._packed[key], *arguments)
        is_exhausted = own["nodes"][SCANNED] > effort
        buffers.check(own | {"cells": self._cells, "table": table.table})
        self._idle.append(own)
        if self.crew.stop[0]:
            raise Stopped
        if is_exhausted:
            raise Exhausted
        return result

    def _table_for(self, question: Question) -> Table:
        return self._table

    def _view(self, spare: Any, logs: Any, width: int) -> View:
        cells, rows, columns = self._cells, self._rows, self._inside
        pointers: Any = cells.ravel(), cells[rows:].ravel(), self._ids, self._ceilings
        size = cells.shape[1], rows, columns, columns
        return View._make((*pointers, *size, spare, len(spare), width * KINDS + TOTAL, logs))

    def _sort_columns(self) -> None:
        """Lay out the whole view as `narrowing.narrow` lays out a part of it."""
        rows, columns = self._rows, self._inside
        self._run(search.solve, (self.question(self.top), search.LAYOUT))
        counts = self._idle[-1]["merits"][: self._cells.shape[1]].astype(np.int32)
        order = rows + np.argsort(-counts[rows:columns], kind="stable")
        for row in (*self._cells, self.guesses, counts):
            row[rows:columns] = row[order]
        self.columns[self.guesses[:columns]] = np.arange(columns)
        blocks = -(-columns // LANES)
        self._ceilings[:blocks] = counts.reshape(-1, LANES).max(axis=1)[:blocks]

    def _hints(self, position: Position, first: str) -> tuple[int, Integers]:
        """The rows so far, in the form that `kernels.hints` describes."""
        if self.game.mode.only_fitting:
            played = self.game.scorer.indices(row.guess for row in position.rows)
            return len(played), self._letters.T[played].ravel()
        hints = 0
        for row in position.rows:
            for letter, demand in self.game.mode.demands(*row).items():
                places = [place for place, held in enumerate(first) if held == letter]
                shown = sum(1 << place for place in places[: demand.fewest])
                hints |= demand.greens | shown << len(first)
        return hints, NO_ROWS

    def _more_columns(self, words: Indices) -> Indices:
        """The guesses that follow the words in the view."""
        return self._promising_first(
            _without(self.game.choices(replace(self.top, others=NONE)), words), words
        )

    def _promising_first(self, guesses: Indices, words: Indices) -> Indices:
        """Guesses with common letters first, so that a scan soon finds a merit hard to beat."""
        scorer = self.game.scorer
        promise = np.zeros(len(scorer.guesses))
        for letter, count in Counter("".join(scorer.words(words))).items():
            promise += count * (scorer.places(letter) > 0)
        return guesses[np.argsort(-promise[guesses], kind="stable")]

    def _matrix(self, words: Indices, letters: Integers) -> Codes:
        """The rows of codes, then the rows of letters and the row for `kernels.avoiding`."""
        guesses = _whole_blocks(self.guesses)
        shape = len(words) + len(letters), len(guesses)
        cells = buffer(shape[0] * shape[1], np.min_scalar_type(self._symbols)).reshape(shape)
        scorer = self.game.scorer
        Scorer(scorer.words(guesses)).write_codes(scorer.words(words), cells)
        cells[len(words) :] = letters[:, guesses]
        return cells


def _without(guesses: Indices, others: Indices) -> Indices:
    """As `np.setdiff1d`, which sorts and imports `numpy.ma`."""
    counts = np.bincount(guesses)
    counts[others[others < len(counts)]] = 0
    return np.flatnonzero(counts)


def _numbered(rows: Integers) -> Integers:
    """For each row, a number that it shares with the equal rows."""
    whole = np.ascontiguousarray(rows).view(f"V{rows.itemsize * rows.shape[1]}").ravel()
    return np.unique(whole, return_inverse=True)[1].astype(np.int32)


def _whole_blocks(guesses: Indices) -> Indices:
    """The guesses, with the last repeated to fill an odd number of blocks (see `state.padded`)."""
    blocks = -(-len(guesses) // LANES) | 1
    return np.pad(guesses, (0, blocks * LANES - len(guesses)), "edge")
