"""The engine for trees that lose no word, or the fewest."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from guesstree.model.errors import NoTreeError
from guesstree.model.rules import Row
from guesstree.model.tree import Node
from guesstree.model.words import bundled
from guesstree.solver.crew import Crew
from guesstree.solver.failures import no_tree_from
from guesstree.solver.families import families
from guesstree.solver.game import NONE, Game, Losses, Position
from guesstree.solver.heuristics.strategies import for_all_words
from guesstree.solver.losses.kernels import entry, exact
from guesstree.solver.losses.kernels.records import INFINITE_LOSS
from guesstree.solver.matrix import Indices
from guesstree.solver.total import buffers
from guesstree.solver.total.buffers import Table
from guesstree.solver.total.engine import FIXED_TABLE, NO_LIMIT, Engine, Exhausted, Question
from guesstree.solver.total.kernels.cost import LOSS, NEVER, SAFEST_TOTAL, TOTAL, VERDICT
from guesstree.solver.total.kernels.families import MOST_FAMILIES
from guesstree.solver.total.kernels.state import ANY, UNLIMITED
from guesstree.solver.total.kernels.terms import ALWAYS, AS_CANDIDATE, AS_LAST_ANSWER, Terms
from guesstree.solver.total.kernels.verdicts import NO

WIDTH = 16
"""The guesses tried in a position, for each unit of effort."""

REACH = 16
LOSING_REACH = 4
"""A position in doubt is tried again at up to this many times the width: under a guarantee, and
where words may be lost."""

EFFORT = 10**9
"""For each unit of effort, what one total may take before a rough subtree is used instead."""

PART_TABLE, TABLE_PER_WORD = 2 * 10**6, 50_000
"""The bytes in the table of one part, and the bytes more for each of its words."""

MOST_PARTS = 250
"""More parts than this, as several fixed guesses leave, share so many times PART_TABLE."""

Neighbours = NDArray[np.int64]

OBSCURE, FAMILIAR = 64, 65
"""The prices of losing a word that is not an answer: almost equal, so that their number decides."""


class LossEngine(Engine):
    """Totals over the answers, for positions that may carry the other accepted words too."""

    lowers_worst_case = False
    title = "the search for few losses"
    adds_up_effort = False
    _total_width = UNLIMITED
    """The width for totals of the answers alone. Any limit makes the search rough."""

    def __init__(self, game: Game, crew: Crew) -> None:
        settings, objective = game.spec.settings, game.objective
        start, rows = game.start(game.protected), game.start(_other_rows(game)).others
        is_obscure = ~game.among(bundled("familiar"))[rows] & objective.may_lose
        order = np.lexsort((is_obscure, ~game.pooled[rows]))
        is_asked = settings.strategy == "optimal" and objective.minds_losses
        effort = NO_LIMIT if is_asked else EFFORT * min(settings.effort, 10**6)
        super().__init__(game, replace(start, others=rows[order]), crew, effort=effort)
        self._parts: list[tuple[Row, ...]] = []
        self._tables: dict[int, Table] = {}
        """The rows that lead to each part, and for each of their words the table of its part."""
        self.top = replace(start, others=rows[order][np.isin(rows[order], start.others)])
        self._shared["only_candidates"] = False  # `Terms.pool` sees to that
        self.width = WIDTH * settings.effort
        if is_asked or 2 * self.width >= len(game.guesses):
            self.width = UNLIMITED

        others = np.minimum.accumulate(np.where(is_obscure[order], OBSCURE, FAMILIAR))
        units = -np.sort(-game.units[start.candidates])
        self._unit_price = int(
            min(others.sum() + 1, (INFINITE_LOSS - 1 - others.sum()) // units.sum())
        )
        """For each unit of an answer's weight: more than all other words together, if that fits."""
        pooled = game.pooled[self.guesses[: self._inside]]
        # Where any word may be played, an answer is likelier to be familiar than the rest.
        listed = game.spec.answers
        preferred = np.where(
            game.among(game.policy.preferred(listed, listed)), ALWAYS, AS_CANDIDATE
        )
        preferred[game.among(game.policy.awkward)] = AS_LAST_ANSWER
        self._shared["pool"] = max(
            0 if game.policy.only_candidates else int(pooled.sum()), len(units)
        )
        self._terms = Terms(
            answers=len(units),
            pool=0 if game.policy.only_candidates else int(pooled.sum()),
            is_lenient=game.policy.is_lenient,
            may_lose=objective.may_lose,
            width=UNLIMITED,
            reach=UNLIMITED,
            first_left=start.left - max(len(start.fixed), 1),
            prices=np.concatenate([units * self._unit_price, others]).astype(np.int32),
            preferred=preferred[self.guesses].astype(np.int32),
            insists=game.policy.insists,
        )

    @property
    def widths(self) -> tuple[int, ...]:
        early = (WIDTH,) if self.crew.is_timed and self.width != WIDTH else ()
        return (*early, self.width)

    @property
    def bounds(self) -> tuple[Callable[[Position], int], ...]:
        """The total of the answers alone; under a guarantee, first two tests of the whole."""

        def alone(position: Position) -> int:
            self._loss(position, self.widths[0])  # first, since no limit on effort may cut it short
            return self._reply(TOTAL, self.question(position), self.widths[0], self.effort)[0]

        if self._terms.may_lose:
            return (alone,)
        return (
            lambda at: NEVER * (self.verdict(at, 1) == NO),
            lambda at: NEVER * (len(self.widths) == 1 and self._loss(at, self.width)[0] > 0),
            alone,
        )

    def divide(self, parts: Sequence[Position]) -> None:
        """Give each part a table of its own, so that its effort does not depend on the others.

        The parts are the positions after the fixed guesses.
        """
        if self.effort == NO_LIMIT or self._parts == [part.rows for part in parts]:
            return
        self._parts, self._tables, self._packed = [part.rows for part in parts], {}, {}
        share = PART_TABLE * MOST_PARTS // max(len(parts), MOST_PARTS)
        for part in parts:
            size = min(share + TABLE_PER_WORD * len(part.words), FIXED_TABLE)
            table = buffers.empty_table(size)
            self._tables |= dict.fromkeys(self.columns[part.words].tolist(), table)

    def _table_for(self, question: Question) -> Table:
        return self._tables.get(int(question.words[0]), self._table)

    def exact_loss(
        self, question: Question, least: int, known: Neighbours, effort: int
    ) -> tuple[int, int]:
        """The least weight of answers that is lost, or a bound that reaches the cut-off.

        A loss under the cut-off comes with a guess that gives it, or with ANY if finding it took
        no search. No loss may be below `least`. Raises Exhausted if the effort does not suffice.
        `known` keeps the positions that were searched, for later calls.
        """
        arguments = question, least, self._open_columns, known
        loss, column = self._run(exact.solve, arguments, UNLIMITED, effort)
        return loss, ANY if column == ANY else int(self.guesses[column])

    def open_guesses(self, position: Position) -> Indices:
        """All that may be played to save an answer, those outside a lenient pool included."""
        usual = self.game.choices(position)
        if not self._terms.is_lenient:
            return usual
        return np.union1d(usual, position.legal[~self.game.barred[position.legal]])

    @property
    def _open_columns(self) -> int:
        terms = self._terms
        return self._inside if terms.is_lenient else max(terms.pool, terms.answers)

    def rough(self, position: Position) -> Node | None:
        """The least loss within reach, with no search for a small total."""
        rough = copy(self)
        rough._total_width, rough.effort = 1, NO_LIMIT
        if rough.total(position, width=self.width) >= NEVER:
            return None
        return rough.subtree(position, self.width)

    def price(self, position: Position, cutoff: int = INFINITE_LOSS) -> int:
        """The summed prices of the words that the search loses, or the cut-off or more."""
        ends, price = self.game.past_fixed(position)[1], 0
        for end in sorted(ends, key=lambda end: -len(end.words)):
            price += self._loss(end, self.widths[0])[0] if price < cutoff else 0
        return price

    def found_loss(self, position: Position) -> int:
        """The weight of the answers that the search loses."""
        return self._loss(position, self.width)[0] // self._unit_price

    def must_lose(self, position: Position, weight: int = 0) -> Losses:
        """What every tree loses: of the answers, and of the other words unless it loses more.

        It is known to lose answers of this `weight`.
        """
        price, width, alone = self._unit_price, self.width, replace(position, others=NONE)
        found, bound = self._loss(position, width)
        on_others = FAMILIAR * len(position.others)  # or less
        weight = max(weight, -(-max(bound - on_others, 0) // price))
        if found // price > weight and len(position.others):
            weight = max(weight, self._loss(alone, width)[1] // price)
        units = self.game.units[position.candidates]
        if found >= price and not weight and len(units) and self.is_refuted(alone, self.effort):
            weight = int(units.min())
        return Losses(weight, -(-max(bound - weight * price, 0) // FAMILIAR))

    def failure(self, position: Position, proved: bool = False) -> NoTreeError:
        """The error names a family that cannot be finished even alone, if there is one."""
        game = self.game
        if position.rows:
            proved = self.width == UNLIMITED or self.verdict(position, 1) == NO
            proved = proved or self._loss(position, self.width)[1] > 0
        for family in families(game.scorer.words(position.words))[:MOST_FAMILIES]:
            words = game.scorer.indices(family)
            alone = replace(
                position,
                candidates=np.intersect1d(words, position.candidates),
                others=np.intersect1d(words, position.others),
            )
            if self.verdict(alone, WIDTH) == NO:
                return no_tree_from(game, alone, proved=proved)
        return no_tree_from(game, position, proved=proved)

    def verdict(self, position: Position, width: int, guess: int = ANY) -> int:
        """Whether the position can be finished: YES, UNSURE or NO."""
        return self._reply(VERDICT, self.question(position, guess=guess), width)[0]

    def is_lost(self, question: Question) -> bool:
        return self._reply(VERDICT, question, UNLIMITED)[0] == NO

    def is_refuted(self, position: Position, effort: int, guess: int = ANY) -> bool:
        """Whether trying every guess proves, within the effort, that it cannot be finished."""
        with suppress(Exhausted):
            question = self.question(position, guess=guess)
            return self._reply(VERDICT, question, UNLIMITED, effort)[0] == NO
        return False

    def _loss(self, position: Position, width: int) -> tuple[int, int]:
        return self._reply(LOSS, self.question(position), width)

    def _more_columns(self, words: Indices) -> Indices:
        """The pool is followed by all other guesses, if it is lenient or ends with the answers."""
        pool, game = super()._more_columns(words), self.game
        if not (game.policy.is_lenient or game.objective.protects_others):
            return pool
        rest = np.setdiff1d(np.flatnonzero(~game.barred), np.concatenate([words, pool]))
        return np.concatenate([pool, self._promising_first(rest, words)])

    def choose(self, position: Position, width: int) -> int:
        if position.left < 1 and not len(position.candidates):
            return for_all_words(self.game, position)
        return super().choose(position, width)

    def _as_good(self, position: Position, guess: int, total: int, width: int) -> int:
        """These kernels cannot value a given guess. `postpone_avoided` sees to the word."""
        return guess

    def _reply(
        self, wanted: int, question: Question, width: int, effort: int = NO_LIMIT
    ) -> tuple[int, int]:
        width = min(width or NEVER, self._inside)
        reach = min(width * (LOSING_REACH if self._terms.may_lose else REACH), self._inside)
        terms = self._terms._replace(width=width, reach=reach)
        arguments = question, terms, wanted, bool(self._tables)
        reply: tuple[int, int] = self._run(entry.solve, arguments, self._total_width, effort)
        return reply

    def _answer(self, question: Question, width: int) -> tuple[int, int]:
        return self._reply(SAFEST_TOTAL, question, width, self.effort)


def _other_rows(game: Game) -> Indices:
    """The other words that need a row in the view.

    The kernels take the first columns for the pool, and each row is a column too. So if a protected
    word is outside the pool, all of the pool gets rows ahead of it, though no position holds them.
    """
    if game.pooled[game.protected].all():
        return game.protected
    return np.union1d(game.protected, game.others[game.pooled[game.others]])
