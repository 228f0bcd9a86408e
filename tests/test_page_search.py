"""The page's search against `guesstree.best`."""

import random
from dataclasses import replace

import pytest

import guesstree
from browser import TREE
from guesstree.model.mode import asked_for
from guesstree.model.rules import Row, fitting, score
from guesstree.model.settings import Settings
from guesstree.model.tree import Node, Tree
from guesstree.model.words import bundled
from guesstree.render.page.page import (
    render_page,  # the public one refuses a tree of its opener alone
)
from naive import is_legal

pytest_plugins = ["browser"]

ASK = f"""async ([boards, mode]) => {{
    {TREE}
    const thinker = new Thinker(byId("worker-source").textContent);
    const results = [];
    for (const board of boards) {{
        const rows = board.map(([guess, code]) => ({{ guess, code }}));
        const task = bestTask(tree, mode, rows, advise(tree, rows, mode));
        results.push(await new Promise((resolve) => thinker.ask(task, resolve)));
    }}
    return results;
}}"""

GAMES = [
    pytest.param({"hard": False, "max_guesses": 6}, False, id="normal"),
    pytest.param({"hard": True, "max_guesses": 5}, False, id="hard"),
    pytest.param({"hard": True, "ultra_hard": True, "max_guesses": 7}, False, id="ultra-hard"),
    pytest.param({"hard": False, "max_guesses": 4}, True, id="weighted"),
]


def mode_of(game):
    return asked_for(game["hard"], game.get("ultra_hard", False))


def ask(page, boards, mode):
    return page.evaluate(ASK, [[list(map(list, rows)) for rows in boards], mode.name])


def small_game(rules, is_weighted):
    """A tree of its opener alone, and the same game as arguments. Many of its words rhyme."""
    chance = random.Random(rules["max_guesses"])
    words = sorted({"".join(chance.choices("aaaaabbcdefghijk", k=3)) for _ in range(400)})
    answers = tuple(sorted(chance.sample(words, 70)))
    avoid = tuple(sorted(chance.sample(sorted({*words} - {*answers}), 30)))
    weights = {word: chance.choice([1.0, 1.0, 2.0, 8.0]) for word in answers}
    weights[answers[0]] += 256 - sum(weights.values())  # so that no rounding breaks a tie
    game = {"answers": answers, "guesses": words, "avoid": avoid, **rules}
    tree = Tree(Node(answers[0]), answers, tuple(words), guesstree.Rules(**rules))
    tree = replace(tree, settings=Settings(avoid=avoid), weights=weights if is_weighted else None)
    return tree, game | {"weights": tree.weights}


def played(answer, words, count, mode, chance):
    rows = []
    for _ in range(count):
        legal = [word for word in words if word != answer and mode.allows(word, rows)]
        rows += [Row(word, score(word, answer)) for word in chance.sample(legal, bool(legal))]
    return rows


def assert_same_choices(page, boards, game):
    found = ask(page, boards, mode_of(game))
    for rows, theirs in zip(boards, found, strict=True):
        [ours] = guesstree.best(rows, top=1, jobs=1, **game)
        assert theirs == {
            "word": ours.word,
            "average": pytest.approx(ours.average, abs=1e-4),
            "alwaysWins": ours.always_wins,
            "isExact": True,
        }, rows
    return found


@pytest.mark.parametrize(("rules", "is_weighted"), GAMES)
def test_the_search_agrees_on_small_games(open_page, rules, is_weighted):
    (tree, game), chance = small_game(rules, is_weighted), random.Random(0)
    boards = [
        played(answer, tree.guesses, chance.randint(1, 2), mode_of(rules), chance)
        for answer in tree.answers[::2]
    ]
    boards = [rows for rows in boards if len(fitting(tree.answers, rows)) > 2]
    found = assert_same_choices(open_page(render_page(tree)).page, boards, game)
    assert len({choice["word"] for choice in found}) > 10


@pytest.mark.parametrize("hard", [False, True])
def test_the_search_agrees_on_the_daily_game(open_page, shipped_page, hard):
    chance, daily, familiar = random.Random(hard), bundled("daily"), bundled("familiar")
    boards = [
        played(word, familiar, 1 + at % 2, asked_for(hard, False), chance)
        for at, word in enumerate(daily[::80])
    ]
    boards = [rows for rows in boards if 6 <= len(fitting(daily, rows)) <= 60][:8]
    boards.append([Row(word, score(word, "catch")) for word in ("batch", "hatch", "batch")])
    game = {"hard": hard, "pool": guesstree.load().policy.pool}
    found = assert_same_choices(open_page(shipped_page).page, boards, game)
    assert len(found) == 9
    assert found[-1]["alwaysWins"] != hard


def test_a_large_position_gets_a_familiar_legal_estimate(open_page, shipped_page):
    player = open_page(shipped_page, "?hard#adieu.YBBBB")
    assert player.word in bundled("familiar")
    assert is_legal(player.word, [Row("adieu", "YBBBB")])
    assert "An estimate, as over 60 words fit" in player.turn


def test_whether_a_win_is_certain_is_said(open_page, shipped_page):
    rhymes = "batch.BGGGG.hatch.BGGGG.batch.BGGGG"
    assert "A win is still certain for a listed answer" in open_page(shipped_page, rhymes).turn
    assert "A win is no longer certain" in open_page(shipped_page, f"?hard#{rhymes}").turn


def test_the_page_answers_while_it_searches(open_page, shipped_page):
    player = open_page(shipped_page)
    visit = """(address) => {
        history.pushState(null, "", address);
        dispatchEvent(new PopStateEvent("popstate"));
        return byId("turn-title").textContent.trim();
    }"""
    assert player.page.evaluate(visit, "#fuzzy.BBBBB") == "Working…"
    assert player.page.evaluate(visit, "#crane.BYBYG") == "Working…"
    player.page.evaluate("byId('row-1-reasons').click()")
    assert player.word == guesstree.best([("crane", "BYBYG")], top=1)[0].word
    assert player.page.is_visible(".row-details")
