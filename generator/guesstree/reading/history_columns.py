"""Which columns of a history hold its answers, and which say whether and when each was used."""

import re
from typing import NamedTuple

from guesstree.model.errors import InputError
from guesstree.reading.amounts import any_amount
from guesstree.reading.columns import WORD_HEADINGS, Column, Columns, Role, has_heading
from guesstree.reading.dates import MONTH, readings

ANSWER = Role("word", "the answers", ("(.* )?(answer|solution)s?", WORD_HEADINGS))
DATE = Role("date", "the dates", ("date|datum|fecha|day", "(.* )?date( .*)?", "played|used"))
PUZZLE = Role(
    "puzzle",
    "the puzzle numbers",
    ("(puzzle|wordle|game|day)( (№|number|num|no|nr|id))?|days since launch", "№|number|num|no|nr"),
)
USED = Role("used", "the marks of used words", ("(is |was |already )?(used|played|past)|status",))
ROLES = (ANSWER, DATE, PUZZLE, USED)

YES = frozenset(("true", "yes", "y", "x", "✓", "✔", "✅", "used", "played", "past", *"123456789"))
NO = frozenset(("false", "no", "n", "✗", "❌", "unused", "0"))
_ABOUT_THE_GAME = "won|win|lost|solved|failed|correct|hard( mode)?|(is )?repeat(ed)?"
"""Headers of yes or no that cannot change whether the row's word was an answer."""
_SMALL = 31
"""A number up to this may be a score or the day of a month."""


class Layout(NamedTuple):
    """The columns that have a role."""

    word: Column
    date: Column | None
    puzzle: Column | None
    used: Column | None


def puzzle_number(cell: str) -> int | None:
    """The number in `№266`, `266.`, `1,266` or `284a`."""
    match = re.search(r"№(\d{1,5})", cell) or re.fullmatch(r"(\d,\d{3}|\d{1,5})(\.0|[.)ab])?", cell)
    return int(match[1].replace(",", "")) if match else None


def find_layout(columns: Columns) -> Layout:
    """Give the roles, and refuse a column without one that might change what the rows mean."""
    word = columns.pick_words(ANSWER)
    dated = [column for column in columns.free if column.share(readings) >= 0.5]
    used = columns.pick(USED, [column for column in columns.free if column not in dated], [])
    numbers = [column for column in columns.free if column not in dated and _numbers(column)]
    marked = [column for column in numbers if column.share(lambda cell: "№" in cell) >= 0.5]
    if not (marked or dated):
        marked = [c for c in numbers if not _has_header(c) and _counts_days(c, word)]
    puzzle = columns.pick(PUZZLE, numbers, marked)
    # Beside a column that says what was used, dates under another header may mean anything.
    likely = [c for c in dated if not (_is_one_date(c) or (_has_header(c) and (used or puzzle)))]
    date = columns.pick(DATE, dated + [c for c in columns.free if not c.values], likely)
    for column in columns.free:
        if not used and _is_flag(column):
            _ask(columns, USED, column, "says which words have been used")
        if date or _is_one_date(column):
            continue
        if has_heading(column.header, "month|year") or (not puzzle and _is_like_dates(column)):
            _ask(columns, DATE, column, "holds the dates")
        if not puzzle and max(_numbers(column), default=0) > max(_SMALL, len(column.values)):
            _ask(columns, PUZZLE, column, "holds the puzzle numbers")
    return Layout(word, date, puzzle, used)


def _ask(columns: Columns, role: Role, column: Column, meaning: str) -> None:
    """Refuse the file, unless the user has already said which column has the role."""
    if role.key in columns.choices:
        return
    advice = f"give {columns.option(role, column)}"
    if role is DATE and not column.share(readings):
        advice = "write each in one cell, with its year, as YYYY-MM-DD"
    raise InputError(
        f"the meaning of column {column} is not clear. If it {meaning}, {advice}. "
        f"If not, give {columns.option(role, 'none')}."
    )


def _has_header(column: Column) -> bool:
    return column.header not in ("", "key", "value")


def _is_one_date(column: Column) -> bool:
    """Whether every row has the same date under some header, as with the day of an export."""
    is_constant = (
        len(set(column.values)) == 1 and len(column.values) == len(column.table.sample) > 2
    )
    return is_constant and _has_header(column) and bool(readings(column.values[0]))


def _is_flag(column: Column) -> bool:
    values = {value.lower() for value in column.values}
    if values <= set("0123456789"):
        return bool(values) and values <= {"0", "1"} and len(column.values) > 2
    return values <= YES | NO and not has_heading(column.header, _ABOUT_THE_GAME)


def _is_like_dates(column: Column) -> bool:
    """Whether it holds months, or figures that are no number and no score such as 4/6."""

    def is_like_date(cell: str) -> object:
        is_known = any_amount(cell) is not None or re.fullmatch(r"\d+[.)]|[1-6]/6\*?", cell)
        return re.fullmatch(MONTH, cell.lower()) or (re.search(r"\d", cell) and not is_known)

    return column.share(readings) >= 0.5 or column.share(is_like_date) >= 0.5


def _numbers(column: Column) -> list[int]:
    """The column's whole numbers, if most of its cells are such."""
    if column.share(lambda cell: puzzle_number(cell) is not None) < 0.5:
        return []
    return [number for number in map(puzzle_number, column.values) if number is not None]


def _counts_days(column: Column, word: Column) -> bool:
    """Whether the numbers run on with hardly a gap, and are no row numbers or days of a month."""
    numbers = _numbers(column)
    is_run = len(set(numbers)) >= 0.9 * max(len(numbers), max(numbers) - min(numbers) + 1)
    return is_run and (min(numbers) > _SMALL or number_of_cigar(column, word) is not None)


def number_of_cigar(puzzle: Column, word: Column) -> int | None:
    """0 or 1, if the list gives that number to the game's first answer."""
    rows = (cells for _, cells in word.table.sample if word.cell(cells).lower() == "cigar")
    return next((n for cells in rows if (n := puzzle_number(puzzle.cell(cells))) in (0, 1)), None)
