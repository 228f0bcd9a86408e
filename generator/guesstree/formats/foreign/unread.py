"""The check that no part of a tree is among what its reader left out.

A verdict on part of a file would mislead, so a title, a comment or a JSON value that holds a game
gets the file refused.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from guesstree.formats.codes import signs
from guesstree.formats.reading import Reading, played_words
from guesstree.model.alphabet import Alphabet
from guesstree.model.errors import InputError
from guesstree.reading.notation import SQUARES
from guesstree.reading.text import Line, is_letters, is_word, quote

_ITEM = re.compile(r"(?:(?![-=]>)[^\s,;:|\"'`()\[\]{}>→\ufe0e\ufe0f])+")


class Clues:
    """What the games of one tree look like: its opener, and the signs in its codes."""

    def __init__(self, reading: Reading) -> None:
        self.opener, self.length = reading.root.guess, len(reading.root.guess)
        self.word = Alphabet.of(reading.rules.fold, "".join(reading.answers)).word
        own = {sign for label in reading.labels for sign in signs(label.lower())}
        self.signs = {*"byg", *SQUARES.values(), *own}
        tiles, n = re.escape("".join(sorted(self.signs))), self.length
        self.hint = re.compile(rf"[012{tiles}]{{{n}}}|[#/]\S{{{n - 1}}}|{re.escape(self.opener)}")
        """A quick test: text with no code and no opener holds no play."""

    def items(self, text: str) -> list[str]:
        """The text in pieces, with a word and a code parted where nothing stands between them."""
        items, n = [], self.length
        for item in _ITEM.findall(re.sub("[\ufe0e\ufe0f]", "", text).lower()):
            while is_letters(item[:n]) and self.is_code(item[n : 2 * n]):
                items += [item[:n], item[n : 2 * n]]
                item = item[2 * n :]
            items += [item] if item else []
        return items

    def is_word(self, item: str) -> bool:
        word = self.word(item)
        is_alike = is_word(word) and is_letters(word) == is_letters(self.opener)
        return len(word) == self.length and is_alike and not self.is_code(item)

    def is_code(self, item: str) -> bool:
        """A row number may follow it. One that starts with a comment's mark was taken for one."""
        code, number = item[: self.length], item[self.length :]
        if len(code) < self.length or (number and not (number.isdigit() and code.isalpha())):
            return False
        is_usual = code[0] == "0" and not code.strip("012")
        is_marked = code.startswith(("#", "//")) and len(set(code)) in (2, 3)
        return self.signs.issuperset(code) or is_usual or is_marked

    def holds_play(self, text: str) -> bool:
        """Whether the text has a word and a code, nothing but a code, or a path at its end."""
        if text.isascii() and not self.hint.search(f"{text.lower()} {self.word(text)}"):
            return False
        items = self.items(text)
        if any(map(self.is_code, items)):
            return any(map(self.is_word, items)) or len(items) == 1
        items = self.items(text.strip().lstrip("#/*"))
        words = [self.word(item) for item in items]
        path = items[words.index(self.opener) + 1 :] if self.opener in words else []
        is_prose = len(path) == 1 and not re.search(r"[,;\t|>→]", text)  # as in `SALET stats`
        return bool(path) and all(map(self.is_word, path)) and not is_prose


def check_lines(skipped: Iterable[Line], reading: Reading) -> None:
    """Refuse the file if one of these titles and comments holds play."""
    clues, seen = Clues(reading), set()
    for number, text in skipped:
        if text not in seen and clues.holds_play(text):
            raise InputError(
                f"line {number}: {quote(text.strip())} looks like part of the tree, but it stands "
                "where only a title or a comment can. Make it a game, or delete it."
            )
        seen.add(text)


def check_json(value: Any, reading: Reading) -> None:
    """Refuse the file if it spells out a game with a word that the tree never plays."""
    clues, played = Clues(reading), played_words(reading.root)
    played.update(reading.answers)
    for text in _spelled_out(value, 2 * clues.length, is_listed=False):
        items = [item for item in clues.items(text) if not clues.is_code(item)]
        words = [clues.word(item) for item in items if clues.is_word(item)]
        is_game = len(words) == len(items) and words[:1] == [clues.opener]
        if is_game and not played.issuperset(words):
            raise InputError(f"{quote(text)} looks like a game, but it is no part of the tree.")


def _spelled_out(value: Any, shortest: int, *, is_listed: bool) -> Iterator[str]:
    """The strings, long keys and rows of a table, each as text, that are long enough for a game."""
    if isinstance(value, str) and len(value) >= shortest:
        yield value
    elif isinstance(value, dict):
        for key, item in value.items():
            if len(key) >= shortest:
                yield f"{key} {item}" if isinstance(item, str) else key
            is_row = is_listed or (isinstance(item, list) and item[-1:] == [key])
            yield from _spelled_out(item, shortest, is_listed=is_row)
    elif isinstance(value, list):
        if is_listed and value and all(isinstance(item, str) for item in value):
            yield " ".join(value)
        for item in value:
            yield from _spelled_out(item, shortest, is_listed=True)
