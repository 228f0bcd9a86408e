"""Turning what a user gives for --answers and --guesses into word lists."""

from collections.abc import Callable, Iterable
from pathlib import Path

from guesstree.files import StrPath, read_bytes
from guesstree.words import BUNDLED, Words, bundled, normalise

WordSource = StrPath | Iterable[str]
"""The name of a bundled list, the path of a file, or the words themselves."""

Note = Callable[[str], None]
"""Receives remarks that a user should see, such as what a reader skipped."""


def ignore(_remark: str) -> None:
    """The Note for callers who want no remarks."""


def load_words(source: WordSource, *, encoding: str | None = None, note: Note = ignore) -> Words:
    """One word list."""
    if isinstance(source, str) and source in BUNDLED:
        return bundled(source)
    if isinstance(source, str) or not isinstance(source, Iterable):
        source = read_bytes(Path(source)).decode(encoding or "utf-8").split()
    return tuple(sorted(set(map(normalise, source))))


def load_lists(
    answers: WordSource = "classic",
    guesses: WordSource | None = None,
    *,
    encoding: str | None = None,
    note: Note = ignore,
) -> tuple[Words, Words]:
    """The answers and the guesses of a game. The guesses always include the answers."""
    answer_list = load_words(answers, encoding=encoding, note=note)
    if guesses is not None:
        guess_list = load_words(guesses, encoding=encoding, note=note)
        return answer_list, tuple(sorted({*guess_list, *answer_list}))
    if set(answer_list) <= set(bundled("accepted")):
        return answer_list, bundled("accepted")
    note("The accepted list lacks some of these answers, so only the answers are guessed.")
    return answer_list, answer_list
