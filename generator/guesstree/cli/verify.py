"""The verify command."""

import typer

commands = typer.Typer()
