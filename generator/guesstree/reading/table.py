"""What every layout of a file comes to: rows of cells, under the names of their columns."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice

SAMPLE_ROWS = 20_000
"""So many rows show what the columns hold."""
NO_VALUE = frozenset(("", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none", "never"))
"""What people write in a cell that they mean to leave blank."""

Row = tuple[int, list[str]]
"""The number of a line or entry, and its cells."""


class Table:
    """Rows past the sample are read only when asked for, so that a huge file is refused early."""

    header_line = 0
    has_point = True
    """Whether the syntax, as that of JSON, leaves a number no decimal comma."""

    def __init__(self, rows: Iterable[Row], header: list[str], name: str = "", unit: str = "line"):
        """`name` is a variable or key, as in `en.answers`. `unit` is what the row numbers count."""
        rest = iter(rows)
        self.sample = list(islice(rest, SAMPLE_ROWS))
        self.rows = chain(self.sample, rest)
        self.header, self.name, self.unit = header, name, unit


def count_fitting(words: Iterable[str], length: int | None) -> int:
    """How many words have this length, or with none given, the commonest."""
    lengths = Counter(len(word) for word in words if len(word) > 1)
    return lengths[length] if length else max(lengths.values(), default=0)
