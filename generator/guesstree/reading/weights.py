"""Turning what a user gives for --weights into a weight for every answer."""

import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from itertools import starmap
from numbers import Real
from os import PathLike
from pathlib import Path

from guesstree.files import read_bytes
from guesstree.model.alphabet import Alphabet
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_WEIGHT
from guesstree.model.policy import usual_hidden
from guesstree.model.progress import Note, ignore
from guesstree.model.words import BUNDLED, Words, masked, name_some
from guesstree.reading import WeightSource
from guesstree.reading.amounts import amounts, any_amount
from guesstree.reading.columns import (
    SAMPLE_CELLS,
    WORD,
    Column,
    Columns,
    Role,
    has_heading,
    parse_choices,
)
from guesstree.reading.text import Line, check_size, decode, naming, noun, quote

_NUMBER = (Real, Decimal)
_COUNT = r".*\b(counts?|occurrences|hits)\b.*"
_LIKELIHOOD = rf"{_COUNT}|.*(freq|prob|likelihood|prior).*|p"
_NO_WEIGHT = r"(.* )?(rank|ranking|id|index|no|row|position|year|date|day|length)|rank .*|unnamed 0"
WEIGHT = Role("weight", "the weights", (".*weight.*", _LIKELIHOOD))


_Given = tuple[str, str, float]
"""The place that a message names, a word as it is written, and its weight."""


def load_weights(
    source: WeightSource,
    answers: Words,
    *,
    encoding: str | None = None,
    column: str | None = None,
    fold: str = "",
    note: Note = ignore,
) -> dict[str, float]:
    """A weight for every answer. One that is given none gets the smallest above zero."""
    alphabet = Alphabet.of(fold, "".join(answers))
    if isinstance(source, Mapping):
        with naming("The weights", note) as remark:
            return _for_answers(starmap(_pair, source.items()), 0, answers, alphabet, remark)
    if not isinstance(source, str | PathLike) or source in BUNDLED:
        raise InputError(f"The weights must be a file of words and numbers, not {quote(source)}.")
    content = read_bytes(Path(source))
    with naming(source, note) as remark:
        text, choices = decode(content, encoding), parse_choices(column)
        columns = Columns(text, [WORD], choices, remark, len(answers[0]), tabular=True)
        given, skipped = _from_table(columns, set(answers), alphabet, remark)
        return _for_answers(given, skipped, answers, alphabet, remark)


def _pair(word: object, weight: object) -> _Given:
    place = f"entry {quote(word)}"
    if isinstance(word, str) and not isinstance(weight, bool) and isinstance(weight, _NUMBER):
        with suppress(OverflowError, ValueError):
            return place, word, float(weight)
    raise InputError(f"{place} must be a word with a number, not with {quote(weight)}.")


def _from_table(
    columns: Columns, answers: set[str], alphabet: Alphabet, note: Note
) -> tuple[Iterable[_Given], int]:
    """The weights of the answers, and how many other rows there are."""
    words = columns.pick_words(WORD)
    weights, table = _weight_column(columns, words), words.table
    if columns.free:
        note(f"read the words in column {words} and the weights in column {weights}.")
    # A first row such as `cigar,many` looks like a header, but is an answer with a bad weight.
    is_known = has_heading(words.header, WORD.headings[0]) or WEIGHT.key in columns.choices
    is_known = is_known or has_heading(weights.header, "|".join((*WEIGHT.headings, "value|score")))
    if table.header_line and not is_known and alphabet.word(words.header) in answers:
        raise InputError(
            f"line {table.header_line}: {quote(weights.header)} is not a number. "
            f"If the line is a header, give {columns.option(WEIGHT, weights)}."
        )
    written, cells, others, skipped = [], [], [], 0
    for number, row in table.rows:
        if alphabet.word(words.cell(row)[:100]) in answers:
            if any(map(str.isdigit, row[len(table.header) :])):
                raise InputError(
                    f"line {number} has more numbers than the others. Write 1,200 as 1200."
                )
            written.append(words.cell(row))
            cells.append(Line(number, weights.cell(row)))
            check_size(len(cells) // 2)
        elif (skipped := skipped + 1) <= SAMPLE_CELLS and any_amount(weights.cell(row)):
            others.append(Line(number, weights.cell(row)))  # these help to show the decimal mark
    is_count = has_heading(weights.header, _COUNT)
    values = amounts(cells + others, table.unit, counts=is_count, plain=table.has_point)
    places = (f"{table.unit} {cell.number}" for cell in cells)
    return zip(places, written, values, strict=False), skipped


def _weight_column(columns: Columns, words: Column) -> Column:
    """The column that is named or headed as weights, or else the only one that could hold them."""
    numeric = [c for c in columns.free if c.is_mostly(lambda text: any_amount(text) is not None)]
    possible = [c for c in numeric or columns.free if not has_heading(c.header, _NO_WEIGHT)]
    likely = [column for column in possible if not _counts_rows(column)]
    if weights := columns.pick(WEIGHT, possible, likely if numeric else likely[:1]):
        return weights
    if not numeric:
        raise InputError(f"{words.table.unit} {words.table.sample[0][0]} has no number.")
    raise InputError(
        f"column {numeric[0]} seems to count or rank the rows, but a larger weight means a "
        f"likelier word. If it does hold weights, give {columns.option(WEIGHT, numeric[0])}."
    )


def _counts_rows(column: Column) -> bool:
    """Whether the numbers are 0, 1, 2 or 1, 2, 3 and so on, in any order."""
    values = sorted(value.rstrip(".)") for value in column.values)
    runs = (sorted(map(str, range(first, first + len(values)))) for first in (0, 1))
    is_index = column.table.header_line and not column.header and column.index == 0  # as in pandas
    return bool(is_index) or (len(values) > 2 and values in runs)


def _for_answers(
    given: Iterable[_Given], skipped: int, answers: Words, alphabet: Alphabet, note: Note
) -> dict[str, float]:
    """Each answer's weight. Spellings of one word, as `March` and `march`, add their weights."""
    wanted, hidden = set(answers), usual_hidden(answers)
    spellings: dict[str, tuple[str, float]] = {}
    sums: dict[str, float] = {}
    for place, written, weight in given:
        word, written = alphabet.word(written), unicodedata.normalize("NFC", written)
        if not 0 <= weight <= MAX_WEIGHT:
            fault = "negative" if weight < 0 else "too large" if weight > 0 else "not a number"
            raise InputError(f"{place}: the weight of {masked(word or '?', hidden)} is {fault}.")
        if word not in wanted:
            skipped += 1
        elif written not in spellings:
            spellings[written] = place, weight
            sums[word] = min(sums.get(word, 0.0) + weight, MAX_WEIGHT)
        elif (first := spellings[written])[1] != weight:
            raise InputError(
                f"{place}: {masked(word, hidden)} has the weight {weight:.15g}, "
                f"but {first[0]} gives it {first[1]:.15g}."
            )
    if not sums:
        raise InputError("none of its words is an answer, so no answer has a weight.")
    if not (smallest := min(filter(None, sums.values()), default=0)):
        place, _ = next(iter(spellings.values()))
        raise InputError(f"every answer's weight is zero, from {place} on. Give one that is not.")
    if skipped:
        note(f"skipped {skipped:,} {noun(skipped, 'word')} outside the answers.")
    if lacking := [word for word in answers if word not in sums]:
        who = f"{len(lacking):,} {noun(len(lacking), 'answer')} with none"
        note(f"gave the smallest weight, {smallest:g}, to {who}: {name_some(lacking, 3, hidden)}.")
    return {word: sums.get(word, smallest) for word in answers}
