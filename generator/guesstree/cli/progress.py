"""Progress on stderr: what the work is at, for how long, and what remains if that can be known."""

import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from guesstree.cli.console import note
from guesstree.library.keywords import ListOptions
from guesstree.model.progress import Progress, Watcher

LOG_SECONDS = 10
PACE_SECONDS = 30
"""The time left is estimated from the work done in so many of the latest seconds."""
ADVICE_SECONDS = 5
ADVISED_STAGES = ("Searching", "Trying openers")


@contextmanager
def progress_bar(advice: str = "") -> Iterator[Watcher]:
    """A live line and bar; where stderr is no terminal, a line every few seconds.

    `advice` is added once a search has gone on for a while.
    """
    meter = _Meter(advice)
    if not sys.stderr.isatty():
        yield _logger(meter)
        return

    from rich.console import Console, Group
    from rich.live import Live
    from rich.progress_bar import ProgressBar
    from rich.text import Text

    def picture() -> Group:
        stage, done, size, _ = meter.progress
        bar = ProgressBar(size if meter.pace else None, done, width=40)  # None makes it pulse
        return Group(*map(Text, meter.sentences()), bar) if stage else Group()

    with Live(console=Console(stderr=True), transient=True, get_renderable=picture):
        yield meter.watch


@contextmanager
def reporting(options: ListOptions, advice: str = "") -> Iterator[None]:
    """Have the library tell its remarks and its progress on stderr."""
    with progress_bar(advice) as progress:
        options["progress"], options["note"] = progress, note
        yield


class _Meter:
    """The latest progress, with the age and the pace of its stage."""

    def __init__(self, advice: str) -> None:
        self.progress, self.began, self._advice = Progress(""), time.monotonic(), advice
        self._marks = deque([(self.began, 0)])
        """A time and the work done by then, about once a second."""

    def watch(self, progress: Progress) -> None:
        mark = now, _ = time.monotonic(), progress.done
        if progress.stage != self.progress.stage:
            self.began, self._marks = now, deque([mark], PACE_SECONDS)
        elif now >= self._marks[-1][0] + 1:
            self._marks.append(mark)
        self.progress = progress

    @property
    def pace(self) -> float:
        then, done = self._marks[0]
        return max(self.progress.done - done, 0) / (time.monotonic() - then or 1)

    def sentences(self) -> list[str]:
        """`Ranking: 40% (800 of 2,000) in 20 s, about 30 s left at this pace.`, and the detail."""
        stage, done, size, detail = self.progress
        seconds, pace = time.monotonic() - self.began, self.pace
        state = f"{_duration(seconds)} so far"
        if size and done:
            count, percent = f"{done:,} of {size:,}", 100 * done // size
            state = f"{f'{percent}% ({count})' if percent else count} in {_duration(seconds)}"
        if size and pace:
            state += f", about {_duration((size - done) / pace)} left at this pace"
        is_advised = stage in ADVISED_STAGES and seconds >= ADVICE_SECONDS
        more = detail and f"{detail[0].upper()}{detail[1:]}.", self._advice * is_advised
        return [f"{stage}: {state}.", *filter(None, more)]


def _logger(meter: _Meter) -> Watcher:
    """Lines that come less often while the work stays at one step."""
    last, pause, logged = meter.began, LOG_SECONDS, meter.progress

    def watch(progress: Progress) -> None:
        nonlocal last, pause, logged
        meter.watch(progress)
        now = time.monotonic()
        if progress.stage != logged.stage:
            last, pause, logged = now, LOG_SECONDS, progress
        if now >= last + pause:
            note(" ".join(meter.sentences()))
            pause = LOG_SECONDS if progress.done > logged.done else 2 * pause
            last, logged = now, progress

    return watch


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.0f} h"
