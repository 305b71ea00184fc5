"""A chase that has come to boarding range, fought out on the grid."""

from __future__ import annotations

from naval_env.battle.grid import new_pose, place
from naval_env.battle.initiative import set_initiative
from naval_env.battle.names import agent_names
from naval_env.battle.numbers import Rules
from naval_env.battle.opening import copy_in_use
from naval_env.battle.roster import is_singular, touch, vessel_of
from naval_env.battle.scenario.loading import BATTLE, BattleScenario
from naval_env.battle.state import Battle
from naval_env.battle.terms import Objective, Stage, Status, bits
from naval_env.chase.loading import ChaseScenario, store_battle_rules
from naval_env.chase.sailing import BAND_LIMITS
from naval_env.chase.state import Chase, Ending
from naval_env.game import Side
from naval_env.handovers.carrying import forget_losses, is_lost, recovered, ship_of
from naval_env.records import NOBODY


def stage(scenario: ChaseScenario, chase: Chase) -> BattleScenario:
    """The chase's own battle goes on, so the ships keep everything, even fires and grapples."""
    template = Battle.array(1)
    battle: Battle = template[0]
    copy_in_use(battle, chase.battle)
    _set_terms(battle, scenario)
    _start_afresh(battle)
    for side in (Side.RED, Side.BLUE):
        ship = ship_of(battle, side)
        place(ship, new_pose(battle.sea.width // 2 - 1 + side, ship.y, ship.facing, ship.length))
        ship.placed, ship.marked = True, side == Side.BLUE
        vessel_of(battle, ship).starting_quality = vessel_of(battle, ship).crew_quality
        touch(battle, ship)
    forget_losses(battle)
    names = tuple(agent_names(battle).values())
    return BattleScenario("A battle", BATTLE, template, scenario.labels, names, scenario.library)


def _set_terms(battle: Battle, scenario: ChaseScenario) -> None:
    usual = Rules.blank()
    store_battle_rules(usual, scenario.spec, scenario.library)
    battle.rules.moderate_wind = usual.moderate_wind  # The chase took away what it adds abeam.
    battle.rules.escape_distance = usual.escape_distance or BAND_LIMITS[-1]
    battle.sea.objective = Objective.CAPTURE
    battle.opening = scenario.template[0].battle.opening
    opening = battle.opening
    opening.wind_directions = opening.wind_directions or bits(battle.sea.wind_from)
    opening.wind_strengths = opening.wind_strengths or bits(battle.sea.wind)
    opening.ambusher = NOBODY


def _start_afresh(battle: Battle) -> None:
    """Round 1 is to come. The ships have their initiative, and those aboard will roll theirs."""
    turn = battle.turn
    battle.round, battle.result.winner = 0, NOBODY
    turn.agent, turn.boarder, turn.provoker, turn.stage = NOBODY, NOBODY, NOBODY, Stage.DONE
    turn.order_stale = turn.fortunes_changed = True
    for agent in battle.agents[: battle.count.agents]:
        agent.turn_round = 0
        if is_singular(agent) and not agent.enlisted:
            if agent.status == Status.ACTIVE:
                agent.status, agent.deck = Status.WAITING, NOBODY
            elif agent.status == Status.DOWN:  # For their death saves.
                set_initiative(battle, agent, 0, 0)


def _ending(battle: Battle) -> Ending:
    pursuer, quarry = ship_of(battle, Side.RED), ship_of(battle, Side.BLUE)
    if pursuer.status == Status.LOST:
        return Ending.BOTH_SUNK if quarry.status == Status.LOST else Ending.PURSUER_SUNK
    if is_lost(quarry):
        return Ending.SUNK if quarry.status == Status.LOST else Ending.SURRENDERED
    if is_lost(pursuer):
        return Ending.PURSUER_SURRENDERED
    return Ending.OUTLASTED if battle.result.timed_out else Ending.ESCAPED


def take_back(chase: Chase, battle: Battle) -> None:
    recovered(battle, into=chase.battle)
    chase.request.outcome = _ending(battle)
