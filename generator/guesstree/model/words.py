"""Words in their one normal form, and the word lists that ship in the package."""

import unicodedata
from collections.abc import Collection, Iterable
from functools import cache
from itertools import chain
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"
BUNDLED = (
    "classic",
    "original",
    "likely",
    "daily",
    "familiar",
    "plain",
    "plausible",
    "used",
    "accepted",
    "offensive",
)
USED_UP_TO = "2025-09-29"
"""The last day whose answer is in `used`."""

Words = tuple[str, ...]
"""Normalised words of one length, sorted, with no duplicates."""

_SAME_LETTER = {ord("ς"): "σ"} | {ord("ａ") + n: chr(ord("a") + n) for n in range(26)}
"""Final sigma shares its capital with σ, and East Asian keyboards type wide Latin letters."""


def normalise(word: str) -> str:
    """Lower case with one character for each letter, so that `KİRAZ` keeps its five."""
    if word.isascii():
        return word.strip().lower()
    lower = "".join(letter.lower()[0] for letter in unicodedata.normalize("NFC", word.strip()))
    return unicodedata.normalize("NFC", lower).translate(_SAME_LETTER)


def merged(*lists: Iterable[str]) -> Words:
    """All their words. Unlike a set, a dict keeps sorted lists in order, so sorting is quick."""
    return tuple(sorted(dict.fromkeys(chain(*lists))))


class Spelled(str):
    """A word's letters as its game scores them, where it is written or capitalised otherwise."""

    spelling: str
    capitals: str

    @classmethod
    def of(cls, letters: str, spelling: str, capitals: str) -> "Spelled":
        word = cls(letters)
        word.spelling, word.capitals = spelling, capitals
        return word


def spelling(word: str) -> str:
    """The word as people write it, in lower case."""
    return word.spelling if isinstance(word, Spelled) else word


def stored(word: str) -> str:
    """The word for a tree file: its spelling, if that has one character for each tile."""
    return spelling(word) if len(spelling(word)) == len(word) else str(word)


def display(word: str) -> str:
    """Upper case, as the game shows it. A letter with no capital of its own stays, as ß does.

    So does Georgian, whose words never start with a capital.
    """
    if isinstance(word, Spelled):
        return word.capitals
    if word.isascii() and word.islower():
        return word.upper()
    return "".join(c.upper() if c.upper().lower() == c != c.title() else c for c in word)


def tiles(word: str) -> str:
    """As `display`, with one character for each tile."""
    return shown if len(shown := display(word)) == len(word) else display(str(word))


def is_right_to_left(word: str) -> bool:
    """Whether the word's first tile is the rightmost, as in Hebrew and Arabic games."""
    return unicodedata.bidirectional(word[0]) in ("R", "AL")


def masked(word: str, hidden: Collection[str] | None = None) -> str:
    """As `display`, but `B****` for a hidden word. By default the offensive words are hidden."""
    if word in (bundled("offensive") if hidden is None else hidden):
        return tiles(word)[0].ljust(len(word), "*")
    return display(word)


def name_some(words: Iterable[str], most: int = 8, hidden: Collection[str] | None = None) -> str:
    """The words for a message, each as `masked` gives it: `BILLS, DILLS, FILLS and 16 more`."""
    listed = list(words)
    named = ", ".join(masked(word, hidden) for word in listed[:most])
    return named if len(listed) <= most else f"{named} and {len(listed) - most:,} more"


@cache
def bundled(name: str) -> Words:
    """One of the lists named in BUNDLED."""
    return tuple((DATA / f"{name}.txt").read_text(encoding="utf-8").split())


def listed(source: str | Words) -> Words:
    """The words, which may be given as the name of a bundled list."""
    return bundled(source) if isinstance(source, str) else source


def bundled_name(words: Words) -> str | None:
    """The name of the bundled list that holds exactly these words, if there is one."""
    return next((name for name in BUNDLED if bundled(name) == words), None)


def is_wordle(words: Words) -> bool:
    """Whether the words hold most of `classic`, as every list for the real game does."""
    classic = bundled("classic")
    return 2 * len(set(words).intersection(classic)) > len(classic)


def notice(words: Words) -> str:
    """The notices that must go with the words, if they come from our lists."""
    return (DATA / "NOTICE").read_text(encoding="utf-8") if is_wordle(words) else ""


def fingerprint(words: Iterable[str]) -> str:
    """SHA-256 of the words, sorted, each followed by a newline."""
    import hashlib  # slow to import, and a look-up has no use for it

    return hashlib.sha256("".join(f"{word}\n" for word in sorted(words)).encode()).hexdigest()
