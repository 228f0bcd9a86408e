"""A file of lines as a table: a CSV, words one after another, or a hunspell dictionary."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice, takewhile
from math import isclose
from statistics import mode

from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_COLUMNS, MAX_LINE_LENGTH, MAX_TITLE_LINES
from guesstree.model.words import normalise
from guesstree.reading.amounts import any_amount
from guesstree.reading.table import NO_VALUE, SAMPLE_ROWS, Row, Table
from guesstree.reading.text import Line, each_token, is_word, tokens

TOP_LINES = 500
"""So many lines show a file's layout. The lower half of them, the body, lies below any title."""

Lines = Iterator[tuple[int, str]]
Skip = Callable[[Line, str], None]
"""Receives each line that is left out, with the reason."""
Test = Callable[[str], bool]

_NUMBER = re.compile(r"(?=\D*\d)[\W\d]*+(?:[a-zA-Z][\W\d]*+){0,2}")
"""Figures with at most two letters among them, as in 12, 1e-5, 3k or 2021-06-19T00:00Z."""
_LABEL = re.compile(r"[^#\d]\D*")
"""Text with no figures that is no spreadsheet's error, as #REF! is."""
_TOTAL = re.compile(r"(?i)(grand )?(totaa?l[se]?|sum(me)?|gesamt):?")
_AROUND_A_WORD = " \t,;|\"'“”‘’"
_BULLETS = ("-", "*", "•")


def delimited_table(
    lines: Lines, is_heading: Test, is_named: Test, skip: Skip, length: int | None, tabular: bool
) -> Table:
    """The lines below any title. Unless `tabular` or under a header that the user has named, they
    may be just words, which make one column."""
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
    start, names = _heading(rows, body, separator, is_heading)
    if not (tabular or any(map(is_named, names)) or _has_columns(rows, names, separator)):
        return _words_table(lines, top, is_heading, skip, length)
    for line in top[:start]:
        skip(line, "a title or header")
    below = _rows(islice(lines, start, None), separator, names, skip)
    table = Table(_without_total(below, skip), names)
    table.has_point = separator == ","
    if names:
        table.header_line = top[start - 1].number
    else:  # a column that two rows reach is one, but a single long row has a stray separator
        widths = sorted(len(row) for _, row in table.sample)
        table.header = [""] * max([mode(map(len, body)), *widths[-2:-1]])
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
    return [cell[1:-1] if cell[:1] == cell[-1:] in ("'", '"') else cell for cell in cells]


def _rows(lines: Lines, separator: str | None, names: list[str], skip: Skip) -> Iterator[Row]:
    def rest_of_cell() -> Iterator[str]:
        yield from (f" {text}" for _, text in islice(lines, MAX_TITLE_LINES))
        raise csv.Error

    for count, (number, text) in enumerate(lines):
        if len(text) > MAX_LINE_LENGTH:
            raise InputError(f"line {number} is past the limit of {MAX_LINE_LENGTH:,} characters.")
        try:
            cells = _cells(text, separator, rest_of_cell())
        except csv.Error as error:
            raise InputError(f"line {number} opens a quote that is not closed.") from error
        if cells != names and text.strip(' \t"|:;,-=+'):
            yield number, cells
        elif count < TOP_LINES:
            skip(Line(number, text), "a repeated header" if cells == names else "a rule")


def _has_number(row: list[str]) -> bool:
    return any(map(_NUMBER.fullmatch, row))


def _label_lengths(row: list[str]) -> list[int]:
    return [len(normalise(c)) for c in row if c.lower() not in NO_VALUE and _LABEL.fullmatch(c)]


def _has_columns(rows: list[list[str]], header: list[str], separator: str | None) -> bool:
    """Whether the cells of a row differ in kind, so that they are not all words of one list."""
    body = rows[len(rows) // 2 :]
    with_figures = [row for row in body if re.search(r"\d", "".join(row)) and _label_lengths(row)]
    if 2 * len(with_figures) > len(body):
        return True
    if not separator or len(rows) < 2:
        return False
    if header:
        return any(map(_has_number, body)) or len(set(_label_lengths([*header, *chain(*body)]))) > 1
    grid = [row for row in rows if len(row) == len(body[0])]
    has_both = any(_has_number(row) and _label_lengths(row) for row in grid)
    differ = all(len(set(_label_lengths(row))) > 1 for row in body)
    return all(row in grid for row in body) and (has_both or differ)


def _heading(
    rows: list[list[str]], body: list[list[str]], separator: str | None, is_heading: Test
) -> tuple[int, list[str]]:
    """How many lines stand above a table's rows, and its header if the last of them is one."""
    width, last, top = mode(map(len, body)), rows[-1], rows[:MAX_TITLE_LINES]
    usual, is_numbered = list(map(_label_lengths, body)), any(map(_has_number, body))

    def may_be_header(row: list[str]) -> bool:
        fits = len(row) >= width if separator else len(row) == width
        return fits and not _has_number(row) and any(row[1:] or row)

    def is_title(row: list[str]) -> bool:
        lengths = _label_lengths(row)
        is_sentence = len(lengths) != len(usual[-1]) and row[0].istitle() > last[0].istitle()
        return is_sentence or (is_numbered and not _has_number(row) and lengths not in usual)

    for n, row in enumerate(top):
        if may_be_header(row) and any(map(is_heading, row)):
            return n + 1, row
        if _label_lengths(row) in usual and row[0].istitle() == last[0].istitle():
            break
    titles = list(takewhile(is_title, top[: len(rows) - 1]))
    return len(titles), titles[-1] if titles and is_numbered and may_be_header(titles[-1]) else []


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
    is_part = len(above) + 1 == SAMPLE_ROWS
    adds_up = (part and (isclose(all_, part) or (is_part and all_ > part)) for all_, part in pairs)
    return any(len(a) != len(b) or a.istitle() > b.istitle() or any(adds_up) for a, b in labels)


def _words_table(
    lines: Lines, top: list[Line], is_heading: Test, skip: Skip, length: int | None
) -> Table:
    """Every word of every line. A dictionary's line is one entry, even if it is a phrase."""
    rows = [[w for w in tokens(line.text) if w not in _BULLETS] or [""] for line in top]
    body = rows[len(rows) // 2 :]
    one_a_line = 2 * sum(len(row) == 1 for row in body) > len(body)
    if length and one_a_line and not top[-1].text.lstrip().startswith(_BULLETS):
        return Table(((n, [text.strip(_AROUND_A_WORD)]) for n, text in lines), [""])
    usual, start = length or mode(len(normalise(word)) for word in chain(*reversed(rows))), 0
    for line, below, row in zip(top[:MAX_TITLE_LINES], top[1:], rows, strict=False):
        # A word of the list's length is no title, and neither is a mistyped one.
        misfits = sum(len(word) != usual or not is_word(word) for word in map(normalise, row))
        is_capital = row[0].istitle() > rows[-1][-1].istitle()
        is_ruled = any(re.fullmatch(r"\s*(===+|---+)\s*", it.text) for it in (line, below))
        is_phrase = row[1:] and (
            misfits == len(row) or (one_a_line and (is_capital or misfits > 1))
        )
        stands_out = is_capital or below.number > line.number + 1 or any(map(is_heading, row))
        is_label = row[-1].endswith(":") or (stands_out and 2 * misfits >= len(row))
        if not (is_ruled or is_phrase or is_label or (is_capital and row == ["Words"])):
            break
        skip(line, "a title or header")
        start += 1
    found = ((n, word) for n, text in islice(lines, start, None) for word in each_token(text))
    return Table(((n, [word]) for n, word in found if word not in _BULLETS), [""])
