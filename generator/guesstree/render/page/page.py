"""The one-file web page: the files of viewer/ and one or more trees, joined."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from string import Template

from guesstree.model.tree import Tree
from guesstree.model.words import bundled_name, display, notice
from guesstree.render.page.assets import viewer_file
from guesstree.render.page.bundle import bundle
from guesstree.render.page.data import page_data, promise_text
from guesstree.render.page.lookup import lookup

STYLES = ("base", "tiles", "play", "dialogs", "games", "review", "explore", "card", "lookup")
LISTS = {
    "classic": "The classic list has the game’s first answers, less six that it dropped in 2022. "
    "The game has since used other words too.",
    "original": "The original list has the game’s first answers. It has since used others too.",
    "likely": "The likely list has the words that today’s game is likely to pick.",
    "daily": "The daily list has the words that today’s game is likely to pick.",
}


def render_page(tree: Tree) -> bytes:
    """A page that plays, explores and prints the tree with no network. Equal trees, equal bytes."""
    return page_of([tree], f"{display(tree.opener)} · guesstree")


def page_of(trees: Sequence[Tree], title: str, *, installs: bool = False, more: str = "") -> bytes:
    """The page for trees that share their lists. The first is the default.

    With `installs`, it looks for the other files of a site. `more` is markup for its foot.
    """
    first = trees[0]
    style = "\n".join(viewer_file(f"styles/{name}.css") for name in STYLES)
    script = bundle("main.js")
    own = " 'self'" * installs
    # The script never calls eval. Tools that drive a browser do, to wait for the page.
    policy = (
        f"default-src 'none'; style-src {_source(style)}; "
        f"script-src {_source(script)} 'unsafe-eval'; worker-src blob:{own}; img-src data:{own}; "
        f"{f'manifest-src{own}; ' * installs}base-uri 'none'; form-action 'none'"
    )
    page = Template(viewer_file("page.html")).substitute(
        policy=policy,
        style=style,
        title=escape(title),
        opener=escape(display(first.opener)),
        promise=escape(promise_text(first)),
        lookup=lookup(first),
        answers=LISTS.get(bundled_name(first.answers) or "", ""),
        more=more,
        notice=_notice(first),
        data=page_data(trees, installs=installs),
        worker=bundle("search/worker.js"),
        script=script,
    )
    return page.encode()


def _notice(tree: Tree) -> str:
    text = escape(notice(tree.guesses))
    return text and f"<details><summary>Word list notices</summary><pre>{text}</pre></details>"


def _source(text: str) -> str:
    """The Content-Security-Policy source that allows exactly this text."""
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
