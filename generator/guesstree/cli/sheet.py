"""The sheet command."""

import typer

commands = typer.Typer()
