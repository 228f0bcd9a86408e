"""Which column of a file has which role.

A column gets a role from the user, from its header, or because no other column could have it.
Otherwise the file is refused, with the `--column` that would settle the question.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from guesstree.model.errors import InputError
from guesstree.model.progress import Note
from guesstree.model.words import normalise
from guesstree.reading.delimited import Skip, delimited_table
from guesstree.reading.literals import literal_tables
from guesstree.reading.table import NO_VALUE, SAMPLE_ROWS, Table, count_fitting
from guesstree.reading.text import is_letters, is_word, note_skipped, quote, uncommented

LIST_KEYS = ("answers", "guesses", "pool", "avoid", "protect")
WEIGHTS_KEYS = ("word", "weight")
PAST_KEYS = ("word", "date", "puzzle", "used", "order")
SAMPLE_CELLS = 1000
"""So many of a column's filled cells show what it holds."""
MARKS = "*@†.!?“”"
"""What may stand around a word, as in `**CIGAR**`."""

Choices = dict[str, str]
"""What `--column` says, as in {"weight": "count"}."""


class Role(NamedTuple):
    """What a column can mean: its key in `--column`, its name in messages, and its headers."""

    key: str
    noun: str
    headings: tuple[str, ...]
    """Patterns for `has_heading`, the surest first."""


WORD_HEADINGS = (
    "words?|wordlist|answers?|solutions?|targets?|lemma|term|wort|wörter|mots?|palabras?|palavras?"
    "|parol[ae]|woord(en)?|ord|sana|słowo|slovo|kelime|слов[оа]"
)
WORD = Role("word", "the words", (f"{WORD_HEADINGS}|guess(es)?",))


def parse_choices(column: str | None) -> Choices:
    """Read `--column`. `A` names the column of both lists, and `A,B` that of each."""
    parts = [part.strip() for part in (column or "").split(",")]
    names = [part for part in parts if "=" not in part]
    if len(names) > 2:
        raise InputError(f"--column takes at most two names without a role, not {len(names)}.")
    choices = {"answers": names[0], "guesses": names[-1]} if names else {}
    keys = dict.fromkeys((*WEIGHTS_KEYS, *PAST_KEYS, *LIST_KEYS))
    for key, _, name in (part.partition("=") for part in parts if "=" in part):
        if key.strip().lower() not in keys or not name.strip():
            raise InputError(
                f"--column cannot use {quote(f'{key}={name}')}. Write ROLE=NAME, as in "
                f"weight=count. The roles are {', '.join(keys)}."
            )
        choices[key.strip().lower()] = name.strip()
    return {key: name for key, name in choices.items() if name}


def has_heading(header: str, pattern: str) -> bool:
    """Whether the header, as lower-case words with single spaces, matches the pattern."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:100])
    return re.fullmatch(pattern, " ".join(re.findall(r"[^\W_]+|№", normalise(spaced)))) is not None


@dataclass(eq=False)
class Column:
    """One column of one of a file's tables."""

    table: Table
    index: int
    number: int
    """Its place among all the file's columns, from 1."""
    name: str
    """What messages call it: its header after its table's name, or else its number."""

    @property
    def header(self) -> str:
        return self.table.header[self.index]

    @cached_property
    def values(self) -> list[str]:
        """Its cells in the sample, less the blank ones."""
        cells = (self.cell(cells) for _, cells in self.table.sample)
        return [cell for cell in cells if cell.lower() not in NO_VALUE]

    def count_words(self, length: int | None) -> int:
        """How many different words of one length its first cells hold, marks and remarks aside."""
        texts = (re.split(r" \(|/", c[:100])[0].strip(MARKS) for c in self.values[:SAMPLE_CELLS])
        return count_fitting(filter(is_letters, set(map(normalise, texts))), length)

    def is_mostly(self, test: Callable[[str], object]) -> bool:
        """Whether half or more of its first filled cells pass the test."""
        cells = self.values[:SAMPLE_CELLS]
        return 2 * sum(bool(test(cell[:100])) for cell in cells) >= max(1, len(cells))

    def cell(self, cells: list[str]) -> str:
        """Its cell in a row, which is empty if the row is too short."""
        return cells[self.index] if self.index < len(cells) else ""

    def __str__(self) -> str:
        return self.name if self.name == str(self.number) else quote(self.name)


class Columns:
    """A file's columns. `free` holds those that have no role yet."""

    def __init__(
        self,
        text: str,
        roles: Sequence[Role],
        choices: Choices,
        note: Note,
        length: int | None,
        tabular: bool = False,
        skip: Skip | None = None,
    ) -> None:
        """Read the text. The first role is that of the words. Unless `tabular`, they may just
        follow one another. `skip` replaces the notes that quote what is left out."""
        self.choices, self.length = choices, length
        named = {normalise(choices[role.key]) for role in roles if role.key in choices}
        headings = "|".join(pattern for role in roles for pattern in role.headings)
        wanted = choices.get(roles[0].key)
        tables = literal_tables(text, wanted) or [
            delimited_table(
                uncommented(text, note),
                lambda cell: normalise(cell) in named or has_heading(cell, headings),
                lambda cell: normalise(cell) in named,
                skip or (lambda line, reason: note_skipped(line, reason, note)),
                length,
                tabular or (wanted or "").isdigit(),
            )
        ]
        self.free: list[Column] = []
        for table in tables:
            for index, header in enumerate(table.header):
                number = len(self.free) + 1
                name = f"{table.name}.{header}".strip(".") if header or index == 0 else ""
                self.free.append(Column(table, index, number, name or str(number)))

    def pick_words(self, role: Role) -> Column:
        """The column of words. Only its table's other columns stay free.

        A column that has clearly fewer different words than another of its table cannot be the one.
        """
        sampled = sum(len(table.sample) for table in {column.table for column in self.free})
        cells = (cell.strip(MARKS) for column in self.free for cell in column.values)
        if not sampled or (sampled >= SAMPLE_ROWS and not any(c[1:] and is_word(c) for c in cells)):
            raise InputError(f"there are no words in {'its first rows' if sampled else 'it'}.")
        if (is_alone := len(self.free) == 1) and self.free[0].name == "1":
            return self.free.pop()  # a name in --column is then meant for another file
        length = self.length if any(c.count_words(self.length) for c in self.free) else None
        counts = {column: column.count_words(length) for column in self.free}
        possible = [column for column in self.free if counts[column]] or self.free
        most = {column.table: counts[column] for column in sorted(possible, key=counts.__getitem__)}
        likely = [column for column in possible if counts[column] >= 0.9 * most[column.table]]
        if not (words := self.pick(role, possible, [c for c in likely if counts[c] or is_alone])):
            raise InputError(f"no column was found for {role.noun}. {self._offer(role, possible)}")
        self.free = [column for column in self.free if column.table is words.table]
        return words

    def pick(self, role: Role, possible: list[Column], likely: list[Column]) -> Column | None:
        """The column that is named, or a `possible` one by its header, or the `likely` one."""
        if name := self.choices.get(role.key):
            found = self._named(name)
            if not found and name.lower() != "none":
                offer = self._offer(role, likely or possible or self.free)
                raise InputError(f"it has no {quote(name)} that could hold {role.noun}. {offer}")
        else:
            by_header = ([c for c in possible if has_heading(c.header, h)] for h in role.headings)
            found = next(filter(None, by_header), likely)
        if len(found) > 1:
            raise InputError(f"{role.noun} could be in several places. {self._offer(role, found)}")
        self.free = [column for column in self.free if column not in found]
        return found[0] if found else None

    def note_possible_header(self, role: Role, words: Column, note: Note) -> None:
        """Point out a first word, such as `words`, that may have been meant as a header."""
        first, *rest = words.values[:2] or [""]
        if words.name == "1" and rest and has_heading(first, WORD.headings[0]):
            note(f"took {first!r} for a word. If it is a header, give {self.option(role, first)}.")

    def option(self, role: Role, column: Column | str) -> str:
        """The whole option to type for this choice, with the choices already made."""
        if isinstance(column, Column):
            is_plain = re.fullmatch(r"[\w.]+", column.name) and self._named(column.name) == [column]
            column = column.name if is_plain else str(column.number)
        choices = {**self.choices, role.key: column}
        text = ",".join(f"{key}={name}".removeprefix("=") for key, name in choices.items())
        return f'--column "{text}"' if " " in text else f"--column {text}"

    def _named(self, name: str) -> list[Column]:
        """The columns with this full name, or else this header, key or number."""
        names = {
            c: (c.name, c.header or c.table.name.rpartition(".")[2], str(c.number))
            for c in self.free
        }
        ways = ([c for c in names if normalise(names[c][n]) == normalise(name)] for n in range(3))
        return next(filter(None, ways), [])

    def _offer(self, role: Role, columns: list[Column]) -> str:
        if not columns:
            return f"Give {self.option(role, 'none')}."
        names = ", ".join(map(str, columns[:12])) + " ..." * (len(columns) > 12)
        return f"Pick one of the columns {names}, as in {self.option(role, columns[0])}."
