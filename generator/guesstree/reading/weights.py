"""Turning what a user gives for --weights into a weight for every answer."""

import unicodedata
from collections.abc import Mapping, Sequence
from decimal import Decimal
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from guesstree.files import read_bytes
from guesstree.model.alphabet import Alphabet
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_WEIGHT
from guesstree.model.progress import Note, ignore
from guesstree.model.words import BUNDLED, Words, masked, name_some
from guesstree.reading import WeightSource
from guesstree.reading.amounts import amounts, any_amount
from guesstree.reading.columns import WORD, Column, Columns, Role, has_heading, parse_choices
from guesstree.reading.table import SAMPLE_CELLS
from guesstree.reading.text import Line, check_size, decode, naming, quote

_COUNT = r".*\b(counts?|occurrences|hits)\b.*"
_LIKELIHOOD = rf"{_COUNT}|.*(freq|prob|likelihood|prior).*|p"
_NO_WEIGHT = r"(.* )?(rank|ranking|id|index|no|row|position|year|date|day|length)|rank .*|unnamed 0"
WEIGHT = Role("weight", "the weights", (".*weight.*", _LIKELIHOOD))


class _Given(NamedTuple):
    """One weight, with the place that a message names for it."""

    place: str
    written: str
    word: str
    weight: float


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
            given = [_pair(word, weight, alphabet) for word, weight in source.items()]
            return _for_answers(given, 0, answers, remark)
    if not isinstance(source, str | PathLike):
        raise InputError(f"The weights must be a path or a mapping, not {quote(source)}.")
    if source in BUNDLED:
        raise InputError(f"The {source} list has no weights. Give a file of words and numbers.")
    content = read_bytes(Path(source))
    with naming(source, note) as remark:
        text, choices = decode(content, encoding), parse_choices(column)
        columns = Columns(text, [WORD], choices, remark, length=len(answers[0]), tabular=True)
        return _for_answers(*_from_table(columns, set(answers), alphabet, remark), answers, remark)


def _pair(word: object, weight: object, alphabet: Alphabet) -> _Given:
    if not isinstance(word, str):
        raise InputError(f"the key {quote(word)} is not a string.")
    place = f"entry {quote(word)}"
    if isinstance(weight, bool) or not isinstance(weight, Real | Decimal):
        raise InputError(f"{place}: {quote(weight)} is not a number.")
    try:
        return _Given(place, word, alphabet.word(word), float(weight))
    except (OverflowError, ValueError) as error:
        raise InputError(f"{place}: the weight is out of range.") from error


def _from_table(
    columns: Columns, answers: set[str], alphabet: Alphabet, note: Note
) -> tuple[list[_Given], int]:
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
    for number, row in table.rows():
        if alphabet.word(words.cell(row)[:100]) in answers:
            if any(map(str.isdigit, row[len(table.header) :])):
                raise InputError(
                    f"line {number} has more numbers than the other rows. "
                    "Write each weight with no separator in it."
                )
            written.append(words.cell(row))
            cells.append(Line(number, weights.cell(row)))
            check_size(len(cells) // 2)
        elif (skipped := skipped + 1) <= SAMPLE_CELLS and any_amount(weights.cell(row)):
            others.append(Line(number, weights.cell(row)))  # these help to show the decimal mark
    is_count = has_heading(weights.header, _COUNT)
    values = amounts(cells + others, table.unit, counts=is_count, plain=table.has_point)
    return [
        _Given(f"{table.unit} {cell.number}", text, alphabet.word(text), value)
        for text, cell, value in zip(written, cells, values, strict=False)
    ], skipped


def _weight_column(columns: Columns, words: Column) -> Column:
    """The column that is named or headed as weights, or else the only one that could hold them."""
    numeric = [c for c in columns.free if c.share(lambda text: any_amount(text) is not None) >= 0.5]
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
    """Whether the numbers are 0, 1, 2 or 1, 2, 3 and so on. More than five may be in any order."""
    if column.table.header_line and not column.header and column.index == 0:
        return True  # the index that pandas and R write
    values = [value.rstrip(".)") for value in column.values]
    if len(values) < 3 or not all(value.isdecimal() and len(value) < 9 for value in values):
        return False
    numbers = list(map(int, values))
    numbers = sorted(numbers) if len(numbers) > 5 else numbers
    return numbers[0] <= 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _for_answers(
    given: Sequence[_Given], skipped: int, answers: Words, note: Note
) -> dict[str, float]:
    """Each answer's weight. Spellings of one word, as `March` and `march`, add their weights."""
    wanted = set(answers)
    found: dict[str, _Given] = {}
    for item in given:
        place, written, word, weight = item
        written = unicodedata.normalize("NFC", written)
        if not 0 <= weight <= MAX_WEIGHT:
            fault = "negative" if weight < 0 else "too large" if weight > 0 else "not a number"
            raise InputError(f"{place}: the weight of {masked(word or '?')} is {fault}.")
        if word in wanted and (first := found.setdefault(written, item)).weight != weight:
            raise InputError(
                f"{place}: {masked(word)} has the weight {weight:.15g}, "
                f"but {first.place} gives it {first.weight:.15g}."
            )
    if not found:
        raise InputError("none of its words is an answer, so no answer has a weight.")
    sums: dict[str, float] = {}
    for _, _, word, weight in found.values():
        sums[word] = min(sums.get(word, 0.0) + weight, MAX_WEIGHT)
    smallest = min(filter(None, sums.values()), default=0)
    if not smallest:
        raise InputError(
            f"every answer's weight is zero, from {next(iter(found.values())).place} on. "
            "At least one must be above zero."
        )
    if skipped := skipped + len({item.word for item in given} - wanted):
        what = "word that is not an answer" if skipped == 1 else "words that are not answers"
        note(f"skipped {skipped:,} {what}.")
    if lacking := [word for word in answers if word not in sums]:
        who = (
            "answer has no weight, and gets"
            if len(lacking) == 1
            else "answers have no weight, and get"
        )
        note(f"{len(lacking):,} {who} the smallest, {smallest:g}: {name_some(lacking, 3)}.")
    return {word: sums.get(word, smallest) for word in answers}
