"""The progress bar."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from guesstree.cli.console import note
from guesstree.library.keywords import ListOptions
from guesstree.model.progress import Progress, Watcher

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
        rich.TimeRemainingColumn(compact=True),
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


@contextmanager
def reporting(options: ListOptions) -> Iterator[None]:
    """Have the library tell its remarks and its progress on stderr."""
    with progress_bar() as progress:
        options["progress"], options["note"] = progress, note
        yield


def _logger() -> Watcher:
    """Lines that come less often while the work stays at one step."""
    began = last = time.monotonic()
    pause, mark = LOG_SECONDS, Progress("")

    def watch(progress: Progress) -> None:
        nonlocal began, last, pause, mark
        now = time.monotonic()
        if progress.stage != mark.stage:
            began, last, pause, mark = now, now, LOG_SECONDS, progress
        if now >= last + pause:
            note(_line(progress, now - began, (progress.done - mark.done) / (now - last or 1)))
            pause = LOG_SECONDS if progress.done > mark.done else 2 * pause
            last, mark = now, progress

    return watch


def _line(progress: Progress, seconds: float, pace: float) -> str:
    """`Searching: 40% (800 of 2,000) in 20 s, about 30 s left at this pace; best 7,902`."""
    stage, done, size, detail = progress
    if not size:
        return f"{stage}: {_duration(seconds)} so far"
    line = f"{stage}: {100 * done // size}% ({done:,} of {size:,}) in {_duration(seconds)}"
    if pace > 0:
        line += f", about {_duration((size - done) / pace)} left at this pace"
    else:
        line += ", on a long step whose end cannot be foreseen"
    return f"{line}; {detail}" if detail else line


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.0f} h"
