"""Checking a chase's scenario, and packing it into a template."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from naval_env.battle.names import agent_name, agent_names
from naval_env.battle.numbers import Rules
from naval_env.battle.scenario.combatants import Muster
from naval_env.battle.state import Battle
from naval_env.battle.terms import Facing, Stage, Wind
from naval_env.chase.decisions import act, is_forced, resample, start
from naval_env.chase.events import purpose_numbered
from naval_env.chase.fitting import add_ship
from naval_env.chase.forecast import measures
from naval_env.chase.observation import Observation, observe
from naval_env.chase.sailing import MAP_SQUARES
from naval_env.chase.spec import ChaseSpec
from naval_env.chase.state import ACTION_NAMES, Chase, ship_on
from naval_env.chase.warming import warm
from naval_env.content.house_rules import store_rules, store_settings
from naval_env.content.library import Library, built_in
from naval_env.files.document import validate, within
from naval_env.game import Game, Scenario, Side
from naval_env.records import NOBODY
from naval_env.ship import SCALE

SEATS = {Side.RED: "pursuer", Side.BLUE: "quarry"}


def _ship_names(chase: Chase) -> dict[int, str]:
    ships = [ship_on(chase, side) for side in SEATS]
    return {ship.id: agent_name(chase.battle, ship) for ship in ships}


def _company_names(chase: Chase) -> dict[int, str]:
    return agent_names(chase.battle)


def _battle(chase: Chase) -> Battle:
    return chase.battle


CHASE = Game(
    name="chase",
    rules_version=1,
    observation_version=1,
    state=Chase,
    observation=Observation,
    actions=ACTION_NAMES,
    start=start,
    act=act,
    observe=observe,
    resample=resample,
    warm=warm,
    is_forced=is_forced,
    agent_names=_ship_names,
    table=_battle,
    purpose=purpose_numbered,
    measures=measures,
    bluffing=True,
    roller_names=_company_names,
)


@dataclass(frozen=True, eq=False)
class ChaseScenario(Scenario):
    spec: ChaseSpec
    """`Runner.listed` says which of its `pursuer` and its `quarry` a game has drawn."""


def build_chase(data: Any, name: str) -> ChaseScenario:
    spec = validate(ChaseSpec, data)
    library = spec.library()
    return pack_chase(spec, library, spec.name or name)


def pack_chase(spec: ChaseSpec, library: Library, name: str) -> ChaseScenario:
    template = Chase.array(1)
    chase: Chase = template[0]
    chase.handovers, chase.band, chase.pursuers = spec.handovers, spec.start, len(spec.pursuer)
    chase.result.winner = NOBODY
    store_settings(chase.rules, built_in("chase"))
    store_settings(chase.rules, library.house_rules["chase_rules"])
    with within("rules"):
        store_settings(chase.rules, spec.rules or {})
    _set_sea(chase.battle, spec, library)
    muster = Muster(chase.battle, [], library)
    for side, key in SEATS.items():
        for number, ship_spec in enumerate(getattr(spec, key)):
            with within(key, number):
                ship = add_ship(muster, side, ship_spec)
            if number == 0:
                chase.runners[side].ship = ship.id
    names = tuple(_ship_names(chase).values())
    return ChaseScenario(name, CHASE, template, muster.labels, names, library, spec)


def store_battle_rules(rules: Rules, spec: ChaseSpec, library: Library) -> None:
    store_rules(rules, spec.preset)
    store_settings(rules, library.house_rules["rules"])
    with within("battle_rules"):
        store_settings(rules, spec.battle_rules or {})


def _set_sea(battle: Battle, spec: ChaseSpec, library: Library) -> None:
    store_battle_rules(battle.rules, spec, library)
    sea, turn = battle.sea, battle.turn
    sea.scale, sea.width, sea.height = SCALE, MAP_SQUARES, MAP_SQUARES
    # CHASE-7: the battle has no weather that leaves speed alone, but a beam wind can.
    sea.wind, sea.wind_from, battle.rules.moderate_wind.abeam = Wind.MODERATE, Facing.WEST, 0
    turn.agent = turn.boarder = turn.provoker = NOBODY
    turn.stage = Stage.DONE
