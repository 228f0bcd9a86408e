"""A tree as an outline of lines, and the outline cut into columns and pages."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby

from guesstree.model.rules import Row, is_win, split, tile_order
from guesstree.model.tree import Node, Tree

# These, and all lengths in a Line or a Column, are in units of the type size.
TILE = 0.7
GAP = 0.4
SIGN = 0.6
"""The width of a mark or a digit."""
BEFORE_NUMBER = 0.15
FIRST_INDENT = 1.15
INDENT = 0.6
GUTTER = 0.5
LEADING = 1.13
HEADING_LEADING = 1.75
NUMBER_LEADING = 1.4
AFTER_PATH = 0.4
MOST_PADDING = 2


@dataclass(frozen=True)
class Type:
    """The sizes of a sheet's type, in points."""

    sizes: Sequence[float]
    """For the words to play, largest first."""
    key: float
    small: float
    column: int
    """About how many lines make a column."""


USUAL = Type((11, 10, 9, 8.5, 8, 7.5, 7.25, 7, 6.75, 6.5), key=9, small=8, column=90)
LARGE = Type((18, 16, 15, 14, 13, 12.5, 12), key=13, small=12, column=50)


@dataclass(frozen=True)
class Line:
    """The last code of `rows`, and the word to play after it."""

    rows: tuple[Row, ...]
    guess: str
    candidates: int
    is_leaf: bool
    boxed: bool
    repeated: bool = False
    """The line stands at the top of a column only to show the path that the column continues."""

    number: int = 0
    """The number of the word's list, if that stands apart."""
    base: int = 1
    """The depth of the box or the numbered heading that the line stands under, or is."""

    @property
    def depth(self) -> int:
        return len(self.rows)

    @property
    def is_heading(self) -> bool:
        """Whether the line heads a numbered list. It gives the word again, with no code."""
        return self.depth == self.base > 1

    @property
    def height(self) -> float:
        return HEADING_LEADING if self.boxed else NUMBER_LEADING if self.is_heading else LEADING

    @property
    def indents(self) -> list[float]:
        """Where each list that holds the line starts. The first step, the commonest, is widest."""
        return [0, *(FIRST_INDENT + INDENT * level for level in range(self.depth - self.base - 1))]

    @property
    def extra_width(self) -> float:
        """What the line takes besides its code, its word and a mark."""
        if self.number and not self.is_heading:
            return SIGN * len(f"→{self.number}") + BEFORE_NUMBER
        return self.indents[-1]


@dataclass(frozen=True)
class Column:
    width: float
    lines: list[tuple[float, Line]]
    """Each line with its distance from the top."""


@dataclass(frozen=True)
class Space:
    """In points: the room on a page, the key's share of the first, a word in 1-point type."""

    width: float
    height: float
    key_height: float
    word_width: float


@dataclass(frozen=True)
class Layout:
    size: float
    pages: list[list[Column]]


def outline(tree: Tree, *, everything: bool, depth: int | None = None) -> list[Line]:
    """The lines in reading order: those that answers reach, or with `everything` all of them.

    With `depth`, they give only the first so many guesses of a game.
    """

    def below(node: Node, rows: tuple[Row, ...], answers: Sequence[str]) -> Iterator[Line]:
        if len(rows) + 1 == depth:
            return
        groups = split(node.guess, answers)
        for code in sorted(node.next, key=tile_order):
            if not is_win(code) and (everything or code in groups):
                child, path = node.next[code], (*rows, Row(node.guess, code))
                reaching = groups.get(code, [])
                lines = list(below(child, path, reaching))
                yield Line(path, child.guess, len(reaching), is_leaf=not lines, boxed=not rows)
                yield from lines

    return list(below(tree.root, (), tree.answers))


def second_guesses(tree: Tree) -> list[Line]:
    """The lines of the card."""
    return [replace(line, boxed=False) for line in outline(tree, everything=True, depth=2)]


def with_long_lists_whole(lines: Sequence[Line], most: int) -> list[Line]:
    """The outline, with each list that would spread over more than `most` lines drawn together.

    The lists under its words follow it, numbered in the order in which they are printed.
    """
    numbers, printed = count(1), []
    for box in _branches(lines, 1):
        pending = deque([box])
        while pending:
            branch = pending.popleft()
            head, *below = (replace(line, base=branch[0].depth) for line in branch)
            printed.append(head)
            if len(below) <= most:
                printed += below
                continue
            for first, *rest in _branches(below, head.depth + 1):
                number = next(numbers) if rest else 0
                printed.append(replace(first, is_leaf=True, number=number))
                if rest:
                    pending.append([replace(first, number=number), *rest])
    return printed


def _branches(lines: Sequence[Line], depth: int) -> list[list[Line]]:
    """Each line of this depth, followed by all that is under it."""
    return [list(branch) for _, branch in groupby(lines, lambda line: line.rows[:depth])]


def fit(lines: Sequence[Line], length: int, space: Space, sizes: Sequence[float]) -> Layout:
    """The layout in the largest type that takes no more pages than the smallest does."""
    fewest = len(_layout(lines, length, space, sizes[-1]).pages)
    layouts = (_layout(lines, length, space, size) for size in sizes)
    return next(layout for layout in layouts if len(layout.pages) <= fewest)


def _layout(lines: Sequence[Line], length: int, space: Space, size: float) -> Layout:
    """Each column is as wide as its widest line, and each page takes as many as fit."""
    by_rows = {line.rows: line for line in lines if not line.is_leaf}
    flat_width = length * TILE + GAP + space.word_width + SIGN + GUTTER
    room = space.width / size + GUTTER
    pages: list[list[Column]] = [[]]
    start = 0
    while start < len(lines):
        first = lines[start]
        above = (by_rows[first.rows[:depth]] for depth in range(first.base, first.depth))
        path = [replace(line, repeated=True) for line in above]
        height = space.height - (space.key_height if len(pages) == 1 else 0)
        placed = _filled(path, lines, start, height / size)
        width = flat_width + max(line.extra_width for _, line in placed)
        if pages[-1] and sum(column.width for column in pages[-1]) + width > room:
            pages.append([])
        else:
            pages[-1].append(Column(width, placed))
            start += len(placed) - len(path)
    return Layout(size, [_widened(page, room) for page in pages])


def _filled(
    path: Sequence[Line], lines: Sequence[Line], start: int, height: float
) -> list[tuple[float, Line]]:
    """The path, then the lines from `start` that fit. A bold word stays with its first line."""
    placed: list[tuple[float, Line]] = []
    top = 0.0
    for line in path:
        placed.append((top, line))
        top += line.height
    top += AFTER_PATH if path else 0
    for at in range(start, len(lines)):
        if at > start and top + lines[at].height > height:
            while len(placed) > len(path) + 1 and not placed[-1][1].is_leaf:
                placed.pop()
            break
        placed.append((top, lines[at]))
        top += lines[at].height
    return placed


def _widened(page: Sequence[Column], room: float) -> list[Column]:
    """The columns with the page's spare width shared among them."""
    spare = room - sum(column.width for column in page)
    return [replace(c, width=c.width + min(spare / len(page), MOST_PADDING)) for c in page]
