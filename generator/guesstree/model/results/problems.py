"""What can be wrong with a tree. Readers find the contradictions, and the verifier the rest."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass, replace
from typing import Literal

from guesstree.model.rules import Row
from guesstree.model.words import Words, display, masked

Kind = Literal[
    "not a tree",
    "duplicate key",
    "two guesses",
    "repeated answer",
    "wrong code",
    "unaccepted word",
    "missing answer",
    "too deep",
    "illegal in hard mode",
    "untrue figure",
]

Rows = tuple[Row, ...]
"""A position: the rows that lead to it from the opener."""


@dataclass(frozen=True)
class Problem:
    """One reason why a tree is invalid."""

    kind: Kind
    message: str
    words: Words = ()
    path: Rows = ()
    """The rows played before the fault."""
    line: int | None = None
    """Where the fault is, if the file has a line for each answer."""
    title: str = ""
    """What people read in place of the kind, which programs rely on."""

    @property
    def heading(self) -> str:
        return (self.title or self.kind).capitalize()

    def __str__(self) -> str:
        places = [f"on line {self.line}"] if self.line else []
        if self.path:
            places.append(f"after {spell(self.path)}")
        return f"{' '.join([self.heading, *places])}: {self.message}"

    def masking(self, hidden: Set[str]) -> str:
        """As `str`, with these words masked."""
        message = self.message
        for word in (word for word in self.words if word in hidden):
            parts = re.split(rf"(?<!\w){re.escape(display(word))}(?!\w)", message)
            message = masked(word, hidden).join(parts)
        path = tuple(Row(masked(guess, hidden), code) for guess, code in self.path)
        return str(replace(self, message=message, path=path))


def spell(rows: Iterable[tuple[str, str]]) -> str:
    """`RAISE BYBYG STAKE GBGGG`."""
    return " ".join(f"{display(guess)} {code}" for guess, code in rows)
