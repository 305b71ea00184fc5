"""`naval replay`."""

import typer

app = typer.Typer()
