"""A tree file as a Tree that is fit to be written out again."""

from dataclasses import replace

from guesstree.files import StrPath
from guesstree.formats.reading import played_words
from guesstree.model.errors import GuesstreeError
from guesstree.model.settings import Search
from guesstree.model.tree import Tree
from guesstree.model.words import bundled, merged, name_some
from guesstree.verifier.checks import Given, check, chosen_lists, chosen_rules


def sound_tree(path: StrPath | None, given: Given) -> Tree:
    """The tree, held to the same lists and rules as by `verify`.

    Any problem is an error except games that are too long, which every format shows as they are.
    """
    reading, note = given.read(path), given.note
    answer_list, guess_list = chosen_lists(reading, given)
    is_unlisted = reading.guesses is None and guess_list != bundled("accepted")
    knows_guesses = given.guesses is not None or (reading.knows_guesses and not is_unlisted)
    if not knows_guesses:
        guess_list = merged(played_words(reading.root), answer_list)
        note("The game's accepted words are unknown, so the promise covers the answers alone.")
    report = check(reading, answer_list, guess_list, chosen_rules(reading, given))
    if fatal := [problem for problem in report.problems if problem.kind != "too deep"]:
        asked = report.rules.mode
        is_own = asked == reading.rules.mode or not asked.has_hints
        mode, flag = ("", "") if is_own else (f" in {asked}", f" --{asked.name}")
        raise GuesstreeError(
            f"{path or 'The shipped tree'} is invalid{mode}, so nothing was written. "
            f"{fatal[0].masking(report.avoided)} `guesstree verify{flag}` lists every problem."
        )
    if late := [problem.words[0] for problem in report.problems]:
        named = name_some(late, hidden=report.avoided)
        note(f"The tree needs more than {report.rules.max_guesses} guesses for {named}.")
    if reading.weights and not report.weights:
        note("The file's weights are for its own answers, so they are left out.")
    tree = Tree(
        reading.root,
        answer_list,
        guess_list,
        report.rules,
        reading.settings,
        report.search,
        report.weights,
        knows_guesses,
    )
    if (answer_list, guess_list, tree.rules) == (reading.answers, reading.guesses, reading.rules):
        return tree
    # How the tree was built, and what was proved of it, held for another game.
    return replace(tree, settings=None, search=Search())
