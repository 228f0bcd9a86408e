"""`best` and `review`."""

import random
import re
from functools import cache
from math import inf

import orjson
import pytest

import guesstree
import naive
from daily_twin import LEGAL
from guesstree import GuesstreeError, InputError, Row, score
from guesstree.formats import native
from guesstree.model.rules import fitting, split
from guesstree.render.text.analysis import choice_lines, review_lines, rounded
from naive import is_legal
from reviewing import MODES, random_game
from weighted_trees import weighted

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


def naive_outlook(tree, mode, rows, word):
    """(may lose, average) for a word, on the answers that fit or else on all the words that do."""
    answers = fitting(tree.answers, rows)
    words = frozenset(answers or fitting(tree.guesses, rows))
    weight = (answers and tree.weights) or dict.fromkeys(words, 1)

    def after(guess, words, legal, left):
        total = sum(weight[word] for word in words)
        for code, group in split(guess, words - {guess}).items():
            still = frozenset(other for other in legal if LEGAL[mode](other, Row(guess, code)))
            total += least(frozenset(group), still, left - 1)
        return total if left > 0 else inf

    @cache
    def least(words, legal, left):
        useful = (guess for guess in legal if guess in words or len(split(guess, words)) > 1)
        return min(after(guess, words, legal, left) for guess in useful) if left > 0 else inf

    legal = frozenset(w for w in tree.guesses if all(LEGAL[mode](w, row) for row in rows))
    sure = after(word, words, legal, tree.rules.max_guesses - len(rows))
    total = after(word, words, legal, inf) if sure == inf else sure
    return sure == inf, total / sum(weight[word] for word in words)


def naive_best_words(tree, mode, rows):
    words = fitting(tree.answers, rows) or fitting(tree.guesses, rows)
    if len(rows) + 1 == tree.rules.max_guesses:
        ranks = {word: -(tree.weights or {}).get(word, 1) for word in words}
    else:
        legal = (w for w in tree.guesses if all(LEGAL[mode](w, row) for row in rows))
        ranks = {word: naive_outlook(tree, mode, rows, word) for word in legal}
    return [word for word, rank in ranks.items() if rank == min(ranks.values())]


@pytest.mark.parametrize("seed", range(36))
def test_review_equals_naive_and_adds_up(seed):
    answers, guesses = naive.random_lists(seed, 10, 12, (3, 4))
    dice, mode = random.Random(seed), list(MODES)[seed % 3]
    weights = {word: dice.randint(1, 9) for word in answers} if seed % 2 else None
    game = {"answers": answers, "guesses": guesses, "max_guesses": dice.choice([3, 4, 6])}
    tree = guesstree.build(weights=weights, fewest_losses=True, **game, **MODES[mode])
    rows = random_game(tree, mode, answer := dice.choice(guesses), dice)
    review = guesstree.review([row.guess for row in rows], answer=answer, tree=tree)
    for number, row in enumerate(review.rows):
        before, node = rows[:number], tree.follow(rows[:number])
        words = fitting(answers, before) or fitting(guesses, before)
        assert (row.candidates, row.are_answers) == (len(words), words[0] in answers)
        assert row.is_from_tree == (node is not None and node.guess == row.guess)
        if row.is_from_tree:
            average = node.statistics(words).weighted_average(weights)
            assert (row.average, row.given_away) == (pytest.approx(average), 0)
            assert row.could_always_win == row.always_wins
            continue
        may_lose, average = naive_outlook(tree, mode, before, row.guess)
        assert (row.always_wins, row.average) == (not may_lose, pytest.approx(average))
        best = naive_best_words(tree, mode, before) if number else [row.guess]
        assert (row.best or row.guess) in ([row.guess] if row.guess in best else best)
        least = naive_outlook(tree, mode, before, row.best or row.guess)[1]
        assert row.given_away == pytest.approx(max(average - least, 0))
    for shown in review, rounded(review):
        difference = sum(row.given_away - row.luck for row in shown.rows)
        assert shown.par + difference == pytest.approx(len(rows) + shown.to_go)


def test_following_the_shipped_tree_to_an_unlisted_word_costs_nothing(run):
    words = [row.guess for row in guesstree.load().game("jills")]
    said = run("review", *words).stdout
    assert said.count("(the tree's)") == len(words)
    assert "You gave no guesses away" in said
    assert " unlisted " in said
    assert "certain win" not in said


def test_a_best_last_guess_is_free_and_the_printed_rows_add_up():
    words = ["audio", "round", "sound", "found", "pound", "mound"]
    answers = [word for word in guesstree.load_words("classic") if word.endswith("nd")]
    weights = {word: 3 if word in ("mound", "wound") else 1 for word in answers}
    review = guesstree.review(words, answer="wound", answers=answers, weights=weights)
    assert (review.rows[-1].best, review.rows[-1].given_away) == ("mound", 0)
    lines = review_lines(review)
    given_away = sum(float(line.split()[-2]) for line in lines[3:8])
    luck = sum(float(line.split()[-1]) for line in lines[2:8])
    assert re.findall(r"\d\.\d\d", lines[8]) == [f"{given_away:.2f}", f"{abs(luck):.2f}"]
    assert "Each answer counts by how likely it is" in lines[-1]


def test_a_tree_from_a_file_sets_the_game_unless_an_option_overrules_it(run, tmp_path):
    (tmp_path / "tree.json").write_bytes(native.write(tree := weighted()))
    words = [row.guess for row in tree.game(tree.answers[2])]
    review = orjson.loads(run("review", *words, "--tree", "tree.json", "--json").stdout)
    assert review["par"] == pytest.approx(tree.weighted_average)
    assert all(row["is_from_tree"] for row in review["rows"])
    assert guesstree.review(words, tree=tree, answers=tree.answers[:3]).rows[0].candidates == 3


def test_best_gives_chances_where_totals_are_fractions():
    weights = {"bills": 0.3, "dills": 0.15, "fills": 0.15}
    head, first, *_ = choice_lines(
        guesstree.best(answers=list(weights), weights=weights, pool="answers")
    )
    assert (head.split()[1], first.split()[:2]) == ("chance", ["BILLS", "50.0%"])


def test_an_unlikely_answer_is_not_shown_as_impossible():
    weights = {"bills": 10_000, "dills": 1}
    lines = choice_lines(guesstree.best(answers=list(weights), weights=weights, pool="answers"))
    assert lines[2].split()[:2] == ["DILLS", "<0.1%"]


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


@pytest.mark.slow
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
