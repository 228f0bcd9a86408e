"""How work reports its progress and its remarks. The library itself prints nothing."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    """The state of one stage of the work. `size` is None where it is not known."""

    stage: str
    done: int = 0
    size: int | None = None
    detail: str = ""


Watcher = Callable[[Progress], None]


def unwatched(_progress: Progress) -> None:
    """The Watcher for callers who want no reports."""


Note = Callable[[str], None]
"""Receives remarks that a user should see, such as what a reader skipped."""


def ignore(_remark: str) -> None:
    """The Note for callers who want no remarks."""
