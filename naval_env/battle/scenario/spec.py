"""The shape of a battle's scenario file. docs/scenarios.md describes each key."""

from __future__ import annotations

import re
from enum import IntEnum
from typing import Annotated, Any, cast

from pydantic import Field

from naval_env.battle.grid import Box
from naval_env.battle.names import parse_area, parse_square
from naval_env.battle.scenario.motives import Motivated
from naval_env.battle.state import MAX_FEATURES, MAX_MAP, MAX_MEMBERS
from naval_env.battle.terms import Current, Depth, Facing, Objective, Preset, Terrain, Wind
from naval_env.content.house_rules import preset_settings
from naval_env.content.library import ScenarioFile
from naval_env.content.models import Difficulty, Feet, Points, PostWord
from naval_env.errors import NavalError
from naval_env.files.document import as_word, quoted
from naval_env.files.values import (
    NOTHING,
    ONE_OR_MORE,
    Entry,
    Flag,
    Name,
    Word,
    look_up,
    member,
    number,
    parse_number,
    parsed,
)
from naval_env.records import NOBODY

SCALES = (15, 30, 60, 100)
LEAST_GAP = 180
MOST_GAP = 5000
LEAST_MAP = 10
_QUARTER = re.compile(r"(?i)\b(?:from )?(?:the )?((?:north|south|east|west)[\w-]*|[nsew]\b)")


def _parse_scale(value: Any) -> int:
    return look_up(
        parse_number(value, 0, 9999, "feet"),
        {str(feet): feet for feet in SCALES},
        "a scale in feet",
    )


def _parse_map(value: Any) -> tuple[int, int]:
    text = re.sub(r"\s*squares?$", "", str(value).strip().lower())
    sides = re.split(r"\s*(?:x|\u00d7|by)\s*", text, maxsplit=1)
    return parse_number(sides[0], LEAST_MAP, MAX_MAP), parse_number(sides[-1], LEAST_MAP, MAX_MAP)


def parse_gap(value: Any) -> tuple[int, int]:
    """SETUP-4: a distance, a range to draw from, or a preset's."""
    if as_word(value).upper() in Preset.__members__:
        value = preset_settings(Preset[as_word(value).upper()])["start_gap"]
    ends = re.split(r"(?<=\S)\s*(?:[-\u2013\u2014]|to)\s*", str(value).strip().lower(), maxsplit=1)
    least, most = (parse_number(end, LEAST_GAP, MOST_GAP, "feet") for end in (ends[0], ends[-1]))
    if least > most:
        raise NavalError(f"{quoted(value)} runs backwards: put the shorter distance first.")
    return least, most


def _parse_arrival(value: Any) -> int:
    if as_word(value) == "when_called":
        return NOBODY
    arrival = parse_number(re.sub(r"(?i)^round\s*", "", str(value)), 1, 999)
    return 0 if arrival == 1 else arrival


Compass = Annotated[
    Facing, member(Facing, n=Facing.NORTH, e=Facing.EAST, s=Facing.SOUTH, w=Facing.WEST)
]
Square = Annotated[tuple[int, int], parsed(parse_square)]
Rectangle = Annotated[Box, parsed(parse_area)]
Arrival = Annotated[int, parsed(_parse_arrival)]
Strength = Annotated[Wind, member(Wind)]
CrewQuality = Annotated[int, number(-10, 10)]

Feature: Any = cast(Any, IntEnum)("Feature", [*Terrain.__members__, "BOOM"], start=0)


class PersonSpec(Entry):
    """An officer, a PC or an NPC."""

    shorthand = "class"
    block: Word | None = Field(default=None, alias="class")
    name: Name | None = None
    ac: Difficulty | None = None
    hp: Points | None = None
    post: PostWord | None = None
    unit: Word | None = Field(default=None, alias="with")
    leads: Flag = False
    arrives: Arrival = 0


class OfficerSpec(Entry):
    """A change to one of the class's own officers, or 'none' to leave the post empty."""

    shorthand = "name"
    name: Name | None = None
    block: Word | None = Field(default=None, alias="class")
    ac: Difficulty | None = None
    hp: Points | None = None

    @property
    def is_vacant(self) -> bool:
        return self.name is not None and self.name.lower() in NOTHING


People = Annotated[list[PersonSpec], ONE_OR_MORE, Field(max_length=24)]


class MemberSpec(Motivated):
    """A vessel, a fort or a monster."""

    shorthand = "class"
    kind: Word = Field(alias="class")
    name: Name | None = None
    count: Annotated[int, number(1, 40)] = 1
    at: Square | None = None
    facing: Compass | None = None
    arrives: Arrival = 0
    marked: Flag = False
    hp: Points | None = None
    depth: Annotated[Depth, member(Depth)] | None = None
    quality: Word = "standard"
    crew_quality: CrewQuality = 4
    anchored: Flag = False
    weapons: dict[Word, Annotated[int, number(0, 32)]] = Field(default_factory=dict)
    crew: dict[Word, Annotated[int, number(0, 200)]] = Field(default_factory=dict)
    officers: dict[PostWord, OfficerSpec] = Field(default_factory=dict)
    party: People = Field(default_factory=list)
    npcs: People = Field(default_factory=list)


VESSEL_KEYS = (
    "quality",
    "crew_quality",
    "anchored",
    "weapons",
    "crew",
    "officers",
    "party",
    "npcs",
)
Members = Annotated[list[MemberSpec], ONE_OR_MORE, Field(max_length=MAX_MEMBERS)]


class WindSpec(Entry):
    """The seed draws from a list."""

    shorthand = "strength"
    source: Annotated[list[Compass], ONE_OR_MORE, Field(min_length=1)] = Field(
        default=[Facing.NORTH, Facing.SOUTH], alias="from"
    )
    strength: Annotated[list[Strength], ONE_OR_MORE, Field(min_length=1)] = Field(
        default=[Wind.MODERATE]
    )

    @classmethod
    def written_out(cls, words: str) -> dict[str, str]:
        """'north', 'strong' or 'strong, from the north'."""
        found = _QUARTER.search(words)
        if not found:
            return super().written_out(words)
        strength = (words[: found.start()] + words[found.end() :]).strip(" ,")
        said = {"from": found[1].lower().removesuffix("erly"), "strength": strength}
        return {key: word for key, word in said.items() if word}


class ObjectiveSpec(Entry):
    shorthand = "kind"
    kind: Annotated[Objective, member(Objective)] = Objective.DESTROY
    edge: Compass | None = None
    area: Rectangle | None = None


class FeatureSpec(Entry):
    shorthand = "kind"
    kind: Annotated[
        int,
        member(
            Feature,
            iceberg=Feature.ISLET,
            wreckage=Feature.WEED,
            rip=Feature.WEED,
            seaweed=Feature.WEED,
        ),
    ]
    at: Rectangle | None = None
    flows: Compass | None = None
    strength: Annotated[Current, member(Current)] = Current.MODERATE


class AmbushSpec(Entry):
    by: Name
    target: Name


class BattleSpec(ScenarioFile):
    preset: Annotated[Preset, member(Preset)] | None = None
    scale: Annotated[int, parsed(_parse_scale)] = 30
    map: Annotated[tuple[int, int], parsed(_parse_map)] | None = None
    start_gap: Annotated[tuple[int, int], parsed(parse_gap)] | None = None
    stagger: Feet = 0
    wind: WindSpec = Field(default_factory=WindSpec)
    rain: Flag = False
    objective: ObjectiveSpec = Field(default_factory=ObjectiveSpec)
    ambush: AmbushSpec | None = None
    terrain: Annotated[list[FeatureSpec], ONE_OR_MORE, Field(max_length=MAX_FEATURES)] = Field(
        default_factory=list
    )
    rules: Any = None
    red: Annotated[Members, Field(min_length=1)]
    blue: Annotated[Members, Field(min_length=1)]
    neutral: Members = Field(default_factory=list)
