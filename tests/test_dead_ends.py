"""Every build ends: with a tree, or with a refusal that names what to try next."""

import re
from math import inf

import pytest

import guesstree
import naive
from guesstree import NoTreeError

ILLS = ["bills", "dills", "fills", "gills"]
VOWELS = "aáàảãạăắằẳẵặâấầẩẫậeéèẻẽẹêếềể"
FAMILIES = [f"{start}{vowel}ng" for start in ("ch", "tr", "kh") for vowel in VOWELS]
"""No guess tells more than one word of a family from the rest, so a total has few good bounds."""


def test_a_huge_family_is_refused_with_ways_that_work(monkeypatch):
    monkeypatch.setattr("guesstree.solver.losses.engine.EFFORT", 10**6)
    with pytest.raises(NoTreeError, match=r"proved.*_NG.*--fewest-losses or --max") as failure:
        guesstree.build(answers=FAMILIES)
    limit = int(re.search(r"--max-guesses (\d+)", str(failure.value))[1])
    assert guesstree.build(answers=FAMILIES, max_guesses=limit).lost == ()
    assert guesstree.build(answers=FAMILIES, fewest_losses=True).statistics.missing == ()


def test_a_refusal_names_its_conditions():
    lists = {"answers": ["bumpy", "dumpy", "jumpy", "crane"], "guesses": ["jibed"]}
    options = lists | {"guarantee": True, "max_guesses": 3}
    assert guesstree.build("crane", **options).lost == ()
    with pytest.raises(NoTreeError, match=r"with --pool answers.*--fewest-losses in place of"):
        guesstree.build("crane", pool="answers", **options)
    with pytest.raises(NoTreeError, match="within 3 guesses in hard mode"):
        guesstree.build("bills", hard=True, **options | {"answers": ILLS, "guesses": ILLS})


@pytest.mark.parametrize("seed", range(30))
def test_a_repair_that_runs_out_of_effort_is_finished_roughly(seed, monkeypatch):
    monkeypatch.setattr("guesstree.solver.repair.EFFORT", 0)
    monkeypatch.setattr("guesstree.solver.optimal.SEARCH_EFFORT", 0)
    answers, guesses = naive.random_lists(seed, 14, 8, (3, 4))
    hard, opener = seed % 2 == 0, guesses[0] if seed % 3 else None
    best = naive.exhaustive(answers, guesses, hard=hard)
    options = {"answers": answers, "guesses": guesses, "hard": hard, "strategy": "random"}
    for limit in (3, 4):
        if best(limit, opener) == inf:
            with pytest.raises(NoTreeError):
                guesstree.build(opener, max_guesses=limit, **options)
        else:
            assert guesstree.build(opener, max_guesses=limit, **options).lost == ()


def test_the_shortest_time_limit_gives_the_quick_tree(monkeypatch):
    monkeypatch.setattr("guesstree.solver.crew.GRACE_SECONDS", 0)
    notes = []
    options = {"time_limit": 1e-9, "rescue": False, "note": notes.append}
    tree = guesstree.build("salet", strategy="optimal", **options)
    assert any("time limit ended" in note for note in notes)
    assert (tree.statistics.total, tree.search.optimal) == (7920, False)


@pytest.mark.slow
def test_every_accepted_word_as_an_answer():
    assert guesstree.build(answers="accepted").statistics.worst == 6
