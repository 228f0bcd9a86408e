"""A tree's figures, as the fields of a row."""

from collections import defaultdict
from typing import Any

from guesstree.model.spec import Spec
from guesstree.model.tree import Tree

CUSTOM = "custom"
"""Stands for a list that has no name."""


def figures_of(tree: Tree) -> dict[str, Any]:
    figures, weights = tree.statistics, tree.weights
    mass: dict[int, float] = defaultdict(float)
    for word, length in figures.lengths.items():
        mass[length] += weights[word] if weights else 1
    whole = sum(mass.values())
    return {
        "total": figures.total,
        "average": figures.average,
        "weighted_average": tree.weighted_average if weights else None,
        "worst": figures.worst,
        "over_limit": len(tree.lost),
        "lost": tree.lost,
        "histogram": tuple(figures.histogram),
        "shares": tuple(mass[length] / whole for length in range(1, figures.worst + 1)),
    }


def daily_figures_of(tree: Tree, spec: Spec) -> dict[str, Any]:
    """As in `build --json`, the weighted average is there even if the weights are equal."""
    protect = tree.objective.protect
    return figures_of(tree) | {
        "weighted_average": tree.weighted_average,
        "protect": protect if isinstance(protect, str) else CUSTOM,
        "protects_more": protects_more(tree, spec),
    }


def protects_more(tree: Tree, spec: Spec) -> bool:
    """Only the default tree does."""
    return tree.objective.protect == "accepted" != spec.objective.protect
