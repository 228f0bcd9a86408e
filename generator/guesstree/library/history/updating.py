"""Fetching the days that a history lacks."""

from collections import deque
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from guesstree.files import StrPath
from guesstree.files.writing import reserve
from guesstree.library.history import SOURCE
from guesstree.library.history.file import add_row, days_before
from guesstree.library.history.service import MissedDayError, Service
from guesstree.model.errors import InputError, MachineError
from guesstree.model.progress import Note, Progress, Watcher, ignore, unwatched
from guesstree.model.results.history import HistoryUpdate
from guesstree.reading.dates import FIRST_DAY, parse_day
from guesstree.render.text.promise import count

MAX_FAILURES = 4
"""So many requests in a row that bring no answer end a pass through the missing days."""


def update_history(
    path: StrPath,
    *,
    source: str = SOURCE,
    since: date | str | None = None,
    on: date | str | None = None,
    column: str | None = None,
    progress: Watcher = unwatched,
    note: Note = ignore,
) -> HistoryUpdate:
    """Add to a `date,word` file each missing day from `since` up to the day before `on`.

    Each answer is saved as it comes. If a day is still missing at the end, this raises
    MachineError, and another call goes on from there.
    """
    file = Path(path)
    first, today = _period(since, on, note)
    with closing(Service(source)) as service:
        reserve(file, force=True)
        known = days_before(file, today, column)
        wanted = (first + timedelta(n) for n in range((today - first).days))
        missing = [day for day in wanted if day not in known]
        update = _Update(file, service, missing, progress)
        update.run()
    days = known.union(missing)
    return HistoryUpdate(len(days), max(days, default=None), len(missing))


class _Update:
    """One run through the missing days."""

    def __init__(self, path: Path, service: Service, days: list[date], progress: Watcher) -> None:
        self.path, self.service, self.progress = path, service, progress
        self.size, self.added = len(days), 0
        self.waiting = deque(days)
        self.missed: dict[date, str] = {}
        """The days that the service did not give, each with the reason."""

    def run(self) -> None:
        """Go from the oldest day and, if that stalls, from the newest, which no old gap blocks."""
        try:
            for take in (self.waiting.popleft, self.waiting.pop):
                self.service.failures = 0
                while self.waiting and self.service.failures < MAX_FAILURES:
                    self._fetch(take())
        except MachineError as error:
            raise MachineError(f"{error} {self._state()}") from None
        if self.missed:
            day = min(self.missed)
            others = len(self.missed) - 1
            more = f" None came for {count(others, 'other day')} either." if others else ""
            raise MachineError(
                f"No answer came for {day}: {self.missed[day]}.{more} "
                f"{self._state()} {self._way_round()}"
            )

    def _fetch(self, day: date) -> None:
        self.progress(Progress("Fetching", self.added + len(self.missed), self.size, str(day)))
        try:
            word = self.service.answer(day)
        except MissedDayError as reason:
            self.missed[day] = str(reason)
        else:
            add_row(self.path, day, word)
            self.added += 1

    def _state(self) -> str:
        return (
            f"Added {self.added:,} of {count(self.size, 'missing day')} to {self.path}. "
            "Run the same command later to go on."
        )

    def _way_round(self) -> str:
        advice = f"If it keeps failing, skip the gap with --since {self._after_gap()}"
        return f"{advice}." if self.added else f"{advice}, or check --source."

    def _after_gap(self) -> date:
        """The day after the last one that was missed on the way up from the oldest."""
        untried = self.waiting[0] if self.waiting else date.max
        return max(day for day in self.missed if day < untried) + timedelta(1)


def _period(since: date | str | None, on: date | str | None, note: Note) -> tuple[date, date]:
    """The first day to ask for, and the day that counts as today."""
    real_today = date.today()
    today = real_today if on is None else _day(on, "--on")
    if today > real_today:
        note(f"--on {today} has not come yet, so the history stops at yesterday.")
        today = real_today
    if today < FIRST_DAY:
        raise InputError(f"--on {today} is before the game's first day, {FIRST_DAY}.")
    first = FIRST_DAY if since is None else max(FIRST_DAY, _day(since, "--since"))
    if first > today:
        raise InputError(f"--since {first} is too late: a history stops before {today}.")
    return first, today


def _day(given: date | str, flag: str) -> date:
    if isinstance(given, date):
        return date(given.year, given.month, given.day)  # a datetime does not compare with a date
    try:
        return parse_day(given)
    except InputError as error:
        raise InputError(str(error).replace("--on", flag)) from None
