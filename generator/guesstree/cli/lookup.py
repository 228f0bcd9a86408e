"""The lookup command."""

import typer

commands = typer.Typer()
