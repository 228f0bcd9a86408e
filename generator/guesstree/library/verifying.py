"""Verifying trees and pocket cards: the library's side of `guesstree verify`."""

from typing import Unpack

from guesstree.files import StrPath
from guesstree.formats.loading import read_pocket
from guesstree.library.keywords import CardCheckOptions, CheckOptions
from guesstree.model.errors import InputError
from guesstree.model.results.pocket import Pocket, PocketReport
from guesstree.model.results.report import Report
from guesstree.model.tree import Tree
from guesstree.verifier.checks import Given, check_tree
from guesstree.verifier.pocket import check_card


def verify(tree: Tree | StrPath | None = None, **options: Unpack[CheckOptions]) -> Report:
    """Check a tree, a tree file of any known format or, with neither, the shipped tree.

    Lists and rules that are not given are the tree's own. An invalid tree gets a report; only
    input that cannot be read raises InputError.
    """
    given = Given(**options)
    if not isinstance(tree, Tree):
        return check_tree(given.read(tree), given)
    if given.fold not in (None, tree.rules.fold):
        raise InputError("`fold` goes with a file: the words of a Tree are folded already.")
    return check_tree(tree, given)


def verify_pocket(card: Pocket | StrPath, **options: Unpack[CardCheckOptions]) -> PocketReport:
    """As `verify`, for a pocket card or a pocket.json."""
    given = Given(**options)
    if not isinstance(card, Pocket):
        card = read_pocket(card, given.encoding, given.fold, given.note)
    elif given.fold not in (None, card.rules.fold):
        raise InputError("`fold` goes with a file: the words of a Pocket are folded already.")
    return check_card(card, given)
