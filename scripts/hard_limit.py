"""Can hard mode solve every accepted word within a limit, with any opener?

    .venv/bin/python scripts/hard_limit.py LIMIT

An opener is refuted if some family, taken alone, cannot be finished after it, or if all the words
cannot. Cheap tests come first. A test that runs out of effort or width refutes nothing.
"""

import sys
from dataclasses import replace

from guesstree.model.rules import Rules
from guesstree.model.settings import Settings
from guesstree.model.spec import Spec
from guesstree.model.words import bundled
from guesstree.solver.budget import Budget
from guesstree.solver.crew import Crew
from guesstree.solver.families import families
from guesstree.solver.game import Game
from guesstree.solver.losses.engine import LossEngine
from guesstree.solver.losses.kernels.records import NO, YES

WORDS = bundled("accepted")


def by_families(engine: LossEngine, openers: list[int], largest: int, effort: int) -> list[int]:
    """The openers that none of the largest families refutes."""
    for family in families(WORDS)[:largest]:
        alone = replace(engine.top, candidates=engine.game.scorer.indices(family))
        left = [opener for opener in openers if not engine.is_refuted(alone, effort, opener)]
        if len(left) < len(openers):
            print(f"the family of {family[0]} leaves {len(left):,} openers", flush=True)
        openers = left
    return openers


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rules, settings = Rules(True, int(sys.argv[1])), Settings(guarantee=True, avoid="none")
    game = Game(Spec(WORDS, WORDS, rules, settings))
    engine = LossEngine(game, Crew(Budget(memory=4000))).ready()
    openers = by_families(engine, list(range(len(WORDS))), 60, 10**5)
    openers = by_families(engine, openers, 60, 10**7)
    for width in (16, 64):
        for opener in openers.copy():
            if (verdict := engine.verdict(engine.top, width, opener)) == YES:
                print(f"{WORDS[opener]} works.")
                return
            if verdict == NO:
                openers.remove(opener)
        print(f"width {width} leaves {len(openers):,} openers", flush=True)
    openers = by_families(engine, openers, 400, 10**6)
    undecided = [WORDS[o] for o in openers if not engine.is_refuted(engine.top, 2 * 10**9, o)]
    print(f"Undecided: {' '.join(undecided)}" if undecided else "No opener works.")


if __name__ == "__main__":
    main()
