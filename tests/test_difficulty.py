"""The hardest answers over many trees."""

import json
from dataclasses import replace
from statistics import fmean

import pytest

import guesstree
from guesstree import InputError, InvalidTreeError, Node, difficulty
from guesstree.formats import stored
from guesstree.model.policy import AWKWARD
from guesstree.model.words import bundled
from guesstree.render.text import captions, tables
from guesstree.render.text.captions import difficulty_caption

WORDS = ["bills", "dills", "fills", "hills", "crane"]


def small(opener, **options):
    return guesstree.build(opener, **{"answers": WORDS, "guesses": WORDS, **options})


@pytest.mark.parametrize(
    ("openers", "hard"),
    [
        (["crane", "adieu"], True),
        pytest.param([], False, marks=pytest.mark.slow),
        pytest.param([], True, marks=pytest.mark.slow),
    ],
)
def test_the_figures_are_those_of_a_replay(openers, hard):
    trees = [guesstree.load(word, hard=hard) for word in openers or stored.openers()]
    replays = [guesstree.verify(tree).statistics.lengths for tree in trees]
    games = {word: [lengths[word] for lengths in replays] for word in bundled("daily")}
    expected = [(w, fmean(g), max(g), sum(n > 6 for n in g)) for w, g in games.items()]
    expected.sort(key=lambda row: (-row[1], -row[2], row[0]))
    rows = difficulty(openers, hard=hard)
    assert [(row.word, row.average, row.worst, row.lost_by) for row in rows] == expected
    assert any(row.lost_by for row in rows) == hard


def test_the_groups_part_the_answers_and_the_caption_gives_their_averages():
    groups = {name: difficulty(only=name) for name in ("unused", "extra", "used", "awkward")}
    words = {name: {row.word for row in rows} for name, rows in groups.items()}
    assert words["used"] == set(bundled("used")) & set(bundled("daily")) - AWKWARD
    assert words["unused"] == set(bundled("classic")) - words["used"] - AWKWARD
    assert sum(map(len, words.values())) == 3297
    [hardest] = difficulty(top=1)
    assert hardest.trees == len(stored.openers())
    for name, rows in groups.items():
        said = f"{name} {fmean(row.average for row in rows):.2f}"
        assert said in " ".join(captions.difficulty_caption([hardest]).notes)


def test_files_count_once_and_avoided_words_are_masked_only_in_text(run, tmp_path):
    for word in "bills", "crane":
        guesstree.save(small(word, avoid=["hills"]), tmp_path / word)
    rows = json.loads(run("difficulty", "bills", "crane", "crane", "--json").stdout)
    assert (rows[0]["word"], rows[0]["average"], rows[0]["trees"]) == ("hills", 4.5, 2)
    assert (len(rows), rows[0]["answers"], rows[0]["group"]) == (5, "custom", None)
    assert tables.difficulty_lines(difficulty(tmp_path / "bills"))[1].split()[1] == "H****"


def test_what_the_trees_do_not_share_is_not_claimed():
    weights = dict(zip(WORDS, (9, 3, 7, 1, 1), strict=True))
    [row] = difficulty([small("bills"), small("crane", hard=True, weights=weights)], top=1)
    assert (row.basis.mode, row.basis.weights) == ("mixed", "mixed")


def test_refusals():
    tree = small("bills")
    with pytest.raises(InputError, match="Tree 1 and Tree 2 differ"):
        difficulty([tree, small("bills", answers=WORDS[:3])])
    with pytest.raises(InputError, match="No answer is in the group used"):
        difficulty(tree, only="used")
    with pytest.raises(InvalidTreeError):
        difficulty(replace(tree, root=Node("bills")))


def test_a_stored_tree_counts_once_however_it_is_typed():
    assert guesstree.difficulty(["crane", "CRANE"], top=1)[0].trees == 1


def test_the_caption_names_only_the_groups_that_the_answers_have():
    tree = guesstree.build("niños", answers=["niños", "señor", "dueño"], past=["señor"])
    caption = str(difficulty_caption(guesstree.difficulty([tree])))
    assert "favour the unused answers, so used ones" in caption
    assert "classic" not in caption and "awkward" not in caption
