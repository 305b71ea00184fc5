"""`naval table`."""

import typer

app = typer.Typer()
