import copy
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guesstree.formats import load, native
from guesstree.library.verifying import verify
from guesstree.model.errors import InputError
from guesstree.model.rules import Row, Rules, is_win, score
from guesstree.model.settings import Search, Settings
from guesstree.model.tree import Node, Tree
from guesstree.verifier.referee import ignored_hint, true_code
from naive import is_legal
from small_trees import small_trees
from systems import posix_only


def umpy(**changes):
    """BUMPY, DUMPY and JUMPY in turn, and a rescue branch for LUMPY."""
    root = Node("lumpy")
    for guess in ("jumpy", "dumpy", "bumpy"):
        root = Node(guess, {"BGGGG": root})
    answers = ("bumpy", "dumpy", "jumpy")
    return replace(Tree(root, answers, (*answers, "lumpy"), Rules(max_guesses=3)), **changes)


def kinds(report):
    return [problem.kind for problem in report.problems]


WORDS = st.text("abc", min_size=5, max_size=5)


@given(WORDS, WORDS, WORDS)
def test_the_referee_agrees_with_the_rules(guess, answer, later):
    code = true_code(guess, answer)
    assert code == score(guess, answer)
    assert (ignored_hint(later, guess, code) is None) == is_legal(later, [Row(guess, code)])


def naively_valid(tree):
    """Play each accepted word alone, then see that every node was used and is in order."""
    used = set()
    for word in tree.guesses:
        game = tree.game(word)
        used |= {tuple(game[:n]) for n in range(len(game))}
        if word in tree.answers and (
            not is_win(game[-1].code) or len(game) > tree.rules.max_guesses
        ):
            return False
    return all(
        rows in used
        and node.guess in tree.guesses
        and not any(is_win(code) for _, code in rows)
        and (node.next or all(score(guess, node.guess) == code for guess, code in rows))
        and (not tree.rules.hard or is_legal(node.guess, rows))
        for rows, node in tree.root.walk()
    )


@settings(max_examples=400)
@given(small_trees(), st.data())
def test_after_a_random_change_the_verdict_is_that_of_a_naive_replay(tree, data):
    assert verify(tree).valid
    root = copy.deepcopy(tree.root)
    node = data.draw(st.sampled_from([node for _, node in root.walk()]))
    word = data.draw(st.sampled_from([*tree.guesses, "z" * tree.length]))
    code = score(node.guess, word)
    old = data.draw(st.sampled_from(sorted(node.next) or [code]))
    rules = tree.rules
    match data.draw(st.sampled_from(["guess", "cut", "move", "add", "mode", "limit"])):
        case "guess":
            node.guess = word
        case "cut":
            node.next.pop(old, None)
        case "move":
            node.next[code] = node.next.pop(old, Node(word))
        case "add":
            node.next[code] = Node(data.draw(st.sampled_from(tree.guesses)))
        case "mode":
            rules = replace(rules, hard=True)
        case "limit":
            rules = replace(rules, max_guesses=max(1, rules.max_guesses - 1))
    changed = replace(tree, root=root, rules=rules)
    report = verify(changed)
    assert report.valid == naively_valid(changed)
    assert report.statistics == changed.statistics
    assert report.other_statistics == changed.other_statistics


def test_the_default_tree(raise_file):
    report = verify(raise_file)
    assert (report.valid, report.total, report.obeys_hard_mode) == (True, 8014, False)
    assert report.statistics.histogram == [1, 57, 1173, 1012, 64, 2]
    assert report.other_statistics.solved == 14_855 - 2309


def test_the_limit_binds_other_words_only_under_a_guarantee():
    assert verify(umpy()).valid
    (problem,) = verify(umpy(settings=Settings(guarantee=True))).problems
    assert str(problem) == (
        "Too deep after BUMPY BGGGG DUMPY BGGGG JUMPY BGGGG: LUMPY takes 4 guesses; the limit is 3."
    )


def test_given_lists_and_rules_overrule_the_file_and_leave_its_figures_true(tmp_path):
    tree = umpy(settings=Settings(guarantee=True), rules=Rules(), search=Search(True, bound=6))
    path = tmp_path / "tree.json"
    path.write_bytes(native.write(tree))
    report = verify(path, answers=tree.guesses)
    assert (report.valid, report.statistics.solved, report.total) == (True, 4, 10)
    assert kinds(verify(path, max_guesses=3)) == ["too deep"]
    assert kinds(verify(path, answers=["humpy"])) == ["missing answer"]
    assert kinds(verify(path, guesses=["bumpy"])) == ["unaccepted word"]
    with pytest.raises(InputError, match="answers have 6 letters"):
        verify(path, answers=["marine"])


def test_hard_mode_holds_in_rescue_branches_too():
    tree = umpy(guesses=("bumpy", "dumpy", "jumpy", "lolly", "lumpy"), rules=Rules(hard=True))
    tree.root.next["BGGGG"].next["BGGGG"].next["BGGGG"] = Node("lolly", {"GBBBG": Node("lumpy")})
    assert verify(tree).problems[0].message == "LOLLY must have U as letter 2."
    assert verify(tree, hard=False).valid


@pytest.mark.parametrize("code", ["YGGGG", "GGGGG", "oops"])
def test_a_branch_that_no_word_takes_is_a_wrong_code(code):
    tree = umpy()
    tree.root.next[code] = Node("lumpy")
    assert kinds(verify(tree)) == ["wrong code"]


def test_cycles_shared_nodes_and_odd_words_are_reported():
    looped, shared, odd = umpy(), umpy(), umpy()
    looped.root.next["BGGGG"].next["BGGGG"] = looped.root
    shared.root.next["BBBBB"] = shared.root.next["BGGGG"]
    odd.root.next["BGGGG"].guess = "dump"
    assert kinds(verify(looped))[0] == kinds(verify(shared))[0] == "not a tree"
    assert "unaccepted word" in kinds(verify(odd))


@pytest.mark.parametrize(
    ("section", "changes"),
    [
        ("statistics", {"total": 5}),
        ("statistics", {"worst": 2}),
        ("statistics", {"histogram": [1, 2]}),
        ("statistics", {"others_histogram": [1]}),
        ("rules", {"length": 6}),
        ("search", {"bound": 7}),
        ("search", {"bound": 5, "optimal": True}),
    ],
)
def test_an_untrue_figure(tmp_path, section, changes):
    document = json.loads(native.write(umpy()))
    document[section] |= changes
    (tmp_path / "tree.json").write_text(json.dumps(document))
    assert kinds(verify(tmp_path / "tree.json")) == ["untrue figure"]


def test_rescue_must_reach_every_accepted_word():
    tree = umpy(guesses=("bumpy", "cigar", "dumpy", "jumpy", "lumpy"))
    assert verify(replace(tree, settings=Settings(rescue=False))).valid
    assert verify(replace(tree, settings=Settings())).problems[0].words == ("cigar",)


def test_each_answer_needs_its_own_line(tmp_path):
    (tmp_path / "paths").write_text("bumpy\nbumpy,dumpy,jumpy\n")
    (problem,) = verify(tmp_path / "paths", answers=umpy().answers).problems
    assert (problem.kind, problem.words, problem.line) == ("missing answer", ("dumpy",), 2)


@pytest.mark.parametrize(
    ("name", "answers", "hard", "total", "worst"),
    [
        ("selby/tarse.easy.nyt20220830.tree", 2309, False, 7883, 6),
        ("selby/salet.hard.nyt20220830.tree", 2309, True, 8097, 6),
        ("selby/palet.hard.nyt20220316.g5.tree", 2309, True, 8181, 5),
        ("selby/tarse.hard.nyt20230701.tree", 3158, True, 11_627, 6),
        ("selby/thump.bighidden.nyt20220316.hard.g7.tree", 12_972, True, 58_715, 7),
        ("doddle/doddle_valid.txt", 100, False, 334, 5),
    ],
)
def test_published_trees(reference, name, answers, hard, total, worst):
    report = verify(reference / name, hard=hard)
    assert (len(report.answers), report.total, report.worst) == (answers, total, worst)
    assert report.obeys_hard_mode == hard
    assert set(kinds(report)) == ({"too deep"} if worst > 6 else set())


def test_a_published_contradiction(reference):
    problem = verify(reference / "doddle" / "doddle_invalid.txt").problems[0]
    assert (problem.kind, problem.line, problem.words) == ("two guesses", 64, ("aloof", "allow"))


def test_verify_command(run, tmp_path):
    (tmp_path / "good").write_bytes(native.write(umpy(search=Search(True, bound=6))))
    result = run("verify", "good")
    assert result.returncode == 0
    for part in ("Valid.", "not a bundled list", "Total 6", "JUMPY", "A replay does not check"):
        assert part in result.stdout
    assert "optimal" not in run("verify", "good", "--answers", "classic").stdout
    result = run("verify", "good", "--answers", "classic", "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["valid"], report["answers"]["list"]) == (1, False, "classic")
    assert report["problems"][0].keys() == {"kind", "message", "words", "path", "line"}
    assert run("verify", "absent").returncode == 2


def test_an_invalid_tree_is_never_said_to_be_safe(run, tmp_path):
    (tmp_path / "bad").write_bytes(native.write(umpy(rules=Rules(), search=Search(bound=9))))
    result = run("verify", "bad")
    assert result.returncode == 1
    assert "cannot lose" not in result.stdout


@posix_only("puts a control code in a file's name")
def test_a_file_cannot_drive_the_terminal(run, tmp_path):
    (tmp_path / "\x1b[2J").write_text("\x1b[31m[red] title\nbumpy,dumpy\n")
    result = run("verify", "\x1b[2J")
    assert "\x1b" not in result.stdout + result.stderr
    assert "[red] title" in result.stderr


def test_export_command(run, tmp_path):
    (tmp_path / "paths").write_text("ññ,añ\nññ,oo\n", encoding="utf-8")
    assert run("export", "paths", "--to", "json", "-o", "json", "--hard").returncode == 0
    assert load(tmp_path / "json").rules == Rules(hard=True)
    assert run("export", "json", "--to", "selby").stdout == "ññ BB1 oo GG2\n   BG1 añ GG2\n"
    assert run("export", "json", "--to", "html", "-o", "page.html").returncode == 0
    assert "next-guess" in (tmp_path / "page.html").read_text("utf-8")
    assert run("export", "json", "--to", "paths", "-o", "json").returncode == 2


@pytest.mark.parametrize("text", ["bumpy,dumpy\nbumpy,jumpy\n", "zzzzz,dumpy\n"])
def test_export_refuses_an_unsound_tree(run, tmp_path, text):
    (tmp_path / "paths").write_text(text)
    (tmp_path / "out").write_text("earlier")
    assert run("export", "paths", "--to", "json", "-o", "out").returncode == 1
    assert (tmp_path / "out").read_text() == "earlier"


def test_export_keeps_a_late_tree_late_and_drops_claims_on_another_game(run, tmp_path):
    (tmp_path / "tree").write_bytes(native.write(umpy(search=Search(True, bound=6))))
    result = run("export", "tree", "--to", "json", "-o", "out", "--max-guesses", "2")
    assert "JUMPY" in result.stderr
    report = verify(tmp_path / "out")
    assert (kinds(report), report.search) == (["too deep"], Search())
