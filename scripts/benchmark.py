"""Measure whole processes against their targets. Run it alone on an idle machine.

    .venv/bin/python scripts/benchmark.py [PART]... [--peer PATH] [--history FILE]

Times are CPU seconds, user plus system, over all threads. Needs a Unix system.
"""

import argparse
import csv
import random
import statistics
import sys
import tempfile
from collections.abc import Callable
from itertools import groupby
from pathlib import Path

import orjson

import guesstree
from bench import Bench
from guesstree.formats import stored
from guesstree.model.rules import split
from guesstree.model.words import bundled

FLOOR = [sys.executable, "-c", "import numpy, networkx, orjson, typer"]
OPTIMAL = ["--strategy", "optimal", "--no-rescue", "--json"]
PEER_RUNS = (
    ("normal", ("salet", "tarse", "raise", "crane", "adieu", "audio"), 25),
    ("hard", ("salet", "crane", "palet", "adieu"), 3),
)
ULTRA_HARD = {"salet": 8101, "tarse": 8128, "crane": 8136, "raise": None}
"""The totals that Alex Selby's solver gives with -U. RAISE has no tree."""
PEER_LIST = "wordlist_nyt20230701_hidden"
PEER_NO_TREE = 10**9
DAILY = (
    *("saint", "saint --protect accepted", "slate", "crane", "adieu", "audio", "ocean"),
    *("slate --hard", "crane --hard", "adieu --hard"),
)


def basic(bench: Bench) -> None:
    """The everyday commands, against the import floor."""
    floor = bench.measure(FLOOR, 3 * bench.repeats).cpu
    print(f"  import floor: {floor:.2f} s")
    for command, most in (
        ("build raise --no-rescue", 4),
        ("build raise", 12),
        ("next", 0.6),
        ("next --hard crane bbbbb", 0.6),
        ("next raise bybyg --tree output/raise/tree.json", 0.6),
        ("verify output/raise/tree.json", 4),
        ("openers --by information --top 14855", 4),
    ):
        cost = bench.guesstree(*command.split())
        bench.target(command, cost.cpu / floor, "x floor", most)
        bench.target(f"  ({cost.cpu:.2f} s) memory", cost.megabytes, "MB", 500)


def scale(bench: Bench) -> None:
    """Ten times the usual lists, generated with the letter frequencies of the accepted words."""
    dice, places = random.Random(0), list(zip(*bundled("accepted"), strict=True))
    words: dict[str, None] = {}
    while len(words) < 148_000:
        words["".join(map(dice.choice, places))] = None
    guesses = dice.sample(list(words), len(words))
    costs = []
    for share in (10, 1):
        (bench.folder / "answers").write_text("\n".join(guesses[: 23_000 // share]))
        (bench.folder / "guesses").write_text("\n".join(guesses[: 148_000 // share]))
        lists = ["--answers", "answers", "--guesses", "guesses", "--max-guesses", 20]
        costs.append(bench.guesstree("build", *lists, "--no-rescue", repeats=1))
    usual, large = costs
    bench.target(f"23,000 by 148,000 ({large.cpu:.0f} s)", large.cpu / usual.cpu, "x usual", 100)
    bench.target("  memory", large.megabytes, "MB", 2000)


def exact(bench: Bench) -> None:
    """Optimal trees for fixed openers, on one thread, against the peer if there is one."""
    first = bench.cold("build", "salet", *OPTIMAL)
    bench.target("first run, with compiling", first.wall, "s wall", 30)
    bench.guesstree("build", "salet", *OPTIMAL, repeats=1)
    bench.in_units("salet, warm", bench.guesstree("build", "salet", *OPTIMAL, "--jobs", 1).cpu, 0.4)
    for mode, openers, factor in PEER_RUNS:
        ours = theirs = 0.0
        for opener in openers:
            rules = ["--hard"] * (mode == "hard")
            cost = bench.guesstree("build", opener, *OPTIMAL, *rules, "--jobs", 1)
            total = orjson.loads(cost.output)["total"]
            name = f"{mode} {opener} {total}: {cost.cpu:.2f} s"
            ours += cost.cpu
            if bench.peer is None:
                print(f"  {name}")
                continue
            peer = bench.selby(opener, mode == "hard")
            if f"score = {total}\n" not in peer.output:
                sys.exit(f"The peer does not give {total} for {opener}:\n{peer.output}")
            theirs += peer.cpu
            bench.target(f"{name}, peer {peer.cpu:.1f} s", peer.cpu / cost.cpu, "x less", least=1)
        if bench.peer is not None:
            name = f"{mode}, summed: {ours:.1f} s, peer {theirs:.1f} s"
            bench.target(name, theirs / ours, "x less", least=factor)


def ultra(bench: Bench) -> None:
    """Ultra-hard totals, each beside the same build in hard mode. The first lists need --peer."""
    runs: list[tuple[str, list[object], int | None]] = [
        (opener, [opener], total) for opener, total in ULTRA_HARD.items()
    ]
    if bench.peer is not None:
        lists = ["--answers", "original", "--guesses", bench.peer.with_name("wordlist_orig_all")]
        runs.append(("salet, first lists", ["salet", *lists], 8125))
    bench.guesstree("build", "salet", *OPTIMAL, repeats=1)
    for name, arguments, total in runs:
        hard, cost = (
            bench.guesstree("build", *arguments, *OPTIMAL, mode, "--jobs", 1)
            for mode in ("--hard", "--ultra-hard")
        )
        if (found := orjson.loads(cost.output).get("total")) != total:
            sys.exit(f"Ultra-hard {name} gives {found}, not {total}.")
        figures = f"{total or 'no tree'}: {cost.cpu:.2f} s, hard {hard.cpu:.2f} s"
        bench.target(f"{name} {figures}", cost.cpu / hard.cpu, "x hard", 1)


def best(bench: Bench) -> None:
    """The proof of the best opener, on one thread and on two."""
    bench.guesstree("build", *OPTIMAL, "--time-limit", 1, repeats=1)
    one, two = (bench.guesstree("build", *OPTIMAL, "--jobs", jobs, repeats=1) for jobs in (1, 2))
    result = orjson.loads(two.output)
    print(f"  {result['opener']} {result['total']}, {two.megabytes:.0f} MB")
    print(f"  one thread: {one.cpu:.1f} s; two: {two.cpu:.1f} s, {two.wall:.1f} s wall")
    bench.target("two threads against one", one.wall / two.wall, "x faster", least=1.7)
    bench.in_units("all openers", two.cpu, 100)


def positions(bench: Bench) -> None:
    """`best` and `review` after CRANE and ADIEU, with each of their largest groups of answers."""
    floor = bench.measure(FLOOR, 3 * bench.repeats).cpu
    bench.guesstree("best", "crane", "ggggb", repeats=1)
    for opener in ("crane", "adieu"):
        groups = sorted(split(opener, bundled("daily")).items(), key=lambda pair: -len(pair[1]))
        commands = [("best", opener, code) for code, _ in groups[:6] + groups[6::20]]
        reviews = [("review", opener, "mummy", words[0]) for _, words in groups[:3]]
        for kind in commands, reviews:
            cpu, slowest = max((bench.guesstree(*command).cpu, command) for command in kind)
            bench.target(f"slowest: {' '.join(slowest)} ({cpu:.2f} s)", cpu / floor, "x floor", 6)


def views(bench: Bench) -> None:
    """`compare` for twenty stored openers, and `difficulty` over all the stored trees."""
    floor, openers = bench.measure(FLOOR, 3 * bench.repeats).cpu, stored.openers()
    if len(openers) < 20:
        sys.exit(f"Only {len(openers)} openers have stored trees.")
    print(f"  import floor: {floor:.2f} s")
    for command in ("compare", *openers[:20], "--daily"), ("difficulty",):
        for more in (), ("--plot", "chart.png"):
            cpu = bench.guesstree(*command, *more).cpu
            name = " ".join([command[0], *more[:1]])
            bench.target(f"{name} ({cpu:.2f} s)", cpu / floor, "x floor", 20)


def guarantee(bench: Bench) -> None:
    """A tree that cannot lose."""
    command = ["build", "spart", "--guarantee", "--json"]
    bench.guesstree(*command, repeats=1)
    cost = bench.guesstree(*command)
    bench.target("build spart --guarantee", cost.cpu, "s", 60)
    bench.target("  total", orjson.loads(cost.output)["total"], "guesses", 8024)
    bench.target("  memory", cost.megabytes, "MB", 1500)


def daily(bench: Bench) -> None:
    """Trees for the real game, on one thread."""
    floor, seconds = bench.measure(FLOOR, 3 * bench.repeats).cpu, {}
    first = bench.cold("build", "saint", "--daily", "--jobs", 1)
    bench.guesstree("build", "saint", "--daily", "--time-limit", 0.1, repeats=1)
    for name in DAILY:
        cost = bench.guesstree("build", *name.split(), "--daily", "--jobs", 1, "--json", repeats=1)
        tree, seconds[name] = orjson.loads(cost.output), cost.cpu
        print(
            f"  {name}: expects {tree['weighted_average']:.3f}; loses {tree['protected']['lost']}, "
            f"a share of {tree['lost_share']:.6f} against a bound of "
            f"{tree['lost_share_bound']:.6f}; {tree['unfamiliar_games']} unfamiliar games"
        )
        bench.target("  time", cost.cpu, "s", 120)
        bench.target("  memory", cost.megabytes, "MB", 1500)
    six = [seconds[word + mode] for word in ("crane", "slate", "adieu") for mode in ("", " --hard")]
    bench.in_units("CRANE, SLATE and ADIEU, both modes", statistics.mean(six), 5)
    compiling = first.cpu - seconds["saint"]
    bench.target(
        f"compiling ({compiling:.1f} s, floor {floor:.2f})", compiling / floor, "x floor", 30
    )


def past(bench: Bench) -> None:
    """Back-tests on the real answers of 2026. Needs --history."""
    if bench.history is None:
        return
    with bench.history.open(encoding="utf-8") as file:
        games = [(r["date"], r["word"]) for r in csv.DictReader(file) if r["date"] >= "2026"]
    shipped, lengths = guesstree.load(), []
    average = statistics.mean(len(shipped.game(word)) for _, word in games)
    bench.target(f"the shipped tree, {len(games)} games ({average:.3f})", average, "guesses", 3.33)
    for month, played in groupby(games, lambda game: game[0][:7]):
        options = ["--daily", "--past", bench.history, "--on", f"{month}-01", "--out", "past"]
        bench.guesstree("build", "saint", *options, repeats=1)
        tree = guesstree.load(bench.folder / "past")
        lengths += [len(tree.game(word)) for _, word in played]
    average = statistics.mean(lengths)
    bench.target(f"SAINT, rebuilt each month ({average:.3f})", average, "guesses", 3.23)


def hard(bench: Bench) -> None:
    """Hard mode on the peer's 3,158 answers, against its table of results. Needs --peer."""
    if bench.peer is None:
        return
    answers, totals = bench.peer.with_name(PEER_LIST), peer_totals(bench.peer, "hard_nyt20230701")
    bench.guesstree("build", "salet", *OPTIMAL, repeats=1)

    def seconds(opener: str) -> float:
        options = ["--answers", answers, "--hard", *OPTIMAL, "--jobs", 1]
        cost = bench.guesstree("build", opener, *options, repeats=1)
        if (total := orjson.loads(cost.output).get("total", PEER_NO_TREE)) != totals[opener]:
            sys.exit(f"Hard {opener} gives {total}, and the peer's table {totals[opener]}.")
        print(f"  {opener}: {'no tree' if total == PEER_NO_TREE else total}, {cost.cpu:.1f} s")
        return cost.cpu

    bench.in_units("NEEFS, PENSY and RECUE", sum(map(seconds, ("neefs", "pensy", "recue"))), 10)
    bench.in_units("the slowest of twelve", max(map(seconds, random_openers(12))), 5)


def ranking(bench: Bench) -> None:
    """Exact totals for many openers, on one thread. The second search needs --peer."""
    bench.guesstree("build", "salet", *OPTIMAL, repeats=1)
    options = ["--by", "optimal", "--top", 150, "--jobs", 1, "--json"]
    cost = bench.guesstree("openers", *random_openers(150), *options, repeats=1)
    bench.in_units("150 random openers", cost.cpu, 20)
    if bench.peer is not None:
        totals = peer_totals(bench.peer, "easy_nyt20220830")
        rows = orjson.loads(cost.output)
        if wrong := [row["word"] for row in rows if row["total"] != totals[row["word"]]]:
            sys.exit(f"The peer's table has other totals for {wrong}.")
        answers = bench.peer.with_name(PEER_LIST)
        cost = bench.guesstree("build", "--answers", answers, *OPTIMAL, "--jobs", 1, repeats=1)
        found = orjson.loads(cost.output)
        bench.in_units(f"the best on 3,158: {found['opener']} {found['total']}", cost.cpu, 60)


def peer_totals(peer: Path, table: str) -> dict[str, int]:
    """Each opener's total in one of the tables that come with the peer."""
    rows = map(str.split, peer.with_name(f"results_{table}").read_text().splitlines())
    return {row[0]: int(row[2]) for row in rows}


def random_openers(count: int) -> list[str]:
    return random.Random(0).sample(bundled("accepted"), count)


def slow(bench: Bench) -> None:
    """The long searches, on one thread."""
    likely, hard = ["--answers", "likely", "--jobs", 1], ["--hard", *OPTIMAL]
    cost = bench.guesstree("build", "saint", *likely, "--guarantee", "--json")
    bench.in_units("saint --answers likely --guarantee", cost.cpu, 4)
    bench.target("  total", orjson.loads(cost.output)["total"], "guesses", 11915)
    cost = bench.guesstree("build", *hard, "--jobs", 1, repeats=1)
    found = orjson.loads(cost.output)
    bench.in_units(f"hard, all openers: {found['opener']} {found['total']}", cost.cpu, 30)
    cost = bench.guesstree("build", "crane", *likely, *hard)
    name = f"hard CRANE on likely, no tree: {cost.cpu:.1f} s"
    if bench.peer is None:
        print(f"  {name}")
        return
    peer = bench.selby("crane", True, "likely").cpu
    bench.target(f"{name}, peer {peer:.1f} s", peer / cost.cpu, "x less", least=15)


def lants(bench: Bench) -> None:
    """Two minutes for the peer's 12,972 words, all of them answers. Needs --peer."""
    if bench.peer is None:
        return
    words = bench.peer.with_name("wordlist_orig_all")
    options = ["--answers", words, "--guesses", words, "--time-limit", 120, "--jobs", 1]
    found = orjson.loads(bench.guesstree("build", "lants", *OPTIMAL, *options, repeats=1).output)
    bench.target(f"total (bound {found['bound']:,})", found["total"], "guesses", 52950)


def pocket(bench: Bench) -> None:
    """Pocket cards of two to four words, and with a player's own first word."""
    given = ("pocket", "clamp", "robed", "thins", "--out", "card")
    first = bench.cold(*given)
    bench.guesstree(*given, repeats=1)
    print(f"  all words given: {bench.guesstree(*given).cpu:.1f} s; cold, {first.cpu:.1f} s")
    print(f"  verify: {bench.guesstree('verify', 'card').cpu:.2f} s")
    for answers, most in (("daily", 14), ("classic", 5)):
        for options in ("--words 3", "--words 2", "--words 4", "crane", "crane --words 4"):
            command = ["pocket", *options.split(), "--answers", answers, "--json"]
            cost = bench.guesstree(*command, repeats=1)
            card = orjson.loads(cost.output)
            print(
                f"  {answers} {options}: {' '.join(card['opening'])}, {len(card['rules'])} "
                f"exceptions, {card['average']:.3f}, {'card' if card['fits_card'] else 'page'}, "
                f"{cost.cpu:.0f} s, {cost.megabytes:.0f} MB"
            )
            if options == "--words 3":
                bench.target("  exceptions", len(card["rules"]), "", most)
                bench.target("  time", cost.cpu, "s", 120)


PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part
    for part in (
        basic,
        scale,
        exact,
        ultra,
        best,
        positions,
        views,
        guarantee,
        daily,
        past,
        hard,
        ranking,
        slow,
        lants,
        pocket,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--peer", type=Path, help="a built copy of Alex Selby's solver")
    parser.add_argument("--history", type=Path, help="past answers, as CSV with date and word")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each short command")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"unknown part: {', '.join(sorted(unknown))}")
    peer, history = (path and path.resolve() for path in (arguments.peer, arguments.history))
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), arguments.repeats, peer, history)
        for name in arguments.parts or PARTS:
            print(f"{name}: {PARTS[name].__doc__}")
            PARTS[name](bench)
    sys.exit(f"Missed: {'; '.join(bench.missed)}" if bench.missed else 0)


if __name__ == "__main__":
    main()
