"""A tree as its choices alone, in a few kilobytes. viewer/game/packing.js reads this too.

The codes follow from the words, so only each position's guess is stored. There is one string of
bits for each code that the opener can get, so that a reader can unpack one branch alone. Positions
come parents first, and codes in the order B, Y, G. A position's words are those that fit, answers
first.

| bits        | the guess                      |
| 0           | the first of the words         |
| 10, number  | that one of the words          |
| 110, number | that one of all the guesses    |
| 111         | none: the tree has no branch   |

A number takes as many bits as the largest possible one. A string's first bit is 1 if every word
that is left alone is played at once, and those positions then take no bits. Six bits make a
character, as in base64, and dots separate the strings.
"""

from collections import UserDict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits

from guesstree.model.rules import split, tile_order
from guesstree.model.tree import Node
from guesstree.model.words import Words

SIGNS = f"{ascii_uppercase}{ascii_lowercase}{digits}+/"


def pack(root: Node, words: Words, guesses: Words) -> str:
    """The branches that the words reach. `guesses` has every word that the tree plays."""
    numbers = {guess: number for number, guess in enumerate(guesses)}

    def choice(node: Node | None, fitting: Sequence[str]) -> str:
        if node is None:
            return "111"
        if node.guess == fitting[0]:
            return "0"
        if node.guess in fitting:
            return "10" + _binary(fitting.index(node.guess), len(fitting))
        return "110" + _binary(numbers[node.guess], len(guesses))

    strings = []
    for code, group in _groups(root.guess, words):
        positions = _positions(root.next.get(code), group)
        choices = [(choice(node, fitting), len(fitting)) for node, fitting in positions]
        skips = all(bits == "0" for bits, size in choices if size == 1)
        bits = f"{skips:d}" + "".join(bits for bits, size in choices if size > 1 or not skips)
        sixes = (bits[at : at + 6].ljust(6, "0") for at in range(0, len(bits), 6))
        strings.append("".join(SIGNS[int(six, 2)] for six in sixes))
    return ".".join(strings)


def already_packed(root: Node, words: Words, guesses: Words) -> str | None:
    """What `pack` would give, if the tree came from that text and no part has been unpacked."""
    branches = root.next
    return branches.text(root.guess, words, guesses) if isinstance(branches, _Branches) else None


def unpack(packed: str, opener: str, words: Words, guesses: Words) -> Node:
    """The tree that `pack` was given with these lists."""
    return Node(opener, _Branches(packed, opener, words, guesses))


class _Branches(UserDict[str, Node]):
    """The opener's branches. Each is unpacked when it is first needed, so a look-up is quick."""

    def __init__(self, packed: str, opener: str, words: Words, guesses: Words) -> None:
        self._packed, self._opener, self._words, self._guesses = packed, opener, words, guesses
        self._nodes: dict[str, Node | None] = {}

    def text(self, opener: str, words: Words, guesses: Words) -> str | None:
        """None for other lists, or once a branch is unpacked, since it may have been changed."""
        is_same = (opener, words, guesses) == (self._opener, self._words, self._guesses)
        return self._packed if is_same and not self._nodes else None

    @cached_property
    def data(self) -> dict[str, Node]:  # type: ignore[override]
        return {code: node for code in self._strings if (node := self._branch(code))}

    def __contains__(self, code: object) -> bool:
        return self._found(str(code)) is not None

    def __getitem__(self, code: str) -> Node:
        if (node := self._found(code)) is None:
            raise KeyError(code)
        return node

    def _found(self, code: str) -> Node | None:
        return self.data.get(code) if "data" in vars(self) else self._branch(code)

    @cached_property
    def _strings(self) -> dict[str, tuple[str, list[str]]]:
        pairs = zip(_groups(self._opener, self._words), self._packed.split("."), strict=False)
        return {code: (string, group) for (code, group), string in pairs}

    def _branch(self, code: str) -> Node | None:
        if code in self._strings and code not in self._nodes:
            string, group = self._strings[code]
            bits = iter("".join(f"{SIGNS.index(sign):06b}" for sign in string))
            self._nodes[code] = self._read(bits, next(bits) == "1", group)
        return self._nodes.get(code)

    def _read(self, bits: Iterator[str], skips: bool, fitting: Sequence[str]) -> Node | None:
        if skips and len(fitting) == 1:
            return Node(fitting[0])
        if next(bits) == "0":
            guess = fitting[0]
        elif next(bits) == "0":
            guess = _chosen(bits, fitting)
        elif next(bits) == "0":
            guess = _chosen(bits, self._guesses)
        else:
            return None
        below = {code: self._read(bits, skips, group) for code, group in _groups(guess, fitting)}
        return Node(guess, {code: node for code, node in below.items() if node})


def _groups(guess: str, words: Sequence[str]) -> list[tuple[str, list[str]]]:
    """The words that the guess does not win, by their codes, in order."""
    groups = split(guess, words)
    groups.pop("G" * len(guess), None)
    return [(code, groups[code]) for code in sorted(groups, key=tile_order)]


def _positions(node: Node | None, words: Sequence[str]) -> list[tuple[Node | None, Sequence[str]]]:
    positions = [(node, words)]
    if node is not None and words != [node.guess]:
        for code, group in _groups(node.guess, words):
            positions += _positions(node.next.get(code), group)
    return positions


def _binary(number: int, size: int) -> str:
    return f"{number:0{(size - 1).bit_length()}b}"


def _chosen(bits: Iterator[str], words: Sequence[str]) -> str:
    return words[int("".join(islice(bits, (len(words) - 1).bit_length())), 2)]
