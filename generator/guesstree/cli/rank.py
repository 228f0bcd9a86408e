"""The rank command."""

import typer

commands = typer.Typer()
