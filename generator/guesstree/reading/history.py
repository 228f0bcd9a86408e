"""Turning what a user gives for --past into the answers before a certain day.

Later rows may hold answers that the user has yet to play, and so may a row whose day cannot be
read. No message here quotes a word.
"""

import re
from collections.abc import Iterable, Mapping, Set
from datetime import date, timedelta
from itertools import islice, product
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from guesstree.files import read_bytes
from guesstree.model.alphabet import Alphabet
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_HISTORY_BYTES, MAX_WORDS
from guesstree.model.progress import Note, ignore
from guesstree.model.words import Words, bundled
from guesstree.reading import PastSource, dates
from guesstree.reading.columns import MARKS, Columns, Role, has_heading, parse_choices
from guesstree.reading.history_columns import (
    NO,
    ROLES,
    USED,
    YES,
    number_of_cigar,
    pick_roles,
    puzzle_number,
)
from guesstree.reading.lists import Entry, numbered
from guesstree.reading.table import NO_VALUE
from guesstree.reading.text import Line, check_size, decode, is_word, name_lines, naming, noun

ORDER = Role("order", "the order of the dates", ())

_PUZZLE_MARK = re.compile(
    r"(?i)(?:\b(?:wordle|puzzle|game|day) ?#? ?|#|(?<=\w )# )(\d,\d{3}|\d+)(?![\d/]|[-.]\d)"
)
"""As in `#123`, `Wordle 1,234` or `Day #12`, but not in `Wordle 2022-03-01`."""
_NUMBER_HEADING = re.compile(r'#(?= ?[,;|\t"])')
"""The header in `#,Date,Answer`."""
_COLON = re.compile(r"(№\d+|\d{4}-\d\d-\d\d): (?=\w)")
"""The colon in `№1, 2021-06-20: REBUT`, which parts two cells as the comma does."""
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


class Played(NamedTuple):
    """A past answer. Either all of a history's answers have a day, or none has."""

    day: date | None
    word: str
    line: int


def past_answers(
    source: PastSource,
    answers: Words,
    on: date,
    *,
    encoding: str | None = None,
    column: str | None = None,
    fold: str = "",
    note: Note = ignore,
) -> list[Played]:
    """The answers of the days before `on`, oldest first, or all those of a list with no dates."""
    if isinstance(source, Mapping | Set):
        raise InputError("The past answers must be a path, or a sequence of words, oldest first.")
    alphabet, length = Alphabet.of(fold, "".join(answers)), len(answers[0])
    on = date(on.year, on.month, on.day)  # a datetime does not compare with a date
    if not isinstance(source, str | PathLike):
        with naming("The past answers", note) as remark:
            past = _undated(numbered(source), "entry", length, alphabet, remark)
            return _known(past, "entry", answers, remark)
    content = read_bytes(Path(source))
    with naming(source, note) as remark:
        if len(content) > MAX_HISTORY_BYTES:
            raise InputError(f"a history has the limit of {MAX_HISTORY_BYTES // 2**20} MB.")
        file = _File(decode(content, encoding), column, length, alphabet)
        return _known(file.answers_before(on, remark), file.unit, answers, remark)


class _File:
    """A history's rows, and the roles of its columns."""

    def __init__(self, text: str, column: str | None, length: int, alphabet: Alphabet) -> None:
        self.length, self.alphabet = length, alphabet
        self.skipped: list[int] = []
        # Each date is put in one piece, and № stands for a puzzle's mark, as # starts a comment.
        text = _PUZZLE_MARK.sub(lambda n: f"№{n[1].replace(',', '')}", dates.with_plain_dates(text))
        text = _COLON.sub(r"\1, ", _NUMBER_HEADING.sub("№", text))
        choices, tabular = parse_choices(column), 2 * text.count("№") > max(2, text.count("\n"))
        self.columns = Columns(text, ROLES, choices, ignore, length, tabular, self._skip)
        self._hide_words_in_names()
        self.word, self.date, self.puzzle, self.used = pick_roles(self.columns)
        self.unit, rows = self.word.table.unit, list(islice(self.word.table.rows, MAX_WORDS + 1))
        check_size(len(rows))
        self.rows = [row for row in rows if self._is_used(*row)]

    def answers_before(self, on: date, note: Note) -> list[Played]:
        if not (self.date or self.puzzle):
            entries = ((line, self.word.cell(cells)) for line, cells in self.rows)
            past = _undated(entries, self.unit, self.length, self.alphabet, note)
            self.columns.note_possible_header(ROLES[0], self.word, note)
        elif past := sorted(self._dated(on)):
            note(f"read {len(past):,} past {noun(len(past), 'answer')}, up to {past[-1].day}.")
        else:
            raise InputError(f"it has no answer from before {on}.")
        if skipped := sorted(set(self.skipped) - {self.word.table.header_line}):
            note(f"skipped {name_lines(skipped, self.unit)}, with no day's answer.")
        if self.columns.free:
            roles = zip(ROLES, (self.word, self.date, self.puzzle, self.used), strict=True)
            places = [f"{role.noun} in column {column}" for role, column in roles if column]
            note(f"read {' and '.join(places)}, and no other column.")
        return past

    def _skip(self, line: Line, _reason: str) -> None:
        self.skipped.append(line.number)

    def _hide_words_in_names(self) -> None:
        """A JSON key may be tomorrow's answer, so messages call such a column by its number."""
        known = "|".join(("value", *(heading for role in ROLES for heading in role.headings)))
        for column in self.columns.free:
            parts = [] if column.table.header_line else re.findall(r"[^\W\d_]+", column.name)
            if any(self._words(part) and not has_heading(part, known) for part in parts):
                column.name = str(column.number)

    def _is_used(self, line: int, cells: list[str]) -> bool:
        mark = self.used.cell(cells).lower() if self.used else "yes"
        if mark not in YES and mark not in NO and mark not in NO_VALUE:
            raise InputError(
                f"{self.unit} {line} has neither yes nor no in column {self.used}. If that does "
                f"not say which words have been used, give {self.columns.option(USED, 'none')}."
            )
        return mark in YES

    def _words(self, cell: str) -> list[str]:
        """The answer in a cell, or the two in `march/rebut`, without marks and remarks."""
        parts = re.findall(r"[^\s/,;&()]+", _REMARK.sub(" ", cell[:200]).strip() or cell[:200])
        words = [self.alphabet.word(part.strip(MARKS)) for part in parts]
        return words if all(len(word) == self.length and is_word(word) for word in words) else []

    def _dated(self, on: date) -> Iterable[Played]:
        played: dict[tuple[date, str], Played] = {}
        for (line, cells), day in zip(self.rows, self._days(on), strict=True):
            words, place = self._words(self.word.cell(cells)), f"{self.unit} {line}"
            if day and day < on:
                if not words:
                    raise InputError(f"{place} has no word of {self.length} letters for {day}.")
                played |= {(day, word): Played(day, word, line) for word in words}
            elif not (day or self._is_unused(cells)):
                if words:
                    raise InputError(
                        f"{place} has no date or puzzle number that can be read. "
                        "Give it one real day, written like the others or as YYYY-MM-DD."
                    )
                self.skipped.append(line)
        return played.values()

    def _is_unused(self, cells: list[str]) -> bool:
        """Whether the row leaves its day blank. A date in the wrong column is no blank."""
        is_shifted = len(cells) < len(self.word.table.header) and any(map(dates.readings, cells))
        told = [column.cell(cells).lower() for column in (self.date, self.puzzle) if column]
        return NO_VALUE.issuperset(told) and not is_shifted and not self.used

    def _days(self, on: date) -> list[date | None]:
        """Each row's day, by its date or else its number. Any day from `on` onwards is `on`."""
        written = [dates.readings(self.date.cell(row)) if self.date else {} for _, row in self.rows]
        first, *others = self._orders(written)
        days = [dates.day_until(on, dated, first) for dated in written]
        for order, (n, dated) in product(others, enumerate(written)):
            if days[n] and dates.day_until(on, dated, order) not in (None, days[n]):
                both = (f"{dates.in_words(date(*dated[o]))} ({o})" for o in (first, order))
                options = (self.columns.option(ORDER, o) for o in (first, order))
                raise InputError(
                    f"the date on {self.unit} {self.rows[n][0]} could be {' or '.join(both)}, and "
                    f"no other date settles it. Give {' or '.join(options)}."
                )
        start = (self.puzzle and number_of_cigar(self.puzzle, self.word)) or 0
        for n, (_, cells) in enumerate(self.rows):
            number = puzzle_number(self.puzzle.cell(cells)) if self.puzzle else None
            if number is not None and not written[n]:
                days[n] = min(on, dates.FIRST_DAY + timedelta(number - start))
        return days

    def _orders(self, written: list[dict[str, dates.Parts]]) -> list[str]:
        """The order that the user gives, or those that the dates and any puzzle numbers allow."""
        if order := self.columns.choices.get(ORDER.key):
            if order not in dates.ORDERS:
                raise InputError(f"order= in --column must be one of {', '.join(dates.ORDERS)}.")
            return [order]

        def agrees(order: str) -> bool:
            days = (dates.as_day(dated.get(order)) for dated in written)
            pairs = ((day, row) for day, (_, row) in zip(days, self.rows, strict=True) if day)
            return all((d - dates.FIRST_DAY).days in map(puzzle_number, row) for d, row in pairs)

        orders = dates.possible_orders(written)
        return list(filter(agrees, orders)) or orders


def _undated(
    entries: Iterable[Entry], unit: str, length: int, alphabet: Alphabet, note: Note
) -> list[Played]:
    past = []
    for number, text in entries:
        if len(word := alphabet.word(text[:100])) != length or not is_word(word):
            raise InputError(f"{unit} {number} holds no word of {length} letters.")
        past.append(Played(None, word, number))
        check_size(len(past))
    words, order = [played.word for played in past], "taken as oldest first"
    if not words:
        raise InputError("there are no words in it that have been used.")
    if words[-3:] == ["sissy", "rebut", "cigar"]:
        past.reverse()
        order = "taken as newest first, since the game's first answers come last"
    elif len(words) > 20 and words == sorted(words):
        order = "in alphabetical order, which hides the recent ones; dates give better weights"
    count = f"{len(past):,} past {noun(len(past), 'answer')}"
    note(f"read {count} with no dates, {order}. --on cannot cut such a list.")
    return past


def _known(past: list[Played], unit: str, answers: Words, note: Note) -> list[Played]:
    """The answers, less any that the game cannot have had."""
    wanted, accepted = set(answers), set(bundled("accepted"))
    known = accepted if wanted <= accepted else wanted
    if not any(played.word in known for played in past):
        raise InputError("none of its words belongs to this game.")
    if mistyped := sorted({played.line for played in past if played.word not in known}):
        note(f"left out an unknown word on {name_lines(mistyped, unit)}. Check the spelling.")
    return [played for played in past if played.word in known]
