"""The history command."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from guesstree.cli.console import note, show, show_json
from guesstree.cli.options import Json
from guesstree.cli.progress import progress_bar
from guesstree.library.history import SOURCE
from guesstree.render.text.promise import count

commands = typer.Typer()


@commands.command(epilog="Example: guesstree history answers.csv")
def history(
    file: Annotated[
        Path, Argument(metavar="FILE", help="The file of date,word rows to make or add to.")
    ],
    source: Annotated[
        str, Option(metavar="URL", help="Where to ask for a day. {date} stands for YYYY-MM-DD.")
    ] = SOURCE,
    since: Annotated[
        str | None,
        Option(metavar="DATE", help="The first day to ask for. [default: the game's first day]"),
    ] = None,
    on: Annotated[
        str | None, Option(metavar="DATE", help="Stop before this day. [default: today]")
    ] = None,
    column: Annotated[
        str | None,
        Option(metavar="NAME", help="How to read FILE, as for --past, such as order=day-first."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Download the game's past answers for --past. It stops at yesterday, and prints no word."""
    from guesstree.library.history.updating import update_history

    try:
        with progress_bar() as progress:
            update = update_history(
                file, source=source, since=since, on=on, column=column, progress=progress, note=note
            )
    except KeyboardInterrupt:
        note(f"Any days fetched so far are in {file}. Run the same command to go on.")
        raise
    if as_json:
        show_json(update)
    elif update.last:
        done = f"Added {count(update.added, 'day')}." if update.added else "No day was missing."
        show(f"{done} {file} has {count(update.days, 'day')}, up to {update.last}.")
    else:
        show("There is no day to ask for yet, so nothing was written.")
