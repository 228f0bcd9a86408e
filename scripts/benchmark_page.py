"""Measure the pages in output/ against their targets, in Chromium with its CPU slowed four times.

Run it alone on an idle machine. Chromium cannot slow a worker, so all the time that the page waits
for its search is multiplied by four.
"""

import shutil
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

import regenerate
from guesstree.model.rules import split
from guesstree.model.words import bundled

OUTPUT = Path(__file__).resolve().parent.parent / "output"
SLOWED = 4
REPEATS = 3
EXACT_SIZE = 60
STORED = ("saint", "adieu", "audio", "crane")
UNSTORED = ("world", "about", "ouija", "pizza", "fuzzy")

FIRST_WORD = """
    window.shown = new Promise((resolve) => addEventListener("DOMContentLoaded", () =>
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))));
"""
NEXT_WORD = """async ([code, slowed]) => {
    const word = document.getElementById("next-guess");
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    document.getElementById("code-input").value = code;
    const began = performance.now();
    document.getElementById("submit-code").click();
    const asked = performance.now();
    if (!word.textContent) {
        await new Promise((done) => new MutationObserver(done).observe(word, { childList: true }));
    }
    const waited = performance.now() - asked;
    await painted();
    return performance.now() - began + (slowed - 1) * waited;
}"""


def opened(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 390, "height": 700})
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    page.add_init_script(FIRST_WORD)
    page.goto((OUTPUT / "index.html").as_uri() + address)
    return page


def seconds(browser: Browser, address: str, code: str = "") -> float:
    """The median time to the first word or, with a code, from pressing Next to the second."""
    times: list[float] = []
    for _ in range(REPEATS):
        with opened(browser, address) as page:
            milliseconds = page.evaluate("shown")
            if code:
                page.wait_for_timeout(2000)  # the player enters the colours
                milliseconds = page.evaluate(NEXT_WORD, [code, SLOWED])
        times.append(milliseconds / 1000)
    return statistics.median(times)


def largest_code(opener: str, most: int) -> str:
    """The code that leaves the most answers, up to `most`."""
    groups = split(opener, bundled("daily"))
    return max(groups, key=lambda code: len(groups[code]) * (len(groups[code]) <= most))


def slowest(browser: Browser, openers: tuple[str, ...], most: int) -> tuple[float, str]:
    rows = [(mode, word, largest_code(word, most)) for word in openers for mode in ("", "?hard")]
    return max((seconds(browser, f"{m}#{w}", code), f"{m}#{w}.{code}") for m, w, code in rows)


def figures(browser: Browser) -> Iterator[tuple[str, float, str, float]]:
    """Each figure's name, value, unit and target."""
    yield "the many-tree page", (OUTPUT / "index.html").stat().st_size / 1000, "kB", 1200
    largest = max(map(len, regenerate.pages().values()))
    yield "the largest page of one tree", largest / 1000, "kB", 600
    yield "first word", seconds(browser, ""), "s", 1.5
    for name, openers, most, target in (
        ("stored guess", STORED, sys.maxsize, 0.1),
        ("computed guess, exact", UNSTORED, EXACT_SIZE, 3),
        ("computed guess, estimated", UNSTORED, sys.maxsize, 3),
    ):
        time, address = slowest(browser, openers, most)
        yield f"{name}, slowest at {address}", time, "s", target


def main() -> None:
    missed = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        for name, value, unit, most in figures(browser):
            verdict = "ok" if value <= most else "MISSED"
            print(f"{name:<58}{value:>9,.2f} {unit:<3} at most {most:<6,g} {verdict}", flush=True)
            missed += [name] * (value > most)
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
