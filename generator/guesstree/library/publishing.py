"""Pages and sheets of verified trees. They state a promise, so none is made on a file's word."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from guesstree.files import StrPath
from guesstree.model.errors import GuesstreeError, InvalidTreeError
from guesstree.model.progress import Note, Watcher, unwatched
from guesstree.model.tree import Tree
from guesstree.verifier.checks import Given, check_tree
from guesstree.verifier.sound import sound_tree

if TYPE_CHECKING:
    from guesstree.render.paper.typeset import Paper


def render_page(tree: Tree) -> bytes:
    """A page that plays, explores and prints the tree with no network. Equal trees, equal bytes.

    Raises InvalidTreeError if the tree fails verification.
    """
    from guesstree.render.page import page

    return page.render_page(verified(tree))


def render_site(trees: Iterable[Tree]) -> dict[str, bytes]:
    """The files of a site, by name. The first tree is the default.

    Raises InvalidTreeError if a tree fails verification, and InputError unless the trees share
    their lists, with one for each opener and mode.
    """
    from guesstree.render.page.site import site_of

    return site_of([(f"tree {n}", verified(t, f"Tree {n}")) for n, t in enumerate(trees, 1)])


def render_sheet(
    tree: Tree,
    *,
    card: bool = False,
    everything: bool = False,
    depth: int | None = None,
    paper: "Paper" = "a4",
    large: bool = False,
    colour: bool = False,
) -> bytes:
    """A PDF of the tree for its answers. The same tree gives the same bytes.

    `everything` adds the rescue branches. `card` gives only the second guess, for every code, and
    `depth` only the first so many guesses. With `large`, no type is under 12 points. Raises
    InvalidTreeError if the tree fails verification, and InputError if no available font has one of
    the letters.
    """
    from guesstree.render.paper import sheet

    tree = verified(tree)
    return sheet.render_sheet(
        tree, card=card, everything=everything, depth=depth, paper=paper, large=large, colour=colour
    )


def with_certificate(tree: Tree, path: StrPath, *, progress: Watcher = unwatched) -> Tree:
    """The tree, marked so that its page and sheets say that it was checked to be optimal.

    Raises GuesstreeError unless the certificate is valid and the tree reaches its bound.
    """
    return with_certificates([tree], [path], progress)[0]


def with_certificates(trees: list[Tree], paths: Sequence[StrPath], progress: Watcher) -> list[Tree]:
    """As `with_certificate`, where each certificate is for one of the trees."""
    marked = list(trees)
    for path in paths:
        from guesstree.render.text.certificate import checked_claim, joint_lines
        from guesstree.verifier.certificate import judged, other_game, read, statement

        said = statement(file := read(path))
        faults = [other_game(tree, said) for tree in trees]
        if None not in faults:
            cause = faults[0] if len(trees) == 1 else "It is for none of these trees."
            raise GuesstreeError(f"{path} proves nothing here, so nothing was written. {cause}")
        report = judged(file, trees[place := faults.index(None)], progress)
        if report.fault or report.mismatch:
            raise GuesstreeError(f"{joint_lines(report)[0]} Nothing was written.")
        marked[place] = replace(trees[place], checked=checked_claim(report))
    return marked


def load_verified(
    path: StrPath | None, encoding: str | None, note: Note, hard: bool = False
) -> Tree:
    """The tree that a path stands for, if it does all that it says, and is `hard` if asked."""
    tree = sound_tree(path, Given(encoding=encoding, note=note, hard=hard or None))
    check_limit(tree, path)
    return tree


def check_limit(tree: Tree, name: object) -> None:
    """Refuse a tree from `sound_tree`, which lets long games pass, if it claims to have none."""
    is_late = tree.lost or tree.protected_lost
    if tree.settings and is_late and not tree.objective.may_lose:
        verified(tree, name)


def verified(tree: Tree, name: object = "The tree") -> Tree:
    """An imported tree has no settings and claims no limit, so its long games are just marked."""
    for problem in check_tree(tree).problems:
        if tree.settings or problem.kind != "too deep":
            raise InvalidTreeError(
                f"{name} is invalid, so nothing was written. {problem.masking(tree.avoided)} "
                "`guesstree verify` lists every problem."
            )
    return tree
