"""VOYAGE-35, and stopping for another game to be played."""

from __future__ import annotations

from naval_env.battle.terms import PartSlot
from naval_env.compiler import rule
from naval_env.table import roll
from naval_env.voyage.chart import travel
from naval_env.voyage.checks import is_manned, is_stressed, station_check
from naval_env.voyage.endings import loss
from naval_env.voyage.events import EventKind, Motion, Purpose, tell
from naval_env.voyage.repairs import batter, missing
from naval_env.voyage.state import Voyage
from naval_env.voyage.stores import stow
from naval_env.voyage.terms import (
    CAPTAIN,
    FACES,
    HOURS,
    Ending,
    Foe,
    Goods,
    Handover,
    Stage,
    Station,
)

OFF_COURSE_MILES = 100


@rule
def hand_over(voyage: Voyage, game: int) -> None:
    request = voyage.request
    request.game, request.foe = game, voyage.watch.foe
    request.wind = voyage.wind
    request.stressed, request.temporary_hp = is_stressed(voyage), voyage.condition.temporary_hp
    request.hurricane = voyage.sky.hurricane
    request.hours = HOURS + 1 - voyage.watch.hour if game == Handover.STORM else 0
    request.lost = request.caught = False
    request.distance = request.miles_off_course = 0
    voyage.stage = Stage.HANDOVER
    tell(voyage, EventKind.HANDED_OVER, game)


@rule
def fight(voyage: Voyage) -> None:
    tell(voyage, EventKind.FIGHT, voyage.watch.foe)
    if voyage.handovers and voyage.setup.switches.battle:
        hand_over(voyage, Handover.BATTLE)
    else:
        batter(voyage, voyage.rules.fight_damage)
        voyage.stage = Stage.END_WATCH


@rule
def evade(voyage: Voyage) -> None:
    foe = voyage.watch.foe
    dc = roll(voyage.table, CAPTAIN, Purpose.PURSUIT, 1, 20, voyage.rules.foe_bonus) + 1
    if station_check(voyage, Station.PILOT, Purpose.EVADE, dc) >= dc:
        tell(voyage, EventKind.EVADED, foe)
        voyage.stage = Stage.END_WATCH
    elif foe == Foe.SHIP and voyage.handovers and voyage.setup.switches.chase:
        hand_over(voyage, Handover.CHASE)
    else:
        fight(voyage)


@rule
def roll_encounter(voyage: Voyage) -> None:
    watch, rules = voyage.watch, voyage.rules
    total = roll(voyage.table, CAPTAIN, Purpose.ENCOUNTER, 1, 20, watch.luck)
    if total <= max(rules.monster_up_to, rules.hostile_up_to):
        watch.foe = Foe.MONSTER if total <= rules.monster_up_to else Foe.SHIP
        tell(voyage, EventKind.ENCOUNTER, watch.foe)
        if is_manned(voyage, Station.LOOKOUT) and watch.lookout > roll(
            voyage.table, CAPTAIN, Purpose.STEALTH, 1, 20, rules.foe_bonus
        ):
            voyage.stage = Stage.ENCOUNTER
        else:
            fight(voyage)
    elif total >= rules.flotsam_from:
        tell(voyage, EventKind.FLOTSAM)
        tell(voyage, EventKind.GAINED, Goods.FOOD, stow(voyage, Goods.FOOD, rules.flotsam_days))
        repairs = stow(voyage, Goods.REPAIRS, rules.flotsam_repairs)
        tell(voyage, EventKind.GAINED, Goods.REPAIRS, repairs)


@rule
def resume(voyage: Voyage) -> None:
    """The ship and the request's outcome have been written in from outside."""
    request, condition = voyage.request, voyage.condition
    game, request.game = request.game, Handover.NONE
    left = min(request.temporary_hp, condition.temporary_hp, missing(voyage, PartSlot.HULL))
    condition.temporary_hp = max(left, 0)
    voyage.stage = Stage.CHORES if game == Handover.STORM else Stage.END_WATCH
    if loss(voyage) != Ending.NONE:
        return
    vessel = voyage.ship.vessel
    hull = vessel.parts[PartSlot.HULL].hp
    tell(voyage, EventKind.RESUMED, vessel.crew_quality, hull, 0, voyage.ship.crew)
    if game == Handover.STORM:
        travel(voyage, Motion.BLOWN, voyage.wind.heading, request.distance)
        astray = request.miles_off_course * voyage.rules.off_course_hexes // OFF_COURSE_MILES
        if astray > 0:
            heading = roll(voyage.table, CAPTAIN, Purpose.PUSH, 1, FACES) - 1
            travel(voyage, Motion.BLOWN, heading, min(astray, OFF_COURSE_MILES))
    elif game == Handover.CHASE and request.caught:
        fight(voyage)
