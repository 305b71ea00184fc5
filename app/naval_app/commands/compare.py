"""`naval eval`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from naval_app.commands.options import POLICY, SCENARIO, Handovers, Json

app = typer.Typer()
Workers = Annotated[
    int | None,
    Option(min=1, help="Cores to use. The results do not depend on it.", show_default="all"),
]


@app.command("eval")
def evaluate(
    policies: Annotated[
        list[str], Argument(metavar="A B [C ...]", help=f"Each is one of: {POLICY}")
    ],
    scenario: Annotated[
        list[str] | None,
        Option(
            help=f"{SCENARIO} Or battles, all, or a folder of files. Repeat it for several.",
            show_default="duel",
        ),
    ] = None,
    games: Annotated[
        int, Option(min=1, help="For each pair in each scenario. A seed is played twice.")
    ] = 1000,
    seed: Annotated[int, Option(help="The first seed.")] = 0,
    workers: Workers = None,
    out: Annotated[
        list[Path] | None,
        Option(help="Save the results as .json or .csv, or a plot as .png, .svg or .pdf."),
    ] = None,
    force: Annotated[bool, Option("--force", help="Let --out replace a file.")] = False,
    handovers: Handovers = None,
    as_json: Json = False,
) -> None:
    """Score A against B on a fixed list of seeds, with sides swapped. More make a round robin."""
    from naval_app.compare import compare, report

    found = compare(
        policies, scenario or ["duel"], games, seed, workers, handovers, out or [], force
    )
    report(found, as_json, out or [], force)
