"""`best` and `review`."""

import random
from math import inf

import orjson
import pytest

import guesstree
import naive
from guesstree import GuesstreeError, InputError, Row, score
from guesstree.model.rules import fitting
from naive import is_legal

PUBLISHED = {"answers": "classic", "pool": "all"}


@pytest.mark.parametrize(
    ("rows", "hard", "totals"),
    [
        ("raise bybyg", False, {"klutz": 48, "thilk": 49, "stake": 52}),
        ("adieu bbbbb", False, {"sloot": 446, "story": 464}),
        ("crane bbgbg", False, {"stulm": 114}),
        ("crane bbgbg", True, {"slate": 125}),
        ("parse bbybb clint bbyyb", False, {"groin": 5, "minor": 6}),
    ],
)
def test_published_positions(rows, hard, totals):
    board = list(zip(rows.split()[::2], rows.split()[1::2], strict=True))
    choices = guesstree.best(board, top=1, tries=totals, hard=hard, **PUBLISHED)
    assert choices[0].total == min(totals.values())
    assert {choice.word: choice.total for choice in choices if choice.is_tried} == totals


def small_game(seed):
    answers, guesses = naive.random_lists(seed, 16, 14, (3, 4))
    options = {"hard": bool(seed % 2), "pool": ["all", "answers", guesses[::2]][seed // 2 % 3]}
    best = naive.exhaustive(answers, guesses, **options)
    return best, random.Random(seed), options | {"answers": answers, "guesses": guesses}


def open_guesses(options, rows):
    answers, pool = options["answers"], options["pool"]
    words = options["guesses"] if pool == "all" else answers if pool == "answers" else pool
    return sorted(w for w in {*words, *answers} if not options["hard"] or is_legal(w, rows))


@pytest.mark.parametrize("seed", range(36))
def test_best_equals_naive(seed):
    best, dice, options = small_game(seed)
    answer, limit = dice.choice(options["answers"]), dice.choice([4, 5, 6])
    opener = dice.choice([word for word in options["guesses"] if word != answer])
    rows = [Row(opener, score(opener, answer))] * (seed % 4 > 0)
    candidates = fitting(options["answers"], rows)

    def value(word):
        total = best(limit, word, rows=rows)
        depths = range(len(rows) + 1, limit + 1)
        worst = next(depth for depth in depths if best(depth, word, rows=rows) == total)
        return total, worst - len(rows), word not in candidates, word

    expected = [v for v in sorted(map(value, open_guesses(options, rows))) if v[0] < inf]
    for top in (1, 4, 100):
        choices = guesstree.best(rows, top=top, max_guesses=limit, **options)
        found = [(c.total, c.worst, not c.is_candidate, c.word) for c in choices if c.always_wins]
        assert found == expected[:top]


@pytest.mark.parametrize("seed", range(36))
def test_review_equals_naive_and_adds_up(seed):
    best, dice, options = small_game(seed)
    answer, limit, rows = dice.choice(options["answers"]), dice.choice([3, 4, 6]), []
    while len(rows) < limit and answer not in [row.guess for row in rows]:
        word = dice.choice(open_guesses(options, rows))
        rows.append(Row(word, score(word, answer)))
    words = [row.guess for row in rows]
    review = guesstree.review(words, answer=answer, max_guesses=limit, **options)
    assert review.won == (words[-1] == answer)
    difference = sum(row.given_away - row.luck for row in review.rows)
    assert review.par + difference == pytest.approx(len(rows) + review.to_go)
    for count, row in enumerate(review.rows):
        before, size = rows[:count], len(fitting(options["answers"], rows[:count]))
        assert (row.candidates, row.always_wins) == (
            size,
            best(limit, row.guess, rows=before) < inf,
        )
        if count and row.always_wins:
            lowest = best(limit, rows=before)
            assert best(limit, row.best, rows=before) == lowest
            assert row.given_away * size == pytest.approx(
                best(limit, row.guess, rows=before) - lowest
            )
        assert row.given_away >= 0


def test_the_published_review(run):
    result = run(
        "review", "raise", "stake", "SHAKE", "--answers", "classic", "--pool", "all", "--json"
    )
    review = orjson.loads(result.stdout)
    opener, stake, shake = review["rows"]
    assert review["par"] == pytest.approx(7990 / 2309)
    assert (opener["best"], opener["given_away"], opener["candidates"]) == (None, 0, 2309)
    assert (stake["code"], stake["best"]) == ("GBGGG", "klutz")
    assert stake["given_away"] == pytest.approx(4 / 19)
    assert (shake["best"], shake["luck"]) == ("shake", 0.5)


def test_a_lost_game_and_an_answer_off_the_list_are_said(run):
    lost = run("review", "crane", "light", "might", "sight", "fight", "tight", "--answer", "bight")
    assert "BIGHT not found in 6 guesses" in lost.stdout
    assert "let a certain win go" in lost.stdout
    assert "JILLS is not on the answer list" in run("review", "crane", "jills").stdout


def test_a_position_that_cannot_be_won_for_certain_still_gets_advice(run):
    result = run("best", "raise", "ybbyg", "score", "gbggg", "--hard", "--max-guesses", 4)
    assert (result.returncode, "may lose" in result.stdout) == (1, True)
    assert "No guess is certain to win within 4" in result.stderr
    last = guesstree.best([("light", "bgggg")], max_guesses=2)
    assert all(choice.is_candidate and not choice.always_wins for choice in last)


def test_best_defaults_to_the_daily_game_and_takes_any_code(run):
    choices = orjson.loads(
        run("best", "CRANE", "--g-g", "--top", 3, "--try", "stulm", "--json").stdout
    )
    assert [choice["total"] for choice in choices] == sorted(choice["total"] for choice in choices)
    unfamiliar = {choice["word"] for choice in choices} - set(guesstree.load_words("familiar"))
    assert (len(choices), unfamiliar) == (4, {"stulm"})


def test_words_off_the_list_are_advised_on_when_no_answer_fits():
    notes = []
    choices = guesstree.best([("hills", "bgggg"), ("villa", "bgggb")], top=1, note=notes.append)
    assert (notes[0].startswith("No answer fits"), len(choices)) == (True, 1)
    with pytest.raises(GuesstreeError, match="No accepted word fits"):
        guesstree.best([("rigor", "ygggg")])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: guesstree.best([("crane", "bbgbg")], tries=["moist"], hard=True), "Hard mode"),
        (lambda: guesstree.best([("crane", "ggggg")]), "all green"),
        (lambda: guesstree.best([("crane", "bbbbb")], max_guesses=1), "are played"),
        (lambda: guesstree.best([("cranx", "bbbbb")]), "CRANX is not an accepted word"),
        (lambda: guesstree.best(top=0), "--top"),
        (lambda: guesstree.review(["crane", "moist", "slate"], hard=True), "allow MOIST"),
        (lambda: guesstree.review(["crane", "moist", "crane"]), "no word can follow"),
        (lambda: guesstree.review([]), "from 1 to 50 words"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
