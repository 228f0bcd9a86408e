"""What `build` says about the tree that it made."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from guesstree.render.promise import cannot_lose, count, promise
from guesstree.render.terminal import figures
from guesstree.tree import Settings, Tree
from guesstree.words import display


def summary_lines(tree: Tree, files: Sequence[Path]) -> list[str]:
    """The opener, the figures, the promise, what is proved, and the files written."""
    return [
        f"Opener {display(tree.opener)}",
        *figures(tree.statistics),
        *promise(tree.answers, tree.rules, tree.statistics, tree.other_statistics),
        *_findings(tree),
        *(f"Wrote {file}" for file in files),
    ]


def summary_json(tree: Tree, files: Sequence[Path]) -> dict[str, object]:
    """The same for programs."""
    answers, others = tree.statistics, tree.other_statistics
    return {
        "opener": tree.opener,
        "answers": len(tree.answers),
        "total": answers.total,
        "average": answers.average,
        "worst": answers.worst,
        "histogram": answers.histogram,
        **asdict(tree.search),
        "cannot_lose": cannot_lose(tree.rules, answers, others),
        "others": {
            "solved": others.solved,
            "over_limit": len(others.over(tree.rules.max_guesses)),
            "missing": len(others.missing),
            "worst": others.worst,
        },
        "files": [str(file).encode(errors="backslashreplace").decode() for file in files],
    }


def _findings(tree: Tree) -> list[str]:
    search, settings, lines = tree.search, tree.settings or Settings(), []
    if search.repaired:
        subtrees = count(search.repaired, "subtree")
        lines.append(f"Repaired: the exact search rebuilt {subtrees} to fit the guess limit.")
    rival = "tree that cannot lose" if settings.guarantee else "tree"
    if settings.pool != "all":
        rival += f" with --pool {settings.pool}"
    if search.optimal:
        opener = "whatever its opener" if search.best_opener else "with this opener"
        lines.append(f"Proved optimal: no {rival}, {opener}, has a smaller total.")
    elif search.bound is not None and settings.guarantee:
        lines.append(f"The total is unproved; no tree with this opener is below {search.bound:,}.")
    elif search.bound is not None:
        lines.append(f"Unproved: the time limit ended the search. The bound is {search.bound:,}.")
    return lines
