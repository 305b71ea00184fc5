"""One ship outside a battle, and what it carries from one game to the next."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from naval_env.battle.roster import living
from naval_env.battle.scenario.combatants import Muster
from naval_env.battle.scenario.spec import MemberSpec
from naval_env.battle.state import Battle, Vessel
from naval_env.battle.stock import is_working_unit
from naval_env.battle.terms import Preset
from naval_env.content.house_rules import store_rules
from naval_env.content.library import Library
from naval_env.files.document import Misplaced
from naval_env.game import Side
from naval_env.records import Int16, Record

SCALE = 30


class Ship(Record):
    """The battle's own record of a vessel, with its working units as a head count."""

    name: Int16
    label: Int16
    crew: Int16
    vessel: Vessel


def pack_ship(spec: MemberSpec, library: Library, labels: list[str]) -> NDArray[Any]:
    """An array of one Ship, built exactly as a battle would build it."""
    battle = Battle.blank()
    battle.sea.scale = SCALE
    store_rules(battle.rules, Preset.DUEL)
    agent = Muster(battle, labels, library).add_member(Side.RED, spec)
    if agent.vessel < 0 or battle.vessels[agent.vessel].fort:
        raise Misplaced("this must be a ship.", "class")
    packed = Ship.array(1)
    packed["vessel"] = battle.vessels[agent.vessel]
    ship = packed[0]
    ship.name, ship.label = agent.name, agent.label
    company = [a for a in battle.agents[: battle.count.agents] if a.hp > 0]
    ship.crew = sum(living(battle, unit) for unit in company if is_working_unit(battle, unit))
    return packed


@dataclass(frozen=True)
class Carried:
    """A ship as it stands when one game hands it to another."""

    spec: MemberSpec
    parts: tuple[int, ...]
    """The HP of each of its vessel's parts, hull first."""
    crew: int
    crew_quality: int
    lost: bool = False
