"""Can hard mode solve every word of a bundled list within a limit, with any accepted opener?

    .venv/bin/python scripts/hard_limit.py LIST LIMIT

An opener fails if one of its groups cannot be finished. The blocker that shows it rules out every
opener that leaves those words together. Each round gives the openers that remain more effort.
"""

import sys
import time
from itertools import count

import numpy as np

from guesstree import checker
from guesstree.model.rules import Rules
from guesstree.model.settings import Settings
from guesstree.model.spec import Spec
from guesstree.model.words import bundled
from guesstree.solver.budget import Budget
from guesstree.solver.crew import Crew
from guesstree.solver.proving.evidence import statement
from guesstree.solver.proving.oracle import Oracle
from guesstree.solver.total.engine import Exhausted

FIRST_EFFORT, GROWTH = 10**6, 8
MEMORY = 4000


def cause_after(oracle: Oracle, game: checker.Game, opener: int) -> checker.Position | None:
    """A blocker that the opener leaves, or None if it works. Raises Exhausted if that is unknown.

    Small groups are quick, so they come first, and the first that takes too long ends the turn.
    """
    for group in sorted(game.groups(game.start, opener), key=lambda group: len(group.words)):
        if len(group.words) > group.left and (cause := oracle.cause(group)):
            return cause
    return None


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    rules = Rules(hard=True, max_guesses=int(sys.argv[2]))
    spec = Spec(bundled(sys.argv[1]), bundled("accepted"), rules, Settings(avoid="none"))
    game = checker.Game(statement(spec, None))
    oracle, is_open = Oracle(spec, Crew(Budget(memory=MEMORY)), game), game.allowed(game.start)
    for effort in (FIRST_EFFORT * GROWTH**number for number in count()):
        for opener in filter(is_open.__getitem__, np.flatnonzero(is_open).tolist()):
            oracle.engine.allow(effort)
            try:
                cause = cause_after(oracle, game, opener)
            except Exhausted:
                continue
            if cause is None:
                print(f"{game.guesses[opener].upper()} works.")
                return
            is_open &= ~game.blocked(cause)
        left = [game.guesses[opener] for opener in np.flatnonzero(is_open)]
        if not left:
            print(f"No opener works. That took {time.process_time():.0f} s.")
            return
        named = f": {' '.join(left)}" if len(left) <= 100 else "."
        print(
            f"After {time.process_time():.0f} s, {len(left):,} openers are open{named}", flush=True
        )


if __name__ == "__main__":
    main()
