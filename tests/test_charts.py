"""The charts of rankings and comparisons."""

from functools import partial
from itertools import combinations

import pytest
from matplotlib.figure import Figure

from guesstree import Comparison, RankedOpener
from guesstree.render.pictures import plots

ROWS = [
    Comparison("b", "optimal"),
    Comparison(
        r"$\bad$", "entropy", average=3.5, over_limit=2, shares=(0.5, 0, 0, 0, 0, 0, 0.25, 0.25)
    ),
    Comparison("c", "entropy", average=1.75, over_limit=0, shares=(0.25, 0.75)),
]


def names(figure):
    return [label.get_text() for label in figure.axes[0].get_yticklabels()]


def test_a_comparison_shows_the_averages_and_the_shares_best_first():
    plots.draw_comparison(ROWS, figure := Figure())
    dots, bars = figure.axes
    assert names(figure) == ["C, entropy", r"$\BAD$, entropy", "B, optimal"]
    assert [text.get_text() for text in dots.texts] == ["1.750", "3.500", "no tree"]
    assert list(dots.lines[0].get_xdata()[:2]) == [1.75, 3.5]
    assert {bar.get_label(): list(bar.datavalues) for bar in bars.containers} == {
        "1": [0.25, 0.5, 0],
        "2": [0.75, 0, 0],
        "7 or more: lost": [0, 0.5, 0],
    }


@pytest.mark.parametrize("kind", plots.UNDATED)
def test_words_stay_text_and_equal_charts_are_equal_files(tmp_path, kind):
    paths = [tmp_path / f"{name}.{kind}" for name in "ab"]
    for path in paths:  # as mathtext, a word and the caption would be errors
        plots.save_plot(path, partial(plots.draw_comparison, ROWS), [[r"$\bad$"]], pytest.fail)
    assert paths[0].read_bytes() == paths[1].read_bytes()


@pytest.mark.parametrize("size", [2, 20, 60, 500])
def test_no_name_covers_another(size):
    rows = [RankedOpener(f"w{n}", total=n, average=3 + n / size) for n in range(size)]
    title = plots.draw_ranking(rows, "optimal", True, figure := Figure())
    boxes = [label.get_window_extent() for label in figure.axes[0].get_yticklabels()]
    assert len(boxes) == min(size, plots.MOST_ROWS)
    assert title.endswith("the first 80 of 500") == (size == 500)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize(("by", "size"), [("information", 1), ("two-step", 100)])
def test_avoided_words_are_masked(by, size):
    rows = [RankedOpener("hatch", 3, 2, 1, is_avoided=True)] * size
    plots.draw_ranking(rows, by, True, figure := Figure())
    texts = " ".join(text.get_text() for text in figure.findobj(lambda o: hasattr(o, "get_text")))
    assert "H****" in texts and "HATCH" not in texts
