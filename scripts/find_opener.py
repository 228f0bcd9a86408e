"""Search all openers for the best tree that cannot lose on the likely answers.

A guarantee never lowers a total. So only the openers whose optimal total without it is below the
best guaranteed total can do better, and each of those is searched. The argument is the effort.
"""

import sys

import guesstree
from guesstree.solver.budget import Budget
from guesstree.solver.exact.crew import Crew
from guesstree.solver.exact.engine import Engine
from guesstree.solver.game import Game
from guesstree.words import bundled


def contenders(to_beat: int) -> list[tuple[int, str]]:
    """The openers with an optimal total below `to_beat`, best first."""
    game = Game(bundled("likely"), bundled("accepted"), guesstree.Rules())
    start, crew = game.start(), Crew(Budget())
    engine = Engine(game, start, crew, many_openers=True).ready()
    totals = crew.run(
        lambda opener: engine.total(start, to_beat, opener),
        range(len(game.guesses)),
        lambda: guesstree.Progress("Screening"),
    )
    return sorted(pair for pair in zip(totals, game.guesses, strict=True) if pair[0] < to_beat)


def main() -> None:
    effort = int(sys.argv[1]) if sys.argv[1:] else 2
    tree = guesstree.build(answers="likely", guarantee=True)
    best, winner = tree.statistics.total, tree.opener
    for bound, opener in contenders(best):
        if bound >= best:
            break
        try:
            tree = guesstree.build(opener, answers="likely", guarantee=True, effort=effort)
        except guesstree.NoTreeError as failure:
            print(opener, bound, "impossible" if failure.proved else "none found", flush=True)
            continue
        print(opener, bound, tree.statistics.total, flush=True)
        best, winner = min((best, winner), (tree.statistics.total, opener))
    print("best:", winner, best)


if __name__ == "__main__":
    main()
