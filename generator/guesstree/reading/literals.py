"""The arrays and objects in a file of JSON or of source code, as tables."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from guesstree.model import limits
from guesstree.model.errors import InputError
from guesstree.reading.table import SAMPLE_ROWS, Table
from guesstree.reading.text import line_at

MANY_KEYS = 50
"""An object with more keys is a table, with a row for each."""

_TOKEN = re.compile(
    r"""(?P<comment> /\*(?s:.*?)(?:\*/|\Z) | (?://|\#|```)[^\n]* )
    | (?P<quote>["']{3}|["'`]) (?P<joined>\s*+\w++[\s,;|\\][^"'`]*+) (?P=quote)
      (?=\s*+\.(?:split|trim|strip))                        # "cigar rebut".split()
    | (?: "(?:[^"\\\n]|\\.)*+" [\s,]*+ )++                  # "cigar", "rebut"
    | '(?P<single>(?:[^'\\\n]|\\.)*+)'                      # 'cigar'
    | (?<![\w$]) (?P<key>[\w$]++) (?=[ ]*+:)                # the key in {cigar: 1}
    """,
    re.VERBOSE,
)
_SEQUENCE = re.compile(r'(=\s*+)[\w.]*+[({]((?:\s*+"[^"\n]*+"\s*+,?){2,}+\s*+)[)}]')
"""A tuple, set or call, as in `= ("cigar", "rebut")`."""
_OPENING = re.compile(r'[\[{](?<![\w)\]].)(?=\s*+["\[\]{}\d])')
"""The bracket that starts a literal, unlike that of `words["a"]`."""
_FIRST = re.compile(rf"(?:\A\s*+|(?:=|export default)[\w\s.<>(]{{0,40}}?\s*){_OPENING.pattern}")
"""A literal that starts the file or is assigned, as in `= new Set([`."""
_VARIABLE = re.compile(r'(?<![\w$])([\w$]++)"?\s*+(?::[^=\n]*+)?=[\w\s.<>(]*+\Z')
"""The name in `const WORDS: string[] = `."""
_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str, strict=False)
"""An object comes as a tuple of pairs, to keep repeated keys, and a number as it is written."""


def literal_tables(text: str, wanted: str | None) -> list[Table]:
    """The tables in the text. It has none unless it starts with a literal or assigns one."""
    is_source = len(text) <= limits.MAX_SOURCE_LENGTH and re.search(r"[\[{(]|\.split", text)
    code = _as_json(text) if is_source else text
    if not _FIRST.search(code, 0, len(code) if is_source else limits.MAX_LINE_LENGTH):
        return []
    for marks, what, most in (
        ("[{", "arrays and objects", limits.MAX_BRACKETS),
        (",:", "keys and values", limits.MAX_ENTRIES),
    ):
        if sum(map(code.count, marks)) > most:
            raise InputError(f"there are more {what} than the limit of {most:,}.")
    try:
        values = _values(code, wanted).items()
        arrays = (table for name, value in values for table in _tables(name, value, keyed=False))
        objects = (table for name, value in values for table in _tables(name, value, keyed=True))
        tables = list(islice(arrays, limits.MAX_TABLES + 1))
        cells = (cell for table in tables for _, row in table.sample for cell in row)
        if not any(map(str.isalpha, cells)):
            tables = list(islice(objects, limits.MAX_TABLES + 1)) or tables
    except RecursionError as error:
        raise InputError("its brackets are nested too deeply for a word list.") from error
    if len(tables) > limits.MAX_TABLES:
        raise InputError(f"there are more lists in it than the limit of {limits.MAX_TABLES}.")
    return tables or [Table([], [""])]


def _as_json(text: str) -> str:
    """The text with its literals in JSON's syntax, each on the line where it stood."""

    def rewrite(token: re.Match[str]) -> str:
        line_ends = "\n" * token[0].count("\n")
        if token["joined"]:
            return json.dumps(re.sub(r"\\n|[,;|\\]", " ", token["joined"]).split()) + line_ends
        if (bare := token["key"] or token["single"]) is not None:
            return '"' + re.sub(r'\\?"|\\(?![u\\])', "", bare) + '"'
        return line_ends if token["comment"] else token[0]

    code = _SEQUENCE.sub(r"\1[\2]", _TOKEN.sub(rewrite, text))
    return re.sub(r",(?=\s*+[\]}])", "", code)


def _values(code: str, wanted: str | None) -> dict[str, Any]:
    """Each literal by its variable. Several under one name, as in JSON Lines, make an array."""
    values: dict[str, list[Any]] = {}
    end = failures = 0
    while opening := _OPENING.search(code, end):
        variable = _VARIABLE.search(code, max(end, opening.start() - 200), opening.start())
        name = variable[1] if variable else ""
        try:
            value, end = _DECODER.raw_decode(code, opening.start())
            values.setdefault(name, []).append(value)
        except json.JSONDecodeError as error:
            end, failures = max(error.pos, opening.end()), failures + 1
            if wanted in (None, name) or code.lstrip()[0] in "[{" or failures > limits.MAX_TABLES:
                cause = "holds more than plain values" if code[end:].strip() else "is cut short"
                other = " If the words are in another, name it with --column." * bool(name)
                raise InputError(f"line {error.lineno}: the list {cause}.{other}") from error
    if code.lstrip()[0] in "[{" and list(values) == [""] and code[end:].strip(" \t\n;,"):
        raise InputError(f"more text follows the JSON that ends on line {line_at(code, end)}.")
    return {name: parts[0] if len(parts) == 1 else parts for name, parts in values.items()}


def _tables(name: str, value: Any, *, keyed: bool) -> Iterator[Table]:
    """The arrays in a value, or if `keyed` its objects, each key of which starts a row."""
    if isinstance(value, list) and not keyed:
        yield _table(name, (_record(item, "") for item in value))
    elif isinstance(value, tuple) and (len(value) > MANY_KEYS or (keyed and _are_alike(value))):
        yield _table(name, _keyed_records(value))
    elif isinstance(value, tuple):
        for key, item in value:
            yield from _tables(f"{name}.{key}".strip("."), item, keyed=keyed)


def _are_alike(pairs: tuple[tuple[str, Any], ...]) -> bool:
    """Whether no value is an object, or all are objects with the same keys."""
    keys = {frozenset(dict(item)) if isinstance(item, tuple) else None for _, item in pairs}
    return keys == {None} or len(keys) == 1 < len(pairs)


def _keyed_records(pairs: tuple[tuple[str, Any], ...]) -> Iterator[dict[Any, Any]]:
    """A row for each key, or several for a key such as `"cigar": [[0, "6/19/21"], ...]`."""
    is_even = len({len(item) for _, item in pairs if isinstance(item, list)}) == 1
    for key, item in pairs:
        has_rows = isinstance(item, list) and item and not (is_even and isinstance(item[0], str))
        yield from ({"key": key, **_record(it, "value")} for it in (item if has_rows else [item]))


def _record(item: Any, name: str) -> dict[str | int, Any]:
    """The values of one row by their keys or places. `name` is for a lone value."""
    if isinstance(item, tuple):
        return dict(item[: limits.MAX_COLUMNS])
    return dict(enumerate(item[: limits.MAX_COLUMNS])) if isinstance(item, list) else {name: item}


def _table(name: str, records: Iterator[dict[Any, Any]]) -> Table:
    sample = list(islice(records, SAMPLE_ROWS))
    keys = list(dict.fromkeys(chain.from_iterable(sample)))[: limits.MAX_COLUMNS]
    rows = ([_text(record.get(key)) for key in keys] for record in chain(sample, records))
    return Table(enumerate(rows, 1), list(map(_text, keys)), name, "entry")


def _text(value: Any) -> str:
    return value if type(value) is str else "✓" if value is True else "✗" if value is False else ""
