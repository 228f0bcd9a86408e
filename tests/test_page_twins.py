"""The page's scripts against Python's, on the usual game and on others."""

import json
import random
from dataclasses import replace

import pytest

from browser import PHONE, TREE
from guesstree import build
from guesstree.library.advice import advise
from guesstree.model.mode import MODES
from guesstree.model.rules import Row, Rules, is_win, score
from guesstree.model.settings import Settings
from guesstree.model.spec import Spec
from guesstree.model.tree import Node, Tree
from guesstree.model.words import bundled, display, normalise
from guesstree.reading.notation import SPELLINGS
from guesstree.render.page.page import render_page
from guesstree.solver.trees import make_tree
from shared_rows import ROWS, SHARES, SKIPPED

pytest_plugins = ["browser"]

ADVISE = f"""([boards, mode]) => {{
    {TREE}
    return JSON.parse(JSON.stringify(boards.map((board) => {{
        const rows = board.map(([guess, code]) => ({{ guess, code }}));
        const advice = advise(tree, rows, mode);
        const isLast = advice.fits && !advice.solved && advice.guessesLeft === 1;
        const guess = advice.node?.guess ?? (isLast ? lastGuess(tree, advice) : null);
        const {{ ahead }} = advice.steps.at(-1);
        const words = [...advice.candidates, ...advice.others];
        return {{
            exact: [
                guess, advice.solved, advice.node !== null, advice.guessesLeft,
                advice.candidates.join(" "),
                tree.guesses.filter(Set.prototype.has, new Set(advice.others)).join(" "),
                advice.slips.map((slip) => [slip.row, slip.tile, slip.code, slip.candidates]),
                advice.node === null ? [] : lateWords(advice, words),
            ],
            close: [
                ahead?.average, ahead?.worst,
                ...advice.steps.flatMap((step) => [step.bits, step.expectedBits]),
            ],
        }};
    }})));
}}"""


def invented_tree(letters, length, *, hard=False, rescue=True, limit=50):
    chance = random.Random(length)
    words = sorted({"".join(chance.choices(letters, k=length)) for _ in range(150)})
    settings = Settings(rescue=rescue)
    return make_tree(Spec(tuple(words[::2]), tuple(words), Rules(hard, limit), settings))


def careless_game(tree, chance):
    """The first rows of a game in which any word may be the wrong one and any tile a slip."""
    answer = chance.choice(chance.choice([tree.answers, tree.guesses]))
    rows = []
    for _ in range(chance.randint(1, 4)):
        node = tree.follow(rows)
        guess = node.guess if node and chance.random() < 0.75 else chance.choice(tree.guesses)
        code = list(score(guess, answer))
        if chance.random() < 0.2:
            code[chance.randrange(len(code))] = chance.choice("BYG")
        rows.append(Row(guess, "".join(code)))
        if is_win(rows[-1].code):
            break
    return rows


def assert_same_advice(page, tree, games):
    """The guesses that the page searches for are in test_page_search.py."""
    chance = random.Random(0)
    boards = [careless_game(tree, chance) for _ in range(games)]
    shown = page.evaluate(ADVISE, [[list(map(list, rows)) for rows in boards], tree.mode.name])
    sources = set()
    for rows, theirs in zip(boards, shown, strict=True):
        ours = advise(tree, rows)
        sources.add(ours.source)
        theirs["exact"][-1].sort()
        is_searched = ours.source == "computed" and ours.guesses_left != 1
        assert theirs["exact"] == [
            *(
                None if is_searched else ours.guess,
                ours.solved,
                ours.source == "tree",
                ours.guesses_left,
            ),
            *(" ".join(ours.candidates), " ".join(ours.others)),
            [[slip.row, slip.tile, slip.code, list(slip.candidates)] for slip in ours.slips],
            list(ours.late),
        ], rows
        bits = [value for step in ours.steps for value in (step.bits, step.expected_bits)]
        assert theirs["close"] == pytest.approx([ours.average, ours.worst, *bits]), rows
    assert sources == {"tree", "computed", None}


def test_the_scorer_and_look_up_agree_on_every_accepted_word(open_page, raise_page, raise_tree):
    games = open_page(raise_page).page.evaluate(
        f"""() => {{
            {TREE}
            const address = (word) => writeHash({{ rows: gameOf(tree.root, word) }});
            return tree.guesses.map(address).join(" ");
        }}"""
    )
    assert games.split() == [
        "#" + ".".join(part for row in raise_tree.game(word) for part in row)
        for word in raise_tree.guesses
    ]


def test_every_mode_allows_the_same_guesses(open_page, raise_page):
    """Half of the codes are ones that no word gives, as after a slip."""
    chance, cases = random.Random(0), []
    for _ in range(4000):
        answer, word, *played = ("".join(chance.choices("abc𐐨", k=4)) for _ in range(4))
        rows = [Row(guess, score(guess, answer)) for guess in played[: chance.randint(1, 2)]]
        if chance.random() < 0.5:
            rows[0] = Row(played[0], "".join(chance.choices("BBYG", k=4)))
        cases.append((word, rows))
    allowed = open_page(raise_page).page.evaluate(
        """(text) => Object.fromEntries(MODES.map((mode) => [mode, JSON.parse(text).map(
            ([word, rows]) => +!ignoredHint(mode, word, rows)
        ).join("")]))""",
        json.dumps([(word, [row._asdict() for row in rows]) for word, rows in cases]),
    )
    assert allowed == {
        name: "".join(str(int(mode.allows(word, rows))) for word, rows in cases)
        for name, mode in MODES.items()
    }
    assert 20 < allowed["ultra-hard"].count("1") < allowed["hard"].count("1")


def test_advice_agrees_with_weights(open_page):
    tree, chance = invented_tree("abcdef", 4), random.Random(2)
    weights = {word: chance.choice([0, 0.25, 1, 1, 30]) for word in tree.answers}
    tree = replace(tree, rules=Rules(max_guesses=3), weights=weights)
    assert_same_advice(open_page(render_page(tree)).page, tree, 300)


def test_notation_agrees(open_page, raise_page):
    page = open_page(raise_page).page
    for tile, signs in SPELLINGS.items():
        assert page.evaluate("(signs) => readTiles(signs)", signs) == [tile] * len(signs)
    for word in [
        "KİRAZ",
        " Straße",
        "suen\u0303o",
        "ΟΔΟΣ",
        "οδός",
        "ılık",
        "Ｒａｉｓｅ",
        "J\u030c",
        "𐐀𐐁",
    ]:
        both = page.evaluate("(word) => [normalise(word), display(normalise(word))]", word)
        assert both == [normalise(word), display(normalise(word))]


def test_shared_rows_are_read_alike(open_page, raise_page):
    player = open_page(raise_page)
    read = player.page.evaluate("(lines) => lines.map((l) => readRow(l, 5))", [*ROWS, *SKIPPED])
    expected = [{"word": word, "code": "BYBGB"} for word in ROWS.values()]
    assert read == expected + [None] * len(SKIPPED)
    for share, rows in SHARES.items():
        for text in (share, " ".join(share.split())):
            read = player.page.evaluate("(text) => readShare(text, 5)", text)
            assert [(row["word"], row["code"]) for row in read] == rows
    player.paste("Wordle 2,100 3/6\n⬛🟨⬛🟩⬛ >!SAINT!< (30)\nSkill 90/99")
    assert player.address == "saint.BYBGB"


def test_advice_agrees_on_the_usual_game(open_page, raise_page, raise_tree):
    assert_same_advice(open_page(raise_page).page, raise_tree, 50)


@pytest.mark.parametrize(
    ("letters", "length", "options"),
    [
        pytest.param("abcdefghijkl", 2, {}, marks=pytest.mark.slow),
        ("añßüeé", 4, {"hard": True}),
        ("абвгд", 6, {"rescue": False, "limit": 5}),
        ("日ｱ𐐨𐐩", 7, {"hard": True, "rescue": False}),
        ("אבג", 10, {}),
        pytest.param("wmq", 10, {}, marks=pytest.mark.slow),
    ],
)
def test_other_games(open_page, letters, length, options):
    tree = invented_tree(letters, length, **options)
    player = open_page(render_page(tree), size=PHONE)
    hardest = max(tree.answers, key=tree.statistics.lengths.get)
    assert player.finish(hardest, player.type) == tree.game(hardest)
    player.page.reload()
    assert "Solved" in player.turn
    assert_same_advice(player.page, tree, 100)
    for view in ("/card", "/explore"):
        player.visit(view)
        assert player.fits_across()
    if tree.rules.hard:
        assert "Every guess is legal in hard mode" in player.text("#verified-facts")


@pytest.mark.parametrize(("hard", "limit"), [(False, 3), (True, 4)])
def test_advice_agrees_where_many_words_are_avoided(open_page, hard, limit):
    chance = random.Random(limit)
    words = sorted({"".join(chance.choices("abcdeñ𐐨ｱ", k=3)) for _ in range(150)})
    tree = build(answers=words[::3], guesses=words, hard=hard, max_guesses=50)
    avoid = tuple(word for word in words if chance.random() < 0.6)
    tree = replace(tree, rules=Rules(hard, limit), settings=Settings(avoid=avoid))
    assert_same_advice(open_page(render_page(tree)).page, tree, 600)


def test_a_probe_is_explained_when_one_answer_is_left(open_page):
    probe = Node("bcx", {"YBB": Node("abz"), "BYB": Node("acz"), "BBB": Node("adz")})
    words = ("abz", "acz", "adz", "azz", "bcx")
    tree = Tree(Node("azz", {"GBG": probe}), ("abz", "azz"), words)
    player = open_page(render_page(tree), "azz.GBG")
    assert player.word == "bcx"
    assert "One answer fits, ABZ, but so do 2 other accepted words" in player.turn


def test_a_list_of_answers_alone_refuses_no_word(open_page):
    words = bundled("classic")[:50]
    player = open_page(render_page(make_tree(Spec(words, words))))
    player.choose("guano")
    player.page.reload()
    assert player.word == "guano"
    player.visit("gua%1Bo")
    assert "not an accepted word" in player.text("#link-error")


def test_markup_in_words_stays_text(open_page):
    marked = [
        "</script>",
        "</title>a",
        "<!--<scri",
        "<img src>",
        "$data&lt;",
        "a.b/c#%2e",
        "\"\\'`{}$$_",
    ]
    for opener in marked[:3] + marked[-1:]:
        words = tuple(sorted(marked))
        tree = make_tree(Spec(words, words, fixed=(opener,)))
        player = open_page(render_page(tree))
        assert player.page.title() == f"{display(opener)} · guesstree"
        answer = marked[marked.index(opener) - 1]
        assert player.finish(answer, player.type) == tree.game(answer)
        player.visit(player.address + "/explore")
        assert player.page.locator("img, main script").count() == 0
        assert player.page.locator("script").count() == 3
        assert display(opener) in player.text("#explore-view h2 >> nth=0")
