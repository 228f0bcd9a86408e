"""Other people's codes. Their notation is worked out from the games that a file plays."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import permutations

from guesstree.model.errors import InputError
from guesstree.model.progress import Note
from guesstree.model.rules import score
from guesstree.reading.notation import TILES
from guesstree.reading.text import quote

Signs = Sequence[str]
Claim = tuple[str, str, str]
"""A guess, a code as the file writes it, and an answer that is said to give that code."""

COLOURS = {"B": "grey", "Y": "yellow", "G": "green"}


def signs(label: str) -> Signs:
    """The parts of a code, as in `BYG`, `(0, 1, 2)` or `grey yellow green`."""
    parts = re.findall(r"[^\s,|()\[\]'\"\ufe0e\ufe0f]+", label)
    return parts if all(map(str.isalpha, parts)) and parts[1:] else "".join(parts)


def decipher(
    labels: Collection[str], claims: Iterable[Claim], length: int, note: Note
) -> dict[str, str]:
    """The code that each label stands for. A label that is no code in the notation has none.

    The notation is the one that makes the most claims true, so a few false ones stay false.
    """
    truths = Counter((label, score(guess, answer)) for guess, label, answer in set(claims))
    readings = []
    for way, split in _ways(labels, length).items():
        parts = {label: part for label in labels if len(part := split(label)) == length}
        used = Counter(sign for part in parts.values() for sign in part)
        usual = {sign: TILES[sign] for sign in used if sign in TILES}
        common = [sign for sign, _ in used.most_common(3)]
        others = [dict(zip(common, tiles, strict=False)) for tiles in permutations("BGY")]
        for key in (usual, *others):
            codes = {
                label: "".join(key[sign] for sign in part)
                for label, part in parts.items()
                if key.keys() >= set(part)
            }
            true = sum(times for (label, code), times in truths.items() if codes.get(label) == code)
            readings.append((true, way, key, codes))
    true, way, key, codes = max(readings, key=lambda reading: reading[0])
    if 2 * true < truths.total():
        label, code = next(pair for pair in sorted(truths) if codes.get(pair[0]) != pair[1])
        raise InputError(
            "its codes do not map one to one onto the game's colours: "
            f"{quote(label)}, for one, stands where the true code is {code}."
        )
    meanings = [f"{quote(s)} as {COLOURS[tile]}" for tile in COLOURS for s in key if key[s] == tile]
    if meanings:
        note(f"read the codes{way} with {', '.join(meanings)}.")
    return codes


def _ways(labels: Collection[str], length: int) -> dict[str, Callable[[str], Signs]]:
    """The ways in which the labels might spell one sign for each tile, the plainest first."""

    def ternary(label: str) -> str:
        number = int(label) if re.fullmatch("[0-9]{1,9}", label) else 3**length
        digits = "".join(str(number // 3**place % 3) for place in range(length))
        return digits if number < 3**length else ""

    if all(len(label) == length for label in labels) or not all(map(str.isdigit, labels)):
        return {"": signs}
    return {
        "": signs,
        " without their leading zeros,": lambda label: label.zfill(length),
        " as numbers in base 3, first tile lowest,": ternary,
        " as numbers in base 3, first tile highest,": lambda label: ternary(label)[::-1],
    }
