"""The errors for a search that ends without a tree."""

from dataclasses import replace

from guesstree.model.conditions import opening, protected_word, restrictions
from guesstree.model.errors import NoTreeError
from guesstree.model.spec import Refusal
from guesstree.solver.families import describe, families
from guesstree.solver.game import Game, Position


def no_tree_from(game: Game, position: Position, *, proved: bool) -> Refusal:
    """The error for a position that could not be finished: the start, or one after the opening."""
    spec, rows = game.spec, position.rows
    spec = replace(spec, fixed=spec.fixed or tuple(row.guess for row in rows[:1]))
    opener = opening(spec.fixed)
    word = protected_word(spec.objective)
    task = f"solves every {word} {_within(game)}"
    if proved:
        verdict = f"No tree{opener} {task}. This is proved."
    else:
        verdict = f"No tree{opener} was found that {task}. "
        more = "; more --effort may find one" * spec.objective.minds_losses
        verdict += f"This is not proved{more}."
    words = tuple(sorted(game.scorer.words(position.words)))
    family = next(iter(families(words)), words)
    after = f" after {' '.join(row.code for row in rows)}" if rows else ""
    among = f"{len(words):,} words, among them " if len(family) < len(words) else ""
    message = f"{verdict} The obstacle{after}: {among}{describe(family, spec.policy.avoided)}."
    error = Refusal(message, proved=proved, family=family)
    error.spec = spec
    return error


def out_of_time() -> NoTreeError:
    """The error for a time limit that came before any tree."""
    return NoTreeError(
        "The time limit came before any tree was found. Nothing is proved. "
        "Try a longer --time-limit."
    )


def _within(game: Game) -> str:
    options = restrictions(game.policy, game.guesses)
    return f"within {game.limit} guess{'es' * (game.limit != 1)}{game.mode.phrase}{options}"
