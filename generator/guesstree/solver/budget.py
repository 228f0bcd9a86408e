"""What a search may use, and whom it tells. Only the time limit can change a result."""

import os
from dataclasses import dataclass

from guesstree.model.errors import InputError
from guesstree.model.progress import Note, Watcher, ignore, unwatched

MAX_JOBS = 1024
MAX_MEMORY = 250_000


@dataclass(frozen=True)
class Budget:
    """Threads (None for all cores), seconds, and megabytes for the table of positions.

    A search with a limit on its effort has tables of a fixed size instead.
    """

    jobs: int | None = None
    time_limit: float | None = None
    memory: float = 1000
    watcher: Watcher = unwatched
    note: Note = ignore

    def __post_init__(self) -> None:
        if self.jobs is not None and not 1 <= self.jobs <= MAX_JOBS:
            raise InputError(f"--jobs must be from 1 to {MAX_JOBS:,}, not {self.jobs}.")
        if self.time_limit is not None and not self.time_limit > 0:
            raise InputError(f"--time-limit must be above 0 seconds, not {self.time_limit:g}.")
        if not 0 < self.memory <= MAX_MEMORY:
            raise InputError(
                f"--memory must be above 0 and at most {MAX_MEMORY:,} MB, not {self.memory:g}."
            )

    @property
    def threads(self) -> int:
        if self.jobs is not None:
            return self.jobs
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1

    @property
    def table_bytes(self) -> int:
        return int(self.memory * 10**6)
