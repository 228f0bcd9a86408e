"""Fixtures that open pages from disk in Chromium, and a player who uses them.

Tests import this module before they name it as a plug-in, hence PYTEST_DONT_REWRITE.
"""

import re
import shutil
import time
from dataclasses import replace
from urllib.parse import urljoin

import pytest
from playwright.sync_api import sync_playwright

from guesstree import build, load, render_site
from guesstree.model.rules import Row, is_win, score
from guesstree.model.words import bundled, normalise
from guesstree.render.page.page import page_of, render_page

PHONE = {"width": 390, "height": 700}
DESKTOP = {"width": 1280, "height": 800}
SHORT_PHONE = {"width": 375, "height": 553}
SMALL_PHONE = {"width": 320, "height": 568}
both_sizes = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
TREE = """const catalogue = new Catalogue(JSON.parse(byId("tree-data").textContent));
    const tree = catalogue.first;"""

# Each window would load the address bar's own web pages, a third of a test's time. This list
# replaces Playwright's, so it repeats those that hold back input or go to the network.
UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,"
    "AimEnabled,PreconnectToSearch,LensOverlay"
)

# The page drops the second half of a double tap, and starts a game each day. A test moves these
# clocks on instead of waiting.
CLOCKS = """
    const realNow = Date.now;
    if (window === top) Date.now = () => realNow() + Number(sessionStorage.ahead ?? 0);
    window.paused = 0;
    for (const type of ["mousedown", "click"]) addEventListener(type, (event) => {
        Object.defineProperty(event, "timeStamp", { value: event.timeStamp + window.paused });
    }, { capture: true });
"""


class Player:
    """The Play view as a person meets it."""

    def __init__(self, page):
        self.page = page

    @property
    def word(self):
        self.wait()
        return normalise(self.page.locator("#next-guess").text_content())

    @property
    def url(self):
        """Asked of the page, since Playwright hears late of a `pushState` on a busy machine."""
        return self.page.evaluate("location.href")

    @property
    def address(self):
        return self.url.partition("#")[2]

    @property
    def turn(self):
        """All that the panel for this turn says."""
        self.wait()
        return self.page.locator("#this-turn").inner_text()

    @property
    def colours(self):
        """Those of the row being entered."""
        tiles = self.page.locator("#draft-tiles .tile")
        return tiles.evaluate_all("(tiles) => tiles.map((tile) => tile.classList[1]).join('')")

    def wait(self):
        """For a search off the tree, if one is running."""
        self.page.wait_for_function(
            "document.getElementById('turn-verb').textContent !== 'Working…'", polling=20
        )

    def text(self, selector):
        return self.page.locator(selector).inner_text()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, target):
        """One click, and then the pause that a person makes."""
        (self.page.locator(target) if isinstance(target, str) else target).click()
        self.page.evaluate("window.paused += 1000")

    def press(self, name):
        self.click(self.button(name))

    def visit(self, address):
        self.page.goto(f"{self.url.partition('#')[0]}#{address}")

    def set_time(self, seconds):
        ahead = round(1000 * (seconds - time.time()))
        self.page.evaluate("(ahead) => { sessionStorage.ahead = ahead }", ahead)

    def open(self, address=""):
        """Close the page, and open it afresh."""
        page = re.split("[?#]", self.url)[0]
        self.page.goto(urljoin(page, "blank.html"))
        self.page.goto(page + address)

    def colour(self, code):
        for place, tile in enumerate(code, 1):
            if tile != "B":
                self.page.click(f"#draft-tile-{place}", click_count="BYG".index(tile))

    def tap(self, code):
        self.colour(code)
        self.press("Next")

    def type(self, code):
        self.page.keyboard.type(code.lower())
        self.page.keyboard.press("Enter")

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+v")

    def choose(self, word):
        self.press("I played another word")
        self.page.keyboard.insert_text(word)
        self.page.keyboard.press("Enter")

    def finish(self, answer, enter):
        """The rows of playing the words shown until one is `answer`."""
        rows = []
        while not (rows and is_win(rows[-1].code)):
            assert len(rows) < 50
            self.wait()
            assert self.can_play_without_scrolling()
            rows.append(Row(word := self.word, score(word, answer)))
            enter(rows[-1].code)
        return rows

    def can_play_without_scrolling(self):
        return self.fits_across() and self.page.evaluate(
            """() => ["next-guess", "draft-tiles", "submit-code"].every((id) => {
                const bar = document.getElementById("game-bar").getBoundingClientRect();
                const floor = bar.bottom === innerHeight ? bar.top : innerHeight;
                const box = document.getElementById(id).getBoundingClientRect();
                return box.height > 0 && box.top >= 0 && box.bottom <= floor;
            })"""
        )

    def fits_across(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture(scope="module")
def chromium():
    """For one module only, since Playwright keeps an event loop running in this thread."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=[
                "--disable-background-networking",
                "--disable-gpu",
                f"--disable-features={UNUSED_FEATURES}",
            ],
        )


@pytest.fixture(scope="session")
def raise_page(raise_tree):
    return render_page(raise_tree)


@pytest.fixture(scope="session")
def shipped_page():
    return render_page(load())


@pytest.fixture(scope="session")
def trees():
    """RAISE, CRANE and CRANE in hard mode, for a tenth of the classic answers."""
    game = {"answers": bundled("classic")[::10], "guesses": bundled("classic"), "max_guesses": 9}
    wanted = [("raise", False), ("crane", False), ("crane", True)]
    return [build(opener, hard=hard, **game) for opener, hard in wanted]


@pytest.fixture(scope="session")
def site(trees):
    return render_site(trees)


@pytest.fixture(scope="session")
def small_page(trees):
    """The same trees for the game's six guesses."""
    return page_of(
        [replace(tree, rules=replace(tree.rules, max_guesses=6)) for tree in trees], "small"
    )


class Window:
    """A browser window that tests use in turn, since starting one takes longer than most tests."""

    def __init__(self, chromium, options):
        self.context = chromium.new_context(offline=True, reduced_motion="reduce", **options)
        self.context.add_init_script(CLOCKS)
        self.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.options, self.faults, self.files = options, [], ()
        self.page = self.context.new_page()
        self.page.set_default_timeout(8_000)
        self.page.on("console", lambda message: self.faults.append(message.text))
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("request", self.note)

    def note(self, request):
        if not request.url.startswith((*self.files, "blob:")):
            self.faults.append(request)


@pytest.fixture(scope="module")
def idle_windows():
    return []


@pytest.fixture
def open_page(chromium, idle_windows, tmp_path):
    """Open a page from disk. The test fails if it logs anything or requests any other file."""
    windows, blank = [], tmp_path / "blank.html"
    blank.touch()

    def open_page(content, address="", size=PHONE, theme="light", **options):
        path = tmp_path / f"page{len(windows)}.html"
        path.write_bytes(content)
        idle = next((one for one in idle_windows if one.options == options), None)
        windows.append(window := idle or Window(chromium, options))
        if idle:
            idle_windows.remove(idle)
        window.files, page = (path.as_uri(), blank.as_uri()), window.page
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=theme)
        page.goto(path.as_uri() + ("#" if address[:1] not in ("", "?") else "") + address)
        return Player(page)

    yield open_page
    faults = [fault for window in windows for fault in window.faults]
    for window in windows:
        if (
            window.faults
            or len(window.context.pages) > 1
            or "java_script_enabled" in window.options
        ):
            window.context.close()
        else:
            window.page.evaluate("localStorage.clear(), sessionStorage.clear()")
            idle_windows.append(window)
    assert faults == [], faults
