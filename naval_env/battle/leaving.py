"""Breaking off without reaching the map's edge, as the battles of a storm and a chase allow."""

from __future__ import annotations

from naval_env.battle.grid import feet_between
from naval_env.battle.removal import abandon, escape
from naval_env.battle.roster import member_at
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Kind, Status
from naval_env.compiler import rule
from naval_env.game import Side
from naval_env.records import NOBODY


@rule
def drive_off_monsters(battle: Battle) -> None:
    """STORM-35."""
    for index in range(battle.count.members):
        monster = member_at(battle, index)
        hurt = 100 * monster.hp <= battle.rules.monsters_leave_at * monster.max_hp
        if monster.kind == Kind.MONSTER and monster.status == Status.ACTIVE and hurt:
            abandon(battle, monster)
            escape(battle, monster, NOBODY)


@rule
def is_pursued(battle: Battle, quarry: Agent) -> bool:
    for index in range(battle.count.members):
        pursuer = member_at(battle, index)
        if pursuer.side == Side.RED and pursuer.status == Status.ACTIVE:
            if feet_between(battle, pursuer, quarry) <= battle.rules.escape_distance:
                return True
    return False


@rule
def slip_away(battle: Battle) -> None:
    """At a round's end, when both have had their move: blue's ships that are far enough off."""
    for index in range(battle.count.members):
        ship = member_at(battle, index)
        if ship.side == Side.BLUE and ship.kind == Kind.VESSEL and ship.status == Status.ACTIVE:
            if not battle.vessels[ship.vessel].anchored and not is_pursued(battle, ship):
                escape(battle, ship, NOBODY)
