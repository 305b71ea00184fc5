"""The command line. Each command imports its work when it runs, so that --help is instant."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from naval_env.errors import NavalError

USER_ERROR = 2

app = typer.Typer(
    help="D&D 5e naval combat: watch battles, compare captains and train new ones.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

_SCENARIO = "A built-in scenario, such as duel, or a scenario file."
_POLICY = "random, scripted, hard, a doctrine, or a checkpoint's .onnx file."
Json = Annotated[bool, Option("--json", help="Print one JSON document and nothing else.")]
PlayedOut = Annotated[bool, Option(help="Play out the storms, chases and battles that it meets.")]
Handovers = Annotated[
    bool | None,
    Option(
        help="Have scripted play out the storms, chases and battles that a game meets, rather than"
        " use the quick stand-ins.",
        show_default="as the scenario says",
    ),
]


class Method(StrEnum):
    PPO = "ppo"
    IMITATE = "imitate"


@app.command()
def play(
    scenario: Annotated[str, Argument(help=_SCENARIO)] = "duel",
    red: Annotated[
        str, Option(help=f"Who commands the attacker, or your ship: {_POLICY}")
    ] = "hard",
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


@app.command("eval")
def evaluate(
    a: Annotated[str, Argument(help=_POLICY)],
    b: Annotated[str, Argument(help="Its opponent.")],
    scenario: Annotated[str, Option(help=_SCENARIO)] = "duel",
    games: Annotated[int, Option(min=1, help="Games in all: each seed is played twice.")] = 1000,
    seed: Annotated[int, Option(help="The first seed.")] = 0,
    handovers: Handovers = None,
    as_json: Json = False,
) -> None:
    """Score A against B on a fixed list of seeds, with sides swapped."""
    from naval_app.compare import compare

    compare(a, b, scenario, games, seed, handovers, as_json)


@app.command()
def forecast(
    scenario: Annotated[str, Argument(help=_SCENARIO)],
    red: Annotated[str, Option(help=f"Who plays red, or the crew: {_POLICY}")] = "scripted",
    blue: Annotated[str, Option(help="Who plays blue.")] = "scripted",
    games: Annotated[int, Option(min=1, help="How many times to play it.")] = 1000,
    seed: Annotated[int, Option(help="The first seed.")] = 0,
    handovers: PlayedOut = True,
    as_json: Json = False,
) -> None:
    """Give the odds in a battle, a storm, a chase or a voyage."""
    from naval_app.odds import show_forecast

    show_forecast(scenario, red, blue, games, seed, handovers, as_json)


@app.command()
def tax(
    crew: Annotated[str, Option(metavar="N", help="All the ships' crew sizes, added up.")],
    party: Annotated[str, Option(metavar="N", help="How many of them are the party.")],
    gold: Annotated[str, Option(metavar="GP", help="What was gained.")],
    wage: Annotated[str, Option(metavar="SP", help="A hired hand's pay for a day.")] = "3",
    as_json: Json = False,
) -> None:
    """Work out the hired crew's share of a gain."""
    from naval_env.tax import CrewTax

    account = CrewTax(crew, party, wage)
    due = account.add(gold)
    if as_json:
        print(
            json.dumps({"tax_gp": float(due), "hands": account.hands, "rate": float(account.rate)})
        )
        return
    print(f"{account.hands:,} hired hands take {account.rate:,} gp in every 100.")
    print(f"Their share is {due:,} gp, which leaves the party {account.net - due:,} gp.")


@app.command()
def train(
    scenario: Annotated[
        list[str] | None,
        Option(
            help=f"{_SCENARIO} Imitation takes several, or the word battles.", show_default="duel"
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


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app()
    except NavalError as error:
        print(f"naval: {error}", file=sys.stderr)
        sys.exit(USER_ERROR)
