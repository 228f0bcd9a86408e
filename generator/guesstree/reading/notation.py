"""Codes and rows as people type or paste them."""

import re
from collections.abc import Callable, Iterable

from guesstree.model.errors import InputError

SPELLINGS = {"B": "bB0.·-_xX⬛⬜", "Y": "yY1🟨🟦", "G": "gG2🟩🟧"}
"""The signs for each tile. Blue and orange are the game's high-contrast yellow and green."""

TILES = {sign: tile for tile, signs in SPELLINGS.items() for sign in signs}
SQUARES = {
    "black": "⬛",
    "white": "⬜",
    "yellow": "🟨",
    "blue": "🟦",
    "green": "🟩",
    "orange": "🟧",
}

Suggester = Callable[[list[tuple[str, str]]], str | None]
"""Gives the word to play after some rows, if there is one."""

# viewer/game/notation.js has the same patterns.
_SQUARE = f"[{''.join(SQUARES.values())}]"
_NAME = rf":(?:large_)?({'|'.join(SQUARES)})_(?:large_|medium_)?square:"
_INVISIBLE = "[\ufe0e\ufe0f\ufeff\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]"
_SPOILER = r">!|!<|\|\||`"
_COUNT = r"[0-9](?:[0-9,.]*[0-9])?"
_SCORE = r"(?:^|\s)[\dX]+/\d+\*?(?:\s|$)"
_LINK = r"(?<!\S)(?:#\w|https?://|[\w.-]+\.(?:com|org|net|io|app)\b)\S*"
"""A hashtag or an address."""
_FIRST_COUNT = r"^\s*(?:\d,|\d\d[,.'’\u00a0\u202f])\d{3}(?!\S)"
"""The number of words before the first guess, such as 14,855, in any country's style."""


def _plain(typed: str) -> str:
    """The text with squares for their names in Slack and Discord, and no invisible marks."""
    return re.sub(_NAME, lambda name: SQUARES[name[1]], re.sub(_INVISIBLE, "", typed))


def _signs(typed: str) -> list[str]:
    return [sign for sign in _plain(typed) if not sign.isspace()]


def bare(line: str) -> str:
    """A line of a shared game without spoiler marks, counts and links. A title gives ""."""
    line = re.sub(_SPOILER, " ", _plain(line))
    if not re.search(_SQUARE, line) and (re.search(_SCORE, line) or line.strip() == "WordleBot"):
        return ""
    line = re.sub(rf"\({_COUNT}(?: \w+)*\)|{_LINK}", " ", line)
    line = re.sub(_FIRST_COUNT, lambda count: count[0] if is_tiles(count[0]) else "", line)
    return re.sub(rf"(?<={_SQUARE})(?=\w)|(?<=\w)(?={_SQUARE})", " ", line).strip()


def is_tiles(typed: str) -> bool:
    """Whether the text is one or more tiles and nothing else."""
    signs = _signs(typed)
    return bool(signs) and all(sign in TILES for sign in signs)


def is_code(typed: str, length: int) -> bool:
    """Whether the text is a whole code for words of this length."""
    return is_tiles(typed) and len(_signs(typed)) == length


def parse_code(typed: str, length: int) -> str:
    """The code in B, Y and G."""
    typed, signs = typed.strip(), _signs(typed)
    for sign in signs:
        if sign not in TILES:
            raise InputError(
                f"'{typed}' is not a code: '{sign}' is no colour. "
                "Use B for grey, Y for yellow and G for green."
            )
    if len(signs) != length:
        raise InputError(f"The code '{typed}' must have {length} tiles, not {len(signs)}.")
    return "".join(TILES[sign] for sign in signs)


def split_row(line: str, length: int) -> tuple[str | None, str] | None:
    """The word, if there is one, and the code of a line that is one whole row, in either order."""
    try:
        rows = _rows(bare(line).split(), length)
    except InputError:
        return None
    return rows[0] if len(rows) == 1 and is_code(rows[0][1], length) else None


def likely_length(parts: Iterable[str]) -> int:
    """The length of the words in some typed rows, for use before any list is loaded."""
    found = [part for line in " ".join(parts).splitlines() for part in bare(line).split()]
    codes = [part for part in found if re.search(_SQUARE, part)] + found[1:2]
    whole = (code for code in codes if is_tiles(code) and len(code) > 1 and code != "--")
    return len(next(whole, found[0])) if found else 0


def pair_up(
    parts: Iterable[str],
    length: int,
    suggested: Suggester = lambda _rows: None,
) -> list[tuple[str, str]]:
    """Arguments as (word, code) pairs. Any of them may be lines of a shared game.

    Colours with no word are for the word that is `suggested` after the rows before them.
    """
    text = " ".join("".join(_signs(part)) if is_code(part, length) else part for part in parts)
    lines = text.splitlines()
    if len(lines) == 1:  # a shell may have run a title and the rows together
        lines = re.sub(rf"(?:^\w+(?: #?[\d,. ]+)?|Skill|Luck){_SCORE}", " ", text).splitlines()
    pairs: list[tuple[str, str]] = []
    for line in lines:
        for word, code in _rows(bare(line).split(), length):
            if (guess := word or suggested(pairs)) is None:
                raise InputError(f"'{code}' has no word. Give each word and then its colours.")
            pairs.append((guess, code))
    return pairs


def _rows(parts: list[str], length: int) -> list[tuple[str | None, str]]:
    """Words and codes as rows. A part that could be either is a word if a code follows it."""
    pending = parts[::-1]

    def take_code() -> str:
        tiles = [pending.pop()]
        while pending and is_tiles(" ".join([*tiles, pending[-1]])):
            if re.search(_SQUARE, tiles[0]) and not re.search(_SQUARE, pending[-1]):
                break
            if len(_signs("".join(tiles))) + len(_signs(pending[-1])) > length:
                break
            tiles.append(pending.pop())
        return " ".join(tiles)

    rows: list[tuple[str | None, str]] = []
    while pending:
        first, word = pending[-1], None
        is_word = len(first) == length and first.isalnum() and is_tiles("".join(pending[-2:-1]))
        if is_word or not is_tiles(first):
            word = pending.pop()
            if not pending:
                raise InputError(f"'{word}' has no code after it. Give each word and its colours.")
        code = take_code()
        counts = re.search(_SQUARE, code) is not None
        if word is None and pending and not is_tiles(pending[-1]):
            word = None if counts and _is_count(pending[-1], length) else pending.pop()
        if counts and pending and _is_count(pending[-1], length):
            pending.pop()
        rows.append((word, code))
    return rows


def _is_count(part: str, length: int) -> bool:
    """Whether the part is the number of words left. One of the game's length may be a word."""
    return re.fullmatch(_COUNT, part) is not None and not (part.isdigit() and len(part) == length)
