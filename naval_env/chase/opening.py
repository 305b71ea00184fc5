"""Starting a chase from a scenario's template and a seed."""

from __future__ import annotations

from naval_env.battle.events import announce
from naval_env.battle.initiative import goes_before, roll_initiative
from naval_env.battle.morale import vessel_triggers
from naval_env.battle.open_sea import copy_member
from naval_env.battle.opening import copy_stat_blocks
from naval_env.battle.roster import call_roll
from naval_env.battle.stock import take_stock
from naval_env.battle.terms import Facing, Status
from naval_env.chase.events import ChaseEvent
from naval_env.chase.sailing import take_station
from naval_env.chase.state import Action, Chase, Ending, ship_on
from naval_env.compiler import rule
from naval_env.dice import draw, seed_stream
from naval_env.game import Side


@rule
def draw_ship(chase: Chase, template: Chase, side: int) -> None:
    """One of the side's listed ships, played by whoever has the seat of the first of them."""
    battle, runner, seat = chase.battle, chase.runners[side], ship_on(template, side)
    first = side * template.pursuers
    end = template.pursuers if side == Side.RED else template.battle.count.members
    runner.listed = draw(battle.dice.stream, end - first)
    ship = copy_member(battle, template.battle, first + runner.listed, side)
    runner.ship, runner.pick, runner.fired = ship.id, Action.PASS, False
    for index in range(ship.id, battle.count.agents):
        agent = battle.agents[index]
        agent.person, agent.own_dice = seat.person, seat.own_dice
        if agent.status == Status.WAITING and agent.arrival == 0:
            agent.status, agent.deck = Status.ACTIVE, ship.id
    take_station(chase, side, Facing.NORTH)


@rule
def open_chase(chase: Chase, template: Chase, seed: int) -> None:
    battle, source = chase.battle, template.battle
    chase.round = battle.round = 0
    chase.handovers, chase.band, chase.entered = template.handovers, template.band, False
    chase.ending, chase.sealed = Ending.NONE, Action.PASS
    chase.rules = template.rules
    chase.result = template.result
    chase.request = template.request
    battle.turn = source.turn
    battle.count = source.count
    battle.sea = source.sea
    battle.rules = source.rules
    battle.count.agents = battle.count.vessels = battle.count.members = 0
    copy_stat_blocks(battle, source)
    seed_stream(battle.dice.stream, seed, 0)
    for side in range(2):
        draw_ship(chase, template, side)
    call_roll(battle)
    pursuer, quarry = ship_on(chase, Side.RED), ship_on(chase, Side.BLUE)
    announce(battle, ChaseEvent.SIGHTED, pursuer.id, quarry.id, 0, chase.band)
    # Only the ships take turns, so only they roll initiative.
    for side in range(2):
        ship = ship_on(chase, side)
        take_stock(battle, ship)
        ship.spent = vessel_triggers(battle, ship)  # Damage that it came with frightens nobody.
        roll_initiative(battle, ship)
    chase.first = Side.RED if goes_before(battle, pursuer, quarry) else Side.BLUE
