"""The options, each declared once: as a keyword of the library, and as a flag of the commands.

A function takes a group as `**options`, and `cli/options.py` makes a command's flags from the same
group. An option with no `Flag` is for the library only.
"""

from datetime import date
from typing import Annotated, Any, NamedTuple, TypedDict

from guesstree.model.progress import Note, Watcher
from guesstree.model.settings import StrategyName
from guesstree.reading import PastSource, WeightSource, WordSource


class Flag(NamedTuple):
    """An option's help, the name of its value, and its default. A switch has no value."""

    help: str
    metavar: str | None = None
    default: Any = None
    shown: str | bool = True
    """The default in words, where it depends on other things."""


def switch(text: str) -> Flag:
    return Flag(text, default=False)


def listing(text: str, shown: str | bool = True) -> Flag:
    return Flag(f"{text}, or a file.", "LIST", shown=shown)


ANSWERS = "The possible answers: classic, original, likely, daily, accepted"
GUESSES = "The words that the game accepts: accepted"
USUAL_GUESSES = "accepted if it holds every answer, else the answers"
POOL = "What may be guessed while answers remain: all, answers, candidates, familiar, plain"
AVOID = "Words to play only when no other word fits: offensive, none"
LIMIT = "The game's guess limit."
ENCODING = Flag("The encoding of files with no byte-order mark.", "NAME", shown="utf-8")
COLUMN = (
    "The column or array that holds a file's words. A,B names one for the answers and one for the "
    "guesses. For --weights or --past, give roles, as in weight=count or word=3,date=1."
)
FOLD = "Letters that count as one: accents, finals, or pairs such as ä=a,ö=o."
DAILY = (
    "For the real game: aim at the answers that it has not used, win every word that it might "
    "pick, and play plain words."
)
DAILY_TREES = "For the real game: take each opener's tree as build --daily makes it."
PROTECT = "The words besides the answers that must be won: answers, plausible, accepted"
USUAL_PROTECT = (
    "accepted; plausible with --daily; answers for the fewest losses in a hard mode or with "
    "--no-rescue"
)
PAST = (
    "The game's past answers, which seldom recur. Give a file to add to the bundled ones, `used` "
    "for the bundled ones alone, or `none`."
)
EFFORT = "With --guarantee, --fewest-losses or --daily, search N times as widely."
TIME_LIMIT = "End a search after this long, with the best tree found."


class FileOptions(TypedDict, total=False):
    encoding: Annotated[str | None, ENCODING]
    column: Annotated[str | None, Flag(COLUMN, "NAME")]
    length: Annotated[int | None, Flag("Take only the words of N letters from the lists.", "N")]
    fold: Annotated[str | None, Flag(FOLD, "LETTERS")]
    note: Note


class ListOptions(FileOptions, total=False):
    answers: Annotated[WordSource | None, listing(ANSWERS, "classic")]
    guesses: Annotated[WordSource | None, listing(GUESSES, USUAL_GUESSES)]
    pool: Annotated[WordSource | None, listing(POOL, "all")]
    avoid: Annotated[WordSource | None, listing(AVOID, "offensive for English, else none")]
    max_guesses: Annotated[int, Flag(LIMIT, "N", 6)]
    progress: Watcher


class GameOptions(ListOptions, total=False):
    hard: Annotated[bool, switch("Hard mode: every guess uses all hints so far.")]
    ultra_hard: Annotated[bool, switch("Ultra-hard mode: every guess fits all rows so far.")]
    jobs: Annotated[int | None, Flag("Threads for the exact search.", "N", shown="all cores")]
    memory: Annotated[float, Flag("The cap on the exact search's table of positions.", "MB", 1000)]


class PastOptions(TypedDict, total=False):
    past: Annotated[PastSource | None, Flag(PAST, "FILE")]
    on: Annotated[
        date | str | None, Flag("Leave out past answers from this day.", "DATE", None, "today")
    ]


class WeightOptions(GameOptions, PastOptions, total=False):
    weights: Annotated[WeightSource | None, Flag("How likely each answer is, by a number.", "FILE")]


class SampleOptions(WeightOptions, total=False):
    seed: Annotated[int, Flag("The seed for --strategy random and --sample.", "N", 0)]
    sample: Annotated[int | None, Flag("With entropy, weigh N random words for each guess.", "N")]


class DailyOptions(TypedDict, total=False):
    daily: Annotated[bool, switch(DAILY_TREES)]
    protect: Annotated[WordSource | None, listing(PROTECT, "as build --daily")]


class RankOptions(WeightOptions, DailyOptions, total=False):
    pass


class CompareOptions(SampleOptions, DailyOptions, total=False):
    pass


class BuildOptions(SampleOptions, total=False):
    daily: Annotated[bool, switch(DAILY)]
    strategy: Annotated[StrategyName, Flag("How each guess is chosen.", default="entropy")]
    guarantee: Annotated[bool, switch("Win every protected word within the limit, or fail.")]
    fewest_losses: Annotated[
        bool, switch("Always write a tree, and lose the fewest protected words.")
    ]
    protect: Annotated[WordSource | None, listing(PROTECT, USUAL_PROTECT)]
    rescue: Annotated[
        bool, Flag("Add branches for accepted words that are not answers.", None, True)
    ]
    effort: Annotated[int, Flag(EFFORT, "N", 1)]
    time_limit: Annotated[float | None, Flag(TIME_LIMIT, "SECONDS")]


class SiteOptions(PastOptions, total=False):
    encoding: Annotated[str | None, ENCODING]
    column: Annotated[str | None, Flag("The roles of the columns of --past.", "NAME")]
    jobs: Annotated[int | None, Flag("Trees to work on at a time.", "N", shown="all cores")]
    progress: Watcher
    note: Note


class CardCheckOptions(FileOptions, total=False):
    """These overrule what a file says of its own game."""

    answers: Annotated[WordSource | None, listing(ANSWERS, "the file's own")]
    guesses: Annotated[WordSource | None, listing(GUESSES, f"the file's own, else {USUAL_GUESSES}")]
    max_guesses: Annotated[int | None, Flag(LIMIT, "N", shown="the file's own, else 6")]


class CheckOptions(CardCheckOptions, total=False):
    hard: Annotated[
        bool | None, Flag("Require hard mode, and take that stored tree.", shown="as the file says")
    ]
    ultra_hard: Annotated[bool, switch("Require ultra-hard mode.")]


class PlayOptions(PastOptions, total=False):
    hard: Annotated[bool | None, Flag("Whether you play hard mode.", shown="as the tree")]
    ultra_hard: Annotated[bool, switch("You play ultra-hard mode.")]
    encoding: Annotated[str | None, ENCODING]
    column: Annotated[str | None, Flag("The roles of the columns of --past.", "NAME")]
    note: Note


def flags(group: type) -> dict[str, tuple[Any, Flag]]:
    """The type and the flag of each option in the group that has one."""
    kinds = group.__annotations__.items()
    return {
        name: (k.__origin__, k.__metadata__[0]) for name, k in kinds if hasattr(k, "__metadata__")
    }
