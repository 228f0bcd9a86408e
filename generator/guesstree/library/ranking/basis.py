"""The facts that every row of a result carries, so that it can be cited alone."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import guesstree
from guesstree.library.ranking.figures import CUSTOM, protects_more
from guesstree.model.limits import GAME_GUESSES
from guesstree.model.results.ranking import Basis
from guesstree.model.spec import Spec
from guesstree.model.tree import Tree
from guesstree.model.words import Words, bundled_name, display

PROTECTS_MORE = (
    "{}'s stored tree must win every accepted word, unlike the others. That adds about 0.02 to its "
    "expected guesses, enough to cost it many places. For a fair rank, add --protect plausible."
)
"""A slow test checks the figure."""


def basis_of(spec: Spec, options: Mapping[str, Any]) -> Basis:
    """For a question, and the keywords that it was asked with."""
    named = ("guesses", "pool", "avoid", "protect", "weights", "past", "fold")
    terms = [f"{key} {name_of(options[key])}" for key in named if options[key] is not None]
    terms += [f"seed {options['seed']}"] * bool(options["seed"])
    terms += [f"after {' '.join(map(display, spec.fixed))}"] * bool(spec.fixed)
    return game_basis(spec, options["answers"], *terms)


def daily_basis(spec: Spec, options: Mapping[str, Any], trees: Iterable[Tree]) -> Basis:
    odd = [display(tree.opener) for tree in trees if protects_more(tree, spec)]
    return replace(basis_of(spec, options), caveat=PROTECTS_MORE.format(*odd) if odd else "")


def game_basis(game: Spec | Tree, source: object, *terms: str) -> Basis:
    """`source` is where the answers came from."""
    settings, limit = game.settings, game.rules.max_guesses
    has_history = bool(settings and (settings.past is not None or settings.on))
    return Basis(
        answers=list_name(game.answers, source),
        answer_count=len(game.answers),
        mode=game.mode.name,
        max_guesses=limit,
        weights="equal" if not game.weights else "history" if has_history else "custom",
        history_day=settings.history_day if settings and game.weights else None,
        terms="; ".join([f"limit {limit}"] * (limit != GAME_GUESSES) + list(terms)),
        version=guesstree.__version__,
    )


def list_name(words: Words, source: object) -> str:
    return bundled_name(words) or name_of(source)


def name_of(source: object) -> str:
    """A list's name, or a file's without its folder. It never starts as a formula does."""
    if not isinstance(source, str | os.PathLike):
        return CUSTOM
    name = Path(source).name.encode(errors="backslashreplace").decode()
    return name if name[:1].isalnum() else f"./{name}"
