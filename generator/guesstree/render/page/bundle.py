"""Joining the viewer's ES modules into one script, so that making a page needs no Node.

The modules share one scope once they are joined. So each imports by plain names, exports by
declaration, and has top-level names that no other module has.
"""

import posixpath
import re

from guesstree.render.page.assets import viewer_file

IMPORT = re.compile(r'^import \{[\w\s,]+\} from "(.+)";\n', re.MULTILINE)
EXPORT = re.compile(r"^export (?=const|let|class|function|async)", re.MULTILINE)
COMMENT = re.compile(r"^ *(?>/\*\*.*?\*/|//[^\n]*)\n", re.MULTILINE | re.DOTALL)


def modules(entry: str) -> dict[str, str]:
    """The text of a module and of all that it imports, each after those that it imports."""
    found: dict[str, str] = {}

    def visit(name: str) -> None:
        text = viewer_file(name)
        for path in IMPORT.findall(text):
            if (other := posixpath.normpath(f"{name}/../{path}")) not in found:
                visit(other)
        found[name] = text

    visit(entry)
    return found


def bundle(entry: str) -> str:
    """One script, without the comments that have lines of their own."""
    joined = "".join(modules(entry).values())
    return '"use strict";\n' + COMMENT.sub("", EXPORT.sub("", IMPORT.sub("", joined)))
