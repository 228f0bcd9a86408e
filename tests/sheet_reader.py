"""Reads a printed sheet as a person does: by what is drawn where, with no help from the layout."""

import io
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pdfplumber

COLOURS = {"·": "B", "Y": "Y", "G": "G"}
MARKS = "…!◂"


@dataclass
class Entry:
    code: str
    """Empty in the heading of a numbered list."""
    word: str
    number: str
    mark: str
    slanted: bool
    left: float
    right: float
    middle: float
    page: int


@lru_cache(maxsize=2)
def pages_of(pdf):
    """A full page takes seconds to parse, so the latest files are kept."""
    return pdfplumber.open(io.BytesIO(pdf)).pages


def spelled(chars):
    return "".join(char["text"] for char in chars)


def middle(thing):
    return (thing["top"] + thing["bottom"]) / 2


def key_text(pdf):
    """The first page's text as it was written, without spaces, which line ends swallow."""
    return spelled(pages_of(pdf)[0].chars).replace(" ", "")


def body(page):
    """The characters between the key, which ends in a full stop, and the footer."""
    serif = [char for char in page.chars if "Libertinus" in char["fontname"]]
    top = max((char["bottom"] for char in serif if char["text"] == "."), default=0)
    bottom = max(char["top"] for char in serif)
    return [char for char in page.chars if top < middle(char) < bottom - 1]


def columns(page, length):
    """The page's entries: tiles or a number, a word, then perhaps a number and a mark."""
    chars, found = body(page)[::-1], []

    def digits():
        run = [chars.pop()]
        while chars and chars[-1]["text"].isdigit() and abs(chars[-1]["x0"] - run[-1]["x1"]) < 1:
            run.append(chars.pop())
        return run

    while chars:
        number = digits() if chars[-1]["text"].isdigit() else []
        code = [] if number else [chars.pop() for _ in range(length)]
        word = [chars.pop() for _ in range(length)]
        drawn = [*number, *code, *word]
        if chars and chars[-1]["text"] == "→":
            drawn += (number := digits())
        mark = [chars.pop()] if chars and chars[-1]["text"] in MARKS else []
        drawn += mark
        assert max(map(middle, drawn)) - min(map(middle, drawn)) < 2, spelled(drawn)
        entry = Entry(
            "".join(COLOURS[char["text"]] for char in code),
            spelled(word),
            spelled(number).lstrip("→"),
            spelled(mark),
            word[0]["matrix"][2] != 0,
            drawn[0]["x0"],
            drawn[-1]["x1"],
            middle(drawn[0]),
            page.page_number,
        )
        if not found or entry.middle < found[-1][-1].middle + 1:
            found.append([])
        found[-1].append(entry)
    return found


def read_tree(pages, length):
    """{codes so far: entry}. Each column is read alone, so it must repeat the path it continues."""
    entries, numbered, headed = {}, {}, []
    for page in pages:
        frames = [rect for rect in page.rects if rect["width"] > 1.2 * length * rect["height"] / 2]
        bars = [line for line in page.lines if line["width"] == 0]
        edge = 0
        for column in columns(page, length):
            start, path, base = column[0].left, [], 1
            assert start > edge, "two columns overlap"
            edge = max(entry.right for entry in column)
            near_frames = [frame for frame in frames if frame["x0"] - 1 < start < frame["x1"]]
            near_bars = [bar for bar in bars if start < bar["x0"] < edge]
            for entry in column:
                if not entry.code:
                    path, base = list(numbered[entry.number]), len(numbered[entry.number])
                    assert entries[tuple(path)].word == entry.word
                    assert (entry.number in headed) == (entry.mark == "…")
                    headed += [entry.number] * (entry.mark != "…")
                    continue
                depth = base + 1 + len(_level_with(entry.middle, near_bars))
                if any(
                    frame["x1"] > entry.right - 2
                    for frame in _level_with(entry.middle, near_frames)
                ):
                    depth = base = 1
                assert depth <= len(path) + 1, f"{entry} hangs from nothing"
                path[depth - 1 :] = [entry.code]
                assert (tuple(path) in entries) == (entry.mark == "…"), entry
                assert entries.setdefault(tuple(path), entry).word == entry.word
                if entry.number:
                    assert numbered.setdefault(entry.number, tuple(path)) == tuple(path)
        assert edge < page.width - 20
    assert headed == [str(number + 1) for number in range(len(numbered))]
    return entries


def _level_with(height, shapes):
    return [shape for shape in shapes if shape["top"] < height < shape["bottom"]]


def read_card(page, length, tile_size=10):
    """{code: word} from the grid, by the tiles that head each word's row and column."""
    chars, across = body(page), length // 2
    boxes = [rect for rect in page.rects if round(rect["width"]) == tile_size + 2]
    tiles = [
        c for c in chars if any(b["x0"] < c["x0"] < b["x1"] for b in _level_with(middle(c), boxes))
    ]
    tails = _runs(tiles[: across * 3**across], across)
    heads = _runs(tiles[across * 3**across :], length - across)
    card, words = {}, [c for c in chars if c["size"] > 10.5 and c["x0"] > heads[0][-1]["x1"]]
    words = [c for c in words if c["top"] > tails[0][0]["bottom"] and "Mono" in c["fontname"]]
    for word in _runs([char for char in words if char["text"] not in MARKS], length):
        head = min(heads, key=lambda run: abs(middle(run[0]) - middle(word[0])))
        tail = next(run for run in tails if run[0]["x0"] > word[0]["x0"])
        card["".join(COLOURS[char["text"]] for char in head + tail)] = spelled(word)
    return card


def _runs(chars, size):
    return [chars[start : start + size] for start in range(0, len(chars), size)]


def assert_tiles_are_coloured(page):
    seen = set()
    for tile in page.rects:
        if tile["fill"] and tile["linewidth"] == 0.25 and tile["width"] < 20:
            inside = (c for c in page.chars if tile["x0"] < c["x0"] < tile["x1"])
            [sign] = (c["text"] for c in inside if tile["top"] < middle(c) < tile["bottom"])
            red, green, blue = np.resize(tile["non_stroking_color"], 3)
            seen.add((sign, "grey" if green == blue else "yellow" if red > green else "green"))
    assert seen == {("·", "grey"), ("Y", "yellow"), ("G", "green")}
