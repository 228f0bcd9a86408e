"""The page's review: against `guesstree.review`, and as a player meets it."""

import random
import re

import pytest

import guesstree
from browser import TREE
from guesstree.model.rules import score
from guesstree.model.words import bundled, display
from guesstree.render.text.analysis import rounded
from reviewing import MODES, random_game

pytest_plugins = ["browser"]

ASK = f"""async ([games, mode]) => {{
    {TREE}
    const thinker = new Thinker(byId("worker-source").textContent);
    const results = [];
    for (const [board, answer] of games) {{
        const rows = board.map(([guess, code]) => ({{ guess, code }}));
        const task = {{ ...reviewTask({{ tree, mode, rows, answer }}), isThorough: true }};
        const review = await new Promise((resolve) => thinker.ask(task, resolve));
        results.push({{ ...review, shown: shownRows(review) }});
    }}
    return results;
}}"""
LOW_PHONE = {"width": 375, "height": 553}


def rhyming_tree(mode, limit, is_weighted):
    dice = random.Random(limit)
    words = sorted({"".join(dice.choices("aaaaabbcdefghijk", k=3)) for _ in range(400)})
    answers = sorted(dice.sample(words, 40))
    weights = {word: dice.choice([1, 1, 2, 8]) for word in answers}
    weights[answers[0]] += 256 - sum(weights.values())  # so that no rounding breaks a tie
    game = {"answers": answers, "guesses": words, "pool": words[::3], "max_guesses": limit}
    weights = weights if is_weighted else None
    return guesstree.build(answers[0], weights=weights, fewest_losses=True, **game, **MODES[mode])


@pytest.mark.parametrize(
    ("built_for", "mode", "limit", "is_weighted"),
    [
        ("normal", "normal", 6, False),
        ("normal", "normal", 4, True),
        ("normal", "hard", 5, False),
        ("hard", "hard", 4, True),
        ("ultra-hard", "ultra-hard", 5, True),
    ],
)
def test_the_review_agrees(open_page, built_for, mode, limit, is_weighted):
    tree, dice = rhyming_tree(built_for, limit, is_weighted), random.Random(1)
    answers = [*tree.answers[1::5], *tree.others[::30]]
    games = [(random_game(tree, mode, answer, dice), answer) for answer in answers]
    asked = [[list(map(list, rows)), answer] for rows, answer in games]
    reviews = open_page(guesstree.render_page(tree)).page.evaluate(ASK, [asked, mode])
    kinds = set()
    for (rows, answer), theirs in zip(games, reviews, strict=True):
        ours = guesstree.review([r.guess for r in rows], answer=answer, tree=tree, **MODES[mode])
        kinds |= {(row.are_answers, row.is_from_tree) for row in ours.rows}
        assert theirs["toGo"]["average"] == pytest.approx(ours.to_go)
        assert theirs["rows"] == [
            {
                "guess": row.guess,
                "code": row.code,
                "candidates": row.candidates,
                "areAnswers": row.are_answers,
                "best": row.best,
                "isFromTree": row.is_from_tree,
                "average": pytest.approx(row.average),
                "givenAway": pytest.approx(row.given_away),
                "couldAlwaysWin": row.could_always_win,
                "alwaysWins": row.always_wins,
                "isExact": True,
            }
            for row in ours.rows
        ], rows
        assert [(row["givenAway"], row["luck"]) for row in theirs["shown"]] == [
            (round(100 * row.given_away), round(100 * row.luck)) for row in rounded(ours).rows
        ]
    assert len(kinds) >= 3


@pytest.fixture(scope="module")
def short_list():
    tree = guesstree.build(answers=bundled("classic")[::12], guesses=bundled("classic")[::4])
    return tree, guesstree.render_page(tree)


@pytest.fixture(scope="module")
def daily_page():
    return guesstree.render_page(guesstree.load())


def address_of(words, answer):
    return ".".join(f"{word}.{score(word, answer)}" for word in words) + "/review"


def reviewed(player, words, answer=""):
    player.page.fill("#review-words", words)
    player.page.fill("#review-answer", answer)
    player.press("Review these words")


def said(player):
    return player.text("#review-result:has(ol)")


def figures(pattern, text):
    """In hundredths."""
    return [int(f.replace("−", "-").replace(".", "")) for f in re.findall(pattern, text)]


def test_following_the_tree_to_an_unlisted_word_costs_nothing(open_page, daily_page):
    words = [row.guess for row in guesstree.load().game("jills")]
    text = said(open_page(daily_page, address_of(words, "jills")))
    assert text.startswith(f"JILLS in {len(words)} guesses")
    assert f"the tree averages {guesstree.load().weighted_average:.2f} guesses" in text
    assert "You gave no guesses away" in text
    assert text.count("The tree’s word") == len(words) - 1
    assert "unlisted words before" in text
    assert not re.search("≈|was best|certain win", text)


def test_the_rows_add_up_and_a_best_last_guess_is_free(open_page, daily_page):
    player = open_page(daily_page, "/review")
    player.page.set_default_timeout(60_000)
    reviewed(player, "audio round sound found pound mound", "wound")
    text, rows = said(player), player.text(".reviewed")
    assert "As good as any" in player.text(".reviewed li:last-child")
    [par], [to_go] = figures(r"averages ≈(\S+)", text), figures(r"needed (\S+)", text)
    given_away, luck = figures(r"away (\S+)", rows), figures(r"luck\s≈?(\S+)", rows)
    assert [sum(given_away)] == figures(r"You gave away (\S+)", text)
    assert [-sum(luck)] == figures(r"luck cost you ≈(\d\.\d\d)", text)
    assert par + sum(given_away) - sum(luck) == 600 + to_go


def test_the_game_just_played_is_reviewed(open_page, short_list):
    tree, page = short_list
    player = open_page(page)
    rows = player.finish(tree.answers[7], player.type)
    player.press("Review")
    assert said(player).startswith(f"{display(tree.answers[7])} in {len(rows)} guesses")


def test_a_game_that_was_not_won_needs_no_answer(open_page, short_list):
    tree, page = short_list
    player = open_page(page, address_of([tree.opener], tree.answers[7]))
    player.press("Review these words")
    assert said(player).startswith("Not solved in 1 guess")
    player.visit(f"{tree.opener}.GGGGY/review")
    player.press("Review these words")
    assert player.text("#review-error") == "No accepted word gives these colours."


def test_typed_words_are_reviewed_or_refused_with_the_cause(open_page, short_list):
    tree, page = short_list
    first, second, answer = *tree.guesses[:2], tree.answers[2]
    player = open_page(page, "/review")
    for typed, cause in [("", "Type the words"), ("qqqqq", "QQQQQ is not"), ("abc", "not 3")]:
        reviewed(player, typed)
        assert cause in player.text("#review-error")
    reviewed(player, f"{first}, {second}", answer)
    row = guesstree.review([first, second], answer=answer, tree=tree).rows[1]
    assert f"{display(answer)} not found in 2 guesses" in said(player)
    assert f"{display(row.best)} was best; yours gave away {row.given_away:.2f}" in said(player)


def test_an_estimate_is_marked_and_can_be_made_exact(open_page, short_list):
    tree, page = short_list
    poor = min(tree.guesses, key=lambda word: len({score(word, w) for w in tree.answers}))
    answer = next(word for word in tree.answers if score(poor, word) == "BBBBB")
    player = open_page(page, address_of([poor, answer], answer))
    assert "averages ≈" in said(player)
    assert "was the best found (≈); yours gave away ≈" in said(player)
    player.press("Work it out exactly")
    exact = player.text("#review-result:not(:has-text('≈'))")
    review = guesstree.review([poor, answer], tree=tree)
    assert f"averages {review.par:.2f} guesses" in exact
    assert f"{display(review.rows[1].best)} was best" in exact


def test_the_mode_of_a_typed_game_keeps_its_words_and_changes_no_setting(open_page, short_list):
    tree, page = short_list
    words = next(
        [row.guess for row in rows]
        for rows in map(tree.game, tree.answers)
        if len(rows) > 2 and not guesstree.Rules(hard=True).mode.allows(rows[1].guess, rows[:1])
    )
    player = open_page(page, "/review")
    reviewed(player, " ".join(words))
    said(player)
    stored, url = player.page.evaluate("({ ...localStorage })"), player.url
    assert player.page.is_hidden("#hard-mode")
    player.click("#review-hard")
    assert f"Hard mode does not allow {display(words[1])}" in player.text("#review-error")
    assert player.page.input_value("#review-words") == " ".join(words)
    assert (player.page.evaluate("({ ...localStorage })"), player.url) == (stored, url)
    player.click("#review-hard")
    assert said(player).startswith(display(words[-1]))


def test_the_result_comes_into_view(open_page, short_list):
    tree, page = short_list
    player = open_page(page, "/review", size=LOW_PHONE)
    for answer in tree.answers[3:5]:
        reviewed(player, " ".join([*tree.others[:4], answer]))
        said(player)
        assert 0 <= player.page.locator("#review-result h2").bounding_box()["y"] < 300
