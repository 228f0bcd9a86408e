"""Write the word lists of Primel, Nerdle and Mini Nerdle into a folder.

.venv/bin/python scripts/make_puzzles.py FOLDER
"""

import sys
from collections.abc import Iterator
from fractions import Fraction
from math import isqrt
from pathlib import Path

from guesstree.files.writing import write_files


def primes() -> list[str]:
    """Those with five digits."""
    numbers = range(10_000, 100_000)
    return [str(n) for n in numbers if all(n % factor for factor in range(2, isqrt(n) + 1))]


def equations(length: int) -> list[str]:
    """A calculation with + - * / on the left, and its result on the right.

    No number on the left is 0 or starts with 0. The result is a whole number, and not negative.
    """
    found = []
    for first in range(1, 10 ** (length - 4)):
        for left, value in _calculations(str(first), Fraction(0), Fraction(first), length - 2):
            if value.denominator == 1 and value >= 0 and len(f"{left}={value}") == length:
                found.append(f"{left}={value}")
    return sorted(found)


def _calculations(
    text: str, done: Fraction, term: Fraction, room: int
) -> Iterator[tuple[str, Fraction]]:
    """All ways to go on from `text`, whose value is `done` plus its last `term`."""
    for number in range(1, 10 ** max(room - len(text) - 1, 0)):
        for sign, before, last in (
            ("+", done + term, Fraction(number)),
            ("-", done + term, Fraction(-number)),
            ("*", done, term * number),
            ("/", done, term / number),
        ):
            yield f"{text}{sign}{number}", before + last
            yield from _calculations(f"{text}{sign}{number}", before, last, room)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    lists = {"primel": primes(), "nerdle": equations(8), "mini-nerdle": equations(6)}
    for name, words in lists.items():
        write_files(
            {Path(sys.argv[1], f"{name}.txt"): "\n".join([*words, ""]).encode()}, force=True
        )
        print(f"{name}.txt: {len(words):,}")


if __name__ == "__main__":
    main()
