"""Codes and rows as people type or paste them."""

from collections.abc import Iterable

from guesstree.errors import InputError

SPELLINGS = {"B": "bB0.·-_xX⬛⬜", "Y": "yY1🟨🟦", "G": "gG2🟩🟧"}
"""The signs for each tile. Blue and orange are the game's high-contrast yellow and green."""

TILES = {sign: tile for tile, signs in SPELLINGS.items() for sign in signs}
VARIATION_SELECTORS = "\ufe0e\ufe0f"


def _signs(typed: str) -> list[str]:
    return [sign for sign in typed if not sign.isspace() and sign not in VARIATION_SELECTORS]


def is_tiles(typed: str) -> bool:
    """Whether the text is one or more tiles and nothing else."""
    signs = _signs(typed)
    return bool(signs) and all(sign in TILES for sign in signs)


def is_code(typed: str, length: int) -> bool:
    """Whether the text is a whole code for words of this length."""
    return is_tiles(typed) and len(_signs(typed)) == length


def parse_code(typed: str, length: int) -> str:
    """The code in B, Y and G."""
    typed, signs = typed.strip(), _signs(typed)
    for sign in signs:
        if sign not in TILES:
            raise InputError(
                f"'{typed}' is not a code: '{sign}' is no colour. "
                "Use B for grey, Y for yellow and G for green."
            )
    if len(signs) != length:
        raise InputError(f"The code '{typed}' must have {length} tiles, not {len(signs)}.")
    return "".join(TILES[sign] for sign in signs)


def pair_up(parts: Iterable[str], length: int) -> list[tuple[str, str]]:
    """`WORD CODE WORD CODE ...` as pairs, where spaces may have split a code into its tiles."""
    pending = list(parts)[::-1]
    pairs = []
    while pending:
        word = pending.pop().strip()
        if not pending:
            raise InputError(f"'{word}' has no code after it. Give each word and then its colours.")
        tiles = [pending.pop()]
        while pending and len(tiles) < length and is_code(tiles[-1], 1) and is_code(pending[-1], 1):
            tiles.append(pending.pop())
        pairs.append((word, " ".join(tiles)))
    return pairs
