"""A game in the numbers that the pocket search works with, and its questions to the kernels."""

import random
from collections.abc import Collection, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from guesstree.model.errors import InputError
from guesstree.model.spec import Spec
from guesstree.solver.matrix import Indices, Scorer
from guesstree.solver.pocket import kernels

Group = tuple[int, ...]
"""Answers, in rising order."""
Run = NDArray[np.int32]
"""Groups as the kernels hold them: a size, that many answers, the next size, and so on."""

MAX_CELLS = 400_000_000
"""Answers times guesses. The code of every pair is kept twice."""
PAIRS = 600
"""Guesses are first judged on so many pairs of answers, or one for each answer if more."""
CALL = 2_000
"""The steps that count for a call from Python, so that steps stay in proportion to time."""


class Board:
    """A word is its index in `words`: the answers, then the pool, then the other guesses."""

    def __init__(self, spec: Spec, pool: Collection[str]) -> None:
        if len(spec.answers) * len(spec.guesses) > MAX_CELLS:
            raise InputError(
                f"{len(spec.answers):,} answers times {len(spec.guesses):,} guesses is more than "
                f"the limit of {MAX_CELLS:,} for a pocket card. Give shorter lists."
            )
        # Neighbours in a group then make a fair sample of its pairs.
        dice, answers = random.Random(0), set(spec.answers)
        others = sorted((w for w in spec.guesses if w not in answers), key=lambda w: w not in pool)
        self.words = (*sorted(spec.answers, key=lambda _: dice.random()), *others)
        self.answers: Group = tuple(range(len(answers)))
        scorer = Scorer(self.words)
        self.index = scorer.index
        self.by_answer = scorer.codes(np.arange(len(answers)))
        self.codes = np.ascontiguousarray(self.by_answer.T)
        self.win = scorer.win
        # Each level of a kernel writes at most the answers and a size for every two of them.
        self._stack = np.zeros(2 * (len(answers) + 1) * (spec.rules.max_guesses + 2), np.int32)
        self._tally = np.zeros(scorer.win + 1, np.int32)
        self._steps = np.zeros(2, np.int64)
        self._everything = run_of([self.answers])

    @property
    def steps(self) -> int:
        """The work so far. It is counted, not timed, so that every machine stops at one point."""
        return int(self._steps[0])

    def charge(self, steps: int) -> None:
        self._steps[0] += steps

    def indices(self, words: Iterable[str]) -> Indices:
        return np.array(sorted(self.index[word] for word in words), np.intp)

    def traps(self, guesses: Sequence[int], left: int, group: Group | None = None) -> Run:
        """The traps that these guesses leave in the group, or else among all the answers."""
        run = self._everything if group is None else run_of([group])
        self._stack[: len(run)] = run
        self.charge(CALL)
        end = kernels.keep_traps(
            self.codes, self._stack, np.array(guesses, np.intp), left, self._tally, self._steps
        )
        return self._stack[:end].copy()

    def count_traps(self, run: Run, guesses: Indices, left: int, most: int) -> Indices:
        """For each guess, the traps that it leaves. Counting stops once they are above `most`."""
        self._stack[: len(run)] = run
        self.charge(CALL)
        counts, memory = np.zeros(len(guesses), np.intp), (self._tally, self._steps)
        kernels.count_traps(self.codes, self._stack, len(run), guesses, left, most, *memory, counts)
        return counts

    def fewest_clashes(self, run: Run, guesses: Indices, number: int) -> Indices:
        """So many of the guesses, which must be in rising order: those that split the groups best.

        They are judged by a sample of pairs, which takes far less time than counting traps.
        """
        if not len(guesses):
            return guesses
        clashes = np.zeros(guesses[-1] + 1, np.uint16)
        reach = 1 + PAIRS // (len(run) + 1)
        pairs = kernels.count_clashes(self.by_answer, run, reach, clashes)
        self.charge(2 * CALL + len(clashes) * (pairs + 64) // 64)
        keys = clashes[guesses].astype(np.int64) << 32 | guesses  # no ties, so any sort agrees
        if number < len(keys):
            keys = np.partition(keys, number)[:number]
        return np.sort(keys) & 0xFFFFFFFF

    def floor(self, opening: Sequence[int]) -> int:
        """A total that no play after the opening is below: in each group, one hit and then all."""
        size, fixed = len(self.answers), len(opening)
        self.charge(2 * CALL + 4 * size)
        run = self.traps(opening, 1)  # with one guess left, any two answers are a trap
        second = sum(len(group) - 1 for group in groups_of(run))
        saved = sum(fixed - place for place, word in enumerate(opening) if word < size)
        return (fixed + 1) * size + second - saved

    def split(self, group: Group, guess: int) -> list[Group]:
        """The parts of the group that get one code each, without the guess itself."""
        self.charge(CALL // 8 + 20 * len(group))
        parts: dict[int, list[int]] = {}
        row = self.codes[guess].data
        for answer in group:
            parts.setdefault(row[answer], []).append(answer)
        parts.pop(self.win, None)
        return [tuple(part) for part in parts.values()]


def run_of(groups: Iterable[Group]) -> Run:
    return np.array([number for group in groups for number in (len(group), *group)], np.int32)


def groups_of(run: Run) -> list[Group]:
    numbers, groups, at = run.tolist(), [], 0
    while at < len(numbers):
        groups.append(tuple(numbers[at + 1 : (at := at + 1 + numbers[at])]))
    return groups
