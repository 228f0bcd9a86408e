"""The weights for the real game: the bundled history, and a user's that adds to it."""

import random
from datetime import date, timedelta

import pytest

import guesstree
from guesstree import InputError
from guesstree.library.keywords import BuildOptions
from guesstree.library.options import completed, spec_of
from guesstree.model.usage import bundled_weights
from guesstree.model.words import bundled
from guesstree.reading.history import Played
from guesstree.reading.tiers import tier_weights

DAILY, USED, CLASSIC = bundled("daily"), set(bundled("used")), set(bundled("classic"))


def daily(**options):
    return spec_of(completed({"daily": True, **options}, BuildOptions), is_daily=True)


def dated(words, first):
    return [Played(first + timedelta(n), word, n) for n, word in enumerate(words)]


def test_the_bundled_history_gives_the_three_shares():
    weights = bundled_weights(DAILY)
    groups = USED, CLASSIC - USED, set(DAILY) - CLASSIC - USED
    shares = [sum(weights.get(word, 0) for word in g) / sum(weights.values()) for g in groups]
    assert shares == pytest.approx([0.10, 0.75, 0.15], abs=0.001)
    assert tier_weights([], DAILY, bundled("used")) == weights


def test_the_bundled_history_is_true(reference):
    rows = [line.split(",") for line in (reference / "history/answers.csv").read_text().split()[1:]]
    real = {word for day, word in rows if day <= "2025-09-29"}
    assert real > USED and len(real - USED) == 4  # answers that the game replaced on the day


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ("used", "plausible", "plain")),
        ({"answers": "classic"}, ("used", "plausible", "plain")),
        ({"past": "none"}, (None, "plausible", "plain")),
        ({"on": "2025-09-29"}, (None, "plausible", "plain")),
        ({"on": "2025-09-30"}, ("used", "plausible", "plain")),
        ({"hard": True}, ("used", "answers", "plain")),
        ({"rescue": False}, ("used", "answers", "plain")),
        ({"protect": "accepted", "pool": "familiar"}, ("used", "accepted", "familiar")),
        ({"answers": ["árbol", "perro"]}, (None, "accepted", "all")),
    ],
)
def test_what_daily_stands_for(options, expected):
    spec = daily(**options)
    assert (spec.settings.past, spec.objective.protect, spec.settings.pool) == expected
    assert (spec.weights is None) == (expected[0] is None)


def test_only_the_real_game_is_weighted_unasked():
    def first(**options):
        return guesstree.best([("raise", "bybyg"), ("stake", "gbggg")], **options)[0]

    assert first().is_weighted
    assert not first(answers="daily").is_weighted and not first(past="none").is_weighted
    assert first(answers="daily", past="used") == first()
    assert spec_of(completed({"answers": "daily"}, BuildOptions)).weights is None
    with pytest.raises(InputError, match="the real game's history"):
        daily(answers=["árbol", "perro"], past="used")


def test_a_short_history_adds_to_the_bundled_one(tmp_path):
    unused = sorted(CLASSIC - USED)
    (file := tmp_path / "p.csv").write_text(f"2026-03-01,{unused[0]}\n2026-03-02,{unused[1]}\n")
    spec = daily(past=file, on="2026-03-03")
    assert spec.weights[unused[1]] == spec.weights["cigar"] < spec.weights[unused[2]] / 10
    assert set(spec.settings.past) == USED.intersection(DAILY).union(unused[:2])
    assert spec.settings.history_day == "2026-03-02"


@pytest.mark.parametrize("answers", ["daily", ["plate", "house", "state", "shale"]])
def test_after_three_days_yesterdays_answer_is_no_favourite(tmp_path, answers):
    rows = "date,answer\n2026-12-26,plate\n2026-12-27,house\n2026-12-28,state\n"
    (file := tmp_path / "p.csv").write_text(rows)
    weights = daily(answers=answers, past=file, on="2026-12-29").weights
    assert weights["state"] <= weights["shale"]


def test_compare_takes_past_answers():
    game = {"answers": ["bumpy", "dumpy", "jumpy"], "guesses": ["bumpy"]}
    [row] = guesstree.compare(["bumpy"], ["entropy"], past=["bumpy"], **game)
    assert row.average == 2 < row.weighted_average < 2.5


def test_an_early_day_knows_only_the_users_history(tmp_path):
    (file := tmp_path / "p.csv").write_text("2021-06-19,cigar\n2021-06-20,rebut\n")
    spec = daily(past=file, on="2021-06-20")
    assert (spec.settings.past, spec.settings.history_day) == (("cigar",), "2021-06-19")
    assert spec.weights["rebut"] == max(spec.weights.values())


def test_a_day_within_the_bundled_history_is_no_repeat():
    weights = tier_weights(dated(["cigar", "rebut"], date(2024, 1, 1)), DAILY, bundled("used"))
    assert weights["cigar"] < bundled_weights(DAILY)["cigar"]


@pytest.mark.parametrize("seed", range(30))
def test_a_used_word_never_weighs_more_than_a_like_unused_one(seed):
    dice = random.Random(seed)
    answers = DAILY if seed % 3 == 0 else tuple(f"ñ{n}" for n in range(dice.choice([3, 40])))
    few = dice.sample(answers, dice.choice([1, 2]))
    words = [dice.choice(dice.choice([few, answers])) for _ in range(dice.choice([1, 3, 500]))]
    past = dated(words, date(dice.choice([2021, 2026]), 7, 1))
    past = past if seed % 2 else [played._replace(day=None) for played in past]
    known = bundled("used") if seed % 6 == 0 else ()
    weights, used = tier_weights(past, answers, known), {*words, *known}
    for like in CLASSIC.intersection(answers), set(answers) - CLASSIC:
        unused = [weights[word] for word in like - used]
        assert all(1 <= weights[word] <= min(unused, default=1000) for word in like & used)


def test_only_the_last_180_days_count_each_as_it_stood():
    def weights(words):
        return tier_weights(dated(words, date(2022, 1, 1)), tuple(map(str, range(2000))))

    new = list(map(str, range(400)))
    assert weights([*["0"] * 20, *new]) == weights([*["0", "1"] * 10, *new])
    assert weights([*new, *["0"] * 9])["390"] > weights(["0"] * 9 + new)["390"]


def test_the_real_repeats_raise_the_first_year(reference):
    weights = daily(past=reference / "history/answers.csv", on="2026-07-01").weights
    assert weights["crude"] < weights["rebut"] / 5 < weights["rebut"] < max(weights.values()) / 5


def test_a_tree_keeps_its_history(tmp_path):
    (file := tmp_path / "p.csv").write_text("2024-01-01,bumpy\n")
    tree = guesstree.build("crane", answers=["bumpy", "dumpy"], past=file, rescue=False)
    again = guesstree.load(guesstree.save(tree, tmp_path)[0])
    assert (again, again.used, again.history_day) == (tree, ("bumpy",), "2024-01-01")


def test_a_forced_loss_falls_on_the_least_likely_words(run, tmp_path):
    (tmp_path / "w").write_text("bumpy 30\ndumpy 2\njumpy 3\nlumpy 65\n")
    (tmp_path / "a").write_text("bumpy dumpy jumpy lumpy")
    options = ["--answers", "a", "--weights", "w", "--hard", "--max-guesses", 2, "--daily"]
    options += ["--no-rescue"]
    summary = run("build", "lumpy", *options, "--protect", "answers").stdout
    assert "it loses only DUMPY and JUMPY.\nExpect to lose about one game in 20.\n" in summary
    assert "Proved: no tree with this opener (limit 2, hard mode" in summary
