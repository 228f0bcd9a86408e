"""A tree for other people's graph tools: networkx, GraphML and Graphviz."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

from guesstree.model.tree import Tree
from guesstree.model.words import spelling
from guesstree.render.pictures.positions import Branch, positions, shown

if TYPE_CHECKING:
    import networkx as nx

ROOT = "root"

# In a label, Graphviz reads entities and escapes such as \N.
_AS_TEXT = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def to_networkx(tree: Tree, *, depth: int | None, rescue: bool) -> nx.DiGraph[str]:
    """A node for each position, and an edge for each code. Attributes are of plain types."""
    import networkx as nx  # slow to import

    graph: nx.DiGraph[str] = nx.DiGraph(root=ROOT)
    for position in positions(tree, depth=depth, rescue=rescue).walk():
        graph.add_node(
            _name(position),
            guess=str(spelling(position.guess)),
            label=str(shown(tree, position)),
            code=position.code,
            depth=len(position.codes),
            candidates=position.candidates,
            others=position.others,
            average=position.average,
            worst=position.worst,
            may_win=position.may_win,
        )
        for child in position.next:
            figures = {"candidates": child.candidates, "others": child.others}
            graph.add_edge(_name(position), _name(child), code=child.code, **figures)
    return graph


def graphml(tree: Tree, *, depth: int | None, rescue: bool) -> bytes:
    """The graph of `to_networkx`, by the writer that gives the same bytes with or without lxml."""
    from networkx import write_graphml_xml

    file = io.BytesIO()
    write_graphml_xml(to_networkx(tree, depth=depth, rescue=rescue), file, named_key_ids=True)
    return file.getvalue()


def dot(tree: Tree, *, depth: int | None, rescue: bool) -> bytes:
    """Each guess over its number of candidates. Branches that no answer takes are dashed."""
    lines = [
        "digraph guesstree {",
        "  rankdir=LR;",
        '  node [shape=box, style=rounded, fontname="monospace"];',
        '  edge [fontname="monospace"];',
    ]
    for position in positions(tree, depth=depth, rescue=rescue).walk():
        name, word = _name(position), shown(tree, position).translate(_AS_TEXT)
        figures = f"candidates={position.candidates}, average={position.average:.4f}"
        if position.candidates:
            lines.append(f'  "{name}" [label="{word}\\n{position.candidates:,}", {figures}];')
        else:
            lines.append(f'  "{name}" [label="{word}", {figures}, style="rounded,dashed"];')
        for child in position.next:
            style = "" if child.candidates else ", style=dashed"
            lines.append(f'  "{name}" -> "{_name(child)}" [label="{child.code}"{style}];')
    return "\n".join([*lines, "}", ""]).encode()


def _name(position: Branch) -> str:
    """`root`, `BBYBB`, `BBYBB.GBBYB`."""
    return ".".join(position.codes) or ROOT
