"""The pocket card as a PDF. Python decides what goes where, and pocket.typ draws it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from guesstree.model.results.pocket import Pocket, PocketReport
from guesstree.model.results.problems import Rows
from guesstree.model.words import display, is_right_to_left, masked
from guesstree.render.paper.typeset import Data, Paper, Press, needs_serif, paper_size
from guesstree.render.text import pocket as text
from guesstree.render.text.promise import count

TEMPLATE = Path(__file__).with_name("pocket.typ")
MILLIMETRE = 72 / 25.4
WIDTH, HEIGHT = 85.6 * MILLIMETRE, 54 * MILLIMETRE
MARGIN = 7.5
GAPS = (6.5, 5, 3.5)
"""Between the boards of a column, in points: the first for which there is room."""
MOST_ON_A_CARD = 40
MOST_NAMED = 48
"""The answers that are printed beside one board. A crowded page names fewer."""


class Form(NamedTuple):
    """One way to fill a card, with sizes of type in points."""

    key_size: float
    board_size: float
    front: bool
    """Whether boards may stand on the front, under the directions."""
    back: bool

    @property
    def where(self) -> str:
        return "overleaf" if not self.front else "below or overleaf" if self.back else "below"


FORMS = (
    *(Form(size, size, front=True, back=False) for size in (8.5, 8, 7.5, 7)),
    *(Form(key, size, front=False, back=True) for key in (8.5, 7.5) for size in (7.5, 7, 6.5)),
    *(Form(size, 6.5, front=True, back=True) for size in (7, 6.5)),
)
"""The first that holds every exception is taken."""


class Style(NamedTuple):
    """One way to fill a page with boards."""

    size: float
    more_across: int
    """How many more boards stand side by side than on a card."""
    most_named: int | None = None


class Type(NamedTuple):
    """The type of a full page, with sizes in points."""

    key: float
    small: float
    narrowed: float
    """The width of the answers beside a board, as a share of their natural width."""
    styles: Sequence[Style]
    """The first that keeps to one page is taken."""
    overflow: Style
    """For boards that take several pages."""


USUAL = Type(
    10, 8, 0.85, (Style(10, 1), Style(8, 1), Style(7, 2, 14), Style(6.5, 2, 6)), Style(7, 2, 14)
)
LARGE = Type(14, 12, 1, (Style(16, 0), Style(14, 0), Style(12, 0)), Style(14, 0))


class Printed(NamedTuple):
    pdf: bytes
    is_card: bool
    """False for full pages: in large print, or where the exceptions outgrow a card."""


def print_card(report: PocketReport, paper: Paper, *, large: bool, colour: bool) -> Printed:
    """The PDF of a valid card. The same card gives the same bytes.

    Raises InputError if no available font has one of the letters.
    """
    card, (width, height) = report.card, paper_size(paper)
    type_ = LARGE if large else USUAL
    parents = {rows[:-1] for rows in card.exceptions}
    boards = [_board(card, rows, rows in parents) for rows in text.in_order(card)]
    opening = list(map(display, card.opening))
    words = [*opening, *(w for it in boards for w in (it["play"], *it["after"], *it["fitting"]))]
    small_print = text.small_print(report)
    letters = {*"".join(words), *(letter for letter in small_print if not letter.isascii())}
    data: Data = {
        "page": {"width": width, "height": height},
        "card": {"width": WIDTH, "height": HEIGHT, "margin": MARGIN},
        "right-to-left": is_right_to_left(card.opening[0]),
        "serif": needs_serif(letters),
        "colour": colour,
        "type": {"key": type_.key, "small": type_.small, "narrowed": type_.narrowed},
        "opening": opening,
        "promise": text.promise(report),
        "average": f"{report.average:.2f} on average",
        "small-print": small_print,
        "boards": boards,
        "across": 2 if len(card.opening[0]) <= 6 else 1,
    }
    press = Press.of(TEMPLATE, letters)
    forms = [{**form._asdict(), "steps": text.directions(card, form.where)} for form in FORMS]
    if not large and len(boards) <= MOST_ON_A_CARD:
        measured = press.query({**data, "forms": forms}, "heights")
        for form, drawn, (key, heights) in zip(FORMS, forms, measured, strict=True):
            for gap in GAPS:
                if faces := _faces(form, key, heights, data["across"], gap):
                    layout = {"form": {**drawn, "gap": gap}, "faces": faces}
                    return Printed(press.pdf({**data, **layout}), is_card=True)
    outgrown = f"Its {count(len(boards), 'exception')} outgrow a card. {text.way_to_a_card(card)}"
    page = {
        "steps": text.directions(card, "below"),
        "remark": "" if large else outgrown,
        "styles": list(map(tuple, type_.styles)),
        "overflow": tuple(type_.overflow),
    }
    return Printed(press.pdf({**data, **page}), is_card=False)


def _board(card: Pocket, rows: Rows, leads_on: bool) -> Data:
    fitting = [masked(word, card.avoided) for word in card.candidates(rows)]
    return {
        "codes": [code for _, code in rows],
        "after": [display(word) for word, _ in rows[len(card.opening) :]],
        "play": display(card.exceptions[rows]),
        "leads-on": leads_on,
        "fitting": fitting[:MOST_NAMED],
        "count": len(fitting),
    }


def _faces(
    form: Form, key: float, heights: Sequence[float], across: int, gap: float
) -> list[list[list[int]]]:
    """For each face of the card, the numbers of the boards in each column. Empty if some are left.

    `key` is the height of the directions. Columns are made as even as they can be.
    """
    room = HEIGHT - 2 * MARGIN
    if key > room:
        return []
    rooms = [(room - key - gap) * form.front] * across + [room] * (across * form.back)
    for spare in range(int(room), -1, -1):
        columns: list[list[int]] = []
        pending = list(range(len(heights)))
        for left in rooms:
            columns.append([])
            while pending and heights[pending[0]] <= left - spare:
                left -= heights[pending[0]] + gap
                columns[-1].append(pending.pop(0))
        if not pending:
            return [columns[at : at + across] for at in range(0, len(columns), across)]
    return []
