"""The look-up that a page shows when scripts are off: nested <details> for the answers' games."""

from collections.abc import Sequence
from html import escape

from guesstree.model.rules import split, tile_order
from guesstree.model.tree import Node, Tree
from guesstree.model.words import display, is_right_to_left, masked

MOST_LINES = 5000
"""Past this, the deepest guesses are left out, so that the page stays small."""

TILES = str.maketrans({"B": "·", "Y": "<i>Y</i>", "G": "<b>G</b>"})

Branch = tuple[str, Node, list["Branch"]]


def lookup(tree: Tree) -> str:
    """The markup. An avoided word is masked until its line is opened."""

    def lines(branches: list[Branch], depth: int) -> str:
        return "".join(line(*branch, depth - 1) for branch in branches if depth > 1)

    def line(code: str, node: Node, branches: list[Branch], depth: int) -> str:
        head = f"<q>{code.translate(TILES)}</q> {escape(masked(node.guess, tree.avoided))}"
        below = lines(branches, depth)
        if node.guess in tree.avoided:
            below = f"<p>Play {escape(display(node.guess))}</p>{below}"
        return f"<details><summary>{head}</summary>{below}</details>" if below else f"<p>{head}"

    top = _branches(tree.root, tree.answers)
    depth, is_whole = _depth(top)
    cut = "" if is_whole else f"<p class=quiet>This list stops at guess {depth}.</p>"
    direction = "rtl" if is_right_to_left(tree.opener) else "ltr"
    return f"{cut}<div class=lookup dir={direction}>{lines(top, depth)}</div>"


def _branches(node: Node, words: Sequence[str]) -> list[Branch]:
    groups = split(node.guess, words) if node.next else {}
    codes = sorted(groups.keys() & node.next, key=tile_order)
    return [(code, node.next[code], _branches(node.next[code], groups[code])) for code in codes]


def _depth(level: list[Branch]) -> tuple[int, bool]:
    """How many guesses deep the list goes, and whether that is to the end."""
    depth, size = 1, 0
    while level and (size := size + len(level)) <= MOST_LINES:
        level = [branch for _, _, branches in level for branch in branches]
        depth += 1
    return depth, not level
