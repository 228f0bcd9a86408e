"""The sentences under a table or a chart, which let it be cited alone."""

from collections.abc import Sequence
from typing import NamedTuple

from guesstree.model.results.difficulty import Difficulty
from guesstree.model.results.ranking import Basis, Comparison, RankedOpener
from guesstree.model.words import BUNDLED
from guesstree.render.text.promise import count

WEIGHTS = {
    "equal": "no history (equal weights)",
    "history": "an undated history",
    "custom": "no history (custom weights)",
    "mixed": "mixed histories or weights",
}
MARK = "*"
"""On the opener that a caveat is about."""


class Caption(NamedTuple):
    notes: list[str]
    """How to read the figures."""
    source: list[str]


def source_lines(basis: Basis) -> list[str]:
    """The list, the mode, the history and the version."""
    name = f"the {basis.answers} list" if basis.answers in BUNDLED else basis.answers
    name = "a custom list" if name == "custom" else name
    mode = "mixed modes" if basis.mode == "mixed" else f"{basis.mode} mode"
    day = basis.history_day
    weights = f"history up to {day}" if day else WEIGHTS[basis.weights]
    return [
        f"{count(basis.answer_count, 'answer')} ({name}), {mode}, {weights}.",
        *([f"Options: {basis.terms}."] if basis.terms else []),
        f"Made with guesstree {basis.version}.",
    ]


def opener_caption(
    rows: Sequence[Comparison | RankedOpener], *, are_stored: bool = False
) -> Caption:
    """`are_stored` says that the openers were not named, but are those with stored trees."""
    mark, caveat = f"{MARK} " * any(row.protects_more for row in rows), rows[0].basis.caveat
    lines = [mark + caveat] if caveat else []
    if any(row.average is None and getattr(row, "bits", None) is None for row in rows):
        lines.append('"No tree" means that some answer is lost, whatever else is played.')
    if are_stored:
        lines.append("Only the openers with stored trees are ranked. Another word may do better.")
    if rows[0].protect:
        lines.append("A computer plays the games, by the guess trees of guesstree build --daily.")
        if rows[0].basis.weights != "equal":
            lines.append("Expected guesses and shares of games give likelier answers more weight.")
        if any(row.lost for row in rows):
            lines.append(_on_losses(rows[0].basis))
    return Caption(lines, source_lines(rows[0].basis))


def difficulty_caption(rows: Sequence[Difficulty]) -> Caption:
    first = rows[0]
    lines = [f"A computer plays each answer by {count(first.trees, 'guess tree')}."]
    if first.trees == 1:
        lines.append("One tree misleads: with another opener, other answers are hard.")
    if first.group:
        averages = ", ".join(f"{group} {mean:.2f}" for group, mean in first.group_averages.items())
        lines += [
            _on_groups(first),
            f"Compare answers only within a group. The groups average: {averages}.",
        ]
    elif first.basis.weights != "equal":
        lines.append("The trees favour likely answers, so unlikely ones look harder.")
    if any(row.lost_by for row in rows):
        lines.append(_on_losses(first.basis))
    return Caption(lines, source_lines(first.basis))


def _on_groups(row: Difficulty) -> str:
    """Only the groups that these answers have: another language has no classic list."""
    favoured, rest = "unused answers", "used ones"
    if "extra" in row.group_averages:
        favoured, rest = "unused classic answers", "extra answers (beyond that list) and used ones"
    line = f"The trees favour the {favoured}, so {rest} take longer and are lost more often."
    return line + " They also put off a few awkward words." * ("awkward" in row.group_averages)


def _on_losses(basis: Basis) -> str:
    limit = count(basis.max_guesses, "guess", "guesses")
    return f"A game of over {limit} is lost, and counts at its full length."
