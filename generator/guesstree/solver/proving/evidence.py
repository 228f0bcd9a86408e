"""From a question and its proved answer to a certificate."""

from collections.abc import Callable
from typing import Any

from guesstree import checker
from guesstree.model.mode import HARD, NORMAL
from guesstree.model.progress import Progress
from guesstree.model.spec import Spec
from guesstree.model.words import notice
from guesstree.solver.crew import Crew, Stopped
from guesstree.solver.proving.claims import Claim, written
from guesstree.solver.proving.oracle import Oracle
from guesstree.solver.proving.prover import FalseClaim, Prover
from guesstree.solver.proving.refuter import Refuter

File = dict[str, Any]

STAGE = "Writing out the proof"
MAX_STEPS = 3_000_000
"""The positions looked at. A proof that takes more would not fit in a certificate."""


class TooLarge(Exception):
    """The proof is past the limits of a certificate."""


class NotCovered(Exception):
    """The checker has no rule for a condition of the question, which the message names."""


def statement(spec: Spec, bound: int | None) -> File:
    """All of a certificate but its claims."""
    policy, accepted = spec.policy, set(spec.guesses)
    pool: str | list[str] | None = None if policy.pool == "all" else "candidates"
    if policy.pool not in ("all", "candidates"):
        pool = sorted(map(str, accepted & policy.pooled(spec.answers, spec.guesses)))
    return {
        "format": checker.FORMAT,
        "version": checker.VERSION,
        "opener": str(spec.fixed[0]) if spec.fixed else None,
        "then": list(map(str, spec.fixed[1:])),
        "bound": bound,
        "rules": {
            "hard": spec.rules.hard,
            "max_guesses": spec.rules.max_guesses,
            "guarantee": spec.objective.protects_others,
            "pool": pool,
            "avoid": sorted(map(str, policy.barred & accepted)),
        },
        **({"notice": text} if (text := notice(spec.guesses)) else {}),
        "answers": list(map(str, spec.answers)),
        "guesses": list(map(str, spec.guesses)),
    }


def refutation(spec: Spec, crew: Crew) -> File:
    """The certificate that there is no tree. Raises FalseClaim, TooLarge, or Stopped."""
    work = _Work(spec, None, crew)
    return work.run(work.refuter.refute, work.refuter)


def lower_bound(spec: Spec, bound: int, crew: Crew) -> File:
    """The certificate that no tree totals less than `bound`. Raises as `refutation` does."""
    work = _Work(spec, bound, crew)
    prover = Prover(work.refuter, work.oracle, work.step)
    return work.run(lambda start: prover.prove(start, bound), prover)


class _Work:
    """One certificate in the making, with its limits and its progress."""

    def __init__(self, spec: Spec, bound: int | None, crew: Crew) -> None:
        if spec.mode not in (NORMAL, HARD):
            raise NotCovered(spec.mode)
        if spec.objective.protect not in ("answers", "accepted"):
            raise NotCovered("--protect with a list")
        followed = spec.guesses if spec.objective.protects_others else spec.answers
        if len(followed) * len(spec.guesses) > checker.MAX_PAIRS:
            raise TooLarge
        self.file, self.crew, self.steps = statement(spec, bound), crew, 0
        self.game = checker.Game(self.file)
        self.oracle = Oracle(spec, crew, self.game)
        self.refuter = Refuter(self.game, self.oracle, self.step)

    def step(self) -> None:
        self.steps += 1
        if self.crew.stop[0]:
            raise Stopped
        if self.steps > MAX_STEPS:
            raise TooLarge

    def run(self, prove: Callable[[checker.Position], Claim | None], by: Prover | Refuter) -> File:
        openers = int(self.game.allowed(self.game.start).sum())

        def status() -> Progress:
            if openers == 1:
                return Progress(STAGE, detail=f"{self.steps:,} positions")
            return Progress(STAGE, openers - (by.open_at_start or openers), openers)

        [claim] = self.crew.run(prove, [self.game.start], status)
        if claim is None:
            raise FalseClaim
        return self.file | {"claims": written(self.game, claim)}
