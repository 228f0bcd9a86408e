"""Draw the README's picture of the page, from the tree that ships in the package.

Run it with the development environment's Python whenever that tree or the page changes.
"""

import io
import shutil
import tempfile
from base64 import b64encode
from pathlib import Path
from typing import Literal

from PIL import Image
from playwright.sync_api import Browser, ViewportSize, sync_playwright

from guesstree.formats import load
from guesstree.model.rules import split
from guesstree.model.tree import Tree
from guesstree.render.page.page import render_page

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "page.png"
SCALE = 1.5
PHONE: ViewportSize = {"width": 390, "height": 700}
DESKTOP: ViewportSize = {"width": 980, "height": 700}
FRAME = """<body style="margin: 0">
<div style="display: flex; gap: 28px; width: max-content; padding: 28px; background: #cfdcd2">
<img src="{}" style="height: 700px; border: 1px solid #8888; border-radius: 28px">
<img src="{}" style="height: 700px; border: 1px solid #8888; border-radius: 14px">
</div>"""


def address_after_one_row(tree: Tree) -> str:
    """A first row with every colour, a familiar word to play and a screenful of candidates."""
    groups = split(tree.opener, tree.answers)

    def flaws(code: str) -> tuple[int, bool, int]:
        is_obscure = tree.root.next[code].guess not in tree.answers
        return -len(set(code)), is_obscure, abs(len(groups[code]) - 20)

    return f"#{tree.opener}.{min(sorted(groups.keys() & tree.root.next), key=flaws)}"


def screenshot(
    browser: Browser, url: str, size: ViewportSize, theme: Literal["light", "dark"], word: str = ""
) -> str:
    """The page as a data URL, with the game for `word` looked up if one is given."""
    page = browser.new_page(viewport=size, color_scheme=theme, device_scale_factor=SCALE)
    page.goto(url)
    if word:
        page.fill("#word-search", word)
        page.locator("#word-search").blur()
        page.locator("#tree-branches summary").nth(2).click()
        page.locator("#tree-branches details[open] li").first.wait_for()
        page.evaluate("scrollTo(0, 0)")
    else:
        page.click("#adopt-game")
        page.mouse.move(0, 0)
        page.evaluate("document.activeElement.blur()")
    return f"data:image/png;base64,{b64encode(page.screenshot()).decode()}"


def picture(browser: Browser, tree: Tree, url: str) -> bytes:
    """A game on a phone in the light theme, beside Explore on a desktop in the dark one."""
    phone = screenshot(browser, url + address_after_one_row(tree), PHONE, "light")
    desktop = screenshot(browser, url + "#/explore", DESKTOP, "dark", "guano")
    page = browser.new_page(viewport={"width": 1500, "height": 800}, device_scale_factor=SCALE)
    page.set_content(FRAME.format(phone, desktop))
    return page.locator("div").screenshot()


def main() -> None:
    tree = load()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder) / "index.html"
        path.write_bytes(render_page(tree))
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        drawn = Image.open(io.BytesIO(picture(browser, tree, path.as_uri())))
    PICTURE.parent.mkdir(exist_ok=True)
    drawn.convert("RGB").quantize(256, Image.Quantize.MEDIANCUT, kmeans=2).save(
        PICTURE, optimize=True
    )
    print(f"Wrote {PICTURE.name}, {PICTURE.stat().st_size // 1000} kB.")


if __name__ == "__main__":
    main()
