"""`naval eval`."""

from typing import Annotated

import typer
from typer import Argument, Option

from naval_app.commands.options import POLICY, SCENARIO, Handovers, Json

app = typer.Typer()


@app.command("eval")
def evaluate(
    a: Annotated[str, Argument(help=POLICY)],
    b: Annotated[str, Argument(help="Its opponent.")],
    scenario: Annotated[str, Option(help=SCENARIO)] = "duel",
    games: Annotated[int, Option(min=1, help="Games in all: each seed is played twice.")] = 1000,
    seed: Annotated[int, Option(help="The first seed.")] = 0,
    handovers: Handovers = None,
    as_json: Json = False,
) -> None:
    """Score A against B on a fixed list of seeds, with sides swapped."""
    from naval_app.compare import compare

    compare(a, b, scenario, games, seed, handovers, as_json)
