"""Which columns of a history hold its answers, and which say whether and when each was used."""

import re

from guesstree.model.errors import InputError
from guesstree.reading.columns import WORD_HEADINGS, Column, Columns, Role, has_heading
from guesstree.reading.dates import MONTH, readings

_PUZZLE = "(puzzle|wordle|game|day)( (№|number|num|no|nr|id))?|days since launch"
ANSWER = Role("word", "the answers", ("(.* )?(answer|solution)s?", WORD_HEADINGS))
DATE = Role("date", "the dates", ("date|datum|fecha|day", "(.* )?date( .*)?", "played|used"))
PUZZLE = Role("puzzle", "the puzzle numbers", (_PUZZLE, "№|number|num|no|nr"))
USED = Role("used", "the marks of used words", ("(is |was |already )?(used|played|past)|status",))
ROLES = (ANSWER, DATE, PUZZLE, USED)

YES = frozenset(("true", "yes", "y", "x", "✓", "✔", "✅", "used", "played", "past", *"123456789"))
NO = frozenset(("false", "no", "n", "✗", "❌", "unused", "0"))
_UNHEADED = ("", "key", "value")
_ABOUT_THE_GAME = "won|win|lost|solved|failed|correct|hard( mode)?|(is )?repeat(ed)?"
"""Headers of yes or no that cannot change whether the row's word was an answer."""
_NO_DAY = re.compile(r"[12]?\d[.)]?|[\dxX]/6\*?|0?[.,]\d+|\D*")
"""What cannot place an answer in time: a small number, a score such as 4/6, a fraction, or text."""


def puzzle_number(cell: str) -> int | None:
    """The number in `№266`, `266.`, `1,266` or `284a`."""
    match = re.search(r"№(\d{1,4})", cell) or re.fullmatch(r"(\d,\d{3}|\d{1,4})(\.0|[.)ab])?", cell)
    return int(match[1].replace(",", "")) if match else None


def pick_roles(columns: Columns) -> tuple[Column, Column | None, Column | None, Column | None]:
    """The column for each of ROLES. One with no role that might change the meaning is refused."""
    word = columns.pick_words(ANSWER)
    dated = [column for column in columns.free if column.is_mostly(readings)]
    used = columns.pick(USED, [column for column in columns.free if column not in dated], [])
    numbers = [c for c in columns.free if c.is_mostly(lambda it: puzzle_number(it) is not None)]
    marked = [column for column in numbers if column.is_mostly(lambda cell: "№" in cell)]
    runs = [c for c in numbers if c.header in _UNHEADED and _counts_days(c, word) and not dated]
    puzzle = columns.pick(PUZZLE, numbers, marked or runs)
    # Under an unknown header, dates may be those of an export or a check.
    unheaded = [column for column in dated if column.header in _UNHEADED]
    fixed = [column for column in dated if len(set(column.values)) == 1 and column.values[2:]]
    varied = [column for column in dated if not (column in fixed or used or puzzle)]
    date = columns.pick(DATE, dated + [c for c in columns.free if not c.values], unheaded or varied)
    for column in columns.free:
        if not used and _is_flag(column):
            _ask(columns, USED, column)
        if date or column in fixed:
            continue
        if column in dated or has_heading(column.header, "month|year"):
            _ask(columns, DATE, column)
        elif not puzzle and _may_give_days(column):
            _ask(columns, PUZZLE if column in numbers else DATE, column)
    return word, date, puzzle, used


def _ask(columns: Columns, role: Role, column: Column) -> None:
    """Refuse the file, unless the user has already said which column has the role."""
    advice = f"give {columns.option(role, column)}"
    if role is DATE and not column.is_mostly(readings):
        advice = "write each in one cell, with its year, as YYYY-MM-DD"
    if role.key not in columns.choices:
        raise InputError(
            f"the meaning of column {column} is not clear. If it holds {role.noun}, {advice}. "
            f"If not, give {columns.option(role, 'none')}."
        )


def _counts_days(column: Column, word: Column) -> bool:
    """Whether the numbers run on with hardly a gap, and are no row numbers or days of a month."""
    numbers = [n for n in map(puzzle_number, column.values) if n is not None]
    is_run = len(set(numbers)) >= 0.9 * max(len(numbers), max(numbers) - min(numbers) + 1)
    return is_run and (min(numbers) > 31 or number_of_cigar(column, word) is not None)


def number_of_cigar(puzzle: Column, word: Column) -> int | None:
    """0 or 1, if the list gives that number to the game's first answer."""
    rows = (cells for _, cells in word.table.sample if word.cell(cells).lower() == "cigar")
    return next((n for cells in rows if (n := puzzle_number(puzzle.cell(cells))) in (0, 1)), None)


def _is_flag(column: Column) -> bool:
    values = {value.lower() for value in column.values}
    if all(map(str.isdigit, values)):
        return values <= {"0", "1"} and len(column.values) > 2
    is_yes_or_no = values <= (YES | NO) - set("23456789")
    return is_yes_or_no and not has_heading(column.header, _ABOUT_THE_GAME)


def _may_give_days(column: Column) -> bool:
    """Whether it holds months, or figures that might be dates or puzzle numbers."""
    has_figures = column.is_mostly(lambda cell: re.search(r"\d", cell))
    is_months = column.is_mostly(lambda cell: re.fullmatch(MONTH, cell.lower()))
    return is_months or (has_figures and not all(map(_NO_DAY.fullmatch, column.values)))
