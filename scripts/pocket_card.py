"""Remake the pocket card in output/pocket, and its picture in docs/images.

With --keep, the card is only printed again. That needs no search.
"""

import io
import sys
from pathlib import Path

import pdfplumber

import guesstree
from guesstree.files.writing import write_files

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "output" / "pocket"
PICTURE = ROOT / "docs" / "images" / "pocket.png"
CARD_AND_MARKS = (32, 44, 563, 241)
"""The left, top, right and bottom of the picture on an A4 page, in points."""
DOTS_PER_INCH = 170
SHADES = 16


def main() -> None:
    keeps = sys.argv[1:] == ["--keep"]
    card = guesstree.verify_pocket(FOLDER).card if keeps else guesstree.pocket()
    _, pdf = guesstree.save_pocket(card, FOLDER)
    write_files({FOLDER / "pocket-letter.pdf": guesstree.render_pocket(card, paper="letter")})
    with pdfplumber.open(io.BytesIO(pdf.read_bytes())) as document:
        part = document.pages[0].crop(CARD_AND_MARKS)
        drawn = part.to_image(resolution=DOTS_PER_INCH * 2, antialias=True).original
    drawn.convert("L").reduce(2).quantize(SHADES).save(PICTURE, optimize=True)
    print(f"{' '.join(card.opening)}: {len(card.exceptions)} exceptions")


if __name__ == "__main__":
    main()
