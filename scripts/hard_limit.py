"""Can hard mode solve every word of a bundled list within a limit, with any accepted opener?

    .venv/bin/python scripts/hard_limit.py LIST LIMIT [OPENER]...

An opener fails if one of its groups cannot be finished. The blocker that shows it rules out every
opener that leaves those words together. Each round gives the openers that remain more effort.
For the first opener that works, a verified tree is written to output/hard-limit.
"""

import sys
import time
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np

import guesstree
from guesstree import checker
from guesstree.model.rules import Rules
from guesstree.model.settings import Settings
from guesstree.model.spec import Spec
from guesstree.model.tree import Tree
from guesstree.model.words import bundled
from guesstree.solver.budget import Budget
from guesstree.solver.crew import Crew
from guesstree.solver.heuristics.builder import grow
from guesstree.solver.proving.evidence import statement
from guesstree.solver.proving.oracle import Oracle
from guesstree.solver.total.engine import NO_LIMIT, Engine, Exhausted

FIRST_EFFORT, GROWTH = 10**6, 8
MEMORY = 4000
FOLDER = Path(__file__).resolve().parent.parent / "output" / "hard-limit"


def cause_after(oracle: Oracle, game: checker.Game, opener: int) -> checker.Position | None:
    """A blocker that the opener leaves, or None if it works. Raises Exhausted if that is unknown.

    Small groups are quick, so they come first, and the first that takes too long ends the turn.
    """
    for group in sorted(game.groups(game.start, opener), key=lambda group: len(group.words)):
        if len(group.words) > group.left and (cause := oracle.cause(group)):
            return cause
    return None


def save_tree(engine: Engine, opener: str) -> None:
    spec = engine.game.spec
    start = replace(engine.top, fixed=(engine.game.scorer.index[opener],))
    engine.allow(NO_LIMIT)
    root = grow(engine.game, start, lambda _game, at: engine.finishing_guess(at))
    tree = Tree(root, spec.answers, spec.guesses, spec.rules)
    assert guesstree.verify(tree).valid
    print(f"Wrote {guesstree.save(tree, FOLDER)[0]}, with a total of {tree.statistics.total:,}.")


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    rules = Rules(hard=True, max_guesses=int(sys.argv[2]))
    spec = Spec(bundled(sys.argv[1]), bundled("accepted"), rules, Settings(avoid="none"))
    game = checker.Game(statement(spec, None))
    oracle = Oracle(spec, Crew(Budget(memory=MEMORY)), game)
    is_open = game.among(sys.argv[3:] or spec.guesses)
    for effort in (FIRST_EFFORT * GROWTH**number for number in count()):
        for opener in filter(is_open.__getitem__, np.flatnonzero(is_open).tolist()):
            oracle.engine.allow(effort)
            try:
                cause = cause_after(oracle, game, opener)
            except Exhausted:
                continue
            if cause is None:
                say(f"{game.guesses[opener].upper()} works.")
                save_tree(oracle.engine, game.guesses[opener])
                return
            is_open &= ~game.blocked(cause)
        left = [game.guesses[opener] for opener in np.flatnonzero(is_open)]
        if not left:
            say("No opener works.")
            return
        say(f"{len(left):,} are open{f': {left}' if len(left) <= 100 else '.'}")


def say(finding: str) -> None:
    print(f"After {time.process_time():.0f} s: {finding}", flush=True)


if __name__ == "__main__":
    main()
