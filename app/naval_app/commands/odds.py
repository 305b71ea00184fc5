"""`naval forecast`."""

from typing import Annotated

import typer
from typer import Argument, Option

from naval_app.commands.options import POLICY, SCENARIO, Json, PlayedOut

app = typer.Typer()


@app.command()
def forecast(
    scenario: Annotated[str, Argument(help=SCENARIO)],
    red: Annotated[str, Option(help=f"Who plays red, or the crew: {POLICY}")] = "scripted",
    blue: Annotated[str, Option(help="Who plays blue.")] = "scripted",
    games: Annotated[int, Option(min=1, help="How many times to play it.")] = 1000,
    seed: Annotated[int, Option(help="The first seed.")] = 0,
    handovers: PlayedOut = True,
    as_json: Json = False,
) -> None:
    """Give the odds in a battle, a storm, a chase or a voyage."""
    from naval_app.odds import show_forecast

    show_forecast(scenario, red, blue, games, seed, handovers, as_json)
