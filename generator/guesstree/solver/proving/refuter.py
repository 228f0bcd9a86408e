"""Claims that a position cannot be finished.

The kernels decide that, and name a blocker that is the cause. This writes out why each blocker
holds, in the checker's terms, and cites it wherever it disposes of a guess.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from guesstree.checker import MAX_PEELED, Array, Game, Position
from guesstree.solver.proving.claims import Claim
from guesstree.solver.proving.oracle import Oracle


class _Blocker(NamedTuple):
    """A claim, with its words as a set, and the guesses that it disposes of as bits."""

    claim: Claim
    words: frozenset[int]
    blocked: int


class Refuter:
    def __init__(self, game: Game, oracle: Oracle, step: Callable[[], None]) -> None:
        """`step` is called for each position that is written out, and may raise to end the work."""
        self.game, self._oracle, self._step = game, oracle, step
        self._avoided = frozenset(np.flatnonzero(game.avoided[game.own]).tolist())
        self._verdicts: dict[Position, Claim | None] = {}
        self._known: dict[Position, _Blocker] = {}
        self._blockers: dict[tuple[int, int], list[_Blocker]] = defaultdict(list)
        """The same blockers, by the guesses left and the first word."""
        self.open_at_start = 0
        """How many openers are still to be ruled out."""

    def refute(self, at: Position) -> Claim | None:
        """The claim that exactly this position cannot be finished, or None if it can."""
        if at not in self._verdicts:
            if at.left < min(len(at.words), 2):
                self._verdicts[at] = Claim(at)
            elif at.fixed or self._cause(at):
                self._verdicts[at] = self._written(at)
        return self._verdicts.get(at)

    def is_easy(self, at: Position) -> bool:
        """Whether the words can simply be played one by one."""
        return len(at.words) <= at.left and not at.fixed and self._avoided.isdisjoint(at.words)

    def dispose(self, claim: Claim, guess: int, groups: list[Position]) -> int | None:
        """Add why one of the guess's groups fails. Gives the guesses disposed of, as bits."""
        may_block = len(claim.at.fixed) < 2 and not self.game.only_candidates
        for group in sorted(groups, key=lambda group: -len(group.words)):
            if not may_block or len(group.words) == 1:
                if reason := self.refute(group):
                    claim.groups[guess] = [reason]
                    return 1 << guess
            elif (cause := self._cause(group)) and (blocker := self._blocker(cause)):
                claim.blockers.append(blocker.claim)
                return blocker.blocked
        return None

    def _cause(self, at: Position) -> Position | None:
        if at.left < 2:
            return at._replace(words=at.words[:2], hints=frozenset()) if at.words[1:] else None
        return None if self.is_easy(at) else self._oracle.cause(at)

    def _written(self, at: Position) -> Claim | None:
        """The claim, with a reason against every guess. None if some guess has none."""
        self._step()
        game, claim = self.game, Claim(at)
        open_ = game.allowed(at)
        words = np.array(at.words)
        if len(words) <= MAX_PEELED:
            if at.left == 2 and len(at.fixed) < 2:  # what peeling comes to, but quicker
                return None if len(words) in game.count(words, np.flatnonzero(open_)) else claim
            open_ &= ~game.too_slow(at)
        waiting = self._cover(claim, _bits(open_))
        guesses = np.flatnonzero(_mask(waiting, len(open_)))
        counts = game.count(words, guesses)
        for guess in guesses[np.argsort(-counts, kind="stable")].tolist():
            if waiting >> guess & 1:
                if at is game.start:
                    self.open_at_start = waiting.bit_count()
                if (disposed := self.dispose(claim, guess, list(game.groups(at, guess)))) is None:
                    return None
                waiting &= ~disposed
        return claim

    def _within(self, at: Position, left: int) -> Iterator[_Blocker]:
        """The known blockers that are made of the position's words."""
        words = frozenset(at.words)
        for word in at.words:
            for blocker in self._blockers.get((left, word), ()):
                if blocker.words <= words:
                    yield blocker

    def _cover(self, claim: Claim, waiting: int) -> int:
        """Cite known blockers, each time the one that disposes of most. Gives the guesses left."""
        at = claim.at
        if len(at.fixed) > 1 or self.game.only_candidates or not waiting:
            return waiting
        known = list(self._within(at, at.left - 1))
        queue = [(-(b.blocked & waiting).bit_count(), n) for n, b in enumerate(known)]
        heapq.heapify(queue)
        while queue and waiting:
            blocker = known[number := heapq.heappop(queue)[1]]
            gain = (blocker.blocked & waiting).bit_count()
            if gain and queue and gain < -queue[0][0]:
                heapq.heappush(queue, (-gain, number))
            elif gain:
                claim.blockers.append(blocker.claim)
                waiting &= ~blocker.blocked
        return waiting

    def _blocker(self, at: Position) -> _Blocker | None:
        if at not in self._known and (claim := self.refute(at)):
            self._known[at] = _Blocker(claim, frozenset(at.words), _bits(self.game.blocked(at)))
            self._blockers[at.left, at.words[0]].append(self._known[at])
        return self._known.get(at)


def _bits(mask: Array) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def _mask(bits: int, size: int) -> Array:
    packed = np.frombuffer(bits.to_bytes(-(-size // 8), "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little")
