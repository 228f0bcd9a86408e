"""Reads a printed sheet as a person does: by what is drawn where, with no help from the layout."""

import io
from dataclasses import dataclass

import pdfplumber

COLOURS = {"·": "B", "Y": "Y", "G": "G"}
MARKS = "…!◂"


@dataclass
class Entry:
    code: str
    word: str
    mark: str
    slanted: bool
    left: float
    right: float
    middle: float


def pages_of(pdf):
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
    """The page's entries: tiles, then a word, then perhaps a mark, side by side."""
    chars, found = body(page)[::-1], []
    while chars:
        drawn = [chars.pop() for _ in range(2 * length)]
        if chars and chars[-1]["text"] in MARKS:
            drawn.append(chars.pop())
        assert max(map(middle, drawn)) - min(map(middle, drawn)) < 2, spelled(drawn)
        entry = Entry(
            "".join(COLOURS[char["text"]] for char in drawn[:length]),
            spelled(drawn[length : 2 * length]),
            spelled(drawn[2 * length :]),
            drawn[length]["matrix"][2] != 0,
            drawn[0]["x0"],
            drawn[-1]["x1"],
            middle(drawn[0]),
        )
        if not found or entry.middle < found[-1][-1].middle + 1:
            found.append([])
        found[-1].append(entry)
    return found


def read_tree(pages, length):
    """{codes so far: entry}. Each column is read alone, so it must repeat the path it continues."""
    entries = {}
    for page in pages:
        frames = [rect for rect in page.rects if rect["width"] > 1.2 * length * rect["height"] / 2]
        bars = [line for line in page.lines if line["width"] == 0]
        edge = 0
        for column in columns(page, length):
            start, path = column[0].left, []
            assert start > edge, "two columns overlap"
            edge = max(entry.right for entry in column)
            near_frames = [frame for frame in frames if frame["x0"] < start < frame["x1"]]
            near_bars = [bar for bar in bars if start < bar["x0"] < edge]
            for entry in column:
                depth = 2 + len(_level_with(entry, near_bars))
                if any(frame["x1"] > entry.right - 2 for frame in _level_with(entry, near_frames)):
                    depth = 1
                assert depth <= len(path) + 1, f"{entry} hangs from nothing"
                path[depth - 1 :] = [entry.code]
                assert (tuple(path) in entries) == (entry.mark == "…"), entry
                assert entries.setdefault(tuple(path), entry).word == entry.word
        assert edge < page.width - 20
    return entries


def _level_with(entry, shapes):
    return [shape for shape in shapes if shape["top"] < entry.middle < shape["bottom"]]


def read_card(page, length):
    """{code: word} from the grid, by the tiles that head each word's row and column."""
    chars, across = body(page), length // 2
    tiles = [char for char in chars if round(char["size"]) == 10 and char["text"] in COLOURS]
    tails = _runs(tiles[: across * 3**across], across)
    heads = _runs(tiles[across * 3**across :], length - across)
    card = {}
    for word in _runs([c for c in chars if c["size"] > 10.5 and c["text"] not in MARKS], length):
        head = min(heads, key=lambda run: abs(middle(run[0]) - middle(word[0])))
        tail = next(run for run in tails if run[0]["x0"] > word[0]["x0"])
        card["".join(COLOURS[char["text"]] for char in head + tail)] = spelled(word)
    return card


def _runs(chars, size):
    return [chars[start : start + size] for start in range(0, len(chars), size)]
