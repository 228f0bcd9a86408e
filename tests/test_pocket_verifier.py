"""pocket.json, and the verifier's verdict on it."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from guesstree import InputError, Pocket, Row, Rules, load, score, verify, verify_pocket
from guesstree.formats import pocket as pocket_file
from guesstree.model.rules import fitting
from guesstree.render.text.pocket import report_lines
from guesstree.verifier import picks
from pocket_twins import games, small_game

SHIPPED = Path(__file__).parent.parent / "output" / "pocket"
NORVIG = {"opening": ["handy", "swift", "glove", "crump"], "rules": []}
RULE = {"rows": [["crane", "BBBBB"]], "guess": "moist"}


def saved(tmp_path, document):
    path = tmp_path / "pocket.json"
    path.write_text(document if isinstance(document, str) else json.dumps(document), "utf-8")
    return path


def random_card(seed):
    """With exceptions after the opening, after other exceptions and after free picks."""
    dice, (answers, guesses) = random.Random(seed), small_game(seed, answers=22)
    opening, exceptions = tuple(dice.sample(guesses, 1 + seed % 2)), {}
    for answer in dice.sample(answers, 8):
        rows = tuple(Row(word, score(word, answer)) for word in opening)
        while dice.random() < 0.5:
            word = exceptions.get(rows) or dice.choice(fitting(answers, rows))
            rows += (Row(word, score(word, answer)),)
        exceptions[rows] = dice.choice(guesses)
    return Pocket(opening, exceptions, tuple(answers), tuple(guesses), Rules(max_guesses=5))


def test_the_figures_are_those_of_every_game_played_one_by_one():
    verdicts = set()
    for card in map(random_card, range(12)):
        played = {answer: list(games(card, answer)) for answer in card.answers}
        longest = {answer: max(length for length, _ in played[answer]) for answer in played}
        total = sum(length * chance for ends in played.values() for length, chance in ends)
        report = verify_pocket(card)
        assert report.worst == max(longest.values())
        assert report.average == pytest.approx(float(total / len(played)))
        assert report.lost == tuple(word for word in played if longest[word] > 5)
        assert report.valid == (not report.lost)
        verdicts.add(report.valid)
    assert verdicts == {True, False}


def test_norvigs_words_win_on_the_original_answers_and_not_on_the_likely_ones(tmp_path):
    path = saved(tmp_path, NORVIG)
    assert verify_pocket(path, answers="original").valid
    report = verify_pocket(path, answers="likely")
    assert len(report.problems) == 8
    for problem in report.problems:
        [answer], rows = problem.words, problem.path
        assert [row.guess for row in rows[:4]] == NORVIG["opening"]
        assert len(rows) >= 6
        assert all(score(guess, answer) == code != "GGGGG" for guess, code in rows)
        for played in range(4, len(rows)):
            assert rows[played].guess in report.card.candidates(rows[:played])
    assert "T**** BGGGG" in "".join(report_lines(report, own_answers=False))


def test_the_shipped_card_is_valid_and_needs_every_exception():
    report = verify_pocket(SHIPPED)
    card = report.card
    assert (report.valid, report.worst, report.unused) == (True, 6, ())
    assert pocket_file.write(card) == (SHIPPED / "pocket.json").read_bytes()
    for rows in card.exceptions:
        less = replace(card, exceptions={r: w for r, w in card.exceptions.items() if r != rows})
        [problem] = verify_pocket(less).problems
        assert problem.path[:3] == rows


def test_unaccepted_words_are_problems_and_idle_exceptions_are_not(tmp_path):
    rules = [{**RULE, "guess": "zzzzz"}, {**RULE, "rows": [["CRANE", "ggggb"]]}]
    report = verify_pocket(
        saved(tmp_path, {"opening": ["crane"], "rules": rules}), answers=["moist"]
    )
    assert [(it.kind, it.words) for it in report.problems] == [("unaccepted word", ("zzzzz",))]
    assert report.unused == ((("crane", "GGGGB"),),)


def test_a_folded_card_keeps_its_spelling_and_its_limit(tmp_path):
    bare = {"opening": ["ÁRBOL"], "rules": [], "max_guesses": 2}
    card = verify_pocket(saved(tmp_path, bare), answers=["árbol", "perro"], fold="accents").card
    again = verify_pocket(saved(tmp_path, pocket_file.write(card).decode())).card
    assert again == card
    assert (again.opening[0].spelling, again.rules) == ("árbol", Rules(False, 2, "accents"))
    assert not verify_pocket(again, max_guesses=1).valid


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"opening": []}, "from 1 to 50 words"),
        ({"opening": "crane"}, "'opening' of the card must be a list"),
        ({"opening": ["crane", "toolong"]}, "does not have the opener's 5 letters"),
        ({"rules": [3]}, "rule 1 must be an object"),
        ({"rules": [{"guess": "moist"}]}, "rule 1 has no 'rows'"),
        ({"rules": [{**RULE, "guess": None}]}, "rule 1 has no 'guess'"),
        ({"rules": [{**RULE, "rows": ["crane"]}]}, "row 1 of rule 1 must be a word and its code"),
        ({"rules": [{**RULE, "rows": [["crane", "BBXBB"]]}]}, "must be 5 of B, Y and G"),
        ({"rules": [{**RULE, "rows": [["slate", "BBBBB"]]}]}, "start with the whole opening"),
        ({"rules": [RULE, {**RULE, "guess": "build"}]}, "an earlier rule plays MOIST"),
        ({"format": "guesstree-pocket", "version": 2}, "Upgrade guesstree"),
        ({"format": "guesstree-pocket"}, "'version' must be a number"),
        ({"max_guesses": "6"}, "'max_guesses' must be a whole number"),
        ({"avoid": {}}, "'avoid' cannot be"),
        ({"answers": ["moist"], "guesses": ["crane"]}, "which 'guesses' lacks"),
        ({}, "as in --answers daily"),
    ],
)
def test_a_damaged_file_gets_its_cause_named(tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        verify_pocket(saved(tmp_path, {"opening": ["crane"], "rules": [], **change}))


def test_a_repeated_key_is_refused(tmp_path):
    with pytest.raises(InputError, match="'rules' is given twice"):
        verify_pocket(saved(tmp_path, '{"opening": ["crane"], "rules": [], "rules": []}'))


def test_with_too_many_games_a_card_can_be_refuted_but_not_accepted(monkeypatch):
    monkeypatch.setattr(picks, "MAX_PAIRS", 60)
    with pytest.raises(InputError, match="too many ways to play"):
        verify_pocket(random_card(0), max_guesses=20)
    report = verify_pocket(random_card(0), max_guesses=3)
    [problem] = report.problems
    assert (report.average, len(problem.path)) == (None, 3)
    assert problem.words[0] in report.card.candidates(problem.path)


def test_cards_and_trees_are_told_apart(tmp_path):
    for function in (load, verify):
        with pytest.raises(InputError, match="is a pocket card, not a tree"):
            function(saved(tmp_path, NORVIG))
    with pytest.raises(InputError, match="is a tree, not a pocket card"):
        verify_pocket(saved(tmp_path, "bumpy\nbumpy,dumpy\n"))
