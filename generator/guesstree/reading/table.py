"""What every layout of a file comes to: rows of cells, under the names of their columns."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from guesstree.model.words import normalise
from guesstree.reading.text import is_letters

MAX_COLUMNS = 100
"""Any further columns are not read."""
SAMPLE_ROWS = 20_000
"""So many rows show what the columns hold."""
SAMPLE_CELLS = 1000
"""So many of a column's filled cells show what it holds."""
NO_VALUE = frozenset(("", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none", "never"))
"""What people write in a cell that they mean to leave blank."""
MARKS = "*@†.!?“”"
"""What may stand around a word, as in `**CIGAR**`."""

Row = tuple[int, list[str]]
"""The number of a line, and its cells."""


class Table:
    """Rows past the sample are read only when asked for, so that a huge file is refused early."""

    def __init__(
        self, rows: Iterable[Row], header: list[str], name: str = "", *, has_point: bool = True
    ) -> None:
        self._rest = iter(rows)
        self.sample = list(islice(self._rest, SAMPLE_ROWS))
        self.header = header
        """The name of each column, or "" where it has none."""
        self.name = name
        """The variable or key under which the table stands, as in `en.answers`."""
        self.header_line = 0
        self.has_point = has_point
        """Whether the syntax, as that of JSON, leaves a number no decimal comma."""
        self.unit = "line"
        """What the rows' numbers count."""

    def rows(self) -> Iterator[Row]:
        """Every row. This can be gone through only once."""
        return chain(self.sample, self._rest)

    def values(self, column: int) -> list[str]:
        """The column's cells in the sample, less the blank ones."""
        cells = (cells[column] for _, cells in self.sample if column < len(cells))
        return [cell for cell in cells if cell.lower() not in NO_VALUE]


def count_words(cells: list[str], length: int | None) -> int:
    """How many different words of one length the first cells hold, marks and remarks aside."""
    words = {normalise(cell[:100].partition(" (")[0].strip(MARKS)) for cell in cells[:SAMPLE_CELLS]}
    return count_fitting(filter(is_letters, words), length)


def count_fitting(words: Iterable[str], length: int | None) -> int:
    """How many words have this length, or with none given, the commonest."""
    lengths = Counter(len(word) for word in words if len(word) > 1)
    return lengths[length] if length else max(lengths.values(), default=0)
