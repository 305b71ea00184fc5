"""Who makes each check, with what, and rolling it."""

from __future__ import annotations

from collections.abc import Mapping

from naval_env.battle.terms import bits, has
from naval_env.compiler import rule
from naval_env.records import NOBODY
from naval_env.storm.events import EventKind, Purpose
from naval_env.storm.state import Storm
from naval_env.storm.terms import HAZARD_STATIONS, STATIONS, Phase, Station, Talent, Task
from naval_env.table import check, note

_ANYONE = tuple(Station)
_ON_DECK = tuple(s for s in Station if s not in (Station.SURGEON, Station.COOK))  # STORM-42
_DECK_OFFICERS = (Station.BOSUN, Station.FIRST_MATE)
_CHECKS: dict[Purpose, tuple[tuple[Station, ...], tuple[Talent, ...]]] = {
    Purpose.SKIES: (_ANYONE, (Talent.NATURE,)),
    Purpose.WINDS: (_ANYONE, (Talent.SURVIVAL, Talent.NAVIGATORS_TOOLS)),
    Purpose.OMENS: (_ANYONE, (Talent.PERCEPTION, Talent.RELIGION)),
    Purpose.BATTEN_DOWN: (_DECK_OFFICERS, (Talent.ATHLETICS, Talent.SLEIGHT_OF_HAND)),
    Purpose.STRIKE_SAILS: (_DECK_OFFICERS, (Talent.ACROBATICS, Talent.ATHLETICS)),
    Purpose.SECURE_HELM: ((Station.BOSUN, Station.HELMSMAN), (Talent.CARPENTERS_TOOLS,)),
    Purpose.CHECK_STORES: (
        (Station.COOK, Station.QUARTERMASTER),
        (Talent.SURVIVAL, Talent.INVESTIGATION),
    ),
    Purpose.RUN: ((Station.HELMSMAN,), (Talent.WATER_VEHICLES,)),
    Purpose.RIGGING: (_ANYONE, (Talent.ACROBATICS, Talent.ATHLETICS)),
    Purpose.WAVE: (_ON_DECK, (Talent.STR_SAVE,)),
    Purpose.RAIL: (_ON_DECK, (Talent.DEX_SAVE,)),
    Purpose.WATER: ((Station.BOSUN,), (Talent.ATHLETICS, Talent.RIGGING)),
    Purpose.FLOTSAM: ((Station.HELMSMAN,), (Talent.WATER_VEHICLES,)),
    Purpose.MAST: ((Station.BOSUN,), (Talent.CARPENTERS_TOOLS,)),
    Purpose.SQUALL_COMMAND: ((Station.CAPTAIN,), (Talent.WATER_VEHICLES,)),
    Purpose.SQUALL_HELM: ((Station.HELMSMAN,), (Talent.WATER_VEHICLES,)),
    Purpose.FIRE: (_ANYONE, (Talent.DEX_SAVE,)),
    Purpose.PANIC: ((Station.FIRST_MATE,), (Talent.INTIMIDATION, Talent.PERSUASION)),
    Purpose.LOST: ((Station.QUARTERMASTER,), (Talent.NAVIGATORS_TOOLS,)),
    Purpose.DEBRIS: (_ANYONE, (Talent.PERCEPTION,)),
}
_HAZARDS = {  # STORM-3
    Station.CAPTAIN: (Talent.WATER_VEHICLES,),
    Station.FIRST_MATE: (Talent.INTIMIDATION, Talent.PERSUASION),
    Station.BOSUN: (Talent.CARPENTERS_TOOLS, Talent.RIGGING),
    Station.QUARTERMASTER: (Talent.NATURE, Talent.NAVIGATORS_TOOLS),
    Station.SURGEON: (Talent.MEDICINE,),
    Station.COOK: (Talent.COOKS_UTENSILS, Talent.ATHLETICS),
}
ELIGIBLE = tuple(bits(*_CHECKS[purpose][0]) for purpose in sorted(_CHECKS))


def bonuses(station: Station, modifier: int, skills: Mapping[Talent, int]) -> list[int]:
    """STORM-4: an officer's bonus for each Purpose, by the better of the skills that it allows."""
    offered = [_CHECKS[purpose][1] for purpose in sorted(_CHECKS)] + [_HAZARDS.get(station, ())]
    return [max((skills.get(one, modifier) for one in talents), default=0) for talents in offered]


@rule
def is_aboard(storm: Storm, station: int) -> bool:
    return storm.officers[station].filled and not storm.officers[station].overboard


@rule
def has_effort(storm: Storm, station: int) -> bool:
    return storm.officers[station].efforts > 0 and is_aboard(storm, station)


@rule
def efforts_from(storm: Storm, first: int) -> int:
    """The efforts left to that station and those after it."""
    efforts = 0
    for station in range(first, STATIONS):
        if is_aboard(storm, station):
            efforts += storm.officers[station].efforts
    return efforts


@rule
def empty_stations(storm: Storm) -> int:
    """Of those that make a hazard check."""
    empty = 0
    for station in range(HAZARD_STATIONS):
        if not is_aboard(storm, station):
            empty += 1
    return empty


@rule
def best_for(storm: Storm, purpose: int) -> int:
    """STORM-17: the best officer who may make a check, or else an empty station that would."""
    best, most = NOBODY, 0
    for station in range(STATIONS):
        if has(ELIGIBLE[purpose], station):
            bonus = storm.officers[station].bonuses[purpose] if is_aboard(storm, station) else -999
            if best == NOBODY or bonus > most:
                best, most = station, bonus
    return best


@rule
def difficulty(storm: Storm, purpose: int) -> int:
    eased = storm.segment.phase == Phase.SUBSIDING  # STORM-10
    return storm.difficulties[purpose] - (storm.rules.subsiding_dc_drop if eased else 0)


@rule
def is_helped(storm: Storm, purpose: int) -> bool:
    """STORM-23."""
    below_decks = purpose == Purpose.WATER or purpose == Purpose.FIRE
    return below_decks and storm.readiness.done[Task.BATTEN_DOWN] > 0


@rule
def passes(storm: Storm, station: int, purpose: int, effort: bool) -> bool:
    if not is_aboard(storm, station):  # STORM-17
        note(storm.table, EventKind.UNMANNED, station, detail=purpose)
        return False
    bonus, dc = storm.officers[station].bonuses[purpose], difficulty(storm, purpose)
    advantage = 1 if effort or is_helped(storm, purpose) else 0
    return check(storm.table, station, purpose, bonus, dc, advantage) >= dc
