import random
import signal
import subprocess
import sys
from dataclasses import replace
from itertools import product
from math import inf

import pytest

import guesstree
import naive
from guesstree import NoTreeError, Row, Rules, Settings
from guesstree.model.limits import MAX_DEPTH
from guesstree.model.spec import Spec
from guesstree.model.words import bundled
from guesstree.solver.budget import Budget
from guesstree.solver.crew import Crew, Stopped
from guesstree.solver.game import Game
from guesstree.solver.losses.engine import LossEngine
from guesstree.solver.total.engine import Engine
from guesstree.solver.total.kernels.cost import NEVER
from guesstree.solver.total.kernels.verdicts import YES
from guesstree.solver.trees import make_tree
from systems import posix_only

POOLS = ("all", "answers", "candidates")
TINY = 0.001


def optimal(opener=None, **options):
    return guesstree.build(opener, strategy="optimal", rescue=False, **options)


def classic_engine(hard=False, **budget):
    game = Game(Spec(bundled("classic"), bundled("accepted"), Rules(hard), Settings(avoid="none")))
    return game, Engine(game, game.start(), Crew(Budget(**budget)))


@pytest.mark.parametrize(
    ("opener", "hard", "limit", "total"),
    [
        *[("tarse", False, 6, 7883), ("tarse", False, 5, 7885), ("tarse", True, 6, 8123)],
        *[("salet", False, 6, 7894), ("salet", False, 5, 7894), ("salet", True, 6, 8097)],
        *[("crane", False, 6, 7902), ("crane", True, 6, 8131), ("raise", False, 6, 7990)],
        *[("palet", False, 6, 7991), ("palet", True, 6, 8154), ("palet", True, 5, 8174)],
        *[("adieu", False, 6, 8346), ("adieu", True, 6, 8564)],
        *[("audio", False, 6, 8378), ("audio", True, 6, 8594)],
    ],
)
def test_published_totals(opener, hard, limit, total):
    tree = optimal(opener, hard=hard, max_guesses=limit)
    assert (tree.statistics.total, tree.search.optimal, tree.search.bound) == (total, True, total)
    if (opener, hard) == ("salet", False):
        assert tree.statistics.worst == 5


@pytest.mark.parametrize(
    ("opener", "hard", "limit"), [("salet", True, 5), ("raise", True, 6), ("salet", False, 4)]
)
def test_published_impossibilities(opener, hard, limit):
    with pytest.raises(NoTreeError, match="This is proved") as failure:
        optimal(opener, hard=hard, max_guesses=limit)
    assert failure.value.proved


def test_ties_go_to_the_smaller_worst_case():
    tree = optimal(answers=["bumpy", "dumpy", "jumpy"], guesses=["jibed"])
    assert (tree.opener, tree.statistics.total, tree.statistics.worst) == ("jibed", 6, 2)


def agrees_with_naive(seed, answers, guesses, limits, opener):
    hard, pool = bool(seed % 2), POOLS[seed // 2 % 3]
    best = naive.exhaustive(answers, guesses, hard=hard, pool=pool)
    options = {"answers": answers, "guesses": guesses, "hard": hard, "pool": pool}
    for limit in limits:
        total = best(limit, opener)
        if total == inf:
            with pytest.raises(NoTreeError, match="This is proved"):
                optimal(opener, max_guesses=limit, **options)
            continue
        tree = optimal(opener, max_guesses=limit, jobs=1, **options)
        worst = min(depth for depth in range(1, limit + 1) if best(depth, opener) == total)
        assert (tree.statistics.total, tree.statistics.worst) == (total, worst)
        assert (tree.search.optimal, tree.search.best_opener) == (True, opener is None)
        assert optimal(opener, max_guesses=limit, jobs=3, memory=TINY, **options) == tree


@pytest.mark.parametrize("seed", range(60))
def test_small_lists_agree_with_naive(seed):
    lengths = (2, 3, 4, 5) if seed < 48 else (6, 10)
    answers, guesses = naive.random_lists(seed, 2 + seed % 13, 12, lengths)
    opener = None if seed % 5 < 2 else guesses[seed % len(guesses)]
    agrees_with_naive(seed, answers, guesses, (1, 2, 3, 4, 6), opener)


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 60))]
)
def test_a_narrowed_search_agrees_with_naive(seed):
    """Few letters vary among the candidates, so that most guesses are redundant."""
    dice, hard = random.Random(seed), bool(seed % 2)
    answers = dice.sample(["".join(word) for word in product("abcde", "abc", "cdef")], 48)
    others = dice.sample(["".join(word) for word in product("abcdefxy", repeat=3)], 70)
    guesses = tuple(sorted({*answers, *others, "zzz"}))
    avoid = tuple(sorted(dice.sample(guesses[:-1], 40))) if seed % 4 > 1 else "none"
    settings = Settings(avoid=avoid)
    game = Game(Spec((*sorted(answers), "zzz"), guesses, Rules(hard, 5), settings))
    best = naive.exhaustive(game.spec.answers, guesses, hard=hard, avoid=game.policy.avoided)
    engine, rows = Engine(game, game.start(), Crew(Budget())), [Row("zzz", "BBB")]
    assert engine.total(game.after(rows)) == min(best(5, rows=rows), NEVER)
    if seed < 8 and not hard:  # the others may leave too few guesses for narrowing to pay
        assert engine.narrowings > 0


@pytest.mark.parametrize(
    ("hard", "sizes"),
    [(False, range(20, 71)), pytest.param(True, range(40, 300), marks=pytest.mark.slow)],
)
def test_narrowing_changes_no_total_on_the_real_lists(hard, sizes):
    """A search with a width does not narrow, and this width leaves out no guess."""
    game, engine = classic_engine(hard)
    positions = game.branches(game.start(), game.scorer.index["adieu"]).values()
    for position in (at for at in positions if len(at.candidates) in sizes):
        assert engine.total(position) == engine.total(position, width=len(game.guesses))
    assert engine.narrowings > 0


def test_a_full_table_and_more_threads_change_nothing():
    for hard in (False, True):
        assert optimal("salet", hard=hard, jobs=4, memory=0.05) == optimal(
            "salet", hard=hard, jobs=1
        )


@pytest.mark.parametrize(("hard", "nodes"), [(False, 98), (True, 402)])
def test_pinned_node_count(hard, nodes):
    """A change here means that the search changed. Check the benchmark, then renew the count."""
    game, engine = classic_engine(hard)
    engine.total(game.start(), guess=game.scorer.index["salet"])
    assert engine.nodes == nodes


def test_a_stopped_search_stores_nothing():
    game, engine = classic_engine(memory=1)
    engine.crew.stop[0] = 1
    with pytest.raises(Stopped):
        engine.total(game.start(), guess=game.scorer.index["salet"])
    assert not engine._table.table.any()
    engine.crew.stop[0] = 0
    assert engine.total(game.start(), guess=game.scorer.index["salet"]) == 7894
    assert engine._table.table.any()


@pytest.mark.parametrize(
    ("opener", "options"), [("crane", {"hard": True}), ("salet", {"max_guesses": 5})]
)
def test_repair_changes_only_what_it_must(opener, options):
    tree = guesstree.build(opener, rescue=False, **options)
    spec = Spec(tree.answers, tree.guesses, tree.rules, tree.settings, (opener,))
    unrepaired = make_tree(spec, repair=False)
    assert unrepaired.statistics.worst > tree.statistics.worst == tree.rules.max_guesses
    assert tree.search.repaired > 0
    assert not tree.search.optimal
    for code, branch in unrepaired.root.next.items():
        assert (tree.root.next[code] == branch) == (branch.depth() < tree.rules.max_guesses)


@pytest.mark.parametrize("seed", range(48))
def test_repair_finds_a_tree_whenever_one_exists(seed):
    answers, guesses = naive.random_lists(seed, 14, 10)
    hard, pool, limit = bool(seed % 2), POOLS[seed // 2 % 3], 1 + seed % 5
    opener = guesses[0] if seed % 7 else None
    options = {"answers": answers, "guesses": guesses, "hard": hard, "pool": pool}
    if naive.exhaustive(answers, guesses, hard=hard, pool=pool)(limit, opener) == inf:
        with pytest.raises(NoTreeError, match="This is proved"):
            guesstree.build(opener, strategy="balance", max_guesses=limit, **options)
    else:
        tree = guesstree.build(opener, strategy="balance", max_guesses=limit, **options)
        assert tree.statistics.worst <= limit


@pytest.mark.parametrize(
    ("opener", "total"), [("audio", 8378), pytest.param(None, 7883, marks=pytest.mark.slow)]
)
def test_a_time_limit_gives_a_valid_tree_and_a_true_bound(opener, total, monkeypatch):
    monkeypatch.setattr("guesstree.solver.crew.REPORT_SECONDS", 0)
    monkeypatch.setattr("guesstree.solver.crew.GRACE_SECONDS", inf)
    reports = []
    tree = optimal(opener, time_limit=1e-6, progress=reports.append)
    assert not tree.search.optimal
    assert 2 * 2309 < tree.search.bound <= total <= tree.statistics.total < 1.04 * total
    assert any("bound" in report.detail for report in reports)


@pytest.mark.parametrize(("opener", "strategy"), [("crane", "entropy"), (None, "optimal")])
def test_a_short_time_limit_still_gives_a_hard_mode_tree(opener, strategy, monkeypatch):
    monkeypatch.setattr("guesstree.solver.crew.GRACE_SECONDS", inf)
    tree = guesstree.build(opener, strategy=strategy, hard=True, rescue=False, time_limit=1e-6)
    assert (tree.statistics.worst, tree.search.optimal) == (6, False)


def test_a_search_past_the_limit_stays_in_its_buffers(monkeypatch):
    """Cells for fifty guesses left lie far beyond a buffer for six, so the guards are wide."""
    monkeypatch.setattr("guesstree.solver.total.buffers.GUARD", b"\xa5" * 2**22)
    game, _ = classic_engine(hard=True)
    engine, position = LossEngine(game, Crew(Budget())), game.after([Row("tarse", "BBBBB")])
    assert engine.verdict(replace(position, left=MAX_DEPTH), width=1) == YES


def test_a_time_limit_before_any_tree_proves_nothing(monkeypatch):
    monkeypatch.setattr("guesstree.solver.crew.GRACE_SECONDS", 0)
    with pytest.raises(NoTreeError, match="Nothing is proved") as failure:
        optimal("salet", hard=True, time_limit=1e-9)  # its entropy tree overruns the limit
    assert not failure.value.proved


def test_a_long_family_is_no_long_search():
    """Each guess rules out one word, so the games take 1, 2 ... n guesses."""
    family = [f"{chr(0x4E00 + number)}a" for number in range(60)]
    assert optimal(family[0], answers=family[:40], max_guesses=50).statistics.total == 40 * 41 // 2
    with pytest.raises(NoTreeError, match="This is proved"):
        guesstree.build(family[0], answers=family)
    with pytest.raises(guesstree.InputError, match="--no-rescue"):
        guesstree.build(answers=family[:1], guesses=family)


@posix_only("sends POSIX signals")
def test_ctrl_c_ends_a_search_and_writes_nothing(tmp_path):
    code = """
import sys
from guesstree import cli
from guesstree.cli import progress
progress.LOG_SECONDS = 0
sys.argv[1:] = "build qajaq --strategy optimal --answers accepted --max-guesses 9".split()
cli.main()
"""
    with subprocess.Popen(
        [sys.executable, "-c", code], cwd=tmp_path, stderr=subprocess.PIPE, text=True
    ) as process:
        next(line for line in process.stderr if line.startswith("Searching"))
        process.send_signal(signal.SIGINT)
        assert process.stderr.read().endswith("Interrupted.\n")
    assert (process.returncode, [path.name for path in tmp_path.iterdir()]) == (130, [])


def test_a_search_that_was_compiled_before_does_not_load_numba():
    call = "guesstree.build('salet', answers=['crane', 'salet'], strategy='optimal', rescue=False)"
    exec(call)
    code = f"import guesstree, sys; {call}; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.slow
@pytest.mark.parametrize("mode", [["--strategy", "optimal"], ["--guarantee"]])
def test_two_fresh_processes_share_one_compile_cache(run, tmp_path, monkeypatch, mode):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    first, second = (run("build", "spart", *mode) for _ in range(2))
    assert (first.returncode, second.returncode, first.stdout) == (0, 0, second.stdout)
    assert "Compiling" in first.stderr
    assert "Compiling" not in second.stderr


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["easy", "hard"])
def test_a_sample_of_published_openers(reference, mode):
    rows = (reference / f"selby/results_{mode}_nyt20220830").read_text().splitlines()
    game, engine = classic_engine(mode == "hard")
    impossible = [row for row in rows if row.endswith(" 1000000000")]
    for row in random.Random(1).sample(rows[:3000], 30) + impossible[::200]:
        opener, _, total = row.split()
        assert engine.total(game.start(), guess=game.scorer.index[opener]) == min(
            int(total), NEVER
        ), opener


@pytest.mark.slow
@pytest.mark.parametrize(("hard", "total"), [(False, 11219), (True, 11627)])
def test_tarse_on_the_longer_published_list(reference, hard, total):
    answers = reference / "selby/wordlist_nyt20230701_hidden"
    assert optimal("tarse", answers=answers, hard=hard).statistics.total == total


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hard", "opener", "total"), [(False, "tarse", 7883), (True, "salet", 8097)]
)
def test_the_best_of_all_openers(hard, opener, total):
    tree = optimal(hard=hard)
    assert (tree.opener, tree.statistics.total, tree.search.best_opener) == (opener, total, True)
