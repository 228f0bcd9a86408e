"""Certificates against the naive solver: true statements get one, and no false one is accepted."""

import copy
import gzip
import json
import random
from functools import cache
from math import inf

import pytest

import guesstree
import naive
from guesstree import NoCertificateError, NoTreeError, Tree, checker
from guesstree.model.words import bundled

SEEDS = [*range(60), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(60, 1500))]


def random_game(seed):
    dice = random.Random(seed)
    answers, guesses = naive.random_lists(seed, dice.choice([6, 10, 14]), 10)
    some = sorted(dice.sample(guesses, len(guesses) // 3))
    options = {
        "answers": answers,
        "guesses": guesses,
        "hard": dice.random() < 0.5,
        "max_guesses": dice.choice([2, 3, 3, 4, 4, 6]),
        "guarantee": dice.random() < 0.3,
        "pool": dice.choice(["all", "all", "answers", "candidates", some or "all"]),
        "avoid": dice.choice([None, None, sorted(dice.sample(guesses, len(guesses) // 3))])
        or "none",
    }
    return dice.sample(guesses, dice.choice([0, 0, 1, 1, 2, 3])), options


def result_of(opening, **options):
    try:
        return guesstree.build(opening, strategy="optimal", jobs=1, memory=20, **options)
    except NoTreeError as error:
        return error


def certificate_of(path, opening, **options):
    result = result_of(opening, **options)
    report = guesstree.certify(result, path, memory=1)
    return result, report, json.loads(gzip.decompress(path.read_bytes()))


def truth(file):
    rules = file["rules"]
    pool = rules["pool"] or "all"
    total = solver(
        tuple(file["answers"]),
        tuple(file["guesses"]),
        hard=rules["hard"],
        pool=pool if isinstance(pool, str) else tuple(pool),
        avoid=tuple(rules["avoid"]),
        guarantee=rules["guarantee"],
    )
    return total(rules["max_guesses"], *([file["opener"], *file["then"]] if file["opener"] else []))


solver = cache(naive.exhaustive)


def is_accepted(file):
    try:
        file = checker.read(gzip.compress(json.dumps(file).encode(), 1))
        return len(list(checker.check(file, checker.Game(file)))) > 0
    except checker.Refused:
        return False


def restatements(file, dice):
    """The same claims for a wider or another statement."""
    rules, answers, guesses = file["rules"], file["answers"], file["guesses"]
    for change in (
        {"hard": not rules["hard"]},
        {"max_guesses": rules["max_guesses"] + 1},
        {"guarantee": not rules["guarantee"]},
        {"pool": None},
        {"avoid": []},
    ):
        yield file | {"rules": rules | change}
    for opener in (None, *dice.sample(guesses, 2)):
        yield file | {"opener": opener, "then": [w for w in file["then"] if opener and w != opener]}
    yield file | {"then": file["then"][:-1]}
    for gone in dice.sample(answers, 2) if len(answers) > 2 else ():
        yield file | {"answers": [word for word in answers if word != gone]}
    for _ in range(3):
        new = "".join(map(dice.choice, zip(*guesses, strict=True)))
        yield file | {"guesses": sorted({*guesses, new})}
    for bound in (None, (file["bound"] or 3 * len(answers)) + 1):
        yield file | {"bound": bound}
        yield file | {
            "bound": bound,
            "claims": [file["claims"][0] | {"bound": bound}, *file["claims"][1:]],
        }


def forgeries(file, dice):
    """The statement with its claims changed, as someone might to make it pass."""
    for _ in range(4):
        forged = copy.deepcopy(file)
        claims = forged["claims"]
        for number, claim in enumerate(claims):
            later = range(number + 1, len(claims))
            match dice.randrange(8) if number else dice.choice([2, 3, 4, 9]):
                case 0 if claim["bound"] is not None:
                    claim["bound"] += 1
                case 1:
                    claim["bound"] = None
                case 2 if claim.get("groups"):
                    del claim["groups"][dice.choice(list(claim["groups"]))]
                case 3 if claim.get("blockers"):
                    claim["blockers"].pop()
                case 4 if later:
                    cites = {word: dice.choice(later) for word in file["guesses"]}
                    claim["groups"] = dict.fromkeys(file["guesses"], cites)
                case 5 if "words" in claim:
                    claim["words"].pop()
                case 6 if "words" in claim:
                    claim["hints"] = sorted(checker.facts(dice.choice(claim["words"])))
        yield forged


@pytest.mark.parametrize("seed", SEEDS)
def test_a_true_statement_checks_and_no_false_one_does(seed, tmp_path):
    opening, options = random_game(seed)
    if isinstance(tree := result_of(opening, **options), Tree) and not tree.search.optimal:
        assert set(options["avoid"]) & set(options["answers"])  # it puts off an avoided answer
        return
    result, report, file = certificate_of(tmp_path / "proof.gz", opening, **options)
    assert (report.valid, report.mismatch, report.opening) == (True, None, tuple(opening))
    assert guesstree.check(tmp_path / "proof.gz") == report
    assert checker.bound_of(file) == truth(file)
    assert file["bound"] == (None if isinstance(result, NoTreeError) else result.statistics.total)

    dice = random.Random(seed)
    false = [other for other in restatements(file, dice) if truth(other) < checker.bound_of(other)]
    assert false or truth(file) == inf
    for statement in false:
        for forged in (statement, *forgeries(statement, dice)):
            assert not is_accepted(forged), forged


def test_the_seeds_reach_every_rule(tmp_path):
    """Or the test above would say little."""
    seen = set()
    for seed in range(30):
        opening, options = random_game(seed)
        for claim in certificate_of(tmp_path / "proof.gz", opening, **options)[2]["claims"]:
            seen |= {(key, claim["bound"] is None) for key, value in claim.items() if value}
    assert seen >= {("groups", False), ("groups", True), ("blockers", True), ("hints", True)}


FAMILY = ["bills", "dills", "fills", "gills", "hills"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({}, "the tree is not proved optimal; --strategy optimal"),
        ({"strategy": "optimal", "weights": {"bills": 3, "dills": 1}}, "weighted"),
        ({"strategy": "optimal", "fewest_losses": True, "max_guesses": 3}, "lose an answer"),
    ],
)
def test_what_cannot_be_proved_is_said_and_not_written(options, reason, tmp_path):
    tree = guesstree.build("bills", answers=FAMILY, guesses=FAMILY, **options)
    with pytest.raises(NoCertificateError, match=reason):
        guesstree.certify(tree, tmp_path / "proof.gz")
    with pytest.raises(NoCertificateError, match="not proved that there is no tree"):
        guesstree.certify(NoTreeError("Time is up."), tmp_path / "proof.gz")
    assert list(tmp_path.iterdir()) == []


def test_an_avoided_word_may_open_where_every_word_is_avoided(tmp_path):
    words = [*FAMILY[:3], "fjord"]  # only FJORD tells the three apart
    lists = {"answers": FAMILY[:3], "guesses": words, "avoid": words, "guarantee": True}
    _, report, file = certificate_of(tmp_path / "proof.gz", (), max_guesses=2, **lists)
    assert report.bound == truth(file) < inf


def test_weights_do_not_matter_where_there_is_no_tree(tmp_path):
    lists = {"answers": FAMILY, "guesses": FAMILY, "weights": {"bills": 3, "dills": 1}}
    _, report, _ = certificate_of(tmp_path / "proof.gz", (), max_guesses=4, **lists)
    assert (report.valid, report.opener, report.bound) == (True, None, None)


def test_a_proof_past_the_limits_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr("guesstree.solver.proving.evidence.MAX_STEPS", 2)
    with pytest.raises(NoCertificateError, match="too large"):
        certificate_of(tmp_path / "proof.gz", (), answers=FAMILY, guesses=FAMILY)


@pytest.mark.parametrize("seed", range(12))
def test_the_search_with_four_guesses_agrees_with_the_naive_solver(seed, tmp_path):
    dice = random.Random(seed)
    answers = sorted(dice.sample([word for word in bundled("accepted") if word[1:] == "ills"], 6))
    guesses = sorted({*answers, *dice.sample(bundled("classic"), 5)})
    result, report, _ = certificate_of(
        tmp_path / "proof.gz", (), answers=answers, guesses=guesses, max_guesses=4, avoid="none"
    )
    assert (report.bound or inf) == naive.exhaustive(answers, guesses)(4)
    assert report.bound or result.proved


@pytest.mark.slow
@pytest.mark.parametrize(
    ("opening", "options", "bound"),
    [
        (["salet"], {}, 7894),
        (["salet"], {"hard": True}, 8097),
        (["palet"], {"hard": True, "max_guesses": 5}, 8174),
        (["parse", "clint"], {}, 8302),
        (["raise"], {"hard": True}, None),
        (["tarse"], {"guarantee": True}, None),
    ],
)
def test_published_results(opening, options, bound, tmp_path):
    report = guesstree.certify(result_of(opening, **options), tmp_path / "proof.gz")
    assert (report.valid, report.bound, report.mismatch) == (True, bound, None)
