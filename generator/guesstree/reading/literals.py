"""The arrays and objects in a file of JSON or of source code, as tables."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_ENTRIES
from guesstree.reading.table import MAX_COLUMNS, SAMPLE_ROWS, Row, Table, count_words
from guesstree.reading.text import line_at

MAX_SOURCE = 5_000_000
"""In a file of more characters, the arrays must be written as plain JSON."""
MAX_BRACKETS = 500_000
MAX_TABLES = 200
MANY_KEYS = 50
"""An object with more keys is a table, with a row for each."""

_TOKEN = re.compile(
    r"""(?P<comment> /\*(?s:.*?)(?:\*/|\Z) | (?://|\#|```)[^\n]* )
    | (?P<quote>["']{3}|["'`]) (?P<joined>\s*+\w++[\s,;|\\][^"'`]*+) (?P=quote)
      (?=\s*+\.(?:split|trim|strip))                        # "cigar rebut".split()
    | "(?P<double>(?:[^"\\\n]|\\.)*+)"                      # "cigar"
    | '(?P<single>(?:[^'\\\n]|\\.)*+)'                      # 'cigar'
    | (?<![\w$]) (?P<bare> -?\d[\w.+-]*+ | [\w$]++(?=[ ]*+:) )  # 1e-5, or the key in {cigar: 1}
    """,
    re.VERBOSE,
)
_ESCAPE = re.compile(r'(\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})|["\\]')
"""An escape that JSON knows, or else a character that needs one."""
_SEQUENCE = re.compile(r'(=\s*+)[\w.]*+[({]((?:\s*+"[^"\n]*+"\s*+,?){2,}+\s*+)[)}]')
"""A tuple, set or call, as in `= ("cigar", "rebut")`."""
_OPENING = re.compile(r'[\[{](?<![\w)\]].)(?=\s*+["\[\]{}\d])')
"""The bracket that starts a literal, unlike that of `words["a"]`."""
_FIRST = re.compile(rf"(?:\A\s*+|(?:=|export default)[\w\s.<>(]{{0,40}}?\s*){_OPENING.pattern}")
"""A literal that starts the file or is assigned, as in `= new Set([`."""
_VARIABLE = re.compile(r'(?<![\w$])([\w$]++)(?:\0\d+")?\s*+(?::[^=\n]*+)?=[\w\s.<>(]*+\Z')
"""The name in `const WORDS: string[] = `."""

Record = dict[str, Any]
"""The values of one row, by their columns' names."""


def literal_tables(text: str, wanted: str | None) -> list[Table]:
    """The tables in the text. It has none unless it starts with a literal or assigns one."""
    if not any(bracket in text for bracket in "[{(") and ".split" not in text:
        return []
    is_long = len(text) > MAX_SOURCE
    code = text if is_long else _as_json(text)
    if not _FIRST.search(code, 0, 100_000 if is_long else len(code)):
        return []
    if code.count("[") + code.count("{") > MAX_BRACKETS:
        raise InputError(f"there are more arrays and objects than the limit of {MAX_BRACKETS:,}.")
    if text.count(",") + text.count(":") > MAX_ENTRIES:
        raise InputError(f"there are more keys and values than the limit of {MAX_ENTRIES:,}.")
    try:
        values = _values(code, wanted)
        tables = _all_tables(values, keyed=False)
        if not any(count_words(t.values(n), None) for t in tables for n in range(len(t.header))):
            tables = _all_tables(values, keyed=True) or tables
    except RecursionError as error:
        raise InputError("its brackets are nested too deeply for a word list.") from error
    for table in tables:
        table.unit = "entry" if is_long else "line"
    return tables or [Table([], [""])]


def _as_json(text: str) -> str:
    """The text in JSON's syntax. Each key and value is a string, with NUL and its line after it."""
    line, counted = 1, 0

    def rewrite(token: re.Match[str]) -> str:
        nonlocal line, counted
        line, counted = line + text.count("\n", counted, token.start()), token.start()
        if token["comment"]:
            return "\n" * token[0].count("\n")
        if token["joined"]:
            parts = re.sub(r"\\n|[,;|\\]", " ", token["joined"]).split("\n")
            rows = ("".join(f'"{w}\0{n}",' for w in p.split()) for n, p in enumerate(parts, line))
            return "[" + "\n".join(rows) + "]"
        content = token[token.lastgroup or 0]
        if "\\" in content or '"' in content:
            content = _ESCAPE.sub(lambda match: match[1] or "\\" + match[0], content)
        return f'"{content}\0{line}"'

    code = _SEQUENCE.sub(r"\1[\2]", _TOKEN.sub(rewrite, text))
    return re.sub(r",(?=\s*+[\]}])", "", code)


def _values(code: str, wanted: str | None) -> dict[str, Any]:
    """Each literal by its variable. An object comes as a tuple of pairs, to keep repeated keys."""
    decoder = json.JSONDecoder(
        object_pairs_hook=tuple, parse_int=str, parse_float=str, strict=False
    )
    values: dict[str, list[Any]] = {}
    end = failures = 0
    while opening := _OPENING.search(code, end):
        start = opening.start()
        variable = _VARIABLE.search(code, max(end, start - 200), start)
        name = variable[1] if variable else ""
        try:
            value, end = decoder.raw_decode(code, start)
            values.setdefault(name, []).append(value)
        except json.JSONDecodeError as error:
            end, failures = max(error.pos, opening.end()), failures + 1
            if wanted in (None, name) or not code[:start].strip() or failures > MAX_TABLES:
                cause = "holds more than plain values" if code[end:].strip() else "is cut short"
                other = " If the words are in another, name it with --column." * bool(name)
                raise InputError(f"line {line_at(code, end)}: the list {cause}.{other}") from error
    if code.lstrip()[0] in "[{" and list(values) == [""] and code[end:].strip(" \t\n;,"):
        raise InputError(f"more text follows the JSON that ends on line {line_at(code, end)}.")
    # Several values under one name, as in JSON Lines, are the rows of one table.
    return {name: parts[0] if len(parts) == 1 else parts for name, parts in values.items()}


def _all_tables(values: dict[str, Any], keyed: bool) -> list[Table]:
    every = (table for name, value in values.items() for table in _tables(name, value, keyed))
    if len(tables := list(islice(every, MAX_TABLES + 1))) > MAX_TABLES:
        raise InputError(f"there are more lists in it than the limit of {MAX_TABLES}.")
    return tables


def _tables(name: str, value: Any, keyed: bool) -> Iterator[Table]:
    """The arrays in a value, or if `keyed` its objects, each key of which starts a row."""
    if isinstance(value, list) and not keyed:
        yield _table(name, (_record(item, "") for item in value))
    if not isinstance(value, tuple):
        return
    if len(value) > MANY_KEYS or (keyed and _are_alike([item for _, item in value])):
        yield _table(name, _keyed_records(value))
        return
    for key, item in value:
        yield from _tables(f"{name}.{_text(key)}".strip("."), item, keyed)
    sizes = {_is_short_text(item) and len(_text(key)) for key, item in value}
    if len(sizes) == 1 < len(value) and all(sizes):  # perhaps words, each with its meanings
        yield _table(name, ({"key": key} for key, _ in value))


def _is_short_text(item: Any) -> bool:
    return isinstance(item, list) and 0 < len(item) < 20 and _text(item[0])[:1].isalpha()


def _are_alike(items: list[Any]) -> bool:
    """Whether none is an object, or all are objects with the same keys."""
    keys = {frozenset(_record(item, "")) if isinstance(item, tuple) else None for item in items}
    return keys == {None} or len(keys) == 1 < len(items)


def _keyed_records(pairs: tuple[tuple[str, Any], ...]) -> Iterator[Record]:
    """A row for each key, or several for a key such as `"cigar": [[0, "6/19/21"], ...]`."""
    is_even = len({len(item) for _, item in pairs if isinstance(item, list)}) == 1
    for key, item in pairs:
        is_array = isinstance(item, list) and item
        has_rows = is_array and not (is_even and isinstance(item[0], str))
        for part in item if has_rows else [item]:
            yield {"key": key, **_record(part, "value")}


def _record(item: Any, name: str) -> Record:
    """`name` is for a lone value."""
    if isinstance(item, tuple):
        return {_text(key): cell for key, cell in item[:MAX_COLUMNS]}
    if isinstance(item, list):
        return {f"\0{n}": cell for n, cell in enumerate(item[:MAX_COLUMNS])}
    return {name: item}


def _table(name: str, records: Iterator[Record]) -> Table:
    sample = list(islice(records, SAMPLE_ROWS))
    keys = list(dict.fromkeys(chain.from_iterable(sample)))[:MAX_COLUMNS]
    return Table(_rows(chain(sample, records), keys), list(map(_text, keys)), name)


def _rows(records: Iterable[Record], keys: list[str]) -> Iterator[Row]:
    """Each row has the line of its first value. In a long file it has its place instead."""
    line = 0
    for place, record in enumerate(records, 1):
        first = next(iter(record.values()), None)
        if isinstance(first, str) and (mark := first.rpartition("\0"))[1] and mark[2].isdecimal():
            line = int(mark[2][:9])
        yield line or place, [_text(record.get(key)) for key in keys]


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.partition("\0")[0]
    return "✓" if value is True else "✗" if value is False else ""
