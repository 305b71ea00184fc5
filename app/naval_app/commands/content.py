"""`naval new`, `naval check` and `naval import`."""

import typer

app = typer.Typer()
