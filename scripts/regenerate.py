"""Rebuild output/ready-made and the site in output/.

With --pages or --sheets, or both, the trees are kept and only their pages or PDFs are made again.
That needs no search.

Git holds the site, each tree's JSON, and the default tree's card and sheet. It ignores the other
pages and PDFs, which the Pages workflow makes with this script before it publishes output/.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import guesstree
from guesstree.files.writing import write_files
from guesstree.formats import stored
from guesstree.library.sites.sheets import PAPERS, wallet_card
from guesstree.model.tree import Tree
from guesstree.model.words import USED_UP_TO, display
from guesstree.render.page.page import render_page
from guesstree.render.page.site import Download, site_of

OUTPUT = Path(__file__).resolve().parent.parent / "output"
SHIPPED = "cannot-lose"
SHEETS = {"card": ("Card", {"card": True}), "sheet": ("Sheet", {})}
SHIPPED_SHEETS = SHEETS | {
    "sheet-all": ("Full sheet", {"everything": True}),
    "card-large": ("Large card", {"card": True, "large": True}),
    "sheet-large": ("Large sheet", {"large": True}),
}

TREES: dict[str, tuple[str, str, dict[str, Any]]] = {
    SHIPPED: (
        "Cannot lose",
        "For the daily game: it finishes whichever accepted word is picked. It goes by the "
        f"answers used up to {USED_UP_TO}.",
        {},
    ),
    "tarse-optimal": (
        "Fewest guesses",
        "For the lowest average that is possible on the classic answers.",
        {"opener": "tarse", "strategy": "optimal"},
    ),
    "salet-optimal-hard": (
        "Hard mode",
        "For hard mode, with the lowest average that it allows on the classic answers.",
        {"opener": "salet", "strategy": "optimal", "hard": True},
    ),
    "raise": (
        "Most information",
        "For a familiar opener and a rule that is easy to explain: always learn the most.",
        {"opener": "raise"},
    ),
}


def rebuild(name: str, options: dict[str, Any]) -> None:
    tree = guesstree.build(**options) if options else guesstree.load()
    guesstree.save(tree, OUTPUT / "ready-made" / name)
    print(f"{name}: {tree.opener}, total {tree.statistics.total:,}")


def ready_made() -> dict[str, Tree]:
    return {name: guesstree.load(OUTPUT / "ready-made" / name / "tree.json") for name in TREES}


def printouts(name: str, *, in_git: bool = False) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """For each PDF of a ready-made tree, the text of its link, its path and its options."""
    made, kept = (SHIPPED_SHEETS, SHEETS) if name == SHIPPED else (SHEETS, {})
    for paper, (size, ending) in PAPERS.items():
        for stem, (text, options) in (kept if in_git else made).items():
            path = f"ready-made/{name}/{stem}{ending}.pdf"
            yield f"{text}, {size}", path, {**options, "paper": paper}


def sheets(*, in_git: bool = False) -> dict[Path, bytes]:
    return {
        OUTPUT / path: guesstree.render_sheet(tree, **options)
        for name, tree in ready_made().items()
        for _, path, options in printouts(name, in_git=in_git)
    }


def download(name: str, tree: Tree) -> Download:
    """The links lead only to files that git holds, so that they all work in a clone."""
    title, audience, _ = TREES[name]
    links = {text: path for text, path, _ in printouts(name, in_git=True)}
    links["JSON"] = f"ready-made/{name}/tree.json"
    return Download(f"{title} ({display(tree.opener)})", audience, links)


def site() -> dict[Path, bytes]:
    """The page for the stored trees, and the files that let a phone install it."""
    downloads = [download(name, tree) for name, tree in ready_made().items()] + wallet_card(OUTPUT)
    files = site_of([(tree.opener, tree) for tree in stored.trees()], downloads)
    return {OUTPUT / name: content for name, content in files.items()}


def pages() -> dict[Path, bytes]:
    """The page of each ready-made tree."""
    return {
        OUTPUT / "ready-made" / name / "index.html": render_page(tree)
        for name, tree in ready_made().items()
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--pages", action="store_true")
    parser.add_argument("--sheets", action="store_true")
    asked = parser.parse_args()
    if everything := not (asked.pages or asked.sheets):
        for name, (_, _, options) in TREES.items():
            rebuild(name, options)
    if everything or asked.sheets:
        write_files(sheets())
    if everything or asked.pages:
        write_files(site() | pages(), force=True)


if __name__ == "__main__":
    main()
