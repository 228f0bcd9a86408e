"""The printed sheets: the card of second guesses, and the tree, whole or to some depth.

Python decides what goes where and sheet.typ draws it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import NamedTuple

from guesstree.model.errors import InputError
from guesstree.model.rules import Row, is_win
from guesstree.model.tree import Tree
from guesstree.model.words import display, is_right_to_left, tiles
from guesstree.render.paper import sheet_key as key
from guesstree.render.paper import sheet_layout as layout
from guesstree.render.paper.sheet_layout import Line, Space
from guesstree.render.paper.typeset import Data, Paper, Press, needs_serif, paper_size

MARGIN = 28
LONGEST_IN_GRID = 5
LARGEST_IN_GRID = 14
TEMPLATE = Path(__file__).with_name("sheet.typ")


def render_sheet(
    tree: Tree,
    *,
    card: bool = False,
    everything: bool = False,
    depth: int | None = None,
    paper: Paper = "a4",
    large: bool = False,
    colour: bool = False,
) -> bytes:
    """As `guesstree.render_sheet`, but the tree's claims are taken on trust."""
    if depth is not None and depth < 2:
        raise InputError(f"--depth counts the opener too, so it must be 2 or more, not {depth}.")
    if card and depth not in (None, 2):
        raise InputError(f"--card ends at the second guess. For --depth {depth}, leave it out.")
    form = _Form(paper, layout.LARGE if large else layout.USUAL, colour)
    if card or depth == 2:
        return _card(_Sheet(tree, layout.second_guesses(tree), key.example(tree, 3)[:2], form))
    outline = layout.outline(tree, everything=everything, depth=depth)
    lines = layout.with_long_lists_whole(outline, form.type.column)
    options = f"{' --large' * large}{' --colour' * colour}{' --paper letter' * (paper == 'letter')}"
    if depth and key.goes_deeper(tree, depth, everything=everything):
        game, title = key.example(tree, min(depth, 4))[:depth], f"the first {depth} guesses"
        promise = key.start_promise(tree, depth, " --all" * everything + options)
    else:
        game, title, depth = key.example(tree, 4), key.tree_title(tree, outline), None
        promise = f"{key.tree_promise(tree, outline, f' --all{options}')} {tree.checked}".strip()
    steps, directions = key.tree_directions(tree, lines, depth)
    return _Sheet(tree, lines, game, form).in_columns(_Words(title, promise, directions, steps))


def has_card(tree: Tree) -> bool:
    """False if the second guess is the same word whatever the colours."""
    seconds = [node.guess for node in tree.root.next.values()]
    return len(seconds) < 2 or len(set(seconds)) > 1


def _card(sheet: "_Sheet") -> bytes:
    """A grid where one fits the page, and otherwise a list."""
    tree, lines = sheet.tree, sheet.lines
    if not has_card(tree):
        raise InputError(
            f"The card gives the second guess, which is always {display(lines[0].guess)} "
            "in this tree. Print the sheet, without --card."
        )

    def words(*, grid: bool) -> _Words:
        directions = key.card_directions(tree, lines, grid=grid, counts=sheet.has_counts)
        return _Words(
            "the second guess", f"{key.card_promise(tree)} {tree.checked}".strip(), directions
        )

    grid = tree.length <= LONGEST_IN_GRID and sheet.in_grid(words(grid=True))
    return grid or sheet.in_columns(words(grid=False))


class _Words(NamedTuple):
    """What the key says."""

    title: str
    promise: str
    directions: str
    steps: Sequence[str] = ()
    """Numbered, before the directions."""


class _Form(NamedTuple):
    paper: Paper
    type: layout.Type
    colour: bool


@dataclass(frozen=True)
class _Sheet:
    """The lines to print, the game of the worked example, and the form to print them in."""

    tree: Tree
    lines: Sequence[Line]
    game: list[Row]
    form: _Form

    @property
    def has_counts(self) -> bool:
        """In large type, a cell of the grid has room only for its word."""
        return self.form.type is layout.USUAL

    def in_grid(self, words: _Words) -> bytes | None:
        """A table with a cell for every code: first tiles down, last tiles across.

        None if that would need smaller type than is allowed.
        """
        press, data, space = self._begin(words, [1])
        across = self.tree.length // 2
        heads = ["".join(code) for code in product("BYG", repeat=self.tree.length - across)]
        tails = ["".join(code) for code in product("BYG", repeat=across)]
        tile = self.form.type.key + 3
        side, top = len(heads[0]) * tile + 10, 2 * tile + 6
        width = min((space.width - side) / len(tails), 110)
        height = min((space.height - space.key_height - top - 2) / len(heads), 36)
        beside_word = 20 if self.has_counts else 12
        size = min((width - beside_word) / space.word_width, LARGEST_IN_GRID)
        if size < self.form.type.sizes[-1] or height < tile + 2:
            return None
        cells = {line.rows[0].code: self._entry(line) for line in self.lines}
        cells |= {head + tail: {} for head in heads for tail in tails if is_win(head + tail)}
        style = {"tile": tile, "side": side, "top": top, "width": width, "height": height}
        table = {"heads": heads, "tails": tails, "cells": cells, "counts": self.has_counts}
        return press.pdf({**data, "table": {**table, "style": {**style, "size": size}}})

    def in_columns(self, words: _Words) -> bytes:
        # The example's pages depend on the key's height, so the key is measured at its longest.
        press, data, space = self._begin(words, range(880, 879 + len(self.game)))
        fitted = layout.fit(self.lines, self.tree.length, space, self.form.type.sizes)
        data["key"]["marks"] = key.place_of_marks(
            [
                number
                for number, page in enumerate(fitted.pages, 1)
                for column in page
                if any(self._mark(line) == "◂" for _, line in column.lines)
            ]
        )
        style = {
            "size": fitted.size,
            "key-height": space.key_height,
            "tile": layout.TILE,
            "gap": layout.GAP,
            "gutter": layout.GUTTER,
        }
        return press.pdf({**data, "style": style, "pages": list(map(self._page, fitted.pages))})

    def _begin(self, words: _Words, marked_pages: Sequence[int]) -> tuple[Press, Data, Space]:
        """The press, the data for all but the body, and the room that is left for the body."""
        tree, (width, height) = self.tree, paper_size(self.form.paper)
        guesses = {tree.opener, *(line.guess for line in self.lines)}
        letters = sorted(set("".join(display(word) + tiles(word) for word in guesses)))
        footer = self.form.type.small + 4
        data: Data = {
            "page": {"width": width, "height": height, "margin": MARGIN, "footer": footer},
            "type": {"key": self.form.type.key, "small": self.form.type.small},
            "right-to-left": is_right_to_left(tree.opener),
            "serif": needs_serif(letters),
            "colour": self.form.colour,
            "key": {
                **words._asdict(),
                "title": words.title + f", {tree.rules.mode}" * tree.rules.mode.has_hints,
                "opener": display(tree.opener),
                "tiles": list(tiles(tree.opener)),
                "marks": key.place_of_marks(marked_pages),
                "example": [
                    {"word": display(guess), "code": code if turn < len(self.game) else None}
                    for turn, (guess, code) in enumerate(self.game, 1)
                ],
            },
        }
        # The promise may name a lost word that no line holds.
        named = (letter for letter in words.promise if not letter.isascii())
        press = Press.of(TEMPLATE, {*letters, *named})
        key_height, letter_width = press.query({**data, "letters": letters}, "sizes")
        room = width - 2 * MARGIN, height - 2 * MARGIN - footer
        return press, data, Space(*room, key_height, letter_width * tree.length)

    def _page(self, columns: Sequence[layout.Column]) -> Data:
        """The columns, and for the foot the range of their boxes and of their numbered lists."""

        def placed(top: float, line: Line) -> Data:
            place = {"top": top, "height": line.height, "indents": line.indents}
            return {**self._entry(line), **place, "repeated": line.repeated}

        lines = [line for column in columns for _, line in column.lines]
        codes = [line.rows[0].code for line in lines if line.depth == 1]
        numbers = [line.number for line in lines if line.is_heading]
        return {
            "columns": [
                {"width": column.width, "lines": [placed(*item) for item in column.lines]}
                for column in columns
            ],
            "codes": codes[:1] + codes[-1:],
            "numbers": numbers[:1] + numbers[-1:],
        }

    def _entry(self, line: Line) -> Data:
        return {
            "code": None if line.is_heading else line.rows[-1].code,
            "word": display(line.guess),
            "number": line.number,
            "bold": line.boxed or bool(line.number) or not line.is_leaf,
            "boxed": line.boxed,
            "candidates": line.candidates,
            "mark": self._mark(line),
        }

    def _mark(self, line: Line) -> str:
        if line.repeated or line.is_heading:
            return "…" * line.repeated
        if key.is_late(self.tree, line):
            return "!"
        return "◂" * (list(line.rows) == self.game[: line.depth])
