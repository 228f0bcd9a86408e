"""Writing a site's files."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from guesstree.files.writing import reserve, write_files
from guesstree.library.sites.sheets import Sheets, paths_for, typeset_all, wallet_card
from guesstree.model.mode import Mode
from guesstree.model.tree import Tree
from guesstree.render.page.site import check_together, site_of
from guesstree.solver.budget import Budget


def reserve_sheets(folder: Path, trees: Iterable[tuple[str, Mode]], force: bool) -> None:
    """Fail now if the sheets for these openers and modes could not be written."""
    reserve(*(folder / path for tree in trees for path in paths_for(*tree)), force=force)


def save_site(
    folder: Path, named: Sequence[tuple[str, Tree]], budget: Budget, *, sheets: bool, force: bool
) -> None:
    """Write the site of verified trees. Each has a name to use in errors."""
    check_together(named)
    pdfs, downloads = typeset_all([tree for _, tree in named], budget) if sheets else Sheets({}, [])
    files = pdfs | site_of(named, downloads + wallet_card(folder) * sheets)
    write_files({folder / name: content for name, content in files.items()}, force=force)


def saved_sheets(folder: Path, trees: Iterable[Tree]) -> list[Path]:
    """The PDFs that a site has for these trees. Not every tree has a card or a short sheet."""
    paths = (folder / path for tree in trees for path in paths_for(tree.opener, tree.mode))
    return [path for path in paths if path.exists()]
