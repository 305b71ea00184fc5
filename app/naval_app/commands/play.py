"""`naval play` and `naval order`."""

from typing import Annotated

import typer
from typer import Argument, Option

from naval_app.commands.options import POLICY, SCENARIO, Json, PlayedOut

app = typer.Typer()


@app.command()
def play(
    scenario: Annotated[str, Argument(help=SCENARIO)] = "duel",
    red: Annotated[str, Option(help=f"Who commands the attacker, or your ship: {POLICY}")] = "hard",
    blue: Annotated[str, Option(help="Who commands the defender, or your foes.")] = "scripted",
    seed: Annotated[int | None, Option(help="Repeat a game. A new one by default.")] = None,
    rounds: Annotated[
        int | None, Option(min=1, help="Stop after this many rounds, segments or watches.")
    ] = None,
    maps: Annotated[bool, Option(help="Draw maps and charts as it goes.")] = True,
    handovers: PlayedOut = True,
    as_json: Json = False,
) -> None:
    """Play a battle, a storm, a chase or a voyage and narrate it, with the dice shown."""
    from naval_app.play import play_game

    play_game(scenario, red, blue, seed, rounds, maps, handovers, as_json)
