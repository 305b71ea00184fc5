"""What a chase takes from another game and gives back: ships as they stand, and a prize."""

from __future__ import annotations

from decimal import Decimal

from naval_env.battle.aftermath import prize_value
from naval_env.battle.names import part_names
from naval_env.battle.roster import living
from naval_env.battle.terms import Kind, Status
from naval_env.chase.fitting import working_units
from naval_env.chase.loading import SEATS, ChaseScenario
from naval_env.chase.spec import ShipSpec
from naval_env.chase.state import Chase, Ending, ship_on, vessel_on
from naval_env.content.library import Library
from naval_env.game import Side
from naval_env.ship import Carried, pack_ship
from naval_env.tax import crew_tax

CAUGHT = (Ending.GRAPPLED, Ending.SURRENDERED)


def spec_of(ship: Carried, library: Library) -> ShipSpec:
    """For a ChaseSpec's `pursuer` or `quarry`, which `pack_chase` turns into a scenario."""
    labels: list[str] = []
    slots = part_names(pack_ship(ship.spec, library, labels)[0].vessel, labels)
    parts = {name: ship.parts[slot] for name, slot in slots.items()}
    wear = {"parts": parts, "hands": ship.crew, "crew_quality": ship.crew_quality}
    return ShipSpec.model_construct(None, **(dict(ship.spec) | wear))


def carried(scenario: ChaseScenario, chase: Chase, side: Side) -> Carried:
    ship, vessel = ship_on(chase, side), vessel_on(chase, side)
    return Carried(
        getattr(scenario.spec, SEATS[side])[chase.runners[side].listed],
        tuple(part.hp for part in vessel.parts[: vessel.part_count]),
        sum(living(chase.battle, unit) for unit in working_units(chase.battle, ship)),
        vessel.crew_quality,
        lost=ship.status != Status.ACTIVE or (side == Side.BLUE and chase.ending in CAUGHT),
    )


def prize(scenario: ChaseScenario, chase: Chase) -> tuple[int, Decimal]:
    """AFTER-3, TAX-2: what the quarry fetches in gp if caught, and the crew's tax on that."""
    battle = chase.battle
    gold = prize_value(battle, ship_on(chase, Side.BLUE))
    company = battle.agents[: battle.count.agents]
    party = sum(agent.kind == Kind.PC and agent.side == Side.RED for agent in company)
    return gold, crew_tax(vessel_on(chase, Side.RED).crew, party, scenario.spec.wage, gold)
