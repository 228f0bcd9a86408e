"""CSV with a header and a row for each answer's game, which a spreadsheet opens unchanged."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace

from guesstree.formats.games import as_word, assemble, check_depth, won_games
from guesstree.formats.reading import Ending, Reading
from guesstree.model.alphabet import Alphabet
from guesstree.model.errors import InputError
from guesstree.model.progress import Note
from guesstree.model.results.problems import Problem
from guesstree.model.rules import Row, is_win
from guesstree.model.tree import Tree
from guesstree.model.words import display, spelling
from guesstree.reading.amounts import any_amount
from guesstree.reading.text import Line, check_length, check_size, is_letters, quote, tokens

AS_TEXT = "'"
"""Before a word that a spreadsheet might take for a formula, a number or a date."""

_READ = re.compile(r"answer|(?:guess|code)_(?P<turn>\d+)")
"""The columns that hold a game."""


def write(tree: Tree) -> bytes:
    """RFC 4180. Excel reads UTF-8 only after a byte-order mark, which ASCII does not need."""
    games, weights = won_games(tree), tree.weights
    turns = range(1, max(map(len, games)) + 1)
    header = ["answer", "guesses", *(["weight"] if weights else [])]
    header += [f"{name}_{turn}" for turn in turns for name in ("guess", "code")]
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(header)
    for answer, game in zip(tree.answers, games, strict=True):
        cells = [_cell(answer), len(game), *([weights[answer]] if weights else [])]
        cells += [cell for guess, code in game for cell in (_cell(guess), code)]
        table.writerow(cells + [""] * (len(header) - len(cells)))
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _cell(word: str) -> str:
    return spelling(word) if is_letters(spelling(word)) else AS_TEXT + spelling(word)


def recognises(lines: list[Line]) -> bool:
    """Whether the first line is a header like ours."""
    return {"answer", "guess_1", "code_1"} <= set(tokens(lines[0].text[:2000].lower()))


def read(lines: list[Line], alphabet: Alphabet, note: Note) -> Reading:
    """What the file says, also after a spreadsheet has sorted it or added columns."""
    delimiter = max(",;\t", key=lines[0].text.count)
    header = [name.lower() for name in _cells(lines[0], delimiter)]
    if "weight" in header:
        note("the weights were not read.")
    for name, times in Counter(filter(_READ.fullmatch, header)).items():
        if times > 1:
            raise InputError(f"it has {times} columns named {quote(name)}.")
    if not lines[1:]:
        raise InputError("it has a header, but no games.")
    check_size(len(lines) - 1)
    first = dict(zip(header, _cells(lines[1], delimiter), strict=False))
    opener, length = first.get("guess_1", ""), len(first.get("code_1", ""))
    if re.search("[가-힣]", opener) and len(opener) < length:
        alphabet = replace(alphabet, has_jamo=True)
    check_length(opener := alphabet.word(opener))
    games, problems = [], []
    for line in lines[1:]:
        number, cells = line.number, _cells(line, delimiter)
        record = dict(zip(header, cells, strict=False))
        *rows, last = _rows(record, len(opener), alphabet, number)
        if any(_is_code(cell.upper(), len(opener)) for cell in cells[len(header) :]):
            raise InputError(f"line {number} has codes past the last column of the header.")
        answer = as_word(record.get("answer", ""), len(opener), alphabet, number)
        if last.guess != answer or not is_win(last.code):
            raise InputError(f"line {number} does not end with {display(answer)}, all green.")
        true = len(rows) + 1
        if any_amount(stated := record.get("guesses", str(true))) != true:
            message = f"{display(answer)} takes {true} guesses, not {quote(stated)}."
            problems.append(Problem("untrue figure", message, (answer,), line=number))
        games.append(Ending(tuple(rows), answer, number))
    return assemble(games, problems)


def _cells(line: Line, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line.text], delimiter=delimiter))
    except csv.Error as error:
        raise InputError(f"line {line.number} is not CSV: {error}.") from error
    return [cell.strip().removeprefix(AS_TEXT) for cell in cells]


def _is_code(cell: str, length: int) -> bool:
    return len(cell) == length and not cell.strip("BYG")


def _rows(record: dict[str, str], length: int, alphabet: Alphabet, line: int) -> list[Row]:
    found = (_READ.fullmatch(name) for name, cell in record.items() if cell)
    filled = len({match["turn"] for match in found if match and match["turn"]})
    check_depth(filled, line)
    rows = []
    for turn in range(1, max(filled, 1) + 1):
        guess = as_word(record.get(f"guess_{turn}", ""), length, alphabet, line)
        code = record.get(f"code_{turn}", "").upper()
        if not _is_code(code, length):
            raise InputError(f"line {line}: {quote(code)} must be {length} of B, Y and G.")
        rows.append(Row(guess, code))
    return rows
