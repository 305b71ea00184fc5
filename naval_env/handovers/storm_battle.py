"""STORM-35: the fight with a storm's monster."""

from __future__ import annotations

from naval_env.battle.morale import has_fallen
from naval_env.battle.roster import vessel_of
from naval_env.battle.scenario.loading import BattleScenario
from naval_env.battle.scenario.spec import MemberSpec, OfficerSpec
from naval_env.battle.state import Battle
from naval_env.battle.terms import Post, bits
from naval_env.game import Side
from naval_env.handovers.carrying import (
    from_battle,
    from_ship,
    into_battle,
    into_ship,
    is_lost,
    recovered,
    ship_of,
)
from naval_env.handovers.packing import duel, named
from naval_env.records import NOBODY
from naval_env.storm.loading import StormScenario
from naval_env.storm.state import Storm
from naval_env.storm.stations import is_aboard
from naval_env.storm.terms import Station

POSTS = {
    Station.CAPTAIN: Post.CAPTAIN,
    Station.FIRST_MATE: Post.FIRST_MATE,
    Station.BOSUN: Post.BOSUN,
    Station.SURGEON: Post.SURGEON,
    Station.HELMSMAN: Post.PILOT,
}
"""A quartermaster and a cook have no post in a battle."""


def _as_officered(scenario: StormScenario, storm: Storm) -> MemberSpec:
    """The ship, with the storm's names at its posts, and nobody at those of the missing."""
    spec = named(scenario.ships[storm.ship_number], scenario.library)
    absent = {post for station, post in POSTS.items() if not is_aboard(storm, station)}
    unclaimed = set(scenario.library.ships.get(spec.kind).posts).difference(
        person.post for person in (*spec.party, *spec.npcs)
    )
    names = {
        post: OfficerSpec.model_construct(name=scenario.labels[storm.officers[station].name])
        for station, post in POSTS.items()
        if post in unclaimed and storm.officers[station].name != NOBODY
    }
    vacancies = {post: OfficerSpec.model_construct(name="none") for post in sorted(absent)}
    return spec.model_copy(
        update={
            "officers": names | spec.officers | vacancies,
            "party": [person for person in spec.party if person.post not in absent],
            "npcs": [person for person in spec.npcs if person.post not in absent],
        }
    )


def stage(scenario: StormScenario, storm: Storm) -> BattleScenario:
    request, ship = storm.request, _as_officered(scenario, storm)
    staged = duel(ship, scenario.monster, scenario.library, request.gap, request.rounds)
    battle: Battle = staged.template[0]
    battle.opening.wind_strengths, battle.sea.rain = bits(request.wind), request.rain
    battle.rules.monsters_leave_at = request.leaves_at
    into_battle(battle, Side.RED, from_ship(storm.ship))
    return staged


def take_back(storm: Storm, battle: Battle) -> None:
    ship = ship_of(battle, Side.RED)
    into_ship(storm.ship, from_battle(recovered(battle), Side.RED))
    storm.request.lost = is_lost(ship)
    for station, post in POSTS.items():
        if has_fallen(battle, vessel_of(battle, ship), post):
            storm.officers[station].filled = False
