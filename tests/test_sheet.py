import re
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from guesstree.files.authorship import is_ours
from guesstree.formats import load, native, stored
from guesstree.model.errors import InputError
from guesstree.model.mode import HARD
from guesstree.model.rules import Rules, is_win, score
from guesstree.model.settings import Settings
from guesstree.model.spec import Spec
from guesstree.model.tree import Node, Tree
from guesstree.model.words import display
from guesstree.render.paper import sheet_key
from guesstree.render.paper.sheet import render_sheet
from guesstree.render.text.promise import promise_of
from guesstree.solver.trees import make_tree
from sheet_reader import (
    assert_tiles_are_coloured,
    columns,
    key_text,
    pages_of,
    read_card,
    read_tree,
    spelled,
)
from weighted_trees import ILLS, chain, weighted

LATIN = "abcdefghijklmnopqrstuvwxyz"


def spec_of(alphabet, length, size, limit=6):
    """A game of random words, a third of which are not answers."""
    dice = Random(1)
    words = tuple(sorted({"".join(dice.choices(alphabet, k=length)) for _ in range(size)}))
    answers = tuple(word for number, word in enumerate(words) if number % 3)
    return Spec(answers, words, Rules(max_guesses=limit))


def random_tree(alphabet, length, size, limit=6):
    return make_tree(spec_of(alphabet, length, size, limit))


def follow(entries, opener, answer):
    """The words that a person with the sheet plays."""
    played, codes = [display(opener)], ()
    while not is_win(code := score(played[-1], display(answer))):
        codes += (code,)
        played.append(entries[codes].word)
    return played


def assert_leads_to(words, entries, tree):
    for word in words:
        assert follow(entries, tree.opener, word) == [display(row.guess) for row in tree.game(word)]


def assert_printable(page, smallest=6.5):
    assert min(char["size"] for char in page.chars) > smallest - 0.01
    for shape in page.chars + page.rects + page.lines:
        assert 20 < shape["x0"] <= shape["x1"] < page.width - 20
        assert 20 < shape["top"] <= shape["bottom"] < page.height - 20
        assert np.size(shape["non_stroking_color"]) == 1, "not a grey"


def assert_lists_are_sorted_and_short(entries, most):
    """No list has more than a column's worth of other lines to skip."""
    lists = {}
    for place, path in enumerate(entries):
        lists.setdefault(path[:-1], []).append((place, ["BYG".index(tile) for tile in path[-1]]))
    for path, items in lists.items():
        places, codes = zip(*items, strict=True)
        assert list(codes) == sorted(codes)
        assert not path or places[-1] - places[0] < max(most, len(items))


def assert_marks_are_where_the_example_says(pdf, entries):
    said = re.search(r"marked◂(.*?)\)", key_text(pdf))[1]
    pages = sorted({entry.page for entry in entries if entry.mark == "◂"})
    assert list(map(int, re.findall(r"\d+", said.replace("below", "1")))) == pages
    return pages


def squeezed(sentence):
    return sentence.replace(" ", "")


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_four_pages_lead_to_every_answer(raise_tree, paper, size):
    pages = pages_of(render_sheet(raise_tree, paper=paper))
    assert len(pages) <= 4
    for page in pages:
        assert (round(page.width), round(page.height)) == size
        assert_printable(page)
    entries = read_tree(pages, 5)
    assert_leads_to(raise_tree.answers, entries, raise_tree)
    assert len(entries) == 2481  # no rescue branch
    assert_lists_are_sorted_and_short(entries, 90)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_card_is_one_page_with_every_second_guess(raise_tree, paper):
    [page] = pages_of(render_sheet(raise_tree, card=True, paper=paper))
    assert_printable(page)
    assert read_card(page, 5) == {c: n.guess.upper() for c, n in raise_tree.root.next.items()}


@pytest.mark.parametrize(
    ("alphabet", "length"), [("αβγδεζ", 2), ("añüß", 4), ("абвгдеёжз", 6), (LATIN, 10)]
)
def test_other_games(alphabet, length):
    tree = random_tree(alphabet, length, 150)
    pages = pages_of(render_sheet(tree, everything=True))
    assert_leads_to(tree.guesses, read_tree(pages, length), tree)
    [card] = pages_of(render_sheet(tree, card=True))
    if length > 5:
        read = {entry.code: entry.word for column in columns(card, length) for entry in column}
    else:
        read = read_card(card, length)
    assert read == {code: display(node.guess) for code, node in tree.root.next.items()}
    for page in [*pages, card]:
        assert_printable(page)


def test_large_print_leads_to_every_word_through_lists_within_lists():
    spec, opening = spec_of("abcdefghijkl", 4, 150, 9), ("zzza", "zzzb")
    tree = make_tree(replace(spec, guesses=(*spec.guesses, *opening), fixed=opening))
    pages = pages_of(pdf := render_sheet(tree, everything=True, large=True, paper="letter"))
    entries = read_tree(pages, 4)
    assert_leads_to(tree.guesses, entries, tree)
    assert_lists_are_sorted_and_short(entries, 50)
    assert {len(path) for path, entry in entries.items() if entry.number} == {2, 3}
    assert assert_marks_are_where_the_example_says(pdf, entries.values()) != [1]
    for page in pages:
        assert_printable(page, 12)
        headed = [e.number for column in columns(page, 4) for e in column if not e.code]
        span = "to".join(dict.fromkeys(headed[:1] + headed[-1:]))
        assert f"{span}page{page.page_number}of" in squeezed(spelled(page.chars))


def test_large_card_is_a_grid_where_that_fits_and_otherwise_a_list(raise_tree):
    [page] = pages_of(render_sheet(raise_tree, card=True, large=True, paper="letter"))
    assert_printable(page, 12)
    assert read_card(page, 5, 14) == {c: n.guess.upper() for c, n in raise_tree.root.next.items()}
    wide = random_tree("ǻmw", 5, 40)  # set in the serif font
    [page] = pages_of(pdf := render_sheet(wide, card=True, large=True))
    assert_printable(page, 12)
    assert "playthewordbesidethem" in key_text(pdf)


@pytest.mark.slow
@pytest.mark.parametrize("large", [False, True])
def test_sheets_of_the_shipped_tree(large):
    tree = load()
    pages = pages_of(pdf := render_sheet(tree, large=large))
    entries = read_tree(pages, 5)
    assert_leads_to(tree.answers, entries, tree)
    assert_lists_are_sorted_and_short(entries, 50 if large else 90)
    assert_marks_are_where_the_example_says(pdf, entries.values())
    for page in pages:
        assert_printable(page, 12 if large else 6.5)


def test_only_a_stored_tree_is_named_by_its_opener():
    tree = random_tree("abcd", 3, 30)
    assert "(guesstreesheetFILE--all--large," in key_text(render_sheet(tree, large=True))
    hard = stored.tree("crane", HARD)
    assert sheet_key.start_promise(hard, 3, " --all").endswith(
        "(guesstree sheet crane --hard --all)."
    )
    assert "FILE" in sheet_key.start_promise(replace(hard, weights=None), 3, "")


@pytest.mark.slow
def test_one_leaf_has_the_first_three_guesses_and_promises_what_they_win():
    tree = stored.tree("tarse")  # no stored tree needs more lines
    pages = pages_of(pdf := render_sheet(tree, depth=3, paper="letter"))
    assert len(pages) == 2
    entries, won = read_tree(pages, 5), []
    for answer in tree.answers:
        rows = tree.game(answer)[:3]
        codes = tuple(row.code for row in rows)
        read = [entries[codes[:turn]].word.lower() for turn in range(1, len(rows))]
        assert read == [row.guess for row in rows[1:]]
        won += [answer] * (answer in (tree.opener, *read))
    assert max(map(len, entries)) == 2
    share = sum(map(tree.weights.get, won)) / sum(tree.weights.values())
    for words in (f"this sheet wins {len(won):,} of the 3,297", f"about {share:.0%} of games"):
        assert squeezed(words) in key_text(pdf)
    assert_marks_are_where_the_example_says(pdf, entries.values())
    assert is_ours(pdf)
    for page in pages:
        assert_printable(page)


def test_other_depths():
    tree = random_tree("abcd", 4, 150)
    deepest = max(tree.statistics.worst, tree.other_statistics.worst)
    assert render_sheet(tree, depth=2) == render_sheet(tree, card=True)
    assert render_sheet(tree, depth=tree.statistics.worst) == render_sheet(tree)
    pdf = render_sheet(tree, depth=deepest - 1, everything=True)
    paths = {tuple(row.code for row in rows) for rows, _ in tree.root.walk()}
    assert set(read_tree(pages_of(pdf), 4)) == {p for p in paths if 0 < len(p) < deepest - 1}
    assert squeezed("does not promise to win them") in key_text(pdf)
    for options in ({"depth": 1}, {"depth": 3, "card": True}):
        with pytest.raises(InputError, match="--depth"):
            render_sheet(tree, **options)


@pytest.mark.parametrize("card", [False, True])
def test_each_coloured_tile_has_the_colour_of_its_sign(card):
    pdf = render_sheet(random_tree("abcd", 3, 30), card=card, colour=True)
    assert_tiles_are_coloured(pages_of(pdf)[0])


def test_an_example_never_passes_the_limit_where_its_marks_would_be_hidden():
    words = ("bills", "dills", "fills")
    root = Node("aahed", {"BBBBB": Node("bills", {"BGGGG": Node("fills")}), "BBBBY": Node("dills")})
    tree = Tree(root, words, ("aahed", *words), Rules(max_guesses=1))
    assert "Example" not in key_text(render_sheet(tree))


@pytest.mark.parametrize("large", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_deepest_tree_keeps_its_path_across_columns(large):
    letters = LATIN + "абвгдежзиклмнопрстуфхцчш"
    words = tuple(sorted(first + rest for first in letters for rest in ("12", "34", "56")))
    chains = {}
    for rest, code in ("12", "BGG"), ("34", "BBB"):
        node = None
        for first in letters[:0:-1]:
            node = Node(first + rest, {"BGG": node} if node else {})
        chains[code] = node
    tree = Tree(Node("a12", chains), words, words, Rules(max_guesses=50))
    assert tree.statistics.worst == 50
    pages = pages_of(render_sheet(tree, paper="letter", large=large))
    for page in pages:
        assert_printable(page)
    assert_leads_to(tree.statistics.lengths, read_tree(pages, 3), tree)


def test_late_guesses_and_rescue_branches_are_marked():
    tree = random_tree("abcd", 4, 120, limit=3)
    entries = read_tree(pages_of(render_sheet(tree, everything=True)), 4)
    games = [[row.code for row in tree.game(answer)] for answer in tree.answers]
    for_answers = {tuple(codes[:depth]) for codes in games for depth in range(len(codes))}
    assert {entry.mark for entry in entries.values()} == {"", "!", "◂"}
    assert any(entry.slanted for entry in entries.values())
    for path, entry in entries.items():
        assert (entry.mark == "!") == (len(path) >= 3)
        assert entry.slanted == (path not in for_answers)


def test_example_is_a_game_of_the_tree_and_is_marked():
    tree = random_tree("abcdef", 4, 150)
    pdf = render_sheet(tree)
    marked = [entry for entry in read_tree(pages_of(pdf), 4).values() if entry.mark == "◂"]
    *rows, last = tree.game(marked[-1].word.lower())
    assert [row.code for row in rows] == [entry.code for entry in marked]
    told = [f"play {guess.upper()} and get {code.replace('B', '·')}, so " for guess, code in rows]
    assert squeezed(f"{''.join(told)}play {last.guess.upper()}.") in key_text(pdf)


def test_each_sheet_promises_only_what_it_holds():
    tree = random_tree("abcdef", 4, 150)
    first, second = promise_of(tree)
    assert "cannot lose" in second
    narrowed = (
        f"{first} For the {len(tree.others)} other accepted words you need the full sheet "
        "(guesstree sheet FILE --all, where FILE holds this tree), which cannot lose."
    )
    assert squeezed(narrowed) in key_text(render_sheet(tree))
    assert squeezed(f"{first} {second} 1. Play") in key_text(render_sheet(tree, everything=True))
    card = key_text(render_sheet(tree, card=True))
    assert squeezed(f"only starts a game. The whole tree s{first[1:]} {second}") in card
    failing = replace(tree, rules=Rules(max_guesses=2))
    assert squeezed(f"It loses {len(tree.statistics.over(2))} answers.") in key_text(
        render_sheet(failing)
    )
    assert squeezed("cannot lose") not in key_text(render_sheet(failing))


def test_a_sheet_names_the_protected_words_only_for_the_paper_that_holds_them():
    protecting = Settings(fewest_losses=True, protect=ILLS[3:5])
    tree = replace(chain(ILLS[:8], ILLS[:3]), settings=protecting)
    wins = "wins all 5 words that it protects within 6 guesses."
    short = key_text(render_sheet(tree))
    assert squeezed(f"where FILE holds this tree): it {wins} 1. Play") in short
    whole = squeezed(f"It {wins} Of the 3 other accepted words it loses JILLS and MILLS.")
    assert whole in key_text(render_sheet(tree, everything=True))
    assert whole in key_text(render_sheet(tree, card=True))
    unprotected = key_text(render_sheet(replace(tree, settings=None)))
    assert squeezed("which solves 3 of them within 6 guesses.") in unprotected


@pytest.mark.parametrize("rules", [Rules(hard=True), Rules(ultra_hard=True)])
def test_a_sheet_keeps_to_its_mode_and_says_so(rules):
    tree = make_tree(replace(spec_of("abcdef", 4, 150), rules=rules))
    pdf = render_sheet(tree, everything=True)
    entries = read_tree(pages_of(pdf), 4)
    for word in tree.guesses:
        rows = [(w.lower(), score(w.lower(), word)) for w in follow(entries, tree.opener, word)]
        assert all(rules.mode.allows(guess, rows[:at]) for at, (guess, _) in enumerate(rows))
    for key in key_text(pdf), key_text(render_sheet(tree, card=True)):
        assert set(re.findall("(?:ultra-)?hardmode", key)) == {squeezed(str(rules.mode))}
        assert squeezed(f"Every word here keeps to {rules.mode}") in key
        assert squeezed("play words that fit all your colours so far") in key


def test_a_sheet_explains_a_weighted_average():
    assert "byhowlikely" in key_text(render_sheet(weighted()))
    assert "byhowlikely" not in key_text(render_sheet(replace(weighted(), weights=None)))


def test_markup_in_words_is_printed_as_it_is():
    words = tuple(sorted(["#panic()", "$x^2$_*a", '"\\n]/*<>', "---`~'@b"]))
    tree = make_tree(Spec(words, words, fixed=("#panic()",)))
    [page] = pages_of(render_sheet(tree))
    assert_leads_to(words, read_tree([page], 8), tree)


@pytest.mark.parametrize("letter", ["\U00030edd", "\u200b", "\u202e", "\x1b"])
def test_letter_that_cannot_be_drawn_is_refused(letter):
    words = ("ab", f"a{letter}")
    tree = Tree(Node("ab", {"GB": Node(words[1])}), words, words)
    with pytest.raises(InputError, match=f"U\\+{ord(letter):04X}"):
        render_sheet(tree)


@pytest.mark.parametrize("card", [False, True])
def test_tree_of_one_word(card):
    pdf = render_sheet(Tree(Node("cigar"), ("cigar",), ("cigar",)), card=card)
    assert len(pages_of(pdf)) == 1
    assert "playCIGAR." in key_text(pdf)


def test_no_card_has_the_same_word_in_every_cell():
    words = ("bumpy", "rebut", "sissy")
    tree = make_tree(
        Spec(words, tuple(sorted((*words, "cigar", "humph"))), fixed=("cigar", "humph"))
    )
    with pytest.raises(InputError, match="always HUMPH"):
        render_sheet(replace(tree, settings=None), card=True)


def test_unknown_paper(raise_tree):
    with pytest.raises(InputError, match="a4 or letter"):
        render_sheet(raise_tree, paper="a3")


def test_command_writes_the_same_bytes_as_the_library(run, tmp_path):
    tree = random_tree("abcdef", 4, 60)
    (tmp_path / "#x[.json").write_bytes(native.write(tree))
    assert (
        run(
            "sheet", "#x[.json", "--all", "--large", "--paper", "Letter", "-o", "a/b.pdf"
        ).returncode
        == 0
    )
    pdf = (tmp_path / "a" / "b.pdf").read_bytes()
    assert pdf == render_sheet(tree, everything=True, paper="letter", large=True)
    assert b"CreationDate" not in pdf


def test_command_defaults_to_the_shipped_tree(run, tmp_path):
    assert run("sheet", "--card").stdout == "Wrote card.pdf\n"
    assert len(pages_of((tmp_path / "card.pdf").read_bytes())) == 1


def test_command_names_a_short_sheet_apart_from_the_whole(run, tmp_path):
    (tmp_path / "t.json").write_bytes(native.write(tree := random_tree("abcd", 4, 150)))
    assert run("sheet", "t.json", "--depth", 3, "--color").stdout == "Wrote sheet-depth-3.pdf\n"
    assert (tmp_path / "sheet-depth-3.pdf").read_bytes() == render_sheet(tree, depth=3, colour=True)


@pytest.mark.parametrize(
    "arguments", [["absent.json"], ["t.json", "-o", "t.json"], ["t.json", "-o", "t.json/a.pdf"]]
)
def test_command_refuses_bad_files(run, tmp_path, arguments):
    content = native.write(random_tree("abc", 3, 9))
    (tmp_path / "t.json").write_bytes(content)
    result = run("sheet", *arguments)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert (tmp_path / "t.json").read_bytes() == content
