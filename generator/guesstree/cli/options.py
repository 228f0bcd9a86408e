"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

ANSWERS = "The possible answers: classic, original, likely, daily, accepted, or a file."
POOL = "What may be guessed while answers remain: all, answers, candidates, familiar, or a file."

Answers = Annotated[str, Option(metavar="LIST", help=ANSWERS)]
Guesses = Annotated[
    str | None,
    Option(
        metavar="LIST",
        help="The words that the game accepts: accepted, or a file. "
        "[default: accepted if it holds every answer, else the answers]",
    ),
]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="The encoding of files with no byte-order mark. [default: utf-8]"),
]
Column = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="The column or array that holds a file's words. A,B names one for the answers and "
        "one for the guesses. For --weights or --past, give roles, as in weight=count or "
        "word=3,date=1.",
    ),
]
Length = Annotated[
    int | None, Option(metavar="N", help="Take only the words of N letters from the lists.")
]
Fold = Annotated[
    str | None,
    Option(
        metavar="LETTERS",
        help="Letters that count as one: accents, finals, or pairs such as ä=a,ö=o.",
    ),
]
TreeFile = Annotated[
    Path | None,
    Option("--tree", metavar="FILE", help="A tree in any format. [default: the shipped tree]"),
]
Hard = Annotated[bool, Option("--hard", help="Hard mode: every guess uses all hints so far.")]
MaxGuesses = Annotated[int, Option(metavar="N", help="The game's guess limit.")]
GuessPool = Annotated[str, Option(metavar="LIST", help=POOL)]
Avoid = Annotated[
    str,
    Option(
        metavar="LIST",
        help="Words to play only when no other word fits: offensive, none, or a file.",
    ),
]
Weights = Annotated[
    Path | None,
    Option(metavar="FILE", help="How likely each answer is: a word and a number in each row."),
]
Past = Annotated[
    Path | None,
    Option(metavar="FILE", help="The game's past answers, which seldom come again."),
]
On = Annotated[
    str | None,
    Option(metavar="DATE", help="Use only the past answers before this day. [default: today]"),
]
Seed = Annotated[int, Option(metavar="N", help="The seed for --strategy random and --sample.")]
Sample = Annotated[
    int | None,
    Option(metavar="N", help="With entropy, weigh only N random words of the pool for each guess."),
]
Jobs = Annotated[
    int | None, Option(metavar="N", help="Threads for the exact search. [default: all cores]")
]
Memory = Annotated[
    float, Option(metavar="MB", help="The cap on the exact search's table of positions.")
]
Certificate = Annotated[
    Path | None,
    Option(metavar="FILE", help="Check that this certificate proves the tree optimal, and say so."),
]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
