"""Redraw the pictures of the card, the sheet and the drawing in docs/images from the shipped tree.

Needs the development set-up, whose pdfplumber draws the pages.
"""

import io
from pathlib import Path

import pdfplumber

from guesstree.files.writing import write_files
from guesstree.formats import load
from guesstree.render.paper.sheet import render_sheet

IMAGES = Path(__file__).parent.parent / "docs" / "images"
DOTS_PER_INCH = 130
SHARE_OF_PAGE = 0.46
SHADES = 16


def save_top(pdf: bytes, path: Path) -> None:
    """Save the top of the first page as a small grey picture."""
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        page = document.pages[0].to_image(resolution=DOTS_PER_INCH * 2, antialias=True).original
    top = page.crop((0, 0, page.width, round(page.height * SHARE_OF_PAGE)))
    top.convert("L").reduce(2).quantize(SHADES).save(path, optimize=True)


def main() -> None:
    tree = load()
    IMAGES.mkdir(parents=True, exist_ok=True)
    save_top(render_sheet(tree, card=True), IMAGES / "card.png")
    save_top(render_sheet(tree), IMAGES / "sheet.png")
    write_files({IMAGES / "tree.svg": tree.to_svg(2, top=4).encode()}, force=True)


if __name__ == "__main__":
    main()
