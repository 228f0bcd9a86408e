"""The printed pocket card, read back by what is drawn where."""

from dataclasses import replace
from pathlib import Path

import pytest

from guesstree import InvalidTreeError, Pocket, Row, Rules, render_pocket, score, verify_pocket
from guesstree.model.words import bundled
from guesstree.render.text.pocket import way_to_a_card
from sheet_reader import COLOURS, assert_tiles_are_coloured, key_text, middle, pages_of, spelled

SHIPPED = Path(__file__).parent.parent / "output" / "pocket"
MILLIMETRE = 72 / 25.4


@pytest.fixture(scope="module")
def shipped():
    return verify_pocket(SHIPPED).card


def read_boards(page, length):
    """{codes from the top: (word to play, small words)}, for each frame with several rows."""
    frames = [
        rect
        for rect in page.rects
        if rect["linewidth"] == 0.5 and rect["width"] < 18 * length and not rect["fill"]
    ]
    boards = {}
    for frame in frames:
        across = [char for char in page.chars if frame["x0"] < char["x0"] < frame["x1"]]
        signs = [c for c in across if frame["top"] < middle(c) < frame["bottom"]]
        signs.sort(key=lambda char: (round(middle(char)), char["x0"]))
        colours = "".join(COLOURS[char["text"]] for char in signs)
        codes = tuple(colours[at : at + length] for at in range(0, len(colours), length))
        later = [it for it in frames if it["top"] > frame["top"] and it["x0"] == frame["x0"]]
        bottom = min((it["top"] for it in later), default=frame["bottom"] + 25)
        right = min((it["x0"] for it in frames if it["x0"] > frame["x1"]), default=page.width)
        beside = [
            char
            for char in page.chars
            if frame["x1"] < char["x0"] < right and frame["top"] - 1 < middle(char) < bottom - 1
            if "Mono" in char["fontname"]
        ]
        bold = spelled(char for char in beside if "Bold" in char["fontname"])
        boards[codes] = bold, spelled(char for char in beside if "Bold" not in char["fontname"])
    return boards


def as_printed(card):
    return {
        tuple(code for _, code in rows): (word.upper(), "".join(card.candidates(rows)).upper())
        for rows, word in card.exceptions.items()
    }


def with_exceptions(answers, opening=("patch", "blond", "rimes")):
    """A card that names each answer in an exception of its own."""
    exceptions = {tuple(Row(w, score(w, it)) for w in opening): it for it in answers}
    words = tuple(sorted(exceptions.values()))
    return Pocket(opening, exceptions, words, tuple(sorted({*opening, *words})))


@pytest.mark.parametrize(("name", "paper"), [("pocket.pdf", "a4"), ("pocket-letter.pdf", "letter")])
def test_the_shipped_pdf_is_current(shipped, name, paper):
    assert render_pocket(shipped, paper=paper) == (SHIPPED / name).read_bytes()


def test_the_shipped_card_reads_back(shipped):
    pdf = (SHIPPED / "pocket.pdf").read_bytes()
    [page] = pages_of(pdf)
    assert read_boards(page, 5) == as_printed(shipped)
    assert "".join(shipped.opening).upper() in key_text(pdf)
    for words in ("Always wins within 6", "no plurals or past tenses", "outside the promise"):
        assert words.replace(" ", "") in key_text(pdf)


@pytest.mark.parametrize(("exceptions", "faces"), [(0, 1), (2, 1), (14, 2)])
def test_all_lies_within_the_cut_marks_of_a_bank_card(exceptions, faces):
    card = with_exceptions(bundled("classic")[::100][:exceptions])
    card = card if exceptions else replace(card, answers=("patch",))
    [page] = pages_of(render_pocket(card))
    marks = [line for line in page.lines if round(line["width"] + line["height"]) == 14]
    left, right = sorted({line["x0"] for line in marks if not line["width"]})
    top, bottom = sorted({line["top"] for line in marks if not line["height"]})
    assert (right - left) / MILLIMETRE == pytest.approx(85.6 * faces, abs=0.01)
    assert (bottom - top) / MILLIMETRE == pytest.approx(54, abs=0.01)
    for char in (it for it in page.chars if it["top"] < bottom + 20 and it["text"] != " "):
        assert left + 5 < char["x0"] < char["x1"] < right - 5
        assert top + 4 < char["top"] < char["bottom"] < bottom - 4
        assert faces == 1 or abs(char["x0"] - (left + right) / 2) > 5
        assert char["size"] > 6.49
        assert len(set(char["non_stroking_color"])) == 1
    assert read_boards(page, 5) == as_printed(card)


def test_many_exceptions_take_a_page_that_says_so():
    card = with_exceptions(bundled("classic")[::110])
    pdf = render_pocket(card)
    [page] = pages_of(pdf)
    assert read_boards(page, 5) == as_printed(card)
    assert "21exceptionsoutgrowacard.Foracard,try--words4." in key_text(pdf)


@pytest.mark.parametrize(
    ("size", "limit", "advice"),
    [(2, 6, "--words 3 or --words 4."), (2, 5, "--words 3."), (4, 6, "fewer words of your own")],
)
def test_the_way_to_a_card_is_an_opening_that_leaves_room_for_an_exception(size, limit, advice):
    card = Pocket(bundled("classic")[:size], {}, (), (), Rules(max_guesses=limit))
    assert f"try {advice}" in way_to_a_card(card)


@pytest.mark.parametrize("step", [300, 70])
def test_large_print_in_colour_reads_back(step):
    card = with_exceptions(bundled("classic")[::step])
    pages = pages_of(pdf := render_pocket(card, large=True, colour=True))
    assert {k: v for page in pages for k, v in read_boards(page, 5).items()} == as_printed(card)
    assert min(char["size"] for page in pages for char in page.chars) > 11.99
    assert "outgrow" not in key_text(pdf)
    assert_tiles_are_coloured(pages[0])


def test_the_shipped_card_plays_only_plain_words(shipped):
    assert {*shipped.opening, *shipped.exceptions.values()} <= set(bundled("plain"))


def test_a_second_exception_has_a_taller_board_and_avoided_answers_are_masked():
    answers, first = ("folly", "golly", "holly", "jolly", "molly"), (Row("print", "BBBBB"),)
    exceptions = {first: "fight", (*first, Row("fight", "BBBBB")): "jumbo"}
    guesses = (*answers, "fight", "jumbo", "print")
    pdf = render_pocket(Pocket(("print",), exceptions, answers, guesses, Rules(), ("golly",)))
    assert read_boards(pages_of(pdf)[0], 5) == {
        ("BBBBB",): ("FIGHT+", "FOLLYG****HOLLYJOLLYMOLLY"),
        ("BBBBB", "BBBBB"): ("JUMBO", "FIGHTJOLLYMOLLY"),
    }
    assert "tallerboard" in key_text(pdf)
    assert "plurals" not in key_text(pdf)


def test_words_are_never_read_as_markup():
    card = with_exceptions(["9*8=72", "8/2-1="], opening=("1+*#$_", "<a>[b]"))
    assert read_boards(pages_of(pdf := render_pocket(card))[0], 6) == as_printed(card)
    assert "1+*#$_<A>[B]" in key_text(pdf)


def test_a_card_that_can_lose_is_not_printed(shipped):
    with pytest.raises(InvalidTreeError, match="failed verification"):
        render_pocket(replace(shipped, exceptions={}))
