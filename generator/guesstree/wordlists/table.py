"""A word list that is one column of a table, beside counts, dates or the like."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from guesstree.errors import InputError
from guesstree.text import MAX_TITLE_LINES, Line, Note, is_letters, note_skipped
from guesstree.wordlists.headings import is_heading
from guesstree.words import normalise

SAMPLE = 500
"""How many lines show a table's layout."""

NO_VALUE = {"", "-", "?", "na", "n/a", "nan", "inf", "infinity", "null", "none"}
TOTALS = {"total", "totals", "grand total", "sum", "summe", "gesamt", "totale", "totaal"}


class Record(NamedTuple):
    """A line of the table, seen from the column of words."""

    line: Line
    word: str
    beside: list[str]

    @property
    def has_number(self) -> bool:
        return any(map(_has_digit, self.beside))

    @property
    def is_labels(self) -> bool:
        """Whether there is text, and only text, where the numbers belong."""
        cells = (cell for cell in self.beside if not cell.startswith("#"))
        return not self.has_number and any(cell.lower() not in NO_VALUE for cell in cells)


def column_entries(lines: list[Line], note: Note) -> list[Line] | None:
    """The column of words, or None if the lines are not a table."""
    separator = _separator(lines[:SAMPLE])
    sample = [_cells(line, separator) for line in lines[:SAMPLE]]
    if not _is_table(sample):
        return None
    column, length = _word_column(sample)
    records = [_record(line, _cells(line, separator), column) for line in lines]
    start = _first_data(records, length)
    for record in records[:start]:
        note_skipped(record.line, "a title or header", note)
    titles, body = {record.line.text for record in records[:start]}, records[start:]
    if len(body) > 2 and _is_total(body[-1], body[:-1]):
        note_skipped(body.pop().line, "a row of totals", note)
    note(f"read the words in column {column + 1} and skipped the other columns.")
    found = []
    for line, word, _ in body:
        if line.text in titles:
            note_skipped(line, "a repeated header", note)
        elif not word:
            raise InputError(f"line {line.number} has no word in column {column + 1}.")
        else:
            found.append(Line(line.number, word))
    return found


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _separator(lines: list[Line]) -> str | None:
    """The separator on at least half of the lines; None for spaces."""
    texts = [re.sub(r"(?<=\d)[,:](?=\d)", "", line.text[:1000]).strip() for line in lines]
    texts = texts[len(texts) // 2 :]
    return next((s for s in "\t;,|:" if 2 * sum(s in text for text in texts) >= len(texts)), None)


def _cells(line: Line, separator: str | None) -> list[str]:
    """The first cells of the line."""
    text = line.text[:10_000]
    if separator is None:
        return [cell.strip("\"'") for cell in text.split()]
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    return [cell.strip().strip("'") for cell in cells]


def _is_table(rows: list[list[str]]) -> bool:
    """Whether most rows have words beside numbers, or a header names one column of several."""
    body = rows[len(rows) // 2 :]
    mixed = sum(any(map(is_letters, row)) and any(_is_number(cell) for cell in row) for row in body)
    if 2 * mixed > len(body):
        return True
    filled = [[cell for cell in row if cell] for row in rows]
    return (
        len(rows) > 2
        and sum(map(is_heading, filled[0])) == 1
        and all(len(row) == len(rows[0]) > 1 for row in rows)
        and len({len(normalise(cell)) for row in filled[1:] for cell in row}) > 1
        and len(filled[0]) > 1
    )


def _is_number(cell: str) -> bool:
    """Whether the cell is a count, share, date or time, as opposed to a mistyped word."""
    return re.fullmatch(r"[\W\d]*+(?:[eETZkKM][\W\d]*+){0,2}", cell) is not None and _has_digit(
        cell
    )


def _word_column(rows: list[list[str]]) -> tuple[int, int]:
    """The column with the most different words of one length, and that length."""
    words: dict[tuple[int, int], set[str]] = {}
    start = next((n + 1 for n, row in enumerate(rows[:MAX_TITLE_LINES]) if _names_columns(row)), 0)
    for row in rows[start:] or rows:
        if start or any(map(_has_digit, row)) or not any(map(_has_digit, rows[-1])):
            for column, word in enumerate(map(normalise, row)):
                if is_letters(word):
                    words.setdefault((column, len(word)), set()).add(word)
    if not words:
        raise InputError("no column of the table holds words.")
    named = {n for n, cell in enumerate(rows[start - 1]) if start and is_heading(cell)}
    sizes = Counter({key: len(found) for key, found in words.items() if key[0] in named})
    sizes = sizes or Counter({key: len(found) for key, found in words.items()})
    (column, length), most = sizes.most_common(1)[0]
    for (rival, _), size in sizes.items():
        if rival != column and size >= 0.9 * most:
            raise InputError(
                f"columns {min(column, rival) + 1} and {max(column, rival) + 1} both hold words. "
                "Keep one, or put the header 'word' above the right one alone."
            )
    return column, length


def _names_columns(row: list[str]) -> bool:
    """Whether the row names a column of words, and the others in text."""
    labels = [cell for cell in row if cell.lower() not in NO_VALUE]
    return len(labels) > 1 and any(map(is_heading, row)) and not any(map(_is_number, row))


def _record(line: Line, cells: list[str], column: int) -> Record:
    return Record(line, "".join(cells[column : column + 1]), cells[:column] + cells[column + 1 :])


def _first_data(records: list[Record], length: int) -> int:
    """The index of the first record below the title and the header."""
    top = records[:MAX_TITLE_LINES]
    start = next((n + 1 for n, r in enumerate(top) if is_heading(r.word) and r.is_labels), 0)
    numbered = 2 * sum(record.has_number for record in records) > len(records) - start
    width = len(records[-1].beside)

    def is_data(record: Record) -> bool:
        fits = len(normalise(record.word)) == length
        if not record.has_number:
            return fits and not record.is_labels and not is_heading(record.word)
        if start or (len(record.beside) == width and any(map(_is_number, record.beside))):
            return fits or not any(map(is_heading, record.word.split()))
        return fits and _is_number("".join(record.beside))

    if start and not numbered:
        return start
    return next((n for n in range(start, len(top)) if is_data(top[n])), max(start, len(top)))


def _is_total(last: Record, above: list[Record]) -> bool:
    """Whether the last row sums the others. TOTAL is a word too, so the name is not enough."""
    label = normalise(last.word).rstrip(":")
    if label not in TOTALS:
        return not label and any(normalise(cell) in TOTALS for cell in last.beside)
    if len(last.word) != len(above[-1].word) or last.word.istitle() > above[-1].word.istitle():
        return True
    sums = (_sum(r.beside[n] for r in above if n < len(r.beside)) for n in range(len(last.beside)))
    return any(
        total > 0 and math.isclose(total, _sum([cell]), rel_tol=1e-6)
        for total, cell in zip(sums, last.beside, strict=True)
    )


def _sum(cells: Iterable[str]) -> float:
    plain = (re.sub(r"[\s,%]", "", cell) for cell in cells)
    return sum(float(cell) for cell in plain if re.fullmatch(r"[0-9]*\.?[0-9]+", cell))
