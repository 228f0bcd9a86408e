"""Where the pool, the avoided words and a fixed opening meet."""

import pytest

import guesstree
from guesstree import NoTreeError
from guesstree.model.words import bundled
from guesstree.render.text.summary import summary_lines

WAXES = ["waxes", "manes", "sales", "cates", "rates"]
WAITING = {"answers": WAXES, "guesses": WAXES, "avoid": ["cates", "rates"]}


@pytest.mark.parametrize("options", [{}, {"fewest_losses": True}, {"guarantee": True}])
def test_the_pool_comes_before_an_avoided_answers_wait(options):
    lists = {"answers": ["natch", "patch"], "guesses": ["hatch"], "avoid": ["patch"]}
    tree = guesstree.build("natch", pool="answers", **lists, **options)
    assert [row.guess for row in tree.game("hatch")] == ["natch", "patch", "hatch"]
    remark = "It plays 1 avoided word to finish in time or keep to the pool: P****."
    assert remark in summary_lines(tree, [])


def test_offensive_answers_do_not_draw_a_tree_out_of_its_pool():
    tree = guesstree.build("slate", answers="likely", pool="answers", rescue=False)
    assert {row.guess for word in tree.answers for row in tree.game(word)} == set(tree.answers)


@pytest.mark.slow  # words of six letters need a compile of their own
def test_a_guarantee_names_the_avoided_word_that_its_pool_makes_it_play():
    """EBDFCF is played while BFDFCF fits, which is not avoided but lies outside the pool."""
    answers = """cacbbb dacbbb dacbcb dagbaa dfdfcf eaabba eagbaa ebdfcf efdfcd efdfce efdfcf efgfgf
        ffdfcf ffdfgf gacabb gacbba gacbbb gagbaa gagdaa gdcbbb gecbbb gfffcf gggbaa"""
    others = "afddcf afdfcf bfdfcf cacbbg cfdfgd cgdfcf efdfdf gacbaa gadbaa gfdadf"
    lists = {"answers": answers, "guesses": others, "avoid": "dfdfcf ebdfcf efdfcf ffdfcf gacbba"}
    tree = guesstree.build(
        **{name: words.split() for name, words in lists.items()},
        pool="answers",
        hard=True,
        guarantee=True,
        max_guesses=4,
    )
    assert (tree.others_lost, tree.unfamiliar_games, tree.avoided_guesses) == ((), 0, ("ebdfcf",))
    assert "keep to the pool: E*****." in summary_lines(tree, [])[-1]


@pytest.mark.parametrize(
    "options", [{}, {"strategy": "optimal"}, {"guarantee": True}, {"fewest_losses": True}]
)
def test_an_avoided_answer_waits_only_while_that_loses_nothing(options):
    hurried, patient = (
        guesstree.build("waxes", max_guesses=n, **WAITING, **options) for n in (4, 5)
    )
    assert (hurried.lost, len(hurried.avoided_guesses)) == ((), 1)
    assert (patient.lost, patient.avoided_guesses) == ((), ())


@pytest.mark.parametrize("limit", [4, 5])
def test_a_certificate_is_about_the_rule_that_its_tree_keeps(limit, tmp_path):
    tree = guesstree.build("waxes", max_guesses=limit, strategy="optimal", **WAITING)
    report = guesstree.certify(tree, tmp_path / "proof.gz")
    assert (report.mismatch, report.avoid) == (None, ("cates", "rates") * (limit == 5))


def test_an_opening_that_passes_the_limit_has_no_tree():
    family = {"answers": ["bumpy", "dumpy", "jumpy"], "max_guesses": 2}
    [row] = guesstree.rank_openers(["jumpy"], after=["bumpy", "dumpy"], by="optimal", **family)
    assert row.total is None
    with pytest.raises(NoTreeError):
        guesstree.build(["bumpy", "dumpy", "jumpy"], strategy="optimal", **family)


def test_the_english_list_is_the_default_only_in_english():
    spanish = ["negro", "perro", "gatos", "cielo", "verde", "nieve"]
    assert "negro" in bundled("offensive")
    tree = guesstree.build("perro", answers=spanish)
    assert (tree.settings.avoid, tree.avoided) == ("none", frozenset())
    assert "negro" in guesstree.build("perro", answers=spanish, avoid="offensive").avoided
    assert guesstree.build("crane", answers=["crane"], rescue=False).settings.avoid == "offensive"
