"""Making, printing and saving pocket cards: the library's side of `guesstree pocket`."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from guesstree.files import StrPath
from guesstree.files.writing import write_files
from guesstree.formats import pocket as pocket_file
from guesstree.library.keywords import ListOptions
from guesstree.library.options import completed, opening_with, spec_of
from guesstree.model.errors import InputError, InvalidTreeError
from guesstree.model.limits import MAX_OPENING
from guesstree.model.progress import Progress
from guesstree.model.results.pocket import Pocket, PocketReport
from guesstree.verifier.pocket import check_card

if TYPE_CHECKING:
    from guesstree.render.paper.typeset import Paper

USUAL_WORDS = 3
MAX_EFFORT = 10_000


def pocket(
    opening: str | Iterable[str] | None = None,
    *,
    words: int | None = None,
    effort: int = 1,
    seed: int = 0,
    **keywords: Unpack[ListOptions],
) -> Pocket:
    """A verified pocket card. The arguments are the options of `guesstree pocket`.

    Raises InputError for bad input, and NoTreeError if no card is found.
    """
    if words is not None and not 2 <= words <= MAX_OPENING:
        raise InputError(f"--words must be from 2 to {MAX_OPENING}, not {words}.")
    options = completed(keywords, ListOptions)
    if options["pool"] == "candidates":
        raise InputError("--pool candidates has no fixed words. Give answers, or another list.")
    spec = spec_of(options | {"seed": seed, "past": "none"}, is_daily=True)
    max_guesses, progress = options["max_guesses"], options["progress"]
    if not 1 <= effort <= MAX_EFFORT:
        raise InputError(f"--effort must be from 1 to {MAX_EFFORT:,}, not {effort}.")
    spec = opening_with(spec, opening)
    size = words or max(USUAL_WORDS, len(spec.fixed))
    if len(spec.fixed) > size:
        raise InputError(f"--words is {size}, but {len(spec.fixed)} words are given.")
    if size >= max_guesses:
        raise InputError(
            f"An opening of {size} words leaves no guess under a limit of {max_guesses}. "
            "Give fewer --words, or a higher --max-guesses."
        )
    from guesstree.solver.pocket.cards import make_card

    card = make_card(spec, size, effort, progress, own_pool=options["pool"] is not None)
    progress(Progress("Verifying"))
    _verified(card)
    return card


def render_pocket(
    card: Pocket, *, paper: Paper = "a4", large: bool = False, colour: bool = False
) -> bytes:
    """The PDF of a card. With `large` it is a full page, with no type under 12 points.

    Raises InvalidTreeError if the card cannot keep its promise.
    """
    from guesstree.render.paper.pocket import print_card

    return print_card(_verified(card), paper, large=large, colour=colour).pdf


def save_pocket(
    card: Pocket,
    folder: StrPath,
    *,
    paper: Paper = "a4",
    large: bool = False,
    colour: bool = False,
    force: bool = False,
) -> list[Path]:
    """Write `pocket.json` and `pocket.pdf` into the folder, atomically, and return their paths.

    Without `force`, raises InputError if either name is taken by a file that guesstree did not
    write.
    """
    return write(card, folder, paper, large=large, colour=colour, force=force)[1]


def saved_paths(folder: StrPath) -> list[Path]:
    """The files that `save_pocket` writes."""
    return [Path(folder, pocket_file.NAME), Path(folder, "pocket.pdf")]


def write(
    card: Pocket, folder: StrPath, paper: Paper, *, large: bool, colour: bool, force: bool
) -> tuple[PocketReport, list[Path], bool]:
    """As `save_pocket`, with the verifier's report and whether the PDF is of a card's size."""
    from guesstree.render.paper.pocket import print_card

    report = _verified(card)
    pdf, is_card = print_card(report, paper, large=large, colour=colour)
    card_file, pdf_file = saved_paths(folder)
    write_files({card_file: pocket_file.write(report.card), pdf_file: pdf}, force=force)
    return report, [card_file, pdf_file], is_card


def _verified(card: Pocket) -> PocketReport:
    report = check_card(card)
    if problems := report.problems:
        faults = " ".join(problem.masking(card.avoided) for problem in problems[:3])
        raise InvalidTreeError(f"The card failed verification. {faults}")
    return report
