"""What to play next, and what the rows so far have shown."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from math import log2

from guesstree.model.errors import InputError
from guesstree.model.mode import NORMAL, Mode, asked_for
from guesstree.model.results.advice import Advice, Slip, Step
from guesstree.model.rules import Row, fitting, is_win, score
from guesstree.model.tree import Node, Statistics, Tree
from guesstree.model.words import Words, display
from guesstree.reading.notation import parse_code


def advise(
    tree: Tree,
    rows: Iterable[tuple[str, str]] = (),
    *,
    hard: bool | None = None,
    ultra_hard: bool = False,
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
    node = tree.follow(board)
    # On the tree, its own mode changes nothing, and a foreign tree's mode is slow to tell.
    mode = asked_for(hard, ultra_hard) or (tree.rules.mode if node else tree.mode)
    illegal = (at for at, row in enumerate(board) if not mode.allows(row.guess, board[:at]))
    known = replace(known, illegal=tuple(illegal), mode=mode.name)
    if (candidates or others) and board and is_win(board[-1].code):
        return replace(known, solved=True)
    if not candidates:
        known = replace(known, slips=_slips(answers, board))
    if not candidates and not others:
        return known
    if node and (mode in (NORMAL, tree.rules.mode) or node.keeps(mode, tuple(board))):
        return _from_tree(known, node, tree.weights)
    if not board:
        return replace(known, guess=tree.opener, source="tree")
    return _computed(tree, mode, board, known)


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


def _from_tree(known: Advice, node: Node, weights: Mapping[str, float] | None) -> Advice:
    words = known.candidates or known.others
    ahead = Statistics({word: length for word in words if (length := _game_length(node, word))})
    if ahead.solved == len(words):
        known = replace(known, average=ahead.weighted_average(weights), worst=ahead.worst)
    late = _late(node, known.candidates + known.others, known.guesses_left)
    return replace(known, guess=node.guess, source="tree", late=late)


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
    return tuple(sorted(w for w in deep.intersection(words) if _game_length(node, w) > limit))


def _computed(tree: Tree, mode: Mode, rows: Sequence[Row], known: Advice) -> Advice:
    """Off the tree. An avoided word is suggested only if it fits and no other kind does."""
    usual, fits = known.candidates or known.others, known.candidates + known.others
    barred = tree.avoided.difference(fits) if tree.avoided.issuperset(fits) else tree.avoided
    words = tuple(sorted(fits)) if barred.issuperset(usual) else usual
    if known.guesses_left == 1 or len(words) <= 2:  # either of two tells them apart, with no numpy
        best, guess = words[0], next(word for word in words if word not in barred)
    else:
        best, guess = _most_informative(tree, mode, rows, words, barred)
    passed_over = guess != best or words != usual
    return replace(known, guess=guess, source="computed", passed_over=passed_over)


def _most_informative(
    tree: Tree, mode: Mode, rows: Sequence[Row], words: Words, barred: Set[str]
) -> tuple[str, str]:
    """The legal guess with the most expected bits about `words`, and the best that is not barred.

    Ties go to one of the words.
    """
    from guesstree.solver.heuristics.information import most_informative
    from guesstree.solver.matrix import Scorer

    scorer = Scorer(tree.guesses)
    legal = scorer.legal(scorer.indices(tree.guesses), mode, rows)
    targets = scorer.indices(sorted(words))
    best = tree.guesses[most_informative(scorer, targets, legal)]
    if best not in barred:
        return best, best
    allowed = legal[[tree.guesses[index] not in barred for index in legal]]
    return best, tree.guesses[most_informative(scorer, targets, allowed)]
