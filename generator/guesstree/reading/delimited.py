"""A file of lines as a table: a CSV, words one after another, or a hunspell dictionary."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice
from math import isclose

from guesstree.model.errors import InputError
from guesstree.model.progress import Note
from guesstree.model.words import normalise
from guesstree.reading.amounts import any_amount
from guesstree.reading.table import MAX_COLUMNS, NO_VALUE, SAMPLE_ROWS, Row, Table
from guesstree.reading.text import (
    MAX_TITLE_LINES,
    Line,
    check_size,
    each_token,
    is_word,
    tokens,
    uncommented,
)

TOP_LINES = 500
"""So many lines show a file's layout. The lower half of them, the body, lies below any title."""
MAX_ROW = 100_000
"""The characters in one row of a table."""

Lines = Iterator[tuple[int, str]]
Skip = Callable[[Line, str], None]
"""Receives each line that is left out, with the reason."""
IsHeading = Callable[[str], bool]

_NUMBER = re.compile(r"(?=\D*\d)[\W\d]*+(?:[a-zA-Z][\W\d]*+){0,2}")
"""Figures with at most two letters among them, as in 12, 1e-5, 3k or 2021-06-19T00:00Z."""
_LABEL = re.compile(r"[^#\d]\D*")
"""Text with no figures that is no spreadsheet's error, as #REF! is."""
_CONTENT = re.compile(r"\w")
_TOTAL = re.compile(r"(?i)(grand )?(totaa?l[se]?|sum(me)?|gesamt):?")


def delimited_table(
    text: str,
    note: Note,
    is_heading: IsHeading,
    skip: Skip,
    length: int | None,
    *,
    tabular: bool,
    named: set[str],
) -> Table:
    """The lines below any title. Unless `tabular`, or headed by a name in `named`, they may be
    just words, as one column."""
    lines = uncommented(text, note)
    if not (first := list(islice(lines, TOP_LINES))):
        return Table([], [""])
    lines, top = chain(first, lines), [Line(number, line[:2000]) for number, line in first]
    if top[0].text.strip().isdigit() and any(re.match(r"\D+/", line.text) for line in top):
        # Hunspell: a count, and then entries such as `cigar/MS` or `dumpy po:adj`.
        stems = ((n, re.split(r"[/\t]| \w\w:", line, maxsplit=1)[:1]) for n, line in lines)
        return Table(islice(stems, 1, None), [""])
    separator = _separator(top[len(top) // 2 :])
    rows = [_cells(line.text, separator, iter(())) for line in top]
    body = rows[len(rows) // 2 :]
    width = Counter(map(len, body)).most_common(1)[0][0]
    header = _header(rows[:MAX_TITLE_LINES], body, width, separator, is_heading)
    names = [] if header is None else rows[header]
    is_named = not named.isdisjoint(map(normalise, names))
    if not (tabular or is_named or _has_columns(rows[header or 0 :], body, separator, bool(names))):
        check_size(max(map(text.count, " \t,;|")), dictionary=True)  # quicker than reading them all
        return _words_table(lines, top, is_heading, skip, length)
    start = _count_captions(rows) if header is None else header + 1
    for line in top[:start]:
        skip(line, "a title or header")
    below = _rows(islice(lines, start, None), separator, names, skip)
    table = Table(_without_total(below, skip), names, has_point=separator == ",")
    if names:
        table.header_line = top[start - 1].number
    else:  # a column that two rows reach is one, but a single long row has a stray separator
        table.header = [""] * max([width, *sorted(len(row) for _, row in table.sample)[-2:-1]])
    return table


def _separator(body: list[Line]) -> str | None:
    """The mark that the most lines hold, if half do. Those in quotes, 1,200 or 12:30 are none."""
    texts = [re.sub(r'"[^"]*"|(?<=\d)[,:](?=\d)', "", line.text) for line in body]
    counts = {mark: sum(mark in text for text in texts) for mark in "\t;|,:"}
    best = max(counts, key=counts.__getitem__)
    return best if 2 * counts[best] >= len(texts) else None


def _cells(text: str, separator: str | None, following: Iterator[str]) -> list[str]:
    """A line's cells. With no separator, spaces part them. A quoted cell may take further lines."""
    if separator and '"' in text:
        source = chain([text], following)
        cells = next(csv.reader(source, delimiter=separator, skipinitialspace=True))
    else:
        cells = text.split(separator, MAX_COLUMNS)
    cells = list(map(str.strip, cells[:MAX_COLUMNS]))
    if "'" in text or '"' in text:
        return [c[1:-1] if c[:1] == c[-1:] in ("'", '"') else c for c in cells]
    return cells


def _rows(lines: Lines, separator: str | None, names: list[str], skip: Skip) -> Iterator[Row]:
    def rest_of_cell() -> Iterator[str]:
        yield from (f" {text[:MAX_ROW]}" for _, text in islice(lines, MAX_TITLE_LINES))
        raise csv.Error

    for count, (number, text) in enumerate(lines):
        if len(text) > MAX_ROW:
            raise InputError(f"line {number} is longer than the limit of {MAX_ROW:,} characters.")
        if not _CONTENT.search(text):
            if count < TOP_LINES:
                skip(Line(number, text), "a rule")
            continue
        try:
            cells = _cells(text, separator, rest_of_cell())
        except csv.Error as error:
            raise InputError(f"line {number} opens a quote that is not closed.") from error
        if cells != names:
            yield number, cells
        elif count < SAMPLE_ROWS:
            skip(Line(number, text), "a repeated header")


def _has_number(row: list[str]) -> bool:
    return any(map(_NUMBER.fullmatch, row))


def _label_lengths(row: list[str]) -> list[int]:
    return [len(normalise(c)) for c in row if c.lower() not in NO_VALUE and _LABEL.fullmatch(c)]


def _has_columns(
    rows: list[list[str]], body: list[list[str]], separator: str | None, has_header: bool
) -> bool:
    """Whether the cells of a row differ in kind, so that they are not all words of one list."""
    with_figures = [row for row in body if re.search(r"\d", "".join(row)) and _label_lengths(row)]
    if 2 * len(with_figures) > len(body):
        return True
    if not separator or len(rows) < 2:
        return False
    if has_header:
        return len({len(normalise(cell)) for row in rows for cell in row if cell}) > 1
    if any(len(row) != len(body[0]) for row in body):
        return False
    grid = [row for row in rows if len(row) == len(body[0])]
    has_both = any(_has_number(row) and _label_lengths(row) for row in grid)
    return has_both or all(len(set(_label_lengths(row))) > 1 for row in body)


def _header(
    top: list[list[str]],
    body: list[list[str]],
    width: int,
    separator: str | None,
    is_heading: IsHeading,
) -> int | None:
    """The row of text with a known heading, or else the last one above the first number."""

    def shape(row: list[str]) -> list[object]:
        return [_has_number([cell]) or (len(cell), cell.istitle()) for cell in row]

    usual, is_numbered = list(map(shape, body)), any(map(_has_number, body))
    found = None
    for n, row in enumerate(top):
        is_wide_enough = len(row) >= width if separator else len(row) == width
        if is_wide_enough and not _has_number(row) and any(row[1:] if width > 1 else row):
            if any(map(is_heading, row)):
                return n
            is_all_labels = len(_label_lengths(row[:width])) + (not row[0]) == width
            if is_numbered and is_all_labels and not any(map(_has_number, top[:n])):
                found = None if shape(row) in usual else n
        if shape(row) in usual:
            break
    return found


def _count_captions(rows: list[list[str]]) -> int:
    """How many lines above a table with no header are unlike its last row."""
    last, usual = rows[-1], _label_lengths(rows[-1])
    for n, row in enumerate(rows[:MAX_TITLE_LINES]):
        lengths = _label_lengths(row)
        is_sentence = len(lengths) != len(usual) and row[0].istitle() > last[0].istitle()
        is_unlike = set(lengths).isdisjoint(usual) and _has_number(last) > _has_number(row)
        if not (is_sentence or is_unlike):
            return n
    return 0


def _without_total(rows: Iterator[Row], skip: Skip) -> Iterator[Row]:
    """The rows, less a last one that sums the others."""
    sample = list(islice(rows, SAMPLE_ROWS))
    yield from sample[:-1]
    for last in sample[-1:]:
        for row in rows:
            yield last
            last = row
        if len(sample) > 2 and _is_total(last[1], [cells for _, cells in sample[:-1]]):
            skip(Line(last[0], ",".join(last[1])), "a row of totals")
        else:
            yield last


def _is_total(last: list[str], above: list[list[str]]) -> bool:
    """TOTAL is a word too, so the row must also be written unlike the others, or add up."""
    labels = [pair for pair in zip(last, above[-1], strict=False) if _TOTAL.fullmatch(pair[0])]
    sums = (sum(any_amount(cell) or 0 for cell in cells) for cells in zip(*above, strict=False))
    pairs = zip((any_amount(cell) or 0 for cell in last), sums, strict=False)
    is_partial = len(above) + 1 == SAMPLE_ROWS
    adds_up = (
        part and (isclose(total, part) or (is_partial and total > part)) for total, part in pairs
    )
    return any(len(a) != len(b) or a.istitle() > b.istitle() or any(adds_up) for a, b in labels)


def _words_table(
    lines: Lines, top: list[Line], is_heading: IsHeading, skip: Skip, length: int | None
) -> Table:
    """Every word of every line. A dictionary's line is one entry, even if it is a phrase."""
    rows = [tokens(_unbulleted(line.text))[:MAX_COLUMNS] or [""] for line in top]
    body = rows[len(rows) // 2 :]
    one_a_line = 2 * sum(len(row) == 1 for row in body) > len(body)
    if length and one_a_line:
        return Table(((n, [_unbulleted(text).strip(" \t,;|\"'“”‘’")]) for n, text in lines), [""])
    sizes = Counter(len(normalise(word)) for word in chain(*body, (row[0] for row in rows)))
    usual, start = length or sizes.most_common(1)[0][0], 0
    for line, below, row in zip(top[:MAX_TITLE_LINES], top[1:], rows, strict=False):
        is_underlined = re.fullmatch(r"\s*(===+|---+)\s*", below.text)
        is_marked = below.number > line.number + 1 or any(map(is_heading, row))
        if not (is_underlined or _is_title(row, rows[-1], usual, one_a_line, is_marked)):
            break
        skip(line, "a title or header")
        start += 1
    lines = islice(lines, start, None)
    return Table(((n, [w]) for n, text in lines for w in each_token(_unbulleted(text))), [""])


def _unbulleted(text: str) -> str:
    text = text.lstrip()
    return text[2:] if text.startswith(("- ", "* ", "• ", "-\t", "•\t")) else text


def _is_title(row: list[str], last: list[str], length: int, one_a_line: bool, marked: bool) -> bool:
    """Whether a top line is a title. A word of the list's length is none, nor a mistyped one."""
    misfits = sum(len(word) != length or not is_word(word) for word in map(normalise, row))
    capitalised = row[0].istitle() > last[-1].istitle()
    if row[-1].endswith(":") or (capitalised and row == ["Words"]):
        return True
    if not any(map(str.isalpha, "".join(row))):
        return misfits == len(row)
    if row[1:] and (misfits == len(row) or (one_a_line and (capitalised or misfits > 1))):
        return True
    return 2 * misfits >= len(row) and (capitalised or marked)
