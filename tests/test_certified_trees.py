"""A tree beside a certificate: `verify`, and what pages and sheets then say."""

import gzip
import io
import json
from dataclasses import replace

import pdfplumber
import pytest

import guesstree
from guesstree import GuesstreeError, Rules, Search
from guesstree.formats import native
from guesstree.model.words import bundled, fingerprint

pytest_plugins = ["browser"]

ANSWERS = [word for word in bundled("classic") if word.endswith(("atch", "ound"))]
GUESSES = sorted({*ANSWERS, *bundled("classic")[::100]})
LISTS = {"answers": ANSWERS, "guesses": GUESSES, "avoid": "none"}


@pytest.fixture(scope="module")
def tree():
    return guesstree.build("batch", strategy="optimal", **LISTS)


@pytest.fixture(scope="module")
def proof(tree, tmp_path_factory):
    path = tmp_path_factory.mktemp("proof") / "proof.gz"
    guesstree.certify(tree, path)
    return path


def test_a_tree_that_is_not_the_certificates_is_not_marked(tree, proof):
    worse = guesstree.build("batch", pool="candidates", max_guesses=12, **LISTS)
    for other, cause in (
        (guesstree.build("round", strategy="optimal", **LISTS), "for the opener BATCH"),
        (replace(worse, rules=Rules(), search=Search(optimal=True)), "The tree totals"),
        (replace(tree, rules=Rules(hard=True)), "for normal mode"),
        (replace(tree, rules=Rules(max_guesses=7)), "a limit of 6"),
        (replace(tree, weights={w: 1 + (w == "round") for w in ANSWERS}), "has weights"),
        (replace(tree, answers=tree.answers[1:]), "other answers"),
        (replace(tree, guesses=(*tree.guesses, "zzzzz")), "other accepted words"),
    ):
        with pytest.raises(GuesstreeError, match=cause):
            guesstree.with_certificate(other, proof)


def test_a_tree_must_keep_the_certificates_conditions(tree, proof, tmp_path):
    """The claims still hold with fewer guesses, but are then not about this tree."""
    file = json.loads(gzip.decompress(proof.read_bytes()))
    probe = next(node.guess for _, node in tree.root.walk() if node.guess not in ANSWERS)
    for rules in ({"avoid": [probe]}, {"pool": ANSWERS}):
        narrower = file | {"rules": file["rules"] | rules}
        (path := tmp_path / "narrower.gz").write_bytes(gzip.compress(json.dumps(narrower).encode()))
        assert guesstree.check(path).valid
        with pytest.raises(GuesstreeError, match="avoided words do not allow"):
            guesstree.with_certificate(tree, path)


def test_the_statement_names_every_list_that_narrows_it(tmp_path):
    options = LISTS | {"pool": GUESSES[::2], "avoid": GUESSES[:1]}
    tree = guesstree.build("batch", strategy="optimal", **options)
    report = guesstree.certify(tree, tmp_path / "proof.gz")
    said = guesstree.with_certificate(tree, tmp_path / "proof.gz").checked
    for words in (report.guesses, report.pool, report.avoid):
        assert fingerprint(words)[:12] in said


def test_only_a_checked_claim_is_stated_as_fact(tree, proof, open_page, tmp_path):
    checked = guesstree.with_certificate(tree, proof)
    guesstree.save(checked, tmp_path)
    assert native.write(checked) == native.write(tree)
    for one, is_checked in ((checked, True), (guesstree.load(tmp_path), False)):
        page = open_page(guesstree.render_page(one), "/explore").text("body")
        assert ("Optimal, by a certificate that was checked" in page) == is_checked
        assert ("That claim is unchecked" in page) != is_checked
        with pdfplumber.open(io.BytesIO(guesstree.render_sheet(one))) as pdf:
            assert ("ptimal" in pdf.pages[0].extract_text()) == is_checked


def test_the_commands(run, tmp_path, tree):
    for name in ("answers", "guesses"):
        (tmp_path / name).write_text("\n".join(LISTS[name]))
    build = ("build", "batch", "--answers", "answers", "--guesses", "guesses", "--json", "-o", "t")
    made = run(*build, "--strategy", "optimal", "--certificate", "proof.gz")
    assert json.loads(made.stdout)["certificate"] == "proof.gz"
    assert "Optimal, by a certificate" in (tmp_path / "t/index.html").read_text("utf-8")

    file = json.loads(gzip.decompress((tmp_path / "proof.gz").read_bytes()))
    (tmp_path / "raised.gz").write_bytes(gzip.compress(json.dumps(file | {"bound": 99}).encode()))
    rejected = run("check", "raised.gz", "--json")
    assert (rejected.returncode, json.loads(rejected.stdout)["valid"]) == (1, False)
    joined = run("verify", "t", "--certificate", "raised.gz", "--json")
    assert (joined.returncode, json.loads(joined.stdout)["valid"]) == (1, False)
    assert run("site", "t", "--out", "site", "--certificate", "raised.gz").returncode == 1
    assert not (tmp_path / "site").exists()

    assert "being read" in run("sheet", "t", "--certificate", "proof.gz", "-o", "proof.gz").stderr

    kept = (tmp_path / "proof.gz").read_bytes()
    unproved = run(*build, "--certificate", "proof.gz")
    assert (unproved.returncode, json.loads(unproved.stdout)["certificate"]) == (0, None)
    assert "No certificate was written" in unproved.stderr
    assert (tmp_path / "proof.gz").read_bytes() == kept
    assert "a file being read" in run(*build, "--certificate", "answers").stderr


@pytest.mark.slow
def test_selbys_trees_reach_our_bounds(run, reference):
    theirs = reference / "selby/salet.hard.nyt20220830.tree"
    proof = guesstree.__path__[0] + "/../../output/certificates/salet-hard.json.gz"
    result = run("verify", theirs, "--answers", "classic", "--hard", "--certificate", proof)
    assert (result.returncode, "with a total under 8,097" in result.stdout) == (0, True)
