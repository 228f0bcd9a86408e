"""Text files as people save them: decoding, lines, and the words on a line."""

import codecs
import contextlib
import re
import reprlib
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import compress, islice
from typing import NamedTuple

import webencodings

from guesstree.model.errors import InputError
from guesstree.model.limits import (
    MAX_COMMENTS,
    MAX_ENTRIES,
    MAX_LENGTH,
    MAX_LINES,
    MAX_TITLE_LINES,
    MAX_WORDS,
    MIN_LENGTH,
)
from guesstree.model.progress import Note

_COMMENT = re.compile(r'(?<![^\s"])(?:#(?!N/A|[A-Z/0]+[!?])|//|```|sep=)')
"""Where a comment starts. A spreadsheet's error value, such as #DIV/0!, is none."""
_NOT_BLANK = re.compile(r"[^\s,;]")
_TOKEN = re.compile(r'[^\s,;|"“”、，]+')


class Line(NamedTuple):
    """Text from a file, with the number that an editor shows for its line."""

    number: int
    text: str


@contextlib.contextmanager
def naming(source: object, note: Note) -> Iterator[Note]:
    """Put the source's name before each InputError, and each remark made to the Note yielded."""
    try:
        yield lambda remark: note(f"{source}: {remark}")
    except InputError as error:
        raise InputError(f"{source}: {error}") from error


def decode(content: bytes, encoding: str | None) -> str:
    """The text, with `\\n` for every line end. A byte-order mark overrules `encoding`."""
    name = encoding or "utf-8"
    try:
        "a".encode(name)  # Python also has codecs that are not for text
        fallback = webencodings.Encoding(name, codecs.lookup(name))
        text: str = webencodings.decode(content, fallback, errors="strict")[0]
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        raise InputError(
            f"line {_plain(before).count(chr(10)) + 1} cannot be read as {name}. Save the file "
            "as UTF-8, or name its encoding, as in --encoding windows-1252."
        ) from error
    except (LookupError, ValueError) as error:
        raise InputError(f"--encoding {name} is not a known text encoding.") from error
    text = _plain(text)
    if "\0" in text:
        raise InputError(
            f"line {line_at(text, text.index(chr(0)))} holds a NUL, so this is not plain text. "
            "If it is UTF-16 with no byte-order mark, give --encoding utf-16le."
        )
    return text


def _plain(text: str) -> str:
    """One kind of line end, and none of the invisible marks that joining and pasting leave."""
    return (
        text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").replace("\u200b", "")
    )


def line_at(text: str, offset: int) -> int:
    """The number of the line that holds this character."""
    return text.count("\n", 0, offset) + 1


def uncommented(text: str, note: Note) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number and without its comment, as it is asked for."""
    if text.count("\n") > MAX_LINES:
        raise InputError(f"there are more lines than the limit of {MAX_LINES:,}.")
    lines = text.split("\n")
    comments = []
    for number, line in compress(enumerate(lines, 1), map(_NOT_BLANK.search, lines)):
        has_mark = "#" in line or "//" in line or "```" in line or "sep=" in line
        if has_mark and (comment := _COMMENT.search(line)):
            before = line[: comment.start()].removesuffix('"')
            if before.count('"') % 2 == 0:  # otherwise the mark is text inside quotes
                line = before
                comments.append(number)
            if len(comments) > MAX_COMMENTS:
                raise InputError(f"there are more comments than the limit of {MAX_COMMENTS:,}.")
            if not _NOT_BLANK.search(line):
                continue
        yield number, line
    if comments:
        note(f"skipped comments on {name_lines(comments)}.")


def content_lines(text: str, note: Note) -> list[Line]:
    """The lines that hold more than separators and quotes, each without its comment."""
    lines = list(islice(uncommented(text, note), MAX_WORDS + MAX_TITLE_LINES + 1))
    check_size(len(lines) - MAX_TITLE_LINES)
    return [Line(number, line) for number, line in lines if line.strip(' \t,;"')]


def each_token(text: str) -> Iterator[str]:
    """What stands between spaces, commas, semicolons and bars, without its quotes."""
    return (match[0].strip("'‘’") for match in _TOKEN.finditer(text))


def tokens(text: str) -> list[str]:
    """As `each_token`. It is quicker for a line of limited length."""
    return [token.strip("'‘’") for token in _TOKEN.findall(text)]


def is_letters(text: str) -> bool:
    """Whether the text is letters of any script, with their marks, and nothing else."""
    if text.isalpha():
        return True
    return text[:1].isalpha() and all(unicodedata.category(c)[0] in "LM" for c in text)


def is_sum(text: str) -> bool:
    """Whether the text is a word of a game played with digits, such as `10007` or `9*8=72`."""
    return text[:1].isdigit() and not text.strip("0123456789+-*/=")


def is_word(text: str) -> bool:
    """Whether the text is a word of either kind."""
    return is_letters(text) or is_sum(text)


def with_dotless_i(text: str, note: Note) -> str:
    """Where İ or ı shows a Turkic alphabet, I is the capital of ı, a letter apart from i."""
    if "I" in text and any(letter in text for letter in ("İ", "I\u0307", "ı")):
        composed = unicodedata.normalize("NFC", text)
        if "I" in composed:
            note("read I as the capital of dotless ı, since İ or ı is used too.")
        return composed.replace("I", "ı")
    return text


def check_size(words: int, *, dictionary: bool = False) -> None:
    """Refuse a list that is past the limit. A dictionary that a list is taken from has its own."""
    if dictionary and words > MAX_ENTRIES:
        raise InputError(f"there are more entries than the limit of {MAX_ENTRIES:,}.")
    if not dictionary and words > MAX_WORDS:
        raise InputError(f"there are more words than the limit of {MAX_WORDS:,} for one list.")


def check_length(word: str) -> None:
    """Refuse a game whose words are as long as this one, if that is past the limits."""
    if not MIN_LENGTH <= len(word) <= MAX_LENGTH:
        raise InputError(
            f"words must have from {MIN_LENGTH} to {MAX_LENGTH} letters, "
            f"but {quote(word)} has {len(word)}."
        )


def quote(value: object) -> str:
    """Part of a file for a message: short, with control characters spelled out."""
    brief = reprlib.Repr()  # unlike repr, safe on values nested to any depth
    brief.maxlist = 20
    shown = repr(value[:100]) if isinstance(value, str) else brief.repr(value)
    return shown if len(shown) <= 60 else f"{shown[:57]}..."


def name_lines(numbers: Sequence[int], unit: str = "line") -> str:
    """`line 3`, or `lines 1, 2, 3, 4, 5 and 7 more`."""
    named = ", ".join(map(str, numbers[:5]))
    more = f" and {len(numbers) - 5:,} more" if len(numbers) > 5 else ""
    return f"{noun(len(numbers), unit)} {named}{more}"


def noun(count: int, singular: str) -> str:
    """The singular for a count of one, and otherwise the plural."""
    return singular if count == 1 else re.sub("y$", "ie", singular) + "s"


def note_skipped(line: Line, reason: str, note: Note) -> None:
    """Report a whole line that a reader leaves out."""
    note(f"skipped line {line.number}, {quote(line.text.strip())}, as {reason}.")
