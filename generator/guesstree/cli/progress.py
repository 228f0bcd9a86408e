"""The progress bar."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from guesstree.cli.console import note
from guesstree.progress import Progress, Watcher

LOG_SECONDS = 10


@contextmanager
def progress_bar() -> Iterator[Watcher]:
    """A bar on stderr; where that is no terminal, a line every few seconds."""
    if not sys.stderr.isatty():
        yield _logger()
        return

    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(bar_width=20),
        rich.TaskProgressColumn(),
        rich.TimeElapsedColumn(),
        rich.TextColumn("{task.fields[detail]}", markup=False),
    )
    with rich.Progress(
        *columns, console=Console(stderr=True), transient=True, refresh_per_second=4
    ) as bar:
        tasks: dict[str, rich.TaskID] = {}

        def watch(progress: Progress) -> None:
            if progress.stage not in tasks:
                while tasks:
                    bar.remove_task(tasks.popitem()[1])
                tasks[progress.stage] = bar.add_task(progress.stage, total=progress.size, detail="")
            bar.update(tasks[progress.stage], completed=progress.done, detail=progress.detail)

        yield watch


def _logger() -> Watcher:
    due = time.monotonic() + LOG_SECONDS

    def watch(progress: Progress) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + LOG_SECONDS
            share = f" {progress.done:,} of {progress.size:,}" if progress.size else ""
            note(f"{progress.stage}{share} {progress.detail}".rstrip())

    return watch
