"""Where the commands print: results to stdout, notes to stderr."""

import sys

import orjson

from guesstree.render.terminal import harmless


def show(*lines: str) -> None:
    """Print results."""
    for line in lines:
        print(harmless(line))


def show_json(document: object) -> None:
    """Print a result for programs."""
    print(orjson.dumps(document).decode())


def note(line: str) -> None:
    """Print a remark or an error."""
    print(harmless(line), file=sys.stderr)
