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
from guesstree.reading.table import SAMPLE_CELLS, Table, count_words
from guesstree.reading.text import note_skipped, quote

LIST_KEYS = ("answers", "guesses", "pool", "avoid")
WEIGHTS_KEYS = ("word", "weight")
PAST_KEYS = ("word", "date", "puzzle", "used", "order")

Choices = dict[str, str]
"""What `--column` says, as in {"weight": "count"}."""


class Role(NamedTuple):
    """What a column can mean."""

    key: str
    """Its name in `--column`."""
    noun: str
    headings: tuple[str, ...]
    """Patterns for the headers that give it, the surest first. They see `printDate` as
    `print date`."""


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


def split_column(column: str | None) -> tuple[str | None, str | None]:
    """The column of the answers and that of the guesses."""
    choices = parse_choices(column)
    return choices.get("answers"), choices.get("guesses")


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
        return self.table.values(self.index)

    def share(self, test: Callable[[str], object]) -> float:
        """The part of its first filled cells that pass the test."""
        cells = self.values[:SAMPLE_CELLS]
        return sum(bool(test(cell[:100])) for cell in cells) / max(1, len(cells))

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
        *,
        length: int | None = None,
        tabular: bool = False,
        skip: Skip | None = None,
    ) -> None:
        """Read the text. The first role is that of the words.

        Unless `tabular`, the text may be words one after another. `skip` replaces the notes that
        quote what is left out.
        """
        self.choices, self.length = choices, length
        named = {normalise(choices[role.key]) for role in roles if role.key in choices}
        headings = "|".join(pattern for role in roles for pattern in role.headings)
        wanted = choices.get(roles[0].key)
        tables = literal_tables(text, wanted) or [
            delimited_table(
                text,
                note,
                lambda cell: normalise(cell) in named or has_heading(cell, headings),
                skip or (lambda line, reason: note_skipped(line, reason, note)),
                length,
                tabular=tabular or (wanted or "").isdigit(),
                named=named,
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
        if not any(column.table.sample for column in self.free):
            raise InputError("there are no words in it.")
        if len(self.free) == 1 and self.free[0].name == "1":
            return self.free.pop()  # a name in --column is then meant for another file
        counts = {column: count_words(column.values, self.length) for column in self.free}
        if not any(counts.values()):
            counts = {column: count_words(column.values, None) for column in self.free}
        possible = [column for column in self.free if counts[column]] or self.free
        most = {column.table: counts[column] for column in sorted(possible, key=counts.__getitem__)}
        likely = [column for column in possible if counts[column] >= 0.9 * most[column.table]]
        if len(likely) > 1 and not any(counts.values()):
            likely = []
        if not (words := self.pick(role, possible, likely)):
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
        ways: list[Callable[[Column], str]] = [
            lambda column: column.name,
            lambda column: column.header or column.table.name.rpartition(".")[2],
            lambda column: str(column.number),
        ]
        matches = ([c for c in self.free if normalise(way(c)) == normalise(name)] for way in ways)
        return next(filter(None, matches), [])

    def _offer(self, role: Role, columns: list[Column]) -> str:
        if not columns:
            return f"Give {self.option(role, 'none')}."
        names = ", ".join(map(str, columns[:12])) + " ..." * (len(columns) > 12)
        return f"Pick one of the columns {names}, as in {self.option(role, columns[0])}."
