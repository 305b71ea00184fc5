"""What the pursuer carries away from a chase."""

from __future__ import annotations

from decimal import Decimal

from naval_env.battle.aftermath import prize_value
from naval_env.battle.terms import Kind
from naval_env.chase.loading import ChaseScenario
from naval_env.chase.state import Chase, Ending, ship_on, vessel_on
from naval_env.game import Side
from naval_env.tax import crew_tax

CAUGHT = (Ending.GRAPPLED, Ending.SURRENDERED)


def prize(scenario: ChaseScenario, chase: Chase) -> tuple[int, Decimal]:
    """AFTER-3, TAX-2: what the quarry fetches in gp if caught, and the crew's tax on that."""
    battle = chase.battle
    gold = prize_value(battle, ship_on(chase, Side.BLUE))
    company = battle.agents[: battle.count.agents]
    party = sum(agent.kind == Kind.PC and agent.side == Side.RED for agent in company)
    return gold, crew_tax(vessel_on(chase, Side.RED).crew, party, scenario.spec.wage, gold)
