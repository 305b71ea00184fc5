"""The command line."""

import sys

import typer

from naval_app.commands import compare, content, odds, play, replay, table, tax, train
from naval_env.errors import NavalError

USER_ERROR = 2

app = typer.Typer(
    help="D&D 5e naval combat: watch battles, compare captains and train new ones.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for commands in (play, table, odds, content, replay, tax, compare, train):
    app.add_typer(commands.app)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app()
    except NavalError as error:
        print(f"naval: {error}", file=sys.stderr)
        sys.exit(USER_ERROR)
