"""Numbers as people write them: with a decimal point or comma, and with thousands set apart."""

import re
from collections.abc import Sequence

from guesstree.model.errors import InputError
from guesstree.reading.text import Line, quote

_FORMS = {
    point: re.compile(
        rf"(?P<sign>[-+−]?)(?=[.,]?[0-9])"
        rf"(?P<whole>[1-9][0-9]{{0,2}}(?:[{group}\s'’_][0-9]{{3}})+|[0-9]*)"  # 1,200 or 1200
        rf"(?:[{point}](?P<part>[0-9]*))?"  # .5
        rf"(?P<power>[eE][-+]?[0-9]+)?\s?(?P<percent>%?)"  # e-5, %
    )
    for point, group in (".,", ",.")
}


def amount(text: str, point: str) -> float | None:
    """The number, if the text is one where `point` is the decimal mark."""
    if not (match := _FORMS[point].fullmatch(text.strip())):
        return None
    whole = re.sub(r"\D", "", match["whole"])
    value = float(f"{whole}.{match['part'] or 0}{match['power'] or ''}")
    return (-value if match["sign"] in ("-", "−") else value) / (100 if match["percent"] else 1)


def any_amount(text: str) -> float | None:
    """The number, read with a decimal point if it can be, and else with a comma."""
    return amount(text, ",") if (value := amount(text, ".")) is None else value


def amounts(cells: Sequence[Line], unit: str, *, counts: bool, plain: bool) -> list[float]:
    """A column's numbers, all read with the one decimal mark that suits them.

    `unit` is what the cells' numbers count. Two hints settle the likes of 1.200: `counts` says
    that the numbers are whole, and `plain` that the file's syntax has a decimal point.
    """
    points = [amount(cell.text, ".") for cell in cells]
    commas = [amount(cell.text, ",") for cell in cells]
    for cell, point, comma in zip(cells, points, commas, strict=True):
        if point is None and comma is None:
            fault = f": {quote(cell.text)} is not a" if cell.text.strip() else " has no"
            raise InputError(f"{unit} {cell.number}{fault} number.")
    readings = [[v for v in values if v is not None] for values in (points, commas)]
    readings = [values for values in readings if len(values) == len(cells)]
    if not readings:
        first, second = sorted((cells[points.index(None)], cells[commas.index(None)]))
        raise InputError(
            f"{unit} {second.number}: {quote(second.text)} and {quote(first.text)} on {unit} "
            f"{first.number} have different decimal marks. Use the same one throughout."
        )
    unclear = [cell for cell, a, b in zip(cells, points, commas, strict=True) if a != b]
    has_comma = {"," in cell.text for cell in unclear}
    if len(readings) == 1 or not unclear or (plain and has_comma == {False}):
        return readings[0]
    if len(has_comma) == 1 and (counts or len(unclear) == len(cells)):
        # Where every number is unclear, either mark gives the same proportions.
        return readings[1 if counts and has_comma == {False} else 0]
    raise InputError(
        f"{unit} {unclear[0].number}: {quote(unclear[0].text)} may have a decimal mark or a "
        "thousands separator. Leave separators out, or write a fourth decimal."
    )
