"""A history's file. It only ever gains lines, so whatever the user put in it stays as it is."""

import codecs
import heapq
import re
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from guesstree.files import naming_failure
from guesstree.files.writing import write_files
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_HISTORY_BYTES
from guesstree.reading.dates import FIRST_DAY
from guesstree.reading.history import past_answers

HEADER = "date,word"

_CODECS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_NO_ROW = re.compile(r'\ufeff?[\s,;"]*(#|//|sep=|$)')
"""A comment, a spreadsheet's note of its separator, or a blank line."""
_TOP_ROW = re.compile(
    r'(?i)\ufeff?[ "]*(?:(?P<header>date)|\d[\d/.-]+)[ "]*(?P<separator>[,;\t])'
    r'[ "]*(?(header)(?:word|answer|solution)|[a-z]{5})\b'
)
"""The header or the first row, in any form that a spreadsheet gives it."""


def days_before(path: Path, on: date, column: str | None) -> set[date]:
    """The days before `on` that have an answer. A file that cannot take more rows is refused.

    A copy gets a trial row and is read as --past reads it, which must find that row.
    """
    trial_day = FIRST_DAY - timedelta(1)
    file = _File(path)
    text = "".join([*file.lines, file.row(trial_day, "cigar")])
    # A day has its answer even if the bundled lists lack the word.
    words = tuple(re.findall(r"\b[a-z]{5}\b", text.lower()))
    with TemporaryDirectory() as folder:
        copy = Path(folder, "history.csv")
        copy.write_bytes(text.encode(errors="replace"))
        try:
            days = {played.day for played in past_answers(copy, words, on, column=column)}
        except InputError as error:
            raise InputError(str(error).replace(str(copy), str(path))) from None
    if trial_day not in days:
        raise _not_a_history(path)
    return {day for day in days if day and day != trial_day}


def add_row(path: Path, day: date, word: str) -> None:
    """Save one more row. The file is read afresh, in case it has been edited in the meantime."""
    file = _File(path)
    if (row := file.row(day, word)) not in file.lines:
        text = "".join(heapq.merge(file.lines, [row], key=_leading_date))
        write_files({path: text.encode(file.codec, "surrogateescape")}, force=True)


class _File:
    """The lines as they stand, and the way in which they are written."""

    def __init__(self, path: Path) -> None:
        content = _content(path)
        self.codec = _CODECS.get(content[:2], "utf-8")
        try:  # surrogateescape lets the bytes of a note in another encoding pass through
            self.lines: list[str] = _LINE.findall(content.decode(self.codec, "surrogateescape"))
        except UnicodeError:
            raise _not_a_history(path) from None
        first = "".join(self.lines[:1])
        self.end = first[len(first.rstrip("\r\n")) :] or "\n"
        if self.lines and not self.lines[-1].endswith(("\r", "\n")):
            self.lines[-1] += self.end
        if not "".join(self.lines).strip("\ufeff \t\r\n"):
            self.lines.append(HEADER + self.end)
        top = next((line for line in self.lines if not _NO_ROW.match(line)), "")
        if not (match := _TOP_ROW.match(top)):
            raise _not_a_history(path)
        self.separator: str = match["separator"]
        self.further_columns = top.count(self.separator) - 1

    def row(self, day: date, word: str) -> str:
        return self.separator.join([str(day), word, *[""] * self.further_columns]) + self.end


def _content(path: Path) -> bytes:
    """`files.read_bytes` will not do, as a command may not write a file that it has read so."""
    content = b""
    with naming_failure("read", path), suppress(FileNotFoundError), path.open("rb") as file:
        content = file.read(MAX_HISTORY_BYTES + 1)
    if len(content) > MAX_HISTORY_BYTES:
        raise InputError(f"{path}: a history has the limit of {MAX_HISTORY_BYTES // 2**20} MB.")
    return content


def _leading_date(line: str) -> str:
    """A new row goes before the first line that starts with a later date, or else at the end."""
    match = re.match(r'"?(\d{4}-\d\d-\d\d)', line)
    return match[1] if match else ""


def _not_a_history(path: Path) -> InputError:
    return InputError(
        f"{path} is not a history with {HEADER} rows, so it was left as it is. Name a new file."
    )
