"""VOYAGE-35: a failed evasion of a ship. The voyage's own is the quarry, and so is blue."""

from __future__ import annotations

from naval_env.battle.scenario.spec import MemberSpec
from naval_env.chase.loading import ChaseScenario, pack_chase
from naval_env.chase.spec import ChaseSpec, ShipSpec
from naval_env.chase.state import Chase, Ending
from naval_env.game import Side
from naval_env.handovers.carrying import from_battle, is_lost, ship_of
from naval_env.handovers.packing import fresh
from naval_env.handovers.voyaging import coming_back, foe, own_ship, put_to_sea
from naval_env.voyage.loading import VoyageScenario
from naval_env.voyage.state import Voyage


def _listed(spec: MemberSpec) -> list[ShipSpec]:
    return [ShipSpec.model_construct(None, **dict(spec))]


def stage(scenario: VoyageScenario, voyage: Voyage) -> ChaseScenario:
    pursuer, quarry = _listed(foe(scenario, voyage)), _listed(own_ship(scenario, voyage))
    spec = ChaseSpec.model_construct(pursuer=pursuer, quarry=quarry)
    staged = fresh(pack_chase, spec, scenario.library, "A chase")
    chase: Chase = staged.template[0]
    chase.handovers = chase.request.fought_out = voyage.setup.switches.battle
    put_to_sea(voyage, chase.battle, Side.BLUE)
    return staged


def take_back(voyage: Voyage, chase: Chase) -> None:
    battle = chase.battle
    coming_back(voyage, from_battle(battle, Side.BLUE), is_lost(ship_of(battle, Side.BLUE)))
    voyage.request.caught = chase.ending == Ending.GRAPPLED
