"""The search for pocket cards, and the command."""

import json
from dataclasses import replace
from math import inf
from pathlib import Path

import pytest

import guesstree
from guesstree import InputError, NoTreeError, pocket, verify_pocket
from guesstree.model.words import bundled
from guesstree.solver.pocket import openings
from pocket_twins import best_card, small_game


def without_each(card):
    for rows in card.exceptions:
        yield replace(card, exceptions={r: w for r, w in card.exceptions.items() if r != rows})


def found(opening, answers, guesses, limit):
    try:
        card = pocket(
            opening, words=2, answers=answers, guesses=guesses, pool="all", max_guesses=limit
        )
    except NoTreeError:
        return inf, None
    assert card.opening[: len(opening)] == tuple(opening)
    assert not any(verify_pocket(less).valid for less in without_each(card))
    return len(card.exceptions), pytest.approx(verify_pocket(card).average)


@pytest.mark.parametrize(
    "seeds", [(0, 1, 4, 8, 15), pytest.param(range(40, 200), marks=pytest.mark.slow)]
)
def test_a_small_game_gets_the_fewest_exceptions_and_then_the_lowest_average(seeds):
    counts = set()
    for seed in seeds:
        limit, given = 4 + seed % 3, (1, 2, 1, 2, 0)[seed % 5]
        answers, guesses = small_game(seed, answers=(18, 36, 50)[given])
        opening = guesses[-given:] if given else []
        count, average = best_card(answers, guesses, 2, limit, opening)
        expected = (inf, None) if count == inf else (count, float(average))
        assert found(opening, answers, guesses, limit) == expected, seed
        counts.add(count)
    assert {0, inf} < counts


@pytest.mark.parametrize(
    ("answers", "opening", "exceptions"),
    [
        ("likely", "pongs milch tared", 14),
        pytest.param("classic", "clips bandy threw", 5, marks=pytest.mark.slow),
        pytest.param("likely", "chomp tinge bawdy lurks", 7, marks=pytest.mark.slow),
    ],
)
def test_known_openings_need_the_known_exceptions(answers, opening, exceptions):
    card = pocket(opening.split(), answers=answers)
    assert len(card.exceptions) == exceptions
    assert set(card.exceptions.values()) <= set(bundled("plain"))


def test_of_openings_with_nine_exceptions_the_one_with_the_lowest_average_is_kept(request):
    rivals = ["clamp", "robed", "thins", "bland", "chomp", "rites", "patch", "blond", "rimes"]
    card = pocket(pool=rivals)
    assert card.opening == ("patch", "blond", "rimes")
    shipped = verify_pocket(request.config.rootpath / "output" / "pocket")
    assert len(card.exceptions) == len(shipped.card.exceptions) == 9
    assert 0 < shipped.average - verify_pocket(card).average < 0.01  # the price of plain words


def test_a_trap_that_no_word_mends_alone_gets_a_second_exception():
    answers = ["folly", "golly", "holly", "jolly", "lolly", "molly"]
    opening = ["print", "bases", "waxed"]
    card = pocket(opening, answers=answers, guesses=[*opening, "fight", "jumbo"])
    assert sorted(map(len, card.exceptions)) == [3, 4]
    assert not any(verify_pocket(less).valid for less in without_each(card))


@pytest.mark.parametrize(
    ("options", "played"),
    [
        ({}, "guppy"),
        ({"avoid": "none"}, "gipsy"),
        ({"avoid": ["guppy"]}, "pogey"),
        ({"pool": ["pogey"], "avoid": "none"}, "pogey"),
    ],
)
def test_exceptions_keep_off_slurs_and_avoided_words(options, played):
    answers, opening = ["pager", "paper", "parer", "payer"], ["clamp", "robed", "thins"]
    guesses = [*opening, "guppy", "gipsy", "pogey"]
    card = pocket(opening, answers=answers, guesses=guesses, **options)
    assert list(card.exceptions.values()) == [played]


def test_the_random_search_is_repeatable_and_keeps_to_plain_words(monkeypatch):
    monkeypatch.setattr(openings, "STEPS", 10_000_000)
    answers = [word for word in bundled("likely") if word.endswith(("er", "y"))]
    card, again = (pocket("ADIEU", words=4, answers=answers, max_guesses=7) for _ in range(2))
    assert card == again
    assert card.opening[0] == "adieu"
    assert len(set(card.opening[1:]) & set(bundled("plain"))) == 3


def test_another_language_opens_with_its_answers():
    answers, guesses = small_game(3, others=20)
    assert set(pocket(answers=answers, guesses=guesses).opening) <= set(answers)


def test_no_card_is_called_impossible_only_if_that_is_proved():
    answers = [word for word in bundled("daily") if word.endswith(("ater", "aker", "axer"))]
    with pytest.raises(NoTreeError, match="No card that opens with HANDY") as caught:
        pocket(["handy", "swift", "glove", "crump"], answers=answers)
    assert caught.value.proved
    assert caught.value.family == ("eater", "rater", "taker", "tater", "taxer")
    with pytest.raises(NoTreeError, match="Found no card") as caught:
        pocket(answers=answers, pool="answers", max_guesses=4)
    assert not caught.value.proved


@pytest.mark.parametrize(
    ("opening", "options", "message"),
    [
        ("", {"words": 1}, "from 2 to 4"),
        ("", {"words": 5}, "from 2 to 4"),
        ("crane moist build", {"words": 2}, "3 words are given"),
        ("crane crane", {}, "CRANE twice"),
        ("crxne", {}, "not an accepted word"),
        ("", {"max_guesses": 3}, "leaves no guess"),
        ("", {"effort": 0}, "--effort"),
        ("", {"pool": "candidates"}, "--pool candidates"),
        ("", {"answers": ["abc", "abd"]}, "too few words"),
    ],
)
def test_bad_arguments_are_named(opening, options, message):
    with pytest.raises(InputError, match=message):
        pocket(opening.split(), **options)


def test_the_command_writes_a_card_that_verifies(run, tmp_path):
    printed = run("pocket", "clips", "bandy", "threw", "--answers", "classic", "--json")
    card, folder = json.loads(printed.stdout), "output/pocket-clips_bandy_threw-classic"
    assert card["files"] == [str(Path(folder, name)) for name in ("pocket.json", "pocket.pdf")]
    stored = json.loads((tmp_path / card["files"][0]).read_bytes())
    assert (stored["opening"], stored["rules"]) == (card["opening"], card["rules"])
    report = json.loads(run("verify", folder, "--json").stdout)
    assert (report["valid"], report["worst"], report["average"]) == (True, 6, card["average"])


@pytest.mark.slow
def test_the_command_says_when_there_is_no_card(run, tmp_path):
    printed = run("pocket", "handy", "swift", "glove", "crump", "--out", "card")
    assert printed.returncode == 1
    assert "EATER, RATER, TAKER, TATER, TAXER" in printed.stderr
    assert not (tmp_path / "card").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "figures"),
    [
        ({"answers": "classic"}, (2, 4.228)),
        ({"answers": "classic", "pool": "familiar", "avoid": "none"}, (2, 4.219)),
        ({"words": 2}, (51, 3.815)),
        ({"words": 4}, (2, 5.057)),
    ],
)
def test_the_search_reaches_the_known_figures(options, figures):
    card = pocket(**options)
    assert (len(card.exceptions), round(verify_pocket(card).average, 3)) == figures
    assert not any(verify_pocket(less).valid for less in without_each(card))


@pytest.mark.slow
def test_the_shipped_card_is_what_the_search_finds(request):
    assert guesstree.pocket() == verify_pocket(request.config.rootpath / "output" / "pocket").card
