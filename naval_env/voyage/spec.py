"""The shape of a voyage's scenario file. docs/rules/voyage.md describes each key."""

from __future__ import annotations

import re
from typing import Annotated, Any

from pydantic import Field

from naval_env.battle.scenario.spec import MemberSpec
from naval_env.content.library import ScenarioFile
from naval_env.content.models import Bonus
from naval_env.errors import NavalError
from naval_env.files.document import quoted
from naval_env.files.values import ONE_OR_MORE, Entry, Name, member, number, parse_number, parsed
from naval_env.table import MAX_SEATS
from naval_env.voyage.actions import POINTS
from naval_env.voyage.hexes import MAX_SIDE
from naval_env.voyage.numbers import MAX_GOLD
from naval_env.voyage.state import MAX_PORTS, MAX_SHIPS
from naval_env.voyage.terms import Heading, Season

LEAST_SIDE = 10


def _parse_pair(value: Any, between: str, least: int, most: int) -> tuple[int, int]:
    text = re.sub(r"\s*hex(es)?$", "", str(value).strip().lower())
    ends = re.split(rf"(?<=\d)\s*(?:{between})\s*", text, maxsplit=1)
    return parse_number(ends[0], least, most), parse_number(ends[-1], least, most)


def _parse_distance(value: Any) -> tuple[int, int]:
    least, most = _parse_pair(value, "[-\u2013]|to", 1, 2 * MAX_SIDE)
    if least > most:
        raise NavalError(f"{quoted(value)} runs backwards: put the shorter distance first.")
    return least, most


Size = Annotated[
    tuple[int, int], parsed(_parse_pair, between="x|\u00d7|by", least=LEAST_SIDE, most=MAX_SIDE)
]
_HEADINGS = dict(zip(POINTS, Heading, strict=True)) | {
    f"{heading.name[:5]}_{heading.name[5:]}".lower(): heading for heading in Heading
}
HeadingWord = Annotated[Heading, member(Heading, **_HEADINGS)]
SeasonWord = Annotated[Season, member(Season, fall=Season.AUTUMN)]
Amount = Annotated[int, number(0, 999)]


class OfficerSpec(Entry):
    """A skill that is not given is the house's."""

    shorthand = "name"
    name: Name | None = None
    wind_caster: Annotated[int, number(1, 20)] | None = None
    """Their level."""
    influence: Bonus | None = None
    finesse: Bonus | None = None
    might: Bonus | None = None
    lore: Bonus | None = None
    examination: Bonus | None = None
    naturecraft: Bonus | None = None
    perception: Bonus | None = None


class SeaSpec(Entry):
    """How the seed is to draw a chart."""

    shorthand = "size"
    size: Size = (40, 40)
    land: Annotated[int, number(1, 30, "percent")] = 10
    distance: Annotated[tuple[int, int], parsed(_parse_distance)] = (24, 32)
    uncharted: Annotated[int, number(0, 20)] = 3
    way_ports: Annotated[int, number(0, MAX_PORTS - 1)] = 1


class StoresSpec(Entry):
    days: Amount = 6
    repairs: Amount = 3
    gold: Annotated[int, number(0, MAX_GOLD, "gp")] = 100
    prisoners: Amount = 0
    cargo: Annotated[int, number(0, 99)] = 0


def _usual_officers() -> list[OfficerSpec]:
    return [OfficerSpec(), OfficerSpec(wind_caster=5), OfficerSpec(), OfficerSpec()]


class VoyageSpec(ScenarioFile):
    ship: Annotated[list[MemberSpec], ONE_OR_MORE, Field(min_length=1, max_length=MAX_SHIPS)]
    hold: Any = None
    officers: Annotated[
        list[OfficerSpec], ONE_OR_MORE, Field(min_length=2, max_length=MAX_SEATS)
    ] = Field(default_factory=_usual_officers)
    stores: StoresSpec = Field(default_factory=StoresSpec)
    season: Annotated[list[SeasonWord], ONE_OR_MORE, Field(min_length=1)] = Field(
        default=list(Season)
    )
    wind_to: Annotated[list[HeadingWord], ONE_OR_MORE, Field(min_length=1)] = Field(
        default=list(Heading)
    )
    sea: SeaSpec | None = None
    chart: Annotated[list[str], ONE_OR_MORE, Field(min_length=1, max_length=MAX_SIDE)] | None = None
    hostile: MemberSpec = Field(default_factory=lambda: MemberSpec.model_validate("caravel"))
    monster: MemberSpec = Field(default_factory=lambda: MemberSpec.model_validate("giant_shark"))
    handovers: Any = None
    rules: Any = None
