"""From a question to a pocket card: which words may be played, and which opening is kept."""

from collections.abc import Sequence
from math import inf

import numpy as np

from guesstree.model import conditions
from guesstree.model.errors import InputError, NoTreeError
from guesstree.model.policy import AWKWARD
from guesstree.model.progress import Progress, Watcher
from guesstree.model.results.pocket import Pocket
from guesstree.model.results.problems import Rows, spell
from guesstree.model.rules import Row, score
from guesstree.model.spec import Spec
from guesstree.model.words import bundled, name_some
from guesstree.solver.matrix import Indices
from guesstree.solver.pocket.board import Board, groups_of
from guesstree.solver.pocket.mending import Cost, Mender
from guesstree.solver.pocket.openings import STEPS, Added, Mark, Search
from guesstree.solver.pocket.totals import Totals

FINALISTS = 4
"""So many of the best openings get a thorough search for their exceptions, and all that tie."""


def make_card(spec: Spec, size: int, effort: int, watcher: Watcher, *, own_pool: bool) -> Pocket:
    """The best card found whose opening has `size` words and starts with `spec.fixed`.

    With `own_pool`, it keeps to the pool of the settings. Raises NoTreeError if none is found.
    """
    settings, left = spec.settings, spec.rules.max_guesses - size
    assert left >= 1 and len(spec.fixed) <= size
    usable = set(spec.guesses).difference(
        spec.policy.avoided, AWKWARD if settings.avoid != "none" else ()
    )
    pool = _own_pool(spec) & usable if own_pool else _usual_pool(spec, usable, size)
    outside = (set(spec.answers) if own_pool else usable) & usable - pool
    if len(pool.union(spec.fixed)) < size:
        raise InputError(
            f"There are too few words to choose from for an opening of {size}. "
            "Give longer lists, or fewer --words."
        )
    watcher(Progress("Preparing"))
    board = Board(spec, pool)
    tiers = board.indices(pool), board.indices(outside)
    given = tuple(board.index[word] for word in spec.fixed)
    choices = board.indices(pool.difference(spec.fixed))
    search = Search(Mender(board, *tiers, thorough=False), given, choices, size - len(given), left)
    marked = search.run(effort, settings.seed, watcher)

    watcher(Progress("Comparing"))
    totals = Totals(Mender(board, *tiers, thorough=True), _preference(board))
    cost, added = _winner(marked, given, left, totals)
    opening = (*given, *_most_telling_first(board, added))
    if cost.unmended:
        raise _no_card(spec, opening, left, totals.mender)
    exceptions = {
        _rows(board, played, trap[0]): board.words[guess]
        for played, trap, guess in totals.exceptions(opening, left)
    }
    words = tuple(board.words[word] for word in opening)
    in_order = dict(sorted(exceptions.items()))
    return Pocket(words, in_order, spec.answers, spec.guesses, spec.rules, settings.avoid)


def _own_pool(spec: Spec) -> set[str]:
    """A card keeps to a list's own words as far as it can, so the answers are not added to it."""
    words = spec.policy.pool_list
    return set(spec.policy.pooled(spec.answers, spec.guesses) if words is None else words)


def _usual_pool(spec: Spec, usable: set[str], size: int) -> set[str]:
    """The plain words in an English game; in another, its answers, if they are enough."""
    plain = set(bundled("plain"))
    if 2 * len(plain.intersection(spec.guesses)) > len(plain):
        return plain & usable
    answers = usable.intersection(spec.answers)
    return answers if len(answers) >= size else usable


def _preference(board: Board) -> Indices:
    """For each word, its rank: the game's first answers are the plainest, then the list's own."""
    classic, size = set(bundled("classic")), len(board.answers)
    keys = [(word not in classic, at >= size, word) for at, word in enumerate(board.words)]
    return np.argsort(sorted(range(len(keys)), key=keys.__getitem__))


def _winner(
    marked: list[tuple[Mark, Added]], given: Added, left: int, totals: Totals
) -> tuple[Cost, Added]:
    """The opening with the least cost, and among equals the least total."""
    board, mender = totals.board, totals.mender
    mender.deadline = board.steps + STEPS // 4
    best: tuple[Cost, float, Added] | None = None
    for number, (mark, added) in enumerate(marked):
        if best and (board.steps > mender.deadline or (number >= FINALISTS and mark > best[:2])):
            break
        opening = (*given, *added)
        cost = mender.cost(board.traps(opening, left), left)
        if best is None or cost <= best[0]:
            entry = cost, inf if cost.unmended else totals.of(opening, left), added
            best = min(best or entry, entry)
    assert best
    return best[0], best[2]


def _most_telling_first(board: Board, added: Added) -> list[int]:
    """Answers first, for they may win at once. No other change of order alters the total."""
    size = len(board.answers)
    return sorted(added, key=lambda word: (word >= size, -len(np.unique(board.codes[word]))))


def _rows(board: Board, played: Sequence[int], answer: int) -> Rows:
    words = (board.words[guess] for guess in played)
    return tuple(Row(word, score(word, board.words[answer])) for word in words)


def _no_card(spec: Spec, opening: Sequence[int], left: int, mender: Mender) -> NoTreeError:
    """With one or two guesses left, every guess was tried in every trap of a given opening."""
    board = mender.board
    traps = groups_of(board.traps(opening, left))
    trap = min((trap for trap in traps if mender.mend(trap, left).cost.unmended), key=len)
    family = tuple(sorted(board.words[answer] for answer in trap))
    proved = len(spec.fixed) == len(opening) and left <= 2
    words = tuple(board.words[word] for word in opening)
    wins = f"always wins within {spec.rules.max_guesses} guesses"
    if proved:
        verdict = f"No card{conditions.opening(words)} {wins}."
    elif spec.fixed:
        verdict = f"Found no card{conditions.opening(spec.fixed)} and {wins}."
    else:
        verdict = f"Found no card that {wins}."
    if left == 1:
        cause = "only one guess is left"
    elif left == 2:
        cause = "no word that the card may play tells them all apart"
    else:
        cause = f"no way was found to finish in {left} guesses"
    return NoTreeError(
        f"{verdict} After {spell(_rows(board, opening, trap[0]))}, the answers "
        f"{name_some(family, hidden=spec.policy.avoided)} fit, and {cause}. "
        "Try other words, another --words, or a higher --max-guesses.",
        proved=proved,
        family=family,
    )
