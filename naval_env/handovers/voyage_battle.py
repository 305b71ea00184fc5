"""VOYAGE-35: an encounter that was not evaded."""

from __future__ import annotations

from naval_env.battle.scenario.loading import BattleScenario
from naval_env.battle.state import Battle
from naval_env.game import Side
from naval_env.handovers.carrying import from_battle, is_lost, recovered, ship_of
from naval_env.handovers.packing import duel
from naval_env.handovers.voyaging import coming_back, foe, own_ship, put_to_sea
from naval_env.voyage.loading import VoyageScenario
from naval_env.voyage.state import Voyage


def stage(scenario: VoyageScenario, voyage: Voyage) -> BattleScenario:
    ships, rules = (own_ship(scenario, voyage), foe(scenario, voyage)), voyage.rules
    staged = duel(*ships, scenario.library, rules.battle_gap, rules.battle_rounds)
    put_to_sea(voyage, staged.template[0], Side.RED)
    return staged


def take_back(voyage: Voyage, battle: Battle) -> None:
    carried = from_battle(recovered(battle), Side.RED)
    coming_back(voyage, carried, is_lost(ship_of(battle, Side.RED)))
