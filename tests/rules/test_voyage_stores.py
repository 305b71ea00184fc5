"""Encounters, handovers, stores, ports and endings."""

import numpy as np
import pytest

from naval_env.voyage.forecast import measures
from naval_env.voyage.terms import Breeze, Ending, Foe, Handover, Stage
from tests.rules.voyages import HEAVY, Trip, in_storm, storm_at

rule, loophole = pytest.mark.rule, pytest.mark.loophole
COAST = {(1, 0): "X"}
HARBOUR = {(0, -1): "P", (1, -1): "X"}
NEAR_GOAL = ["X...", "G...", "....", "S..."]


def in_port(**keys):
    return Trip(marks=HARBOUR, **keys).watch("sail_n_1").ready()


@rule("VOYAGE-35")
@pytest.mark.parametrize(
    ("die", "foe", "stores"),
    [
        (1, [Foe.MONSTER], (11, 3)),
        (2, [Foe.SHIP], (11, 3)),
        (3, [Foe.SHIP], (11, 3)),
        (4, [], (11, 3)),
        (18, [], (11, 3)),
        (19, [], (13, 4)),
    ],
)
def test_the_encounter_table(die, foe, stores):
    trip = Trip().watch("rest", ENCOUNTER=die)
    assert [event.detail for event in trip.events("ENCOUNTER")] == foe
    assert (trip.state.stores.meals, trip.state.stores.repairs) == stores


@rule("VOYAGE-35")
def test_nothing_is_met_in_a_port_or_a_storm():
    assert not in_port().do("rest", ENCOUNTER=1).events("ENCOUNTER")
    assert not in_storm(12).do("strike", ENCOUNTER=1).events("ENCOUNTER")


@rule("VOYAGE-33", "VOYAGE-35")
def test_evading_needs_the_lookout_and_the_pilot_to_win():
    assert Trip().watch("rest", ENCOUNTER=2, STEALTH=12).damage == 20
    for die, damage in ((8, 20), (9, 0)):
        trip = Trip().ready("lookout", "pilot", "rigger").do("rest", ENCOUNTER=2, STEALTH=11)
        assert trip.do("evade", PURSUIT=10, EVADE=die).damage == damage


@rule("VOYAGE-42")
def test_only_a_port_gives_a_safe_rest():
    assert [event.detail for event in Trip().watch("rest").events("RESTED")] == [0]
    assert [event.detail for event in in_port().do("rest").events("RESTED")] == [1]


@rule("VOYAGE-43", "VOYAGE-44")
def test_coin_in_over_half_the_slots_slows_a_ship():
    assert [Trip(stores={"gold": gold}).state.speed for gold in (30_000, 30_001)] == [4, 2]
    slow = {"tub": {"like": "galleon", "sail_speed": 2}}
    assert Trip(ship="tub", ships=slow, stores={"gold": 90_000}).state.speed == 1


@rule("VOYAGE-43", "VOYAGE-44")
@pytest.mark.parametrize(
    ("stores", "action", "fits"),
    [
        ({"cargo": 6, "days": 19}, "buy_food", 1),
        ({"cargo": 5, "days": 31}, "buy_food", 1),
        ({"cargo": 5, "repairs": 7}, "buy_repairs", 5),
        ({"cargo": 4, "repairs": 5, "prisoners": 11}, "buy_repairs", 1),
    ],
)
def test_what_the_hold_takes(stores, action, fits):
    trip = in_port(stores=stores).do(*[action] * fits)
    assert action not in trip.legal


@rule("VOYAGE-44")
def test_each_class_has_its_hold():
    for ship, row in {
        "skiff": (1, 6, 2, 0),
        "caravel": (6, 20, 6, 0),
        "galleon": (16, 40, 12, 6),
        "warship": (10, 30, 12, 10),
    }.items():
        hold = Trip(ship=ship).state.setup.hold
        assert (hold.slots, hold.days, hold.repairs, hold.brig) == row


@rule("VOYAGE-44")
def test_prisoners_escape_from_the_hold_but_not_the_brig():
    trip = Trip(ship="galleon", stores={"prisoners": 9})
    assert trip.watch("rest", ESCAPE=2).state.stores.prisoners == 9
    assert trip.watch("rest", ESCAPE=1).watch("rest", ESCAPE=1).state.stores.prisoners == 6


@rule("VOYAGE-44")
def test_hunger():
    trip = Trip(ship={"class": "caravel", "crew_quality": -8}, stores={"days": 1})
    assert not trip.watch("rest").watch("rest").state.condition.stressed
    state = trip.watch("rest").state
    assert (state.ship.vessel.crew_quality, state.condition.stressed) == (-9, True)
    assert (trip.watch("rest").state.ending, state.result.reward) == (Ending.STARVED, -1)


@rule("VOYAGE-45")
@pytest.mark.parametrize(
    ("party", "die", "days", "repairs"),
    [(5, 6, 0, 0), (5, 7, 10, 5), (5, 17, 20, 6), (1, 10, 0, 0), (1, 11, 2, 1)],
)
def test_foraging(party, die, days, repairs):
    trip = Trip(
        marks=COAST, rules={"forage_party": party}, officers=[{"naturecraft": 1}, {}, {}, {}]
    )
    stores = trip.watch("forage_food", FORAGE=die).watch("forage_repairs", FORAGE=die).state.stores
    assert (stores.meals, stores.repairs) == (10 + 2 * days, 3 + repairs)
    assert "forage_food" not in Trip().ready().legal


@rule("VOYAGE-47")
@loophole("VOYAGE-6")
def test_an_island_is_exhausted_on_every_shore():
    trip = Trip(marks={(1, -n): "X" for n in range(5)} | {(-1, -6): "X"})
    for order in ("forage_food", "sail_n_3", "forage_food", "sail_n_3", "forage_food"):
        trip.watch(order, FORAGE=20)
    assert [event.amount for event in trip.events("GAINED")] == [20, 0, 20]


@rule("VOYAGE-46", "VOYAGE-47")
@loophole("VOYAGE-6")
@pytest.mark.parametrize(("die", "bill"), [(11, 25), (12, 23), (16, 23), (17, 20)])
def test_a_port_haggles_once_and_buys_nothing_back(die, bill):
    trip = in_port().do("buy_food", "buy_repairs", HAGGLE=die).do("rest").ready()
    trip.do("buy_repairs", "buy_repairs", HAGGLE=20)
    assert (trip.state.stores.gold, len(trip.checks("HAGGLE"))) == (100 - bill, 1)
    assert {name.split("_")[0] for name in trip.legal} == {"sail", "row", "rest", "forage", "buy"}
    assert "buy_food" not in in_port(stores={"gold": 9}).legal


def test_the_reward_for_arriving():
    trip = Trip(chart=NEAR_GOAL, ship={"class": "caravel", "hp": 75})
    trip.state.ship.crew, trip.state.stores.gold = 8, 70
    result = trip.watch("sail_n_2").state.result
    assert result.reward == pytest.approx(1 - 0.5 / 40 - 0.15 - 0.02 - 0.03)
    assert (result.winner, result.timed_out) == (0, False)
    assert {name: list(each) for name, each in measures(trip.live.batch.states).items()} == {
        "arrives": [True],
        "runs_out_of_time": [False],
        "ship_lost": [False],
        "days_to_arrive": [0.5],
    }


@loophole("VOYAGE-7")
def test_the_worst_arrival_beats_a_time_out_which_beats_a_loss():
    keys = {"chart": NEAR_GOAL, "ship": {"class": "caravel", "hp": 1}, "rules": {"watch_limit": 1}}
    wreck = Trip(**keys)
    wreck.state.ship.crew, wreck.state.stores.gold = 1, 0
    assert wreck.watch("sail_n_2").state.result.reward > 0
    assert Trip(**keys).watch("sail_n_1").state.result.reward == -0.25
    idle = Trip(**keys).watch("rest")
    assert (idle.state.result.reward, idle.state.result.timed_out) == (-0.5, True)
    assert np.isnan(measures(idle.live.batch.states)["days_to_arrive"][0])
    assert Trip(**keys).watch("rest", ENCOUNTER=1, STEALTH=20).state.result.reward == -1
    assert Trip().state.rules.watch_limit == 40


def test_a_battle_is_handed_over_and_takes_no_time():
    trip = Trip(HEAVY, handovers="on")
    trip.state.condition.stressed = True
    state = trip.watch("sail_n_1", ENCOUNTER=1, STEALTH=20).state
    request = state.request
    assert (state.decision.handover, trip.legal, state.round) == (True, ["pass"], 1)
    assert (request.game, request.foe, request.stressed) == (Handover.BATTLE, Foe.MONSTER, True)
    assert request.wind.strength == Breeze.HEAVY
    assert not trip.live.game.is_forced(state)
    trip.part().hp = 99
    assert (trip.resume().state.round, trip.damage, state.decision.handover) == (2, 51, False)
    trip.watch("rest", ENCOUNTER=2, STEALTH=20).state.request.lost = True
    assert (trip.resume().state.ending, state.result.reward) == (Ending.TAKEN, -1)


@pytest.mark.parametrize(
    ("handovers", "caught", "after"),
    [
        ("on", False, (Stage.CAST, 0)),
        ("on", True, (Stage.HANDOVER, 0)),
        ({"chase": "on"}, True, (Stage.CAST, 20)),
    ],
)
def test_a_failed_evasion_of_a_ship_is_a_chase(handovers, caught, after):
    trip = Trip(handovers=handovers).watch("rest", ENCOUNTER=2).do("evade", EVADE=1)
    assert trip.state.request.game == Handover.CHASE
    trip.state.request.caught = caught
    assert (trip.resume().state.stage, trip.damage) == after


def test_a_monster_is_never_chased():
    trip = Trip(handovers="on").watch("rest", ENCOUNTER=1).do("evade", EVADE=1)
    assert trip.state.request.game == Handover.BATTLE


def test_the_storm_game_replaces_the_hours():
    trip = Trip(storm_at(4), handovers={"storm": "on"}).watch("rest")
    request = trip.state.request
    assert (request.game, request.hours) == (Handover.STORM, 9)
    request.distance, request.miles_off_course = 3, 100
    assert trip.resume(PUSH=1).place == (0, -10)
    assert (trip.state.round, trip.checks("STRIKE")) == (2, [])
