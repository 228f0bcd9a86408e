"""The flags that several commands share. Most are made from the library's keywords."""

from collections.abc import Callable
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args

from typer import Argument, Option

from guesstree.library.keywords import ENCODING, Flag, flags

Command = TypeVar("Command", bound=Callable[..., None])

TYPES = dict.fromkeys(("LIST", "DATE", "FILE"), str | None)
"""What is typed, where the library takes more than that."""


def _option(name: str, flag: Flag) -> Any:
    names = [f"--{name.replace('_', '-')}"] if flag.default is False else []  # with no --no-NAME
    shown = "" if isinstance(flag.shown, bool) else f" [default: {flag.shown}]"
    return Option(*names, metavar=flag.metavar, help=flag.help + shown)


def shared(**shown: str) -> Callable[[Command], Command]:
    """Give a command a flag for each keyword of its `**options`. `shown` has its own defaults."""

    def with_flags(command: Command) -> Command:
        *own, options = signature(command).parameters.values()
        for name, (kind, flag) in flags(*get_args(options.annotation)).items():
            option = _option(name, flag._replace(shown=shown.get(name, flag.shown)))
            kind = Annotated[TYPES.get(flag.metavar or "", kind), option]
            own.append(
                Parameter(name, Parameter.KEYWORD_ONLY, default=flag.default, annotation=kind)
            )
        vars(command)["__signature__"] = signature(command).replace(parameters=own)
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in own}
        return command

    return with_flags


def output(metavar: str, text: str) -> Any:
    return Option("--out", "-o", metavar=metavar, help=text)


def word_list(text: str, metavar: str = "[WORD]...") -> Any:
    return Argument(metavar=metavar, help=text)


Encoding = Annotated[str | None, _option("encoding", ENCODING)]
TREE = "A tree in any format, or an opener with a stored tree."
TreeArgument = Annotated[Path | None, Argument(metavar="TREE", help=f"{TREE} [default: saint]")]
TreeFile = Annotated[
    Path | None,
    Option("--tree", metavar="TREE", help=f"{TREE} [default: that of the first word, else saint]"),
]
Hard = Annotated[bool, Option("--hard", help="Take an opener's stored tree for hard mode.")]
Certificate = Annotated[
    Path | None,
    Option(metavar="FILE", help="Check that this certificate proves the tree optimal, and say so."),
]
Paper = Annotated[Literal["a4", "letter"], Option(case_sensitive=False, help="The paper's size.")]
Colour = Annotated[bool, Option("--colour", "--color", help="Print the tiles in colour.")]
Large = Annotated[bool, Option("--large", help="Large print, with no type under 12 points.")]
Force = Annotated[bool, Option("--force", help="Replace a file that guesstree did not write.")]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
