"""The words at the head of a sheet: its promise, how to read it, and a worked example."""

import unicodedata
from collections.abc import Sequence

from guesstree.render.promise import count, promise
from guesstree.render.sheet_layout import Line, tile_order
from guesstree.rules import Row
from guesstree.tree import Tree
from guesstree.words import display


def _promise(tree: Tree) -> list[str]:
    return promise(tree.answers, tree.rules, tree.statistics, tree.other_statistics)


def card_promise(tree: Tree) -> str:
    """The promise of the tree, which the card alone does not keep."""
    return " ".join([*_promise(tree), "That is for the whole tree; this card only starts it."])


def tree_promise(tree: Tree, lines: Sequence[Line]) -> str:
    """The promise of the tree, narrowed to the answers if the lines leave branches out."""
    first, *rest = _promise(tree)
    if not rest or len(lines) + 1 >= sum(1 for _ in tree.root.walk()):
        return " ".join([first, *rest])
    others = count(len(tree.others), "other accepted word")
    return (
        f"{first} This sheet promises nothing for the {others}. "
        f"The sheet made with --all adds their branches. {rest[0]}"
    )


def card_directions(tree: Tree, lines: Sequence[Line], *, grid: bool) -> str:
    opener = display(tree.opener)
    if grid:
        find = (
            f"Play {opener}. Find the row for its first colours and the column for its last, and "
            "play the word there. The number counts the answers that still fit."
        )
    else:
        find = f"Play {opener}, find its colours, and play the word beside them. {_ORDER}"
    missing = "If your colours have no word, no answer gives them: check them again."
    return " ".join([find, missing, *_remarks(tree, lines)])


def tree_directions(tree: Tree, lines: Sequence[Line]) -> str:
    find = (
        f"Play {display(tree.opener)}, find its colours among the boxed headings, and play the "
        "word there. Find the colours that it gets below, skipping lines behind a bar, and play "
        "the word beside them. The lines behind a bar are the list for the word above them: "
        f"go on there, until all is green. {_ORDER} "
        "A column opens with the path that it continues, marked “…”. If your colours are not "
        "listed, a tile was misread or the word is not on this sheet."
    )
    return " ".join([find, *_remarks(tree, lines)])


_ORDER = "Every list is sorted tile by tile: grey, yellow, green."


def _remarks(tree: Tree, lines: Sequence[Line]) -> list[str]:
    limit = count(tree.rules.max_guesses, "guess", "guesses")
    remarks = []
    if any(not line.candidates for line in lines):
        remarks.append("Italics: only words outside the answer list fit.")
    if any(is_late(tree, line) for line in lines):
        remarks.append(f"“!” marks a guess past the limit of {limit}.")
    if unicodedata.bidirectional(tree.opener[0]) in ("R", "AL"):
        remarks.append("The leftmost tile is for a word's first letter.")
    return remarks


def is_late(tree: Tree, line: Line) -> bool:
    """Whether the line's word would be played after the limit."""
    return line.depth >= tree.rules.max_guesses


def example(tree: Tree, guesses: int) -> list[Row]:
    """An answer's game of about so many guesses that opens in all colours, early on the sheet."""
    lengths, guesses = tree.statistics.lengths, min(guesses, tree.rules.max_guesses)
    off = min((abs(length - guesses) for length in lengths.values()), default=0)
    games = (tree.game(word) for word in sorted(lengths) if abs(lengths[word] - guesses) == off)
    return min(games, key=lambda g: (-len(set(g[0].code)), tile_order(g[0].code)), default=[])
