"""A site: one page for several trees, and the files that let a phone install it."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from html import escape
from string import Template
from typing import NamedTuple
from urllib.parse import quote

import orjson

from guesstree.model.errors import InputError
from guesstree.model.mode import Mode
from guesstree.model.tree import Tree
from guesstree.model.words import display
from guesstree.render.page.assets import viewer_file, viewer_path
from guesstree.render.page.page import page_of

COPIED = ("manifest.webmanifest", "icon-192.png", "icon-512.png")
PAGE, WORKER = "index.html", "service-worker.js"
NAMES = (PAGE, *COPIED, WORKER)


class Download(NamedTuple):
    """Files beside the site that its page links to."""

    title: str
    description: str
    files: Mapping[str, str]
    """For each link's text, a path from the page, with `/`."""
    tree: tuple[str, Mode] | None = None
    """The opener and mode of the only tree with which the page shows these files."""


def site_of(
    named: Sequence[tuple[str, Tree]], downloads: Sequence[Download] = ()
) -> dict[str, bytes]:
    """The files of a site, by name. Each tree has a name to use in errors.

    Raises InputError unless the trees share their lists, with one for each opener and mode.
    """
    check_together(named)
    trees = [tree for _, tree in named]
    more = _links(trees, downloads)
    files = {PAGE: page_of(trees, "Wordle helper · guesstree", installs=True, more=more)}
    files |= {name: viewer_path(f"site/{name}").read_bytes() for name in COPIED}
    # A browser installs a service worker anew when its text changes, so the text names the version.
    release = {
        "version": sha256(b"".join(files.values())).hexdigest()[:16],
        "files": [*files],
        "linked": [quote(path) for download in downloads for path in download.files.values()],
    }
    script = Template(viewer_file("site/service-worker.js"))
    files[WORKER] = script.safe_substitute(release=orjson.dumps(release).decode()).encode()
    return files


def check_together(named: Sequence[tuple[str, Tree]]) -> None:
    """Raise InputError unless the trees can make one site."""
    if not named:
        raise InputError("A site needs at least one tree.")
    (first_name, first), seen = named[0], dict[tuple[str, Mode], str]()
    for name, tree in named:
        for part, is_same in (
            ("answers", tree.answers == first.answers),
            ("accepted words", tree.others == first.others),
            ("--fold", tree.rules.fold == first.rules.fold),
        ):
            if not is_same:
                raise InputError(
                    f"The trees of a site must share their {part}, but {name} and {first_name} "
                    "differ."
                )
        if (key := (tree.opener, tree.mode)) in seen:
            raise InputError(
                f"A site has one tree for each opener and mode, but {seen[key]} and {name} both "
                f"open with {display(tree.opener)} in {tree.mode}."
            )
        seen[key] = name


def _links(trees: Sequence[Tree], downloads: Sequence[Download]) -> str:
    """A tree's own files have its number. The page hides all but those of the chosen tree."""
    numbers = {(tree.opener, tree.mode): number for number, tree in enumerate(trees)}

    def item(download: Download) -> str:
        links = " ".join(
            f'<a href="{quote(path)}" aria-label="{escape(f"{text}: {download.title}")}">'
            f"{escape(text)}</a>"
            for text, path in download.files.items()
        )
        about = f"<b>{escape(download.title)}.</b> {escape(download.description)}"
        number = numbers[download.tree] if download.tree else None
        owner = "" if number is None else f' data-tree="{number}"{" hidden" * (number > 0)}'
        return f'<li{owner}><p>{about}</p><p class="links">{links}</p></li>'

    has_trees = any(not path.endswith(".pdf") for it in downloads for path in it.files.values())
    summary = f"<summary>Printed sheets{' and other trees' * has_trees}</summary>"
    offline = '<p id="needs-network" class="error" role="alert" hidden>This needs the network.</p>'
    items = "".join(map(item, downloads))
    return items and f'<details>{summary}<ul class="downloads">{items}</ul>{offline}</details>'
