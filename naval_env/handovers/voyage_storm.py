"""A voyage's storm, played by the storm's own rules in place of VOYAGE-16 to VOYAGE-24."""

from __future__ import annotations

from naval_env.battle.terms import PartSlot
from naval_env.handovers.carrying import from_ship, into_ship
from naval_env.handovers.packing import fresh
from naval_env.handovers.voyaging import coming_back, going, own_ship
from naval_env.storm.loading import StormScenario, pack_storm
from naval_env.storm.spec import StationSpec, StormSpec
from naval_env.storm.state import WHOLE, Storm
from naval_env.storm.terms import Fate, Severity, Station
from naval_env.voyage.loading import VoyageScenario
from naval_env.voyage.state import Request, Voyage
from naval_env.voyage.terms import HOURS


def _severity(request: Request) -> Severity:
    if request.hurricane:
        return Severity.FEROCIOUS
    return Severity.STANDARD if 2 * request.hours > HOURS else Severity.MILD


def stage(scenario: VoyageScenario, voyage: Voyage) -> StormScenario:
    request = voyage.request
    spec = StormSpec.model_construct(
        ship=[own_ship(scenario, voyage)],
        officers=dict.fromkeys(Station, StationSpec.model_construct(modifier=voyage.rules.skill)),
        severity=[_severity(request)],
        warning=0 if request.hours == HOURS else None,
        additions=True,
        handovers=voyage.setup.switches.battle,
        monster=scenario.monster,
    )
    staged = fresh(pack_storm, spec, scenario.library, "A storm")
    ship = staged.template[0].ship
    hull = ship.vessel.parts[PartSlot.HULL]
    hull.hp = hull.max_hp  # She may have been mended since she set out.
    into_ship(ship, going(voyage))
    return staged


def take_back(voyage: Voyage, storm: Storm) -> None:
    request, stores, passage = voyage.request, voyage.stores, storm.passage
    coming_back(voyage, from_ship(storm.ship), passage.fate == Fate.BEATEN)
    request.distance = max(passage.distance, 0) // WHOLE
    request.miles_off_course = passage.miles_off_course
    stores.meals = stores.meals * passage.provisions // WHOLE
    stores.repairs = stores.repairs * passage.cargo // WHOLE
    stores.cargo = stores.cargo * passage.cargo // WHOLE
