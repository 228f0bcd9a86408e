"""Alex Selby's format: for each answer, `salet BBBBB1 courd BBBBB2 ... GGGGG4`.

What a line shares with the line above may be blanked. The number after the first code tells how
much that is, so the reader does not depend on indentation.
"""

import re

from guesstree.formats.games import as_word, assemble, check_depth, check_limits, games_to_write
from guesstree.formats.reading import Ending, Reading
from guesstree.model.alphabet import Alphabet
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_TITLE_LINES
from guesstree.model.progress import Note
from guesstree.model.results.problems import Problem
from guesstree.model.rules import Row, is_win
from guesstree.model.tree import Tree
from guesstree.model.words import display, normalise, stored
from guesstree.reading.text import Line, check_length, quote, tokens

_CODE = re.compile(r"([BYG]+)([1-9][0-9]{0,8})", re.IGNORECASE | re.ASCII)


def write(tree: Tree) -> bytes:
    """One line for each answer, in the order of the codes, with shared prefixes blanked."""
    lines: list[str] = []
    above: list[str] = []
    for game in sorted(games_to_write(tree)):
        parts = [
            part for n, row in enumerate(game, 1) for part in (stored(row.guess), f"{row.code}{n}")
        ]
        shared = next((n for n, part in enumerate(above) if part != parts[n]), 0)
        lines.append(" ".join([" " * len(part) for part in parts[:shared]] + parts[shared:]))
        above = parts
    return "".join(f"{line}\n" for line in lines).encode()


def recognises(lines: list[Line]) -> bool:
    """Whether a line near the top has a numbered code."""
    return any(map(_has_code, lines[: MAX_TITLE_LINES + 1]))


def read(lines: list[Line], alphabet: Alphabet, note: Note) -> Reading:
    """What the file says, with its codes as they are written."""
    start = next(n for n, line in enumerate(lines) if _has_code(line))
    opener = normalise(tokens(lines[start].text)[0])
    if _CODE.fullmatch(opener):
        raise InputError(f"line {lines[start].number}, the first game, does not name its opener.")
    check_length(opener)
    check_limits(lines[start:], 2 * len(opener) + 3, lambda text: len(tokens(text)) // 2)
    games: list[Ending] = []
    problems: list[Problem] = []
    rows: list[Row] = []
    for line in lines[start:]:
        rows = _rows(line, rows, len(opener), alphabet, problems)
        *before, (answer, code) = rows
        if not is_win(code):
            message = f"the last code, for {display(answer)}, is {code} and not all green."
            problems.append(Problem("wrong code", message, (answer,), tuple(before), line.number))
        games.append(Ending(tuple(before), answer, line.number))
    return assemble(games, problems, lines[:start])


def _has_code(line: Line) -> bool:
    codes = map(_CODE.fullmatch, tokens(line.text[:2000]))
    return any(code and len(code[1]) > 1 for code in codes)


def _rows(
    line: Line, above: list[Row], length: int, alphabet: Alphabet, problems: list[Problem]
) -> list[Row]:
    """The line's whole game, with the blanked part filled in from the game above."""
    parts = tokens(line.text)
    has_guess = not (parts and _CODE.fullmatch(parts[0]))
    if not parts or len(parts) % 2 == has_guess:
        raise InputError(f"line {line.number} must be guesses that each have a code, as in BYBBG1.")
    kept = _code(parts[has_guess], length, line)[1] - 1
    if kept + (not has_guess) > len(above):
        raise InputError(f"line {line.number} goes on from a guess that the line above lacks.")
    if not has_guess:
        parts.insert(0, above[kept].guess)
    rows = above[:kept]
    check_depth(kept + len(parts) // 2, line.number)
    for token, numbered in zip(parts[::2], parts[1::2], strict=True):
        guess, (code, number) = (
            as_word(token, length, alphabet, line.number),
            _code(numbered, length, line),
        )
        if number != len(rows) + 1:
            message = f"{display(guess)} is numbered {number}, but it is guess {len(rows) + 1}."
            problems.append(Problem("untrue figure", message, (guess,), tuple(rows), line.number))
        rows.append(Row(guess, code))
    return rows


def _code(token: str, length: int, line: Line) -> tuple[str, int]:
    match = _CODE.fullmatch(token)
    if match is None or len(match[1]) != length:
        raise InputError(
            f"line {line.number}: {quote(token)} must be {length} of B, Y and G, "
            "then the number of the guess."
        )
    return match[1].upper(), int(match[2])
