"""The shape of a storm's scenario file. docs/rules/storm.md describes each key."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import Field, model_validator

from naval_env.battle.scenario.spec import MemberSpec
from naval_env.content.library import ScenarioFile
from naval_env.content.models import Bonus
from naval_env.files.values import NOTHING, ONE_OR_MORE, Entry, Flag, Name, Word, member, number
from naval_env.storm.state import MAX_DRAWS
from naval_env.storm.terms import Severity, Sign, Station, Talent

StationWord = Annotated[
    Station,
    member(Station, mate=Station.FIRST_MATE, boatswain=Station.BOSUN, pilot=Station.HELMSMAN),
]
SeverityWord = Annotated[
    Severity,
    member(Severity, light=Severity.MILD, moderate=Severity.STANDARD, fierce=Severity.FEROCIOUS),
]
Urgency = Annotated[int, number(0, 1000, "percent")]
_DRAWN = Field(min_length=1, max_length=MAX_DRAWS)


class StationSpec(Entry):
    """An officer, a bare modifier, or 'none' for an empty station."""

    shorthand = "modifier"
    name: Name | None = None
    modifier: Bonus | None = None
    skills: dict[Annotated[Talent, member(Talent)], Bonus] = Field(default_factory=dict)
    tempest_disadvantage: Flag = False
    empty: Flag = False

    @model_validator(mode="before")
    @classmethod
    def _read_none(cls, data: Any) -> Any:
        vacant = isinstance(data, str) and data.strip().lower() in (*NOTHING, "empty")
        return {"empty": "yes"} if vacant else data


class StormSpec(ScenarioFile):
    ship: Annotated[list[MemberSpec], ONE_OR_MORE, _DRAWN]
    parts: dict[Word, Annotated[int, number(0, 9999)]] = Field(default_factory=dict)
    officers: dict[StationWord, StationSpec] = Field(default_factory=dict)
    severity: Annotated[list[SeverityWord], ONE_OR_MORE, _DRAWN] = [Severity.STANDARD]  # noqa: RUF012
    urgency: Annotated[list[Urgency], ONE_OR_MORE, _DRAWN] = [30]  # noqa: RUF012
    sign: Annotated[Sign, member(Sign)] | None = None
    warning: Annotated[int, number(0, 48)] | None = None
    additions: Flag = False
    handovers: Flag = False
    monster: MemberSpec = Field(default_factory=lambda: MemberSpec.model_validate("giant octopus"))
    rules: Any = None
