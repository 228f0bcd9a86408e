"""Plain text for a terminal."""

from guesstree.model.tree import Statistics

UNWEIGHTED = "If all answers were as likely as each other:"
"""Heads the figures of a tree with weights, which differ from its expected guesses."""
BAR_WIDTH = 40


def harmless(text: str) -> str:
    """The text with control characters spelled out, so that a terminal cannot act on them."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def figures(statistics: Statistics) -> list[str]:
    """Total, average and worst case, then a histogram of the games' lengths."""
    histogram = statistics.histogram
    tallest = max(histogram, default=1)
    return [
        f"Total {statistics.total:,}, average {statistics.average:.4f}, worst {statistics.worst}",
        *(
            f"{length:>4} {games:>7,} {'#' * -(-games * BAR_WIDTH // tallest)}".rstrip()
            for length, games in enumerate(histogram, 1)
        ),
    ]
