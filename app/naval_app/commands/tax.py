"""`naval tax`."""

import json
from typing import Annotated

import typer
from typer import Option

from naval_app.commands.options import Json

app = typer.Typer()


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
