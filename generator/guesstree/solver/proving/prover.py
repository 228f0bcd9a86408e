"""Claims on a position's total. The exact search says which are true, so none is tried in vain.

To make up a guess's missing bound, the claims that exist are taken first, and then those that need
only the floor rule, from the largest group down. What is still missing is shared among the groups.
"""

from collections.abc import Callable
from math import ceil, inf

import numpy as np

from guesstree.checker import Position
from guesstree.model.rules import Row, score
from guesstree.solver.proving.claims import Claim
from guesstree.solver.proving.oracle import Oracle, Rows
from guesstree.solver.proving.refuter import Refuter

SMALL = 25
"""A smaller group's floor adds too little to come before the exact floor of a large one."""


class FalseClaim(Exception):
    """There is a tree below the bound that was to be proved."""


class Prover:
    def __init__(self, refuter: Refuter, oracle: Oracle, step: Callable[[], None]) -> None:
        self.game, self.refuter, self._oracle, self._step = refuter.game, refuter, oracle, step
        self._claims: dict[Position, Claim] = {}
        self._floors: dict[Position, int] = {}
        """What rule 2 alone gives for a position."""
        self.open_at_start = 0
        """How many openers are still to be ruled out."""

    def prove(self, at: Position, bound: int, rows: Rows = ()) -> Claim:
        """A claim with this bound or a higher one. `rows` lead to the position."""
        claim = self._claims.setdefault(at, Claim(at, 0))
        if claim.bound >= bound:
            return claim
        claim.bound, claim.blockers, claim.groups = bound, [], {}
        if self._floors.get(at, 0) >= bound:
            return claim
        self._step()
        guesses, floors = self.game.floors(at, self.game.allowed(at), bound)
        disposed = 0
        for done, index in enumerate(np.argsort(floors, kind="stable")):
            if at is self.game.start:
                self.open_at_start = len(guesses) - done
            if not disposed >> (guess := int(guesses[index])) & 1:
                disposed |= self._rule_out(claim, guess, bound - int(floors[index]), rows)
        return claim

    def _rule_out(self, claim: Claim, guess: int, missing: int, rows: Rows) -> int:
        """Raise a guess's floor by `missing`. Gives the other guesses disposed of, as bits."""
        game, at = self.game, claim.at
        is_easy = self.refuter.is_easy  # rule 2 is exact for an easy pair
        groups = [g for g in game.groups(at, guess) if len(g.words) > 2 or not is_easy(g)]
        groups.sort(key=lambda group: -len(group.words))
        if at.left <= 2 and (disposed := self.refuter.dispose(claim, guess, groups)):
            return disposed

        # Claims that exist cost nothing, and those that need only rule 2 cost little.
        bounds: dict[Position, int] = {}
        for bound_of in (self._claimed, self._quick_floor, self._floor):
            for group in groups:
                if missing > 0 and (bound := bound_of(group)):
                    before = bounds.get(group) or game.least(group)
                    if bound > before:
                        bounds[group] = min(bound, before + missing)
                        missing -= bound - before

        # A claim grows fast with its bound, so the groups share what is still missing.
        rising = groups
        while missing > 0:
            if not rising:
                raise FalseClaim
            share, asked, rising = ceil(missing / len(rising)), rising, []
            for group in asked:
                if missing <= 0:
                    break
                before = bounds.get(group) or game.least(group)
                wanted = before + min(share, missing)
                total = self._total(group, self._rows_to(group, guess, rows), wanted)
                if total == inf:
                    if disposed := self.refuter.dispose(claim, guess, [group]):
                        return disposed
                    raise FalseClaim
                if total > before:
                    bounds[group] = int(min(total, wanted))
                    missing -= bounds[group] - before
                rising += [group] * (total >= wanted)
        claim.groups[guess] = [
            self.prove(group, bound, self._rows_to(group, guess, rows))
            for group, bound in bounds.items()
        ]
        return 0

    def _claimed(self, at: Position) -> int:
        return int(self._claims[at].bound) if at in self._claims else 0

    def _quick_floor(self, at: Position) -> int:
        """A bound by rule 2 that is quick to check, or 0.

        For a large group, it is one that only the tenth of the guesses with the most codes could
        beat. That is weaker than the group's floor, but takes a tenth of the counting.
        """
        game = self.game
        size, codes = len(game.counted(at)), int(game.reach[len(game.reach) // 10])
        if size < 2 * codes:
            return self._floor(at) if size >= SMALL else 0
        self._step()
        bound = 3 * size - codes - 1
        return int(game.floors(at, game.allowed(at), bound)[1].min(initial=bound))

    def _floor(self, at: Position) -> int:
        if at not in self._floors:
            self._step()
            game, allowed = self.game, self.game.allowed(at)
            _, floors = game.floors(at, allowed, game.least(at) + 1)  # only answers can be so low
            if not len(floors):
                _, floors = game.floors(at, allowed, inf)
            self._floors[at] = int(floors.min()) if len(floors) else 0
        return self._floors[at]

    def _total(self, at: Position, rows: Rows, cutoff: int) -> float:
        """As the oracle, for any position."""
        if at.left < min(len(at.words), 2):
            return inf
        if not at.fixed:
            return self._oracle.total(at, rows, cutoff)
        guess = self.game.column[at.fixed[0]]
        return len(self.game.counted(at)) + sum(
            self._total(group, self._rows_to(group, guess, rows), cutoff)
            for group in self.game.groups(at, guess)
        )

    def _rows_to(self, group: Position, guess: int, rows: Rows) -> Rows:
        played = self.game.guesses[guess]
        return (*rows, Row(played, score(played, self.game.words[group.words[0]])))
