"""STORM-35: stopping for a battle with a monster, and coming back from it."""

from __future__ import annotations

from naval_env.battle.morale import change_quality
from naval_env.battle.terms import PartSlot
from naval_env.compiler import rule
from naval_env.storm.events import EventKind
from naval_env.storm.harm import batter, reduce_crew
from naval_env.storm.state import Storm
from naval_env.storm.terms import Stage, Station
from naval_env.table import note


@rule
def meet_monster(storm: Storm) -> None:
    request, vessel = storm.request, storm.ship.vessel
    if not storm.handovers:
        batter(storm, PartSlot.HULL, storm.rules.monster_damage)
        return
    request.crew = storm.ship.crew
    for slot in range(vessel.part_count):
        request.parts[slot] = vessel.parts[slot].hp
    storm.stage, storm.station = Stage.HANDOVER, Station.CAPTAIN
    note(storm.table, EventKind.BATTLE, amount=request.monster, against=request.gap)


@rule
def leave_monster(storm: Storm) -> None:
    """The ship comes back with no more of anything than she went in with."""
    request, ship = storm.request, storm.ship
    vessel = ship.vessel
    for slot in range(vessel.part_count):
        vessel.parts[slot].hp = max(min(vessel.parts[slot].hp, request.parts[slot]), 0)
    reduce_crew(storm, max(min(ship.crew, request.crew), 0))
    change_quality(vessel, 0)
    storm.stage = Stage.LULL
    note(storm.table, EventKind.RESUMED, amount=vessel.parts[PartSlot.HULL].hp, against=ship.crew)
