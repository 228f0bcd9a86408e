"""--protect: the words besides the answers that a tree must win."""

import csv
from dataclasses import replace

import orjson
import pytest

import guesstree
from guesstree import InputError, NoCertificateError, NoTreeError
from guesstree.formats import native
from guesstree.model.words import bundled
from guesstree.render.text.promise import promise_of

# No word tells the others apart, so each guess after CRANE wins one of them.
ILLS = ["bills", "dills", "fills", "gills", "hills"]
GAME = {"answers": ["crane"], "guesses": ["crane", *ILLS], "max_guesses": 3}


def build(**options):
    return guesstree.build("crane", **GAME | options)


def test_a_guarantee_wins_the_protected_words_and_still_rescues_the_rest():
    tree = build(guarantee=True, protect=["gills", "hills"])
    assert tree.others_lost == ("bills", "dills", "fills")
    assert tree.other_statistics.missing == ()
    assert promise_of(tree)[1:] == [
        "It wins all 3 words that it protects within 3 guesses.",
        "Of the 3 other accepted words it loses BILLS, DILLS and FILLS.",
    ]


def test_under_a_guarantee_one_protected_loss_is_a_refusal(tmp_path):
    with pytest.raises(NoTreeError, match=r"every protected word .* This is proved") as refusal:
        build(guarantee=True, protect=ILLS[2:])
    assert refusal.value.family == tuple(ILLS[2:])
    with pytest.raises(NoCertificateError, match="--protect with a list"):
        guesstree.certify(refusal.value, tmp_path / "proof.gz")


def test_the_fewest_losses_are_counted_among_the_protected_words():
    tree = build(fewest_losses=True, protect=ILLS[2:])
    [lost] = tree.protected_lost
    assert set(tree.others_lost) == {"bills", "dills", lost}
    assert (tree.search.others_lost_bound, tree.loses_fewest) == (1, True)
    sentence = f"Of the 4 words that it protects, it wins all but {lost.upper()} within 3 guesses."
    assert sentence in promise_of(tree)


@pytest.mark.parametrize(
    ("options", "usual"),
    [
        ({"guarantee": True}, "accepted"),
        ({"guarantee": True, "hard": True}, "accepted"),
        ({"fewest_losses": True}, "accepted"),
        ({"fewest_losses": True, "hard": True}, "answers"),
        ({"fewest_losses": True, "ultra_hard": True}, "answers"),
        ({"fewest_losses": True, "rescue": False}, "answers"),
    ],
)
def test_the_defaults(options, usual):
    tree = build(max_guesses=6, **options)
    assert tree.settings.protect == usual
    assert tree == build(max_guesses=6, protect=usual, **options)


def test_a_file_of_words_on_the_command_line(run, tmp_path):
    (tmp_path / "answers").write_text("crane")
    (tmp_path / "guesses").write_text("\n".join(ILLS))
    (tmp_path / "mine.txt").write_bytes(b"FILLS\r\nGills\r\nhills\r\nzzzzz\r\nword\r\n")
    game = ["crane", "--answers", "answers", "--guesses", "guesses", "--max-guesses", 3]
    result = run("build", *game, "--fewest-losses", "--protect", "mine.txt", "-o", "out", "--json")
    assert "--protect: the game does not accept 1 of these words." in result.stderr
    tree, summary = guesstree.load(tmp_path / "out"), orjson.loads(result.stdout)
    assert tree == build(fewest_losses=True, protect=ILLS[2:])
    assert summary["protected"] == {"size": 4, "lost": list(tree.protected_lost)}
    assert summary["cannot_lose"] is False
    verdict = run("verify", "out")
    assert (verdict.returncode, promise_of(tree)[1] in verdict.stdout) == (0, True)


def test_verify_holds_a_guarantee_to_its_protected_words_alone(tmp_path):
    tree, path = build(guarantee=True, protect=["gills", "hills"]), tmp_path / "tree.json"
    path.write_bytes(native.write(tree))
    assert (guesstree.load(path), guesstree.verify(path).valid) == (tree, True)
    path.write_bytes(
        native.write(replace(tree, settings=replace(tree.settings, protect=("bills",))))
    )
    problems = guesstree.verify(path).problems
    assert [(problem.kind, problem.words) for problem in problems] == [("too deep", ("bills",))]


def test_the_promise_names_the_plausible_words_as_a_player_would():
    tree = build(guesses=[*ILLS, "jumpy", "mummy"], guarantee=True, protect="plausible")
    assert tree.protected == ("jumpy", "mummy")
    wins, loses = promise_of(tree)[1:]
    assert wins == "It wins all 3 words that the game might pick within 3 guesses."
    assert loses.startswith(
        "Of the 5 other accepted words, which look like plurals or past tenses,"
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"protect": "plausible"}, "--protect goes only with --guarantee"),
        ({"protect": ILLS, "fewest_losses": True, "rescue": False}, "leave out --no-rescue"),
        ({"protect": "everything", "guarantee": True}, "--protect must be a file or one of"),
    ],
)
def test_contradictions_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        build(**options)


def test_the_plausible_list():
    plausible = set(bundled("plausible"))
    assert len(plausible) == 10_452
    assert set(bundled("daily")) < plausible < set(bundled("accepted"))
    assert plausible.isdisjoint(["bills", "dazed"])
    assert plausible.issuperset(["abyss", "nexus", "oasis", "steed"])


def test_every_real_answer_is_plausible(reference):
    with (reference / "history/answers.csv").open(encoding="utf-8") as file:
        answers = {row["word"] for row in csv.DictReader(file)}
    assert len(answers) > 1800
    assert answers - set(bundled("plausible")) == set()
