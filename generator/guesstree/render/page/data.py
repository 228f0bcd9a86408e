"""The trees of a page, as the JSON that viewer/game/catalogue.js reads."""

from collections.abc import Sequence

import orjson

from guesstree.formats.packed import already_packed, pack
from guesstree.formats.reading import played_words
from guesstree.model.alphabet import folded_letters
from guesstree.model.conditions import folding
from guesstree.model.limits import GAME_GUESSES
from guesstree.model.tree import Tree
from guesstree.model.words import Spelled, Words, bundled, display, is_right_to_left, merged
from guesstree.render.text.promise import promise_of, protected_words


def promise_text(tree: Tree) -> str:
    return " ".join([*promise_of(tree), *folding(tree.rules)])


def page_data(trees: Sequence[Tree], *, installs: bool) -> str:
    """For trees that share their lists. It holds no `<`, so no word can end its script element."""
    first = trees[0]
    lists = first.answers + first.others, first.guesses
    unpacked = [tree.root for tree in trees if not already_packed(tree.root, *lists)]
    table = merged(first.guesses, *map(played_words, unpacked))
    kinds = dict.fromkeys(first.others, "o") | dict.fromkeys(first.answers, "a")
    answers, others = (tuple(word for word in table if kinds.get(word) == kind) for kind in "ao")
    words = answers + others
    preferences: list[dict[str, object]] = []
    entries = []
    for tree in trees:
        if (own := _preferences(tree, table, answers)) not in preferences:
            preferences.append(own)
        branches = already_packed(tree.root, words, table) or pack(tree.root, words, table)
        entries.append({**entry(tree), "preferences": preferences.index(own), "branches": branches})
    data = {
        "words": "".join(table),
        "kinds": "".join(kinds.get(word, "p") for word in table),  # answer, other, or only played
        "listsAllWords": first.lists_all_words,
        "alphabet": {
            "fold": {chr(a): b for a, b in folded_letters(first.rules.fold).items()},
            "hasDotlessI": first.alphabet.has_dotless_i,
            "hasJamo": first.alphabet.has_jamo,
            "isRightToLeft": is_right_to_left(first.opener),
            "shown": [(word, display(word)) for word in table if isinstance(word, Spelled)],
        },
        "installs": installs,
        "preferences": preferences,
        "trees": entries,
    }
    return orjson.dumps(data).decode().replace("<", r"\u003c")


def entry(tree: Tree) -> dict[str, object]:
    """What the page says of a tree before it unpacks it."""
    limit = min(tree.rules.max_guesses, GAME_GUESSES)
    return {
        "opener": tree.opener,
        "mode": tree.mode.name,
        "limit": tree.rules.max_guesses,
        "promise": promise_text(tree),
        "average": round(tree.weighted_average, 3),
        "lostAnswers": len(tree.statistics.lost(limit)),
        "lostOthers": len(tree.other_statistics.lost(limit)),
        **({"protects": protected_words(tree.objective)} if _protects_a_list(tree) else {}),
        "isOptimal": tree.search.optimal,
        "isBestOpener": tree.search.best_opener,
        **({"checked": tree.checked} if tree.checked else {}),
    }


def _protects_a_list(tree: Tree) -> bool:
    return tree.objective.protect not in ("answers", "accepted")


def _preferences(tree: Tree, table: Words, answers: Words) -> dict[str, object]:
    """Off the tree, the pool is the tree's own list, or else that of `guesstree best`."""
    usual = bundled("familiar") if tree.guesses == bundled("accepted") else tree.guesses
    pool = {*(usual if tree.policy.pool_list is None else tree.policy.pool_list), *answers}
    protected = set(tree.protected if _protects_a_list(tree) else ())
    used, weights = set(tree.used), [float((tree.weights or {}).get(word, 0)) for word in answers]
    levels = {weight: at for at, weight in enumerate(dict.fromkeys(weights))}
    marks = ((word in pool) + 2 * (word in protected) + 4 * (word in used) for word in table)
    return {
        "marks": "".join(map(str, marks)),
        "historyDay": tree.history_day,
        "avoided": sorted(tree.avoided.intersection(table)),
        # Most answers share a few weights, so each gives the number of its own.
        "weights": tree.weights and {"levels": [*levels], "of": [levels[one] for one in weights]},
    }
