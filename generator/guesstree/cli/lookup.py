"""The commands that follow a tree: next, play and solve."""

import os
from pathlib import Path
from typing import Annotated, Any, Unpack

import typer
from typer.core import TyperCommand

from guesstree.cli.console import note, show, show_json
from guesstree.cli.options import TREE, Encoding, Hard, Json, TreeFile, shared
from guesstree.formats import load
from guesstree.library.advice import advise, playable
from guesstree.library.guide import Guide
from guesstree.library.keywords import PlayOptions
from guesstree.model.errors import GuesstreeError, InputError
from guesstree.model.rules import is_win
from guesstree.model.words import display
from guesstree.reading.notation import Suggester, is_tiles, likely_length, pair_up
from guesstree.render.text import advice as text

commands = typer.Typer()


class TakesCodes(TyperCommand):
    """A command whose arguments may start with dashes, as the codes `--gyg` and `-----` do.

    A leading space hides them from the option parser, which still refuses a mistyped option.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        shielded = [
            f" {arg}" if arg.startswith("-") and is_tiles(arg) and before != "--tree" else arg
            for before, arg in zip(["", *args], args, strict=False)
        ]
        return super().parse_args(ctx, shielded)


def typed_rows(
    parts: list[str], length: int | None = None, suggested: Suggester = lambda _rows: None
) -> list[tuple[str, str]]:
    """The arguments as rows. `--` is dropped, except where it is the code of a two-letter word."""
    length = length or likely_length(parts)
    kept: list[str] = []
    for part in parts:
        if part.strip() != "--" or (length == 2 and len(kept) % 2):
            kept.append(part)
    return pair_up(kept, length, suggested)


@commands.command("next", cls=TakesCodes)
@shared()
def next_guess(
    rows: Annotated[
        list[str] | None,
        typer.Argument(metavar="WORD CODE", help="Each word played, then its colours."),
    ] = None,
    tree_file: TreeFile = None,
    list_words: Annotated[bool, typer.Option("--list", help="List every word that fits.")] = False,
    as_json: Json = False,
    **options: Unpack[PlayOptions],
) -> None:
    """Give the next guess after the rows played so far.

    A code has one sign for each tile: B, 0, x, a dot or a dash for grey, Y or 1 for yellow, G or 2
    for green. Pasted rows work too. You may play any words. If you give colours with no word,
    they are for the word that the tree suggested.

    Example: guesstree next crane bbgbg
    """
    guide = Guide(tree_file, options | {"note": note})
    played = typed_rows(rows or [], guide.start.length, lambda rows: guide.advise(rows).guess)
    tree, advice = guide.tree(played), guide.advise(played)
    if as_json:
        show_json(text.as_json(advice))
    else:
        lists = text.word_lists(tree, advice) if list_words else []
        show(*text.board(advice), *lists, *text.verdict(tree, advice))
    if not advice.guess and not advice.solved:
        raise GuesstreeError(text.NO_WORD)


@commands.command()
@shared()
def play(
    opener: Annotated[
        str | None, typer.Argument(metavar="[WORD]", help="Your first word. [default: the tree's]")
    ] = None,
    tree_file: TreeFile = None,
    **options: Unpack[PlayOptions],
) -> None:
    """Play a game: type the colours that each guess gets, and see the next guess.

    If you played another word, type it before its colours. `undo` takes back a row, and `help`
    lists the rest.

    Example: guesstree play crane
    """
    from guesstree.cli.conversation import converse

    if opener and not opener.isalnum() and os.path.lexists(opener):
        raise InputError(f"To follow the tree in {opener}, put --tree before it.")
    converse(Guide(tree_file, options | {"note": note}), opener)


@commands.command()
def solve(
    word: Annotated[str, typer.Argument(metavar="WORD", help="The answer.")],
    tree_file: Annotated[
        Path | None, typer.Option("--tree", metavar="TREE", help=f"{TREE} [default: saint]")
    ] = None,
    hard: Hard = False,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Show the game that the tree plays when WORD is the answer.

    Example: guesstree solve shale --tree crane
    """
    tree = load(tree_file, encoding=encoding, hard=hard)
    if hard and not tree.mode.has_hints:
        raise InputError(f"{tree_file} is a tree for normal mode; leave out --hard.")
    answer = playable(tree, word)
    rows = tree.game(answer)
    solved = is_win(rows[-1].code)
    if as_json:
        show_json(
            {
                "word": answer,
                "guesses": [row.guess for row in rows],
                "codes": [row.code for row in rows],
                "solved": solved,
                "within_limit": solved and len(rows) <= tree.rules.max_guesses,
                "is_answer": answer in tree.answers,
            }
        )
    elif solved:
        advice = advise(tree, rows, hard=hard or None)
        show(*text.board(advice), *text.verdict(tree, advice))
    if not solved:
        path = " ".join(f"{display(guess)} {code}" for guess, code in rows)
        why = "" if answer in tree.answers else ", which is not one of its answers"
        raise GuesstreeError(f"The tree does not reach {display(answer)}{why}: it ends at {path}.")
