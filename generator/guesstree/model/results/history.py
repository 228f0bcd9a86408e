"""What an update of a history gives."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class HistoryUpdate:
    """The file after the update. Its rows for today and later are not counted."""

    days: int
    """How many days have an answer."""
    last: date | None
    """The latest of those days."""
    added: int
    """How many of them this update fetched."""
