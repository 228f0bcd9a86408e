"""A tree as an SVG picture: the opener above, and its branches in columns, the largest first.

Each step is the colours that a guess got, then the next guess. The picture has no style sheet and
no ids, which would leak into a notebook or a web page that holds it.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from guesstree.model.tree import Tree
from guesstree.model.words import is_right_to_left, tiles
from guesstree.render.pictures.positions import Branch, check_count, positions, shown
from guesstree.render.text.promise import count

MOST_STEPS = 120
"""With no depth given, the picture goes as deep as it can with this many steps."""
SHORT_COLUMN = 28
"""Up to so many rows stay in one column."""

# In pixels.
MARGIN = 16
ROW = 20
TILE = 16
TYPE = 13
SMALL = 11
LINK = 22
GAP = 6
KEY_WIDTH = 520

MONO = "Menlo, Consolas, 'DejaVu Sans Mono', monospace"
SANS = "Helvetica, Arial, 'DejaVu Sans', sans-serif"
INK, QUIET, RULE, BAR = "#1b1f23", "#565d64", "#8b9299", "#6f9fd0"


class Look(NamedTuple):
    """A tile differs from the others in lightness or in shape, so it needs no colour."""

    name: str
    fill: str
    letter: str
    rounding: float


LOOKS = {
    "B": Look("grey", "#e8eaec", QUIET, 0.1),
    "Y": Look("yellow", "#e3b421", "#000", 0.5),
    "G": Look("green", "#23703a", "#fff", 0.1),
}


@dataclass(frozen=True)
class _Step:
    """A position as it is drawn, or with none a remark on the branches that are left out."""

    position: Branch | None
    next: Sequence["_Step"] = ()
    remark: str = ""

    @property
    def rows(self) -> int:
        return sum(step.rows for step in self.next) or 1

    def levels(self) -> Iterator[Sequence["_Step"]]:
        """The steps under this one, a guess at a time."""
        level = self.next
        while level:
            yield level
            level = [below for step in level for below in step.next]


def draw(tree: Tree, *, depth: int | None = None, top: int | None = None) -> str:
    """The answers' games to `depth` guesses after the opener, with the `top` branches of each."""
    check_count("top", top)
    root = positions(tree, depth=depth, rescue=False)
    if depth is None:
        sizes = [len(level) for level in _steps(root, None, top).levels()]
        depth = max(1, sum(sum(sizes[: n + 1]) <= MOST_STEPS for n in range(len(sizes))))
    return _Picture(tree, _steps(root, depth, top)).svg()


def _steps(position: Branch, depth: int | None, top: int | None) -> _Step:
    if len(position.codes) == depth:
        return _Step(position)
    branches = sorted(position.next, key=lambda branch: -branch.candidates)
    kept = branches if top is None else branches[:top]
    steps = [_steps(branch, depth, top) for branch in kept]
    if rest := branches[len(kept) :]:
        answers = count(sum(branch.candidates for branch in rest), "answer")
        steps.append(_Step(None, remark=f"{count(len(rest), 'more code')}, {answers}"))
    return _Step(position, steps)


def _columns(steps: Sequence[_Step], width: float, gap: float) -> list[list[_Step]]:
    """The opener's branches in columns of even height, that together are about square."""
    heights = [step.rows * ROW + gap for step in steps]
    if sum(heights) <= SHORT_COLUMN * ROW:
        return [list(steps)] if steps else []
    number = max(1, round(sqrt(sum(heights) / width)))
    room = max(*heights, sum(heights) / number)
    while True:
        columns: list[list[_Step]] = []
        used = room
        for step, height in zip(steps, heights, strict=True):
            if used + height > room:
                columns.append([])
                used = 0
            columns[-1].append(step)
            used += height
        if len(columns) <= number:
            return columns
        room += ROW / 2


def _text_width(text: str, size: float) -> float:
    """In a fixed-width font, where East Asian letters take more."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return size * (0.61 * len(text) + 0.4 * wide)


def _add(parent: Element, tag: str, text: str | None = None, **attributes: str | float) -> Element:
    written = {
        name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 1):g}"
        for name, value in attributes.items()
    }
    element = SubElement(parent, tag, written)
    element.text = text
    return element


class _Picture:
    def __init__(self, tree: Tree, root: _Step) -> None:
        self.tree, self.root = tree, root
        self.levels = list(root.levels())
        self.is_mirrored = is_right_to_left(tree.opener)
        drawn = [step.position for level in self.levels for step in level if step.position]
        self.most = max((position.candidates for position in drawn), default=1)
        self.word_width = max((_text_width(shown(tree, one), TYPE) for one in drawn), default=0)
        self.box_width = self.word_width + _text_width(f"({self.most:,})", SMALL) + 2 * GAP
        remarks = [0.54 * SMALL * len(step.remark) for level in self.levels for step in level]
        self.step_width = LINK + max([tree.length * TILE + GAP + self.box_width, *remarks])
        self.top = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
        self.links: list[str] = []

    def svg(self) -> str:
        opener = tiles(self.tree.opener)
        _add(self.top, "title", f"The guess tree for {opener}: {self._figures()}")
        paper = _add(self.top, "rect", fill="#fff")
        lines = _add(self.top, "path", fill="none", stroke=RULE)
        self.body = _add(self.top, "g", font_family=MONO, font_size=SMALL, text_anchor="middle")
        self._tiles(opener, "B" * len(opener), MARGIN, MARGIN + TILE, 2 * TILE, is_played=False)
        left = MARGIN + 2 * TILE * len(opener) + 2 * GAP
        self._note(self._figures(), left, MARGIN + TILE, font_size=TYPE, fill=INK)
        right, bottom = self._branches(MARGIN + TILE / 2, MARGIN + 2 * TILE)
        if self.levels:
            bottom = self._key(bottom + ROW)
        right = max(right, left + 0.54 * TYPE * len(self._figures()), MARGIN + KEY_WIDTH)
        size = {"width": str(ceil(right + MARGIN)), "height": str(ceil(bottom + MARGIN))}
        paper.attrib |= size
        lines.set("d", "".join(self.links))
        self.top.attrib |= size | {"viewBox": "0 0 {width} {height}".format(**size)}
        return tostring(self.top, encoding="unicode").replace("</g>", "</g>\n") + "\n"

    def _figures(self) -> str:
        tree, games = self.tree, self.tree.statistics
        mean = "weighted average" if tree.weights else "average"
        never = f", {len(games.missing):,} never solved" if games.missing else ""
        return (
            f"{count(len(tree.answers), 'answer')}{never}: "
            f"{tree.weighted_average:.3f} guesses on {mean}, {games.worst} at most"
        )

    def _branches(self, x: float, y: float) -> tuple[float, float]:
        """Draw the columns, hanging from this point. Gives their right and lower edges."""
        gap, bus = (GAP if len(self.levels) > 1 else 0), y + 2 * GAP
        start, bottom = x, y
        for column in _columns(self.root.next, len(self.levels) * self.step_width, gap):
            depth = len(list(_Step(None, column).levels()))
            for level in range(depth):
                middle = x + LINK + level * self.step_width + self.tree.length * TILE + GAP
                self._note(f"guess {level + 2}", middle, bus + ROW * 0.6)
            below = self._list(self.root, column, x, bus + ROW * 1.6, gap)
            self.links.append(f"M{start:g} {y:g}V{bus:g}H{x:g}v{ROW * 1.6:g}")
            x, bottom = x + round(depth * self.step_width) + 2 * GAP, max(bottom, below)
        return x - 2 * GAP - TILE / 2, bottom

    def _list(
        self, parent: _Step, steps: Sequence[_Step], x: float, y: float, gap: float = 0
    ) -> float:
        """Draw steps that branch off a line down from this point. Gives their lower edge."""
        assert parent.position
        guess, first = parent.position.guess, y
        # A masked word has one sign for each tile already.
        letters = shown(self.tree, parent.position)
        letters = letters if len(letters) == len(guess) else tiles(guess)
        for step in steps:
            self.links.append(f"M{x:.0f} {first:g}V{y:g}h{LINK / 2 - 2:g}")
            first, left = y, x + LINK / 2
            if step.position is None:
                self._note(step.remark, left, y, font_style="italic")
            else:
                self._tiles(letters, step.position.code, left, y, TILE)
                self._guess(step.position, left + len(guess) * TILE + GAP / 2, y)
            if step.next:
                end = left + len(guess) * TILE + GAP / 2 + self.box_width
                self.links.append(f"M{end + 2:.0f} {y:g}H{x + self.step_width:.0f}")
                self._list(step, step.next, x + self.step_width, y)
            y += step.rows * ROW + gap
        return y - gap - ROW / 2

    def _tiles(
        self, letters: str, code: str, x: float, y: float, size: float, *, is_played: bool = True
    ) -> None:
        row = _add(self.body, "g", transform=f"translate({x:.0f} {y:g})", font_weight="bold")
        pairs = list(zip(letters, code, strict=True))
        for place, (letter, tile) in enumerate(pairs[::-1] if self.is_mirrored else pairs):
            look, side = LOOKS[tile], size - 1
            square = {"x": place * size, "y": -side / 2, "width": side, "height": side}
            shape = _add(row, "rect", None, **square, rx=side * look.rounding, fill=look.fill)
            _add(row, "text", letter, x=place * size + side / 2, y=size / 4, fill=look.letter)
            if not is_played:
                shape.attrib |= {"fill": "none", "stroke": INK}
                row[-1].attrib |= {"fill": INK, "font-size": f"{size * SMALL / TILE:g}"}

    def _guess(self, position: Branch, x: float, y: float) -> None:
        """The word and its number of candidates, over a bar as long as that number."""
        box = _add(self.body, "g", transform=f"translate({x:.0f} {y:g})")
        length = (self.box_width - GAP) * position.candidates / self.most
        _add(box, "rect", x=GAP / 2, y=6.5, width=length, height=2.5, fill=BAR)
        style = {"font_weight": "bold"} if position.may_win else {}
        style |= {"direction": "rtl"} if self.is_mirrored else {}
        word, middle = shown(self.tree, position), (GAP + self.word_width) / 2
        _add(box, "text", word, x=middle, y=4.5, font_size=TYPE, fill=INK, **style)
        number = f"({position.candidates:,})"
        _add(box, "text", number, x=self.box_width - 2, y=4, fill=QUIET, text_anchor="end")

    def _key(self, y: float) -> float:
        for place, (tile, look) in enumerate(LOOKS.items()):
            self._tiles(" ", tile, MARGIN + 70 * place, y, TILE)
            self._note(look.name, MARGIN + 70 * place + TILE + 3, y)
        self._note("Play the word beside the colours that you got.", MARGIN + 210, y)
        counts = "The number in brackets and the bar count the answers that still fit."
        self._note(f"{counts} A bold word is one of them.", MARGIN, y + ROW)
        return y + 1.5 * ROW

    def _note(self, text: str, x: float, y: float, **style: str | float) -> None:
        usual: dict[str, str | float] = {"font_family": SANS, "font_size": SMALL, "fill": QUIET}
        _add(self.top, "text", text, x=x, y=y + 4, **usual | style)
