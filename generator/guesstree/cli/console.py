"""Where the commands print: results to stdout, notes to stderr."""

import sys

import orjson

from guesstree.model.words import spelling
from guesstree.render.text.terminal import harmless


def show(*lines: str) -> None:
    """Print results."""
    for line in lines:
        print(harmless(line))


def show_json(document: object) -> None:
    """Print a result for programs: in UTF-8, whatever the console's encoding is."""
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_PASSTHROUGH_SUBCLASS
    sys.stdout.flush()
    sys.stdout.buffer.write(orjson.dumps(document, spelling, options))
    sys.stdout.flush()


def note(line: str) -> None:
    """Print a remark or an error."""
    print(harmless(line), file=sys.stderr)
