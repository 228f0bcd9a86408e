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

from collections.abc import Iterator, Sequence
from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits

from guesstree.model.rules import is_win, split, tile_order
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


def unpack(packed: str, opener: str, words: Words, guesses: Words) -> Node:
    """The tree that `pack` was given with these lists."""

    def read(bits: Iterator[str], skips: bool, fitting: Sequence[str]) -> Node | None:
        if (skips and len(fitting) == 1) or next(bits) == "0":
            guess = fitting[0]
        elif next(bits) == "0":
            guess = _chosen(bits, fitting)
        elif next(bits) == "0":
            guess = _chosen(bits, guesses)
        else:
            return None
        below = {code: read(bits, skips, group) for code, group in _groups(guess, fitting)}
        return Node(guess, {code: node for code, node in below.items() if node})

    root = Node(opener)
    for (code, group), string in zip(_groups(opener, words), packed.split("."), strict=False):
        bits = iter("".join(f"{SIGNS.index(sign):06b}" for sign in string))
        if node := read(bits, next(bits) == "1", group):
            root.next[code] = node
    return root


def _groups(guess: str, words: Sequence[str]) -> list[tuple[str, list[str]]]:
    if len(words) == 1 and words[0] == guess:  # most positions, and no need to score
        return []
    groups = split(guess, words)
    codes = sorted(groups, key=tile_order)
    return [(code, groups[code]) for code in codes if not is_win(code)]


def _positions(
    node: Node | None, words: Sequence[str]
) -> Iterator[tuple[Node | None, Sequence[str]]]:
    yield node, words
    if node is not None:
        for code, group in _groups(node.guess, words):
            yield from _positions(node.next.get(code), group)


def _binary(number: int, size: int) -> str:
    return f"{number:0{(size - 1).bit_length()}b}"


def _chosen(bits: Iterator[str], words: Sequence[str]) -> str:
    return words[int("".join(islice(bits, (len(words) - 1).bit_length())), 2)]
