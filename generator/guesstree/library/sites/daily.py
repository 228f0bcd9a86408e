"""The library's side of `guesstree site --daily`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from guesstree.files import StrPath
from guesstree.files.writing import reserve
from guesstree.formats import stored
from guesstree.library.keywords import SiteOptions
from guesstree.library.options import accepted, budget_of, completed, spec_of
from guesstree.library.sites.batch import GAME, build_all, forget, orders_for
from guesstree.library.sites.saving import reserve_sheets, save_site
from guesstree.model.settings import Search
from guesstree.model.tree import Node, Tree
from guesstree.render.page.site import NAMES


def save_daily_site(
    folder: StrPath,
    openers: str | Iterable[str] = (),
    *,
    sheets: bool = False,
    force: bool = False,
    **keywords: Unpack[SiteOptions],
) -> list[Tree]:
    """Write the site for the stored openers and these, in both modes, and return its trees.

    With `sheets`, each tree gets its PDFs. Both jobs use other processes, which import the main
    module. So a script must call this under `if __name__ == "__main__":`. Raises InputError for bad
    input.
    """
    out, options = Path(folder), completed(keywords, SiteOptions)
    options.update(GAME)
    reserve(*(out / name for name in NAMES), force=force)
    budget, spec = budget_of(options), spec_of(options, is_daily=True)
    orders = orders_for([*stored.openers(), *accepted(spec, openers)])
    if sheets:
        reserve_sheets(out, ((order.opener, order.mode) for order in orders), force)

    ready = stored.entries() if spec.weights == stored.tree().weights else {}
    missing = [order for order in orders if (order.opener, order.mode) not in ready]
    built = build_all(missing, spec.weights, out, budget)
    like = spec.tree(Node(orders[0].opener), Search())
    trees = [stored.tree_of(built.get(o) or ready[o.opener, o.mode], like) for o in orders]

    save_site(out, [(tree.opener, tree) for tree in trees], budget, sheets=sheets, force=force)
    forget(out)
    return trees
