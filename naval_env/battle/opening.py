"""Starting a battle from a scenario's template and a seed."""

from __future__ import annotations

from naval_env.battle.arrivals import admit_arrivals
from naval_env.battle.deployment import deploy
from naval_env.battle.initiative import spring_ambush
from naval_env.battle.open_sea import draw_encounter
from naval_env.battle.roster import forget
from naval_env.battle.state import Battle
from naval_env.battle.terms import Status
from naval_env.battle.turns import begin_round, move_on
from naval_env.compiler import rule
from naval_env.dice import draw_member, seed_stream
from naval_env.records import NOBODY

CHOICES = 4
"""Facings, and strengths of wind."""


@rule
def copy_stat_blocks(battle: Battle, source: Battle) -> None:
    count = source.count
    for index in range(count.blocks):
        battle.blocks[index] = source.blocks[index]
    for index in range(count.abilities):
        battle.abilities[index] = source.abilities[index]
    for index in range(count.effects):
        battle.effects[index] = source.effects[index]


@rule
def copy_in_use(battle: Battle, source: Battle) -> None:
    """Copy a battle, apart from its dice and its events, touching only the slots in use."""
    battle.round = source.round
    battle.waived = source.waived
    battle.result = source.result
    battle.decision = source.decision
    battle.draft = source.draft
    battle.turn = source.turn
    battle.count = source.count
    battle.sea = source.sea
    battle.rules = source.rules
    battle.opening = source.opening
    battle.count.events = 0
    forget(battle)
    count = source.count
    for side in range(2):
        battle.tallies[side] = source.tallies[side]
    for index in range(count.agents):
        battle.agents[index] = source.agents[index]
        battle.afloat[index] = source.afloat[index]
        battle.roster[index] = source.roster[index]
        battle.turn_order[index] = source.turn_order[index]
    for index in range(count.members):
        battle.members[index] = source.members[index]
    for index in range(count.vessels):
        battle.vessels[index] = source.vessels[index]
    copy_stat_blocks(battle, source)
    for index in range(count.patches):
        battle.patches[index] = source.patches[index]
    for index in range(count.links):
        battle.links[index] = source.links[index]
    for index in range(count.melees):
        battle.melees[index] = source.melees[index]
    for index in range(count.spells):
        battle.spells[index] = source.spells[index]


@rule
def open_battle(battle: Battle, template: Battle, seed: int) -> None:
    copy_in_use(battle, template)
    seed_stream(battle.dice.stream, seed, 0)
    opening = battle.opening
    if opening.generated:
        draw_encounter(battle, template)
    battle.sea.wind_from = draw_member(battle.dice.stream, opening.wind_directions, CHOICES)
    battle.sea.wind = draw_member(battle.dice.stream, opening.wind_strengths, CHOICES)
    deploy(battle)
    admit_arrivals(battle)
    if opening.ambusher != NOBODY and battle.agents[opening.ambushed].status == Status.ACTIVE:
        spring_ambush(battle, battle.agents[opening.ambusher], battle.agents[opening.ambushed])
    begin_round(battle)
    move_on(battle)


@rule
def resample(battle: Battle, side: int, seed: int) -> None:
    """Both sides see the whole battle, so only the dice to come are secret."""
    seed_stream(battle.dice.stream, seed, 1 + side)
    battle.dice.tape_length = battle.dice.tape_used = 0
    for index in range(battle.count.agents):
        battle.agents[index].own_dice = False
