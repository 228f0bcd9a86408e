"""Telling the user that kernels are being compiled."""

from collections.abc import Callable
from typing import Any

from numba.core import event


class _Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self, note: Callable[[str], None], title: str) -> None:
        self.remarks = [f"Compiling {title}, which takes 10 to 20 seconds. It is then cached."]
        self.note = note

    def on_start(self, _event: Any) -> None:
        if self.remarks:
            self.note(self.remarks.pop())

    def on_end(self, _event: Any) -> None:
        pass


def announcing(note: Callable[[str], None], title: str) -> Any:
    """A context in which the first compilation is announced to `note`."""
    return event.install_listener("numba:compile", _Announcer(note, title))
