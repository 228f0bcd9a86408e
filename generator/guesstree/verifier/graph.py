"""The tree as a networkx graph, which must be an arborescence."""

from collections import Counter
from typing import NamedTuple

import networkx as nx

from guesstree.model.limits import MAX_DEPTH
from guesstree.model.results.problems import Problem, Rows
from guesstree.model.rules import Row
from guesstree.model.tree import Node
from guesstree.model.words import display


class Shape(NamedTuple):
    """Every node once, with the first position that holds it, and the faults of the graph."""

    positions: dict[Rows, Node]
    problems: list[Problem]


def shape(root: Node) -> Shape:
    """The shape of anything made of nodes, even with cycles or shared branches."""
    edges = []
    found: dict[int, tuple[Rows, Node]] = {id(root): ((), root)}
    pending = [found[id(root)]]
    while pending:
        rows, node = pending.pop()
        for code, child in node.next.items():
            edges.append((id(node), id(child)))
            if id(child) not in found:
                found[id(child)] = ((*rows, Row(node.guess, code)), child)
                if len(rows) + 1 < MAX_DEPTH:
                    pending.append(found[id(child)])
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_node(id(root))
    graph.add_edges_from(edges)
    problems = []
    # Two codes that lead from one node to the same child make only one edge of the graph.
    if not nx.is_arborescence(graph) or len(edges) >= len(found):
        problems += [
            _problem(*found[key], "is reached by more than one path")
            for key, parents in Counter(child for _, child in edges).items()
            if parents > (key != id(root))
        ]
    problems += [
        _problem(*found[key], f"lies past the limit of {MAX_DEPTH} guesses")
        for key in nx.descendants_at_distance(graph, id(root), MAX_DEPTH)
    ]
    return Shape(dict(found.values()), problems)


def _problem(rows: Rows, node: Node, fault: str) -> Problem:
    return Problem("not a tree", f"{display(node.guess)} {fault}.", (node.guess,), rows)
