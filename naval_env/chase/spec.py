"""The shape of a chase's scenario file. docs/rules/chase.md describes each key."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import Field

from naval_env.battle.scenario.spec import MemberSpec
from naval_env.battle.terms import Preset
from naval_env.chase.sailing import BAND_LIMITS, band_at
from naval_env.chase.state import Band
from naval_env.content.library import ScenarioFile
from naval_env.errors import NavalError
from naval_env.files.values import (
    ONE_OR_MORE,
    Flag,
    Word,
    member,
    number,
    parse_member,
    parse_number,
    parsed,
)
from naval_env.tax import DEFAULT_WAGE, parse_coppers

MOST_LISTED = 12
MOST_SPEED = 200


def _parse_start(value: Any) -> Band:
    """CHASE-1, CHASE-2: a band, or a distance."""
    if str(value).strip().lstrip("+-")[:1].isdigit():
        band = band_at(parse_number(value, 0, 99_999, "feet"))
    else:
        band = parse_member(value, Band)
    if band == Band.ESCAPING:
        raise NavalError(f"the chase would be over already: start within {BAND_LIMITS[-1]} ft.")
    return band


def _parse_wage(value: Any) -> str:
    parse_coppers(value, "sp")
    return str(value)


class ShipSpec(MemberSpec):
    """A battle's vessel, with a flat speed or the wear of a voyage if it has them."""

    speed: Annotated[int, number(0, MOST_SPEED, "feet")] | None = None
    parts: dict[Word, Annotated[int, number(0, 30_000)]] = Field(default_factory=dict)
    hands: Annotated[int, number(0, 9999)] | None = None


Ships = Annotated[list[ShipSpec], ONE_OR_MORE, Field(min_length=1, max_length=MOST_LISTED)]


class ChaseSpec(ScenarioFile):
    pursuer: Ships
    quarry: Ships
    start: Annotated[Band, parsed(_parse_start)] = Band.MEDIUM
    preset: Annotated[Preset, member(Preset)] = Preset.DUEL
    wage: Annotated[str, parsed(_parse_wage)] = str(DEFAULT_WAGE)
    handovers: Flag = False
    rules: Any = None
    battle_rules: Any = None
