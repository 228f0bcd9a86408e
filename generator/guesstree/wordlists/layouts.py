"""Finding the words in a file: in an array, in a table's column, or simply one after another."""

import json
import re
from collections import Counter

from guesstree.errors import InputError
from guesstree.text import (
    MAX_TITLE_LINES,
    Line,
    Note,
    check_size,
    content_lines,
    is_letters,
    is_sum,
    line_at,
    note_skipped,
    quote,
    tokens,
)
from guesstree.wordlists.headings import is_header, is_heading
from guesstree.wordlists.table import column_entries
from guesstree.words import normalise

_FILLER = r"(?:[\s,;]|(?://|#|```)[^\n]*)*+"
_ARRAY = re.compile(
    rf"{_FILLER}(?:export\s+default\s*|[\w .]++=\s*)?\[(?={_FILLER}(?:[\"'\]\[{{]|\d+\s*[,\]]))"
)
_ITEM = re.compile(rf"""{_FILLER}("(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|\]{_FILLER}\Z)?""")


def entries(text: str, note: Note) -> list[Line]:
    """What the file offers as words, each with the number of its line, not yet checked."""
    if opening := _ARRAY.match(text):
        return _array_entries(text, opening.end())
    if text.lstrip().startswith("{"):
        raise InputError('a JSON word list must be an array, as in ["cigar", "rebut"].')
    lines = content_lines(text, note)
    column = column_entries(lines, note)
    return _plain_entries(lines, note) if column is None else column


def _array_entries(text: str, start: int) -> list[Line]:
    """The strings of an array, as JSON, JavaScript or Python writes it."""
    found: list[Line] = []
    number, counted = 1, 0
    for item in _ITEM.finditer(text, start):
        if item[1] is None:
            break
        if item[1].startswith("]"):
            return found
        number, counted = number + text.count("\n", counted, item.start(1)), item.start(1)
        try:
            word = json.loads(item[1]) if item[1].startswith('"') else item[1][1:-1]
        except ValueError:
            word = item[1]
        found.append(Line(number, word))
        check_size(len(found))
    rest = text[item.end() : item.end() + 20]
    fault = f"{quote(rest)} is not a word in quotes" if rest else "it is cut short"
    raise InputError(f"line {line_at(text, item.end())} of the array: {fault}.")


def _plain_entries(lines: list[Line], note: Note) -> list[Line]:
    """Every word of every line below the title."""
    rows, size = [], 0
    for line in lines:
        rows.append(tokens(re.sub(r"^\s*[-*•]\s", "", line.text)))
        check_size((size := size + len(rows[-1])) - 10 * MAX_TITLE_LINES)
    if len(rows) == 1 and is_header(rows[0]):
        raise InputError(f"there is a header, {quote(lines[0].text)}, but no words below it.")
    length, start = _usual_length(rows), 0
    while start < min(MAX_TITLE_LINES, len(lines) - 1):
        set_apart = lines[start + 1].number > lines[start].number + 1
        if not _is_title(rows[start], rows[start + 1 :], length, set_apart):
            break
        note_skipped(lines[start], "a title or header", note)
        start += 1
    body = zip(lines[start:], rows[start:], strict=True)
    return [Line(line.number, word) for line, row in body for word in row]


def _usual_length(rows: list[list[str]]) -> int:
    """The length of most words. Each line has one vote, so a long title cannot outvote a list."""
    votes: Counter[int] = Counter()
    for row in rows[:1000]:
        for word in row[:100]:
            votes[len(normalise(word))] += 0 if is_heading(word) else 100 // len(row[:100])
    return max(votes, key=votes.__getitem__, default=0)


def _is_title(row: list[str], below: list[list[str]], length: int, set_apart: bool) -> bool:
    """Whether a top line is a title. A line that may be a mistyped word is not."""
    words = [normalise(word) for word in row]
    fitting = sum(len(word) == length and (is_letters(word) or is_sum(word)) for word in words)
    sample = [word for later in below[-100:] for word in later[-100:]]
    capitalised = bool(row) and row[0].istitle() and not any(map(str.istitle, sample[-2:]))
    named = any(map(is_heading, words))
    if len(words) > 1:
        if is_header(words):
            return True
        one_a_line = all(len(later) == 1 for later in below[-2:])
        if fitting == len(words):
            return one_a_line and (capitalised or (named and len(words) <= 3))
        if named or capitalised:
            return one_a_line or 2 * fitting <= len(words)
        return 2 * fitting < len(words) and (one_a_line or not fitting)
    if not words or not any(map(str.isalnum, words[0])) or words[0].endswith(":"):
        return True
    if fitting:
        in_order = [words[0], *(normalise(word) for later in below[:100] for word in later[:100])]
        return named and (capitalised or set_apart or in_order != sorted(in_order))
    return named or (len(words[0]) != length and (capitalised or set_apart or words[0].isdigit()))
