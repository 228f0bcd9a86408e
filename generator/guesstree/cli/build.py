"""The build command."""

import typer

commands = typer.Typer()
