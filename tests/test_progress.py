from types import SimpleNamespace

from guesstree import Progress, build
from guesstree.cli import progress
from guesstree.solver.crew import Crew
from guesstree.solver.total.engine import Engine


def logged(monkeypatch, capsys, reports, advice=""):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(progress, "time", clock)
    with progress.progress_bar(advice) as watch:
        for second, report in reports:
            clock.monotonic = lambda second=second: second
            watch(report)
    return capsys.readouterr().err.splitlines()


def test_a_line_says_how_far_the_work_is_and_how_long_remains(monkeypatch, capsys):
    reports = [(second, Progress("Searching", 2 * second, 1000, "best 9")) for second in range(11)]
    assert logged(monkeypatch, capsys, reports) == [
        "Searching: 2% (20 of 1,000) in 10 s, about 8 min left at this pace. Best 9."
    ]


def test_a_long_step_gets_no_estimate_and_ever_fewer_lines(monkeypatch, capsys):
    lines = logged(monkeypatch, capsys, [(s, Progress("Repairing", 4, 10)) for s in range(200)])
    assert len(lines) == 4
    assert lines[-1] == "Repairing: 40% (4 of 10) in 2 min."


def test_no_line_says_0_percent_and_only_a_search_gets_the_advice(monkeypatch, capsys):
    stages = Progress("Preparing"), Progress("Trying openers", 0, 900), Progress("Ranking", 1, 900)
    reports = [(20 * n + second, stage) for n, stage in enumerate(stages) for second in (0, 10)]
    assert logged(monkeypatch, capsys, reports, "Wait.") == [
        "Preparing: 10 s so far.",
        "Trying openers: 10 s so far. Wait.",
        "Ranking: 1 of 900 in 10 s.",
    ]


def test_a_search_names_the_branch_in_hand(monkeypatch):
    details = []

    def run(_crew, work, items, status, timed=True):
        monkeypatch.setattr(Engine, "total", lambda *a, **k: tell(status) or total(*a, **k))
        return list(map(work, items))

    def tell(status):
        details.append(status().detail)

    total = Engine.total
    monkeypatch.setattr(Crew, "run", run)
    words = ["aaa", "abb", "acc", "bbb", "ccc", "ddd"]
    build("aaa", answers=words, guesses=words, strategy="optimal")
    assert details[0] == "working on the all-grey branch (3 words)"
    last = "working on the branch GBB (2 words); 1 of 2 branches done; best average 2.500, lower"
    assert any(detail.startswith(last) for detail in details)
