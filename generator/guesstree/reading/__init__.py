"""Reading what people type and save: codes, word lists, weights and histories.

`delimited` and `literals` turn a file into a `table`, and `columns` says which column has which
role. `lists`, `weights` and `history` then read the cells.
"""

from collections.abc import Iterable, Mapping

from guesstree.files import StrPath

WordSource = StrPath | Iterable[str]
"""The name of a bundled list, the path of a file, or the words themselves."""

WeightSource = StrPath | Mapping[str, float]
"""The path of a file with a word and a number in each row, or the weights themselves."""

PastSource = StrPath | Iterable[str]
"""The path of a list of past answers, or the words themselves, oldest first."""
