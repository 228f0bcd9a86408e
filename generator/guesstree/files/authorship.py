"""Telling the files that guesstree wrote from a user's own, by their content.

The files of earlier releases must be recognised too. If an output changes so that it loses its
mark, add a new mark and keep the old one.
"""

import hashlib
import re

MARKS = {
    "tree or pocket card": (rb'\A\{"format":"guesstree(-pocket)?"',),
    "page": (rb"\A<!doctype html>", rb"guesstree</title>", rb' id="tree-data">'),
    "manifest": (rb'\A\{\s*"name": "guesstree",\s*"description": "The next Wordle guess',),
    "service worker": (rb"const PREFIX = `guesstree \$\{scope\} `;",),
    "PDF": (
        rb"\A%PDF",
        rb"<xmp:CreatorTool>Typst",
        rb'<dc:title><rdf:Alt><rdf:li xml:lang="x-default">'
        rb"(Pocket card: "
        rb"|[^<]+: the (second guess|whole tree|tree for the answers|first \d+ guesses)"
        rb"(, [a-z-]+ mode)?<)",
    ),
}
"""For each kind of file, the patterns that all occur in it."""

ICONS = {
    "61ed458956fedf2f14c1806482da9521f888b736f9b6e18135d6ad0105eef8a2",
    "ed925d8737aa4b0a798ef8c1ff746609ceab76ece3dd4c616106cb53e0fe3c65",
}
"""The SHA-256 of each icon of a site."""


def is_ours(content: bytes) -> bool:
    """Whether guesstree wrote this, as one of the files whose names it picks."""
    return hashlib.sha256(content).hexdigest() in ICONS or any(
        all(re.search(pattern, content) for pattern in patterns) for patterns in MARKS.values()
    )
