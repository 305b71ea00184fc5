"""What every game that a voyage hands over to is given, and gives back."""

from __future__ import annotations

from naval_env.battle.scenario.spec import MemberSpec
from naval_env.battle.state import Battle
from naval_env.battle.terms import Facing, PartSlot, Wind, bits
from naval_env.game import Side
from naval_env.handovers.carrying import Carried, from_ship, into_battle, into_ship, ship_of
from naval_env.handovers.packing import named
from naval_env.voyage.loading import VoyageScenario
from naval_env.voyage.state import Voyage
from naval_env.voyage.terms import Breeze, Foe, Heading

WINDS = {Breeze.CALM: Wind.CALM, Breeze.LIGHT: Wind.MODERATE, Breeze.HEAVY: Wind.STRONG}
"""A voyage's light wind and a battle's moderate one each give a ship her ordinary speed."""
BLOWS_FROM = {
    Heading.NORTH: Facing.SOUTH,
    Heading.NORTHEAST: Facing.WEST,
    Heading.SOUTHEAST: Facing.WEST,
    Heading.SOUTH: Facing.NORTH,
    Heading.SOUTHWEST: Facing.EAST,
    Heading.NORTHWEST: Facing.EAST,
}


def own_ship(scenario: VoyageScenario, voyage: Voyage) -> MemberSpec:
    return named(scenario.ships[voyage.setup.ship], scenario.library)


def foe(scenario: VoyageScenario, voyage: Voyage) -> MemberSpec:
    is_ship = voyage.request.foe == Foe.SHIP
    return named(scenario.hostile, scenario.library, "hostile") if is_ship else scenario.monster


def going(voyage: Voyage) -> Carried:
    """VOYAGE-36: the hull has room for its temporary HP, so they go as part of it."""
    carried = from_ship(voyage.ship)
    hull, *components = carried.parts
    return carried._replace(parts=(hull + voyage.request.temporary_hp, *components))


def coming_back(voyage: Voyage, carried: Carried, lost: bool) -> None:
    """VOYAGE-39: whatever the hull lost came from its temporary HP first."""
    request, hull = voyage.request, voyage.ship.vessel.parts[PartSlot.HULL].hp
    request.temporary_hp = min(max(carried.parts[PartSlot.HULL] - hull, 0), request.temporary_hp)
    request.lost = lost
    into_ship(voyage.ship, carried)


def put_to_sea(voyage: Voyage, battle: Battle, side: Side) -> None:
    """The ship as she stands, and this watch's wind, into a battle's or a chase's template."""
    request = voyage.request
    into_battle(battle, side, going(voyage))
    ship_of(battle, side).stressed = request.stressed
    battle.opening.wind_strengths = bits(WINDS[request.wind.strength])
    battle.opening.wind_directions = bits(BLOWS_FROM[Heading(request.wind.heading)])
    battle.rules.round_limit = voyage.rules.battle_rounds
