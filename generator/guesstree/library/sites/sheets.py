"""The PDFs of `site --sheets`: each tree's cards and sheets on both papers, made on all cores."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from guesstree.library.sites.workers import run_all
from guesstree.model.mode import Mode
from guesstree.model.progress import Progress
from guesstree.model.tree import Tree
from guesstree.model.words import display
from guesstree.render.page.site import Download
from guesstree.render.paper.sheet import has_card, render_sheet
from guesstree.render.paper.sheet_key import goes_deeper
from guesstree.render.paper.typeset import Paper, page_count
from guesstree.render.text.promise import count
from guesstree.solver.budget import Budget

PAPERS: dict[Paper, tuple[str, str]] = {"a4": ("A4", ""), "letter": ("Letter", "-letter")}
"""For each paper, its name in a link and the ending of its files."""


class Printout(NamedTuple):
    name: str
    title: str
    holds: str
    options: Mapping[str, Any]
    """For `render_sheet`."""


CARDS = (
    Printout("card", "Card", "The second guess, whatever your colours.", {"card": True}),
    Printout("card-large", "Large card", "The same in large print.", {"card": True, "large": True}),
)
SHORT = Printout("depth-3", "Short sheet", "The second and third guesses.", {"depth": 3})
WHOLE = Printout("sheet", "Sheet", "Every guess, for every word on the answer list.", {})


def paths_for(
    opener: str, mode: Mode, printouts: Sequence[Printout] = (*CARDS, SHORT, WHOLE)
) -> list[str]:
    """From the site's folder, for each printout and then each paper. They are plain ASCII."""
    stem = re.sub("[^a-z0-9]", lambda letter: f"_{ord(letter[0]):x}_", opener)
    stem += f"-{mode.name}" * mode.has_hints
    return [f"sheets/{stem}-{it.name}{end}.pdf" for it in printouts for _, end in PAPERS.values()]


class Sheets(NamedTuple):
    """PDFs by path, and what the page says of them."""

    pdfs: dict[str, bytes]
    downloads: list[Download]


def typeset_all(trees: Sequence[Tree], budget: Budget) -> Sheets:
    """For verified trees. Only the workers look into a tree, as unpacking a stored one is slow."""
    made: dict[tuple[str, Mode], Sheets] = {}

    def keep(tree: Tree, sheets: Sheets) -> None:
        made[tree.opener, tree.mode] = sheets
        budget.watcher(Progress("Writing sheets", len(made), len(trees)))

    budget.watcher(Progress("Writing sheets", 0, len(trees)))
    run_all(_typeset, trees, min(budget.threads, len(trees)), keep)
    in_order = [made[tree.opener, tree.mode] for tree in trees]
    return Sheets(
        {path: pdf for sheets in in_order for path, pdf in sheets.pdfs.items()},
        [download for sheets in in_order for download in sheets.downloads],
    )


def wallet_card(folder: Path) -> list[Download]:
    """The pocket card in the site's `pocket` folder, if it has one."""
    links = {paper: f"pocket/pocket{ending}.pdf" for paper, ending in PAPERS.values()}
    if not (folder / links["A4"]).is_file():
        return []
    if not (folder / links["Letter"]).is_file():
        links = {"PDF": links["A4"]}  # `pocket` gives its file this name on either paper
    holds = "Another way to play: a few fixed words, then any answer that fits, with exceptions."
    return [Download("Wallet card", holds, links)]


def _typeset(tree: Tree) -> Sheets:
    sheets, key = Sheets({}, []), (tree.opener, tree.mode)
    is_deep = goes_deeper(tree, SHORT.options["depth"], everything=False)
    for printout in (*CARDS * has_card(tree), *[SHORT] * is_deep, WHOLE):
        links = {}
        for paper, path in zip(PAPERS, paths_for(*key, [printout]), strict=True):
            pdf = sheets.pdfs[path] = render_sheet(tree, paper=paper, **printout.options)
            links[f"{PAPERS[paper][0]}, {count(page_count(pdf), 'page')}"] = path
        title = f"{printout.title} for {display(tree.opener)}{tree.mode.phrase}"
        sheets.downloads.append(Download(title, printout.holds, links, key))
    return sheets
