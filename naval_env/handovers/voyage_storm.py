"""A voyage's storm, played by the storm's own rules in place of VOYAGE-16 to VOYAGE-24."""

from __future__ import annotations

from naval_env.battle.terms import PartSlot
from naval_env.handovers.carrying import from_ship, into_ship
from naval_env.handovers.packing import fresh
from naval_env.handovers.voyaging import coming_back, going
from naval_env.storm.loading import StormScenario, pack_storm
from naval_env.storm.spec import StationSpec, StormSpec
from naval_env.storm.state import WHOLE, Storm
from naval_env.storm.terms import Fate, Severity, Station
from naval_env.voyage.loading import VoyageScenario
from naval_env.voyage.repairs import clock
from naval_env.voyage.state import Request, Voyage
from naval_env.voyage.terms import HOURS
from naval_env.voyage.weather import is_plain_to_see

MOST_WARNING = 4
"""STORM-19: the most that a storm's own signs give."""


def _severity(request: Request) -> Severity:
    if request.hurricane:
        return Severity.FEROCIOUS
    return Severity.STANDARD if 2 * request.hours > HOURS else Severity.MILD


def _warning(voyage: Voyage) -> int:
    """VOYAGE-34: if it was seen coming, the hours before it hit, as far as they can be used."""
    watch = voyage.watch
    seen = (
        is_plain_to_see(voyage) or watch.conjured or watch.lookout >= voyage.rules.storm_warning_dc
    )
    return min(HOURS - voyage.request.hours, MOST_WARNING) if seen else 0


def stage(scenario: VoyageScenario, voyage: Voyage) -> StormScenario:
    spec = StormSpec.model_construct(
        ship=[scenario.ships[voyage.setup.ship]],
        officers=dict.fromkeys(Station, StationSpec.model_construct(modifier=voyage.rules.skill)),
        severity=[_severity(voyage.request)],
        additions=True,
        handovers=voyage.setup.switches.battle,
        monster=scenario.monster,
    )
    staged = fresh(pack_storm, spec, scenario.library, "A storm")
    storm: Storm = staged.template[0]
    ship, storm.opening.warning = storm.ship, _warning(voyage)
    hull = ship.vessel.parts[PartSlot.HULL]
    hull.hp = hull.max_hp  # She may have been mended since she set out.
    into_ship(ship, going(voyage))
    return staged


def take_back(voyage: Voyage, storm: Storm) -> None:
    request, stores, passage = voyage.request, voyage.stores, storm.passage
    coming_back(voyage, from_ship(storm.ship), passage.fate == Fate.BEATEN)
    request.distance = max(passage.distance, 0) // WHOLE
    request.miles_off_course = passage.miles_off_course
    if (wounded := passage.wounded).quality > 0:
        condition = voyage.condition
        condition.wounded_quality += wounded.quality
        condition.healed_at = max(condition.healed_at, clock(voyage, HOURS) + wounded.hours)
    stores.meals = stores.meals * passage.provisions // WHOLE
    stores.repairs = stores.repairs * passage.cargo // WHOLE
    stores.cargo = stores.cargo * passage.cargo // WHOLE
