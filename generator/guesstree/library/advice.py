"""What to play next, and what the rows so far have shown."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import log2
from typing import TYPE_CHECKING

from guesstree.model.errors import InputError
from guesstree.model.mode import NORMAL, Mode, asked_for
from guesstree.model.progress import Note, ignore
from guesstree.model.results.advice import Advice, Slip, Step
from guesstree.model.rules import Row, fitting, is_win, score
from guesstree.model.settings import Settings
from guesstree.model.tree import Node, Statistics, Tree
from guesstree.model.words import Words, bundled, display, merged
from guesstree.reading.notation import parse_code

if TYPE_CHECKING:
    from guesstree.model.spec import Spec


def advise(
    tree: Tree,
    rows: Iterable[tuple[str, str]] = (),
    *,
    hard: bool | None = None,
    ultra_hard: bool = False,
    note: Note = ignore,
) -> Advice:
    """The advice after these (word, code) rows, in any case and any notation for codes.

    The words need not be the tree's. `hard` and `ultra_hard` give the player's mode, by default the
    tree's. Raises InputError for a row that cannot have been played.
    """
    board = _board(tree, rows)
    answers = _likeliest_first(tree)
    candidates, others, steps = answers, tree.others, []
    for row in board:
        step, candidates, others = _narrowed(row, candidates, others)
        steps.append(step)
    known = Advice(candidates, others, tuple(steps), max(tree.rules.max_guesses - len(board), 0))
    # On the tree, its own mode changes nothing, and a foreign tree's mode is slow to tell.
    mode = asked_for(hard, ultra_hard) or (tree.rules.mode if tree.follow(board) else tree.mode)
    illegal = (at for at, row in enumerate(board) if not mode.allows(row.guess, board[:at]))
    known = replace(known, illegal=tuple(illegal), mode=mode.name)
    if (candidates or others) and board and is_win(board[-1].code):
        return replace(known, solved=True)
    if not candidates:
        known = replace(known, slips=_slips(answers, board))
    if not candidates and not others:
        return known
    if node := followed(tree, mode, board):
        return _from_tree(known, tree, node)
    if not board:
        return replace(known, guess=tree.opener, source="tree")
    return _computed(tree, mode, board, known, note)


def followed(tree: Tree, mode: Mode, rows: Sequence[Row]) -> Node | None:
    """The node that the rows lead to, if the player's mode allows all the rest of its branch."""
    node = tree.follow(rows)
    is_legal = node and (mode in (NORMAL, tree.rules.mode) or node.keeps(mode, tuple(rows)))
    return node if is_legal else None


def playable(tree: Tree, typed: str) -> str:
    """The word in normal form, if the tree's game would take it."""
    word = tree.word(typed)
    if len(word) != tree.length:
        raise InputError(
            f"The word '{display(word)}' must have {tree.length} letters, not {len(word)}."
        )
    if word in tree.guesses:
        return word
    if tree.lists_all_words or not word.isprintable():
        raise InputError(f"{display(word)} is not an accepted word.")
    return word


def _likeliest_first(tree: Tree) -> Words:
    """The answers by falling weight. Equal ones keep their order."""
    weights = tree.weights
    return tuple(sorted(tree.answers, key=lambda w: -weights[w])) if weights else tree.answers


def _board(tree: Tree, rows: Iterable[tuple[str, str]]) -> list[Row]:
    board: list[Row] = []
    for word, code in rows:
        if board and is_win(board[-1].code):
            raise InputError(f"{display(board[-1].guess)} is all green, so no row can follow it.")
        node = tree.follow(board)  # a tree's own word is playable even if its list lacks it
        guess = node.guess if node and node.guess == tree.word(word) else playable(tree, word)
        board.append(Row(guess, parse_code(code, tree.length)))
    return board


def _narrowed(row: Row, candidates: Words, others: Words) -> tuple[Step, Words, Words]:
    """The step for a row, and the candidates and others that it leaves."""
    sizes = Counter(score(row.guess, word) for word in candidates)
    if not sizes[row.code]:
        sizes.update(score(row.guess, word) for word in others)
    candidates, others = tuple(fitting(candidates, [row])), tuple(fitting(others, [row]))
    before = sizes.total()
    bits = log2(before / sizes[row.code]) if sizes[row.code] else None
    expected = sum((size / before * log2(before / size) for size in sizes.values()), 0.0)
    return Step(*row, len(candidates), len(others), bits, expected), candidates, others


def _slips(answers: Words, board: Sequence[Row]) -> tuple[Slip, ...]:
    """Most answers first, then the latest row, the leftmost tile, and B, Y, G."""
    near: dict[tuple[int, int, str], list[str]] = {}
    for answer in answers:
        changes: list[tuple[int, int, str]] = []
        for number, (guess, entered) in enumerate(board):
            true = score(guess, answer)
            changes += [(number, at, true) for at, tile in enumerate(entered) if tile != true[at]]
            if len(changes) > 1:
                break
        if len(changes) == 1:
            near.setdefault(changes[0], []).append(answer)
    slips = [Slip(*change, tuple(words)) for change, words in near.items()]
    slips.sort(key=lambda s: (-len(s.candidates), -s.row, s.tile, "BYG".index(s.code[s.tile])))
    return tuple(slips)


def _from_tree(known: Advice, tree: Tree, node: Node) -> Advice:
    words, left = known.candidates or known.others, known.guesses_left
    if node is tree.root and "statistics" in vars(tree):  # a stored tree knows its figures
        ahead, late = tree.statistics, tree.statistics.over(left) + tree.other_statistics.over(left)
    else:
        ahead = Statistics({word: length for word in words if (length := _game_length(node, word))})
        late = _late(node, known.candidates + known.others, left)
    if ahead.solved == len(words):
        known = replace(known, average=ahead.weighted_average(tree.weights), worst=ahead.worst)
    late = tuple(sorted(late))
    is_sure = set(late).isdisjoint(words) if ahead.solved == len(words) else None
    return replace(known, guess=node.guess, source="tree", late=late, always_wins=is_sure)


def _game_length(node: Node, word: str) -> int:
    """The guesses that the tree takes for the word from this node, or 0 if it never finds it."""
    length = 1
    while node.guess != word:
        if (child := node.next.get(score(node.guess, word))) is None:
            return 0
        node, length = child, length + 1
    return length


def _late(node: Node, words: Words, limit: int) -> Words:
    """The words found after `limit` guesses. Only those that stand so deep need be played out."""
    level, deep = [node], set[str]()
    for _ in range(limit):
        level = [child for parent in level for child in parent.next.values()]
    for parent in level:
        deep.add(parent.guess)
        level += parent.next.values()
    return tuple(w for w in deep.intersection(words) if _game_length(node, w) > limit)


def _computed(tree: Tree, mode: Mode, rows: Sequence[Row], known: Advice, note: Note) -> Advice:
    """Off the tree. An avoided word is suggested only if it fits and no other kind does."""
    others = _familiar_first(tree, known.others)
    usual, fits = known.candidates or others, known.candidates + others
    words = fits if tree.avoided.issuperset(usual) else usual
    if known.guesses_left == 1 or len(words) <= 2:  # either of two tells them apart, with no search
        guess = next((word for word in words if word not in tree.avoided), words[0])
        is_sure: bool | None = len(words) <= known.guesses_left
        passed_over = guess != words[0]
    else:
        from guesstree.solver.suggesting import suggestion

        spec = _question(tree, mode, rows, words)
        guess, is_sure = suggestion(spec, note)
        passed_over = not tree.avoided.isdisjoint(spec.policy.pooled(words, spec.guesses))
        if passed_over:
            unbarred = replace(spec, settings=replace(spec.settings, avoid="none"))
            passed_over = suggestion(unbarred, note)[0] in tree.avoided.difference([guess])
    known = replace(known, passed_over=passed_over or words != usual, always_wins=is_sure)
    return replace(known, guess=guess, source="computed")


def _familiar_first(tree: Tree, words: Words) -> Words:
    """Of two unlisted words, the game would sooner pick FILLS than CILLS."""
    usual = bundled("familiar") if tree.guesses == bundled("accepted") else ()
    familiar = set(usual if tree.policy.pool_list is None else tree.policy.pool_list)
    return tuple(sorted(words, key=lambda word: word not in familiar))


def _question(tree: Tree, mode: Mode, rows: Sequence[Row], words: Words) -> "Spec":
    """How to find these words, with the tree's own pool list or else the familiar words."""
    from guesstree.model.spec import Spec

    usual = "familiar" if tree.guesses == bundled("accepted") else "all"
    pool = usual if tree.policy.pool_list is None else tree.policy.pool
    weights = {word: tree.weights.get(word, 0) for word in words} if tree.weights else {}
    return Spec(
        tuple(sorted(words)),
        merged(tree.guesses, (row.guess for row in rows)),
        replace(tree.rules, **mode.flags),
        Settings(pool=pool, avoid=tree.policy.avoid),
        rows=tuple(rows),
        weights=weights if any(weights.values()) else None,
    )
