"""Turning what a user gives for --past into the answers before a certain day.

Later rows may hold answers that the user has yet to play, and so may a row whose day cannot be
read. No message here quotes a word.
"""

import re
from collections.abc import Mapping, Sequence, Set
from datetime import date, timedelta
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from guesstree.files import read_bytes
from guesstree.model.alphabet import Alphabet
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_WORDS
from guesstree.model.progress import Note, ignore
from guesstree.model.words import Words, bundled
from guesstree.reading import PastSource
from guesstree.reading.columns import Choices, Columns, Role, has_heading, parse_choices
from guesstree.reading.dates import (
    FIRST_DAY,
    ORDERS,
    Parts,
    as_day,
    in_words,
    possible_orders,
    readings,
    with_plain_dates,
)
from guesstree.reading.history_columns import (
    NO,
    ROLES,
    USED,
    YES,
    find_layout,
    number_of_cigar,
    puzzle_number,
)
from guesstree.reading.lists import numbered
from guesstree.reading.table import MARKS, NO_VALUE, Row
from guesstree.reading.text import check_size, decode, is_letters, is_word, name_lines, naming

MAX_HISTORY_BYTES = 4 * 2**20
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
            entries = list(islice(numbered(source), MAX_WORDS + 1))
            check_size(len(entries))
            past = _undated(entries, "entry", length, alphabet, remark)
            return _known(past, answers, remark)
    content, choices = read_bytes(Path(source)), parse_choices(column)
    with naming(source, note) as remark:
        if len(content) > MAX_HISTORY_BYTES:
            raise InputError(f"a history has the limit of {MAX_HISTORY_BYTES // 2**20} MB.")
        file = _File(decode(content, encoding), choices, answers[0], alphabet)
        return _known(file.answers_before(on, remark), answers, remark)


class _File:
    """A history's rows, and the roles of its columns."""

    def __init__(self, text: str, choices: Choices, answer: str, alphabet: Alphabet) -> None:
        self.length, self.alphabet = len(answer), alphabet
        self.skipped: list[int] = []
        text = _tidied(text)
        self.columns = Columns(
            text,
            ROLES,
            choices,
            ignore,
            length=self.length if is_letters(answer) else None,
            tabular=2 * text.count("№") > max(2, text.count("\n")),
            skip=lambda line, _: self.skipped.append(line.number),
        )
        self._hide_words_in_names()
        self.layout = find_layout(self.columns)
        self.rows = list(islice(self.layout.word.table.rows(), MAX_WORDS + 1))
        check_size(len(self.rows))
        self.rows = [row for row in self.rows if self._is_used(row)]

    def answers_before(self, on: date, note: Note) -> list[Played]:
        word = self.layout.word
        if not (self.layout.date or self.layout.puzzle):
            entries = [(line, word.cell(cells)) for line, cells in self.rows]
            past = _undated(entries, "line", self.length, self.alphabet, note)
            self.columns.note_possible_header(ROLES[0], word, note)
        elif past := self._dated(on):
            note(f"read {_count(len(past))}, up to {past[-1].day}.")
        else:
            raise InputError(f"it has no answer from before {on}.")
        if skipped := sorted(set(self.skipped) - {word.table.header_line}):
            note(f"skipped {name_lines(skipped)}, with no day's answer.")
        if self.columns.free:
            roles = zip(ROLES, self.layout, strict=True)
            places = [f"{role.noun} in column {column}" for role, column in roles if column]
            note(f"read {' and '.join(places)}, and no other column.")
        return past

    def _hide_words_in_names(self) -> None:
        """A JSON key may be tomorrow's answer, so messages call such a column by its number."""
        known = "|".join(("value", *(heading for role in ROLES for heading in role.headings)))
        for column in self.columns.free:
            parts = [] if column.table.header_line else re.findall(r"[^\W\d_]+", column.name)
            if any(self._words(part) and not has_heading(part, known) for part in parts):
                column.name = str(column.number)

    def _is_used(self, row: Row) -> bool:
        if not (used := self.layout.used):
            return True
        if (mark := used.cell(row[1]).lower()) not in YES | NO | NO_VALUE:
            raise InputError(
                f"line {row[0]} has neither yes nor no in column {used}. If that column does not "
                f"say which words have been used, give {self.columns.option(USED, 'none')}."
            )
        return mark in YES

    def _words(self, cell: str) -> list[str]:
        """The answer in a cell, or the two in `march/rebut`, without marks and remarks."""
        parts = re.findall(r"[^\s/,;&()]+", _REMARK.sub(" ", cell[:200]).strip() or cell[:200])
        words = [self.alphabet.word(part.strip(MARKS)) for part in parts]
        return words if all(len(word) == self.length and is_word(word) for word in words) else []

    def _dated(self, on: date) -> list[Played]:
        days = self._days(on)
        played: dict[tuple[date, str], Played] = {}
        for place, ((line, cells), day) in enumerate(zip(self.rows, days, strict=True)):
            words = self._words(self.layout.word.cell(cells))
            if day and day < on:
                if not words:
                    raise InputError(f"line {line} has no word of {self.length} letters for {day}.")
                played |= {(day, word): Played(day, word, line) for word in words}
            elif day or self._is_blank(cells):
                continue
            elif words and (any(map(readings, cells)) or not _lies_ahead(days, place, on)):
                raise InputError(
                    f"line {line} has no date or puzzle number that can be read. "
                    "Give it one real day, written like the others or as YYYY-MM-DD."
                )
            else:
                self.skipped.append(line)
        return sorted(played.values())

    def _is_blank(self, cells: list[str]) -> bool:
        """Whether the row gives no day, which means that its word is unused."""
        word, dates, puzzle, used = self.layout
        is_shifted = len(cells) < len(word.table.header) and any(map(readings, cells))
        told = [column.cell(cells).lower() for column in (dates, puzzle) if column]
        return NO_VALUE.issuperset(told) and not is_shifted and not used

    def _days(self, on: date) -> list[date | None]:
        """Each row's day, by its date or else its number. Any day from `on` onwards is `on`."""
        word, dates, puzzle, _ = self.layout
        written = [readings(dates.cell(cells)) if dates else {} for _, cells in self.rows]
        by_number: list[date | None] = [None] * len(self.rows)
        if puzzle:
            first = FIRST_DAY - timedelta(number_of_cigar(puzzle, word) or 0)
            numbers = (puzzle_number(puzzle.cell(cells)) for _, cells in self.rows)
            by_number = [None if n is None else min(on, first + timedelta(n)) for n in numbers]

        def days(order: str) -> list[date | None]:
            found = []
            for dated, numbered_day in zip(written, by_number, strict=True):
                day = as_day(dated.get(order)) if dated else numbered_day
                is_later = day >= on if day else dated and min(dated.values()) >= on.timetuple()[:3]
                found.append(on if is_later else day)
            return found

        first_order, *others = self._orders(written)
        chosen = days(first_order)
        for order in others:
            for (line, _), dated, a, b in zip(self.rows, written, chosen, days(order), strict=True):
                if a and b and a != b:
                    raise self._two_readings(line, {o: dated[o] for o in (first_order, order)})
        return chosen

    def _orders(self, written: list[dict[str, Parts]]) -> list[str]:
        """The order that the user gives, or those that the dates and any puzzle numbers allow."""
        if order := self.columns.choices.get(ORDER.key):
            if order not in ORDERS:
                raise InputError(f"order= in --column must be one of {', '.join(ORDERS)}.")
            return [order]
        orders = possible_orders([dated for dated in written if dated])

        def has_its_number(cells: list[str], day: date | None) -> bool:
            return day is None or (day - FIRST_DAY).days in map(puzzle_number, cells)

        rows = list(zip(self.rows, written, strict=True))
        agree = [o for o in orders if all(has_its_number(r[1], as_day(d.get(o))) for r, d in rows)]
        return agree or orders

    def _two_readings(self, line: int, dates: dict[str, Parts]) -> InputError:
        days = (f"{in_words(date(*parts))} ({order})" for order, parts in dates.items())
        options = (self.columns.option(ORDER, order) for order in dates)
        return InputError(
            f"the date on line {line} could be {' or '.join(days)}, and no other date settles "
            f"it. Give {' or '.join(options)}."
        )


def _tidied(text: str) -> str:
    """The text with each date in one piece, and № for a puzzle's mark, as # starts a comment."""
    text = _PUZZLE_MARK.sub(lambda match: f"№{match[1].replace(',', '')}", with_plain_dates(text))
    return _COLON.sub(r"\1, ", _NUMBER_HEADING.sub("№", text))


def _lies_ahead(days: Sequence[date | None], place: int, on: date) -> bool:
    """Whether the nearest dated rows on either side of this one are all on or after `on`."""
    sides = (reversed(days[max(0, place - 50) : place]), days[place + 1 : place + 50])
    near = [day for side in sides for day in islice(filter(None, side), 1)]
    return bool(near) and min(near) >= on


def _undated(
    entries: list[tuple[int, str]], unit: str, length: int, alphabet: Alphabet, note: Note
) -> list[Played]:
    past = [Played(None, alphabet.word(text[:100]), number) for number, text in entries]
    words = [played.word for played in past]
    if not words:
        raise InputError("there are no words in it that have been used.")
    if len(sizes := set(map(len, words))) == 1 and length not in sizes:
        raise InputError(f"the words have {len(words[0])} letters, but the answers have {length}.")
    for _, word, number in past:
        if len(word) != length or not is_word(word):
            raise InputError(
                f"{unit} {number} holds something that is no word of {length} letters."
            )
    order = "taken as oldest first"
    if words[-3:] == ["sissy", "rebut", "cigar"]:
        past.reverse()
        order = "taken as newest first, since the game's first answers come last"
    elif len(words) > 20 and words == sorted(words):
        order = "in alphabetical order, which hides the recent ones; dates give better weights"
    note(f"read {_count(len(words))} with no dates, {order}. --on cannot cut such a list.")
    return past


def _known(past: list[Played], answers: Words, note: Note) -> list[Played]:
    """The answers, less any that the game cannot have had."""
    wanted, accepted = set(answers), set(bundled("accepted"))
    known = accepted if wanted <= accepted else wanted
    if not any(played.word in known for played in past):
        raise InputError("none of its words belongs to this game.")
    if mistyped := sorted({played.line for played in past if played.word not in known}):
        note(f"left out an unknown word on {name_lines(mistyped)}. Check the spelling.")
    return [played for played in past if played.word in known]


def _count(answers: int) -> str:
    return f"{answers:,} past answer{'s' * (answers != 1)}"
