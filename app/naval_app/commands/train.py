"""`naval train`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from naval_app.commands.options import SCENARIO, Handovers, Json
from naval_env.errors import NavalError

app = typer.Typer()


class Method(StrEnum):
    PPO = "ppo"
    IMITATE = "imitate"


@app.command()
def train(
    scenario: Annotated[
        list[str] | None,
        Option(
            help=f"{SCENARIO} Imitation takes several, or the word battles.", show_default="duel"
        ),
    ] = None,
    method: Annotated[Method, Option(help="MaskablePPO, or imitating scripted.")] = Method.PPO,
    opponent: Annotated[
        list[str] | None,
        Option(
            help="Whom PPO plays. Each further one joins when it wins most games.",
            show_default="random and scripted",
        ),
    ] = None,
    minutes: Annotated[float, Option(min=0.01, max=1e6, help="How long to train.")] = 10,
    steps: Annotated[int | None, Option(min=1, help="Decisions to learn from, instead.")] = None,
    seed: int = 0,
    out: Annotated[
        Path | None,
        Option(help="The .onnx file to write.", show_default="a new one in checkpoints/"),
    ] = None,
    force: Annotated[bool, Option("--force", help="Let --out replace a checkpoint.")] = False,
    logs: Annotated[Path, Option(help="The folder for TensorBoard's logs.")] = Path("runs"),
    games: Annotated[int, Option(min=0, help="Games for each result on the card.")] = 200,
    handovers: Handovers = None,
    as_json: Json = False,
) -> None:
    """Train a captain and export it as a checkpoint. Ctrl-C stops early and still exports."""
    try:
        from naval_app.training import train_captain
        from naval_training.run import Plan
    except ModuleNotFoundError as missing:
        advice = "In Naval's folder, run: pip install '.[train]'"
        raise NavalError(f"training needs {missing.name}, from the train extra. {advice}") from None

    plan = Plan(
        method.value, scenario or ["duel"], opponent or [], minutes, steps, seed, games, handovers
    )
    train_captain(plan, out, force, logs, as_json)
