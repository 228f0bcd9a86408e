"""Dates as people write them, in any order of day, month and year."""

import re
from collections.abc import Sequence
from datetime import date

from guesstree.model.errors import InputError
from guesstree.reading.text import quote

FIRST_DAY = date(2021, 6, 19)
"""The day of puzzle 0, CIGAR."""
ORDERS = ("day-first", "month-first", "year-first")

Parts = tuple[int, int, int]
"""A year, month and day. The calendar may have no such day."""

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
    r"|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_YEAR = r"'?(?P<year>20\d\d|\d\d)"
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?(?:, | ))?"
_NAMED = [
    re.compile(rf"(?ai)(?<![\w/.:#-]){_WEEKDAY}{form}(?![\w/]|[-.:]\d)")
    for form in (
        rf"{_DAY}[ /-]?(?:of )?{MONTH},?[ /-]?{_YEAR}",  # 19 Jun 2021, 19-Jun-21
        rf"{MONTH}[ /-]?{_DAY}(?:, ?|[ /-]+){_YEAR}",  # June 19th, 2021
    )
]
_TIME = re.compile(r"(?i)(?<=\d)(?:T|,? +)\d\d?:\d\d[\d:.]*(?: ?[ap]m\b)?(?:Z| ?[-+]\d\d:?\d\d)?")
"""What follows a date, as in `T08:30:00Z` or ` 8:30 pm`."""
_FIGURES = re.compile(r"(?<!\d)(\d{4}|\d\d?)([-/.–])(\d\d?)\2(\d{4}|\d\d?)(?!\d)")
"""As in 2021-06-19, 6/19/21 or 19.06.2021."""
_COMPACT = re.compile(r"^(20\d\d)([01]\d)([0-3]\d)$")
"""As in 20210619."""


def with_plain_dates(text: str) -> str:
    """The text with `Sat, 19 June 2021 8:30` as `2021-06-19`, which no separator can split."""

    def plain(match: re.Match[str]) -> str:
        month = _MONTHS.index(match["month"][:3].lower()) + 1
        return f"20{match['year'][-2:]}-{month:02}-{int(match['day']):02}"

    if any(month in text.lower() for month in _MONTHS):
        for form in _NAMED:
            text = form.sub(plain, text)
    return _TIME.sub("", text) if ":" in text else text


def readings(cell: str) -> dict[str, Parts]:
    """What the cell's one date in figures says in each order that its digits allow."""
    if len(found := _FIGURES.findall(_COMPACT.sub(r"\1-\2-\3", cell[:100]))) != 1:
        return {}
    first, _, middle, last = found[0]
    a, b, c = int(first), int(middle), int(last)
    if len(first) == 4:
        return dict.fromkeys(ORDERS, (a, b, c))
    year = c if len(last) == 4 else 2000 + c
    orders = {"day-first": (year, b, a), "month-first": (year, a, b)} if len(last) > 1 else {}
    return orders | ({"year-first": (2000 + a, b, c)} if len(first) == 2 >= len(last) else {})


def as_day(parts: Parts | None) -> date | None:
    """The day, if the calendar has it."""
    try:
        return date(*parts) if parts else None
    except ValueError:
        return None


def day_until(last: date, written: dict[str, Parts], order: str) -> date | None:
    """The day in this order, but none later than `last`. A later date need not be a real one."""
    if day := as_day(written.get(order)):
        return min(day, last)
    return last if written and min(written.values()) >= last.timetuple()[:3] else None


def possible_orders(dates: Sequence[dict[str, Parts]]) -> list[str]:
    """The orders that make the most of these dates real days, and then days in the game's years."""

    def merit(order: str) -> tuple[int, bool]:
        days = [day for written in dates if (day := as_day(written.get(order)))]
        return len(days), all(day.year >= FIRST_DAY.year for day in days)

    merits = {order: merit(order) for order in ORDERS}
    return [order for order in ORDERS if merits[order] == max(merits.values())]


def in_words(day: date) -> str:
    """As in `1 March 2022`."""
    return f"{day.day} {day:%B %Y}"


def parse_day(text: str) -> date:
    """The day that a user typed for --on."""
    plain = with_plain_dates(text[:100]).strip()
    written = readings(plain) if _FIGURES.fullmatch(plain) or plain.isdigit() else {}
    days = sorted({day for o in possible_orders([written]) if (day := as_day(written.get(o)))})
    if not days:
        raise InputError(f"--on {quote(text)} is not a date of the calendar. Write YYYY-MM-DD.")
    if len(days) > 1:
        raise InputError(
            f"--on {quote(text)} could be {' or '.join(map(in_words, days))}. "
            f"Give {' or '.join(f'--on {day}' for day in days)}."
        )
    return days[0]
