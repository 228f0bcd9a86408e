"""Reading word lists, weights and histories.

`delimited` and `literals` turn a file into a `table`, and `columns` says which column has which
role. `lists`, `weights` and `history` then read the cells.
"""

from guesstree.text import Note, ignore
from guesstree.wordlists.columns import split_column
from guesstree.wordlists.lists import WordSource, load_lists, load_words

__all__ = ["Note", "WordSource", "ignore", "load_lists", "load_words", "split_column"]
