"""Storms, shelter, reefing and repairs."""

from fractions import Fraction

import pytest

from naval_env.voyage.events import EventKind, Purpose
from naval_env.voyage.terms import Stage
from tests.rules.voyages import Trip, in_hurricane, in_storm, storm_at

rule, worked, loophole = pytest.mark.rule, pytest.mark.worked, pytest.mark.loophole
COAST = {(1, 0): "X"}
SHORE_PARTY = ("lookout", "pilot", "rigger")


def hull(state):
    return state.ship.vessel.parts[0].hp


def mean_change(trip, action, check, dice):
    """Of the hull. Each face of the check is played, and each distinct result with every D."""
    before, results = trip.part().hp, {}
    for chance, state, events in trip.every(action, [check], **{dice: 10}):
        face = next(
            e.natural for e in events if e.kind == EventKind.TEST and e.detail == Purpose[check]
        )
        odds, _ = results.get(hull(state), (0, 0))
        results[hull(state)] = odds + chance, face
    return sum(
        odds * chance * (hull(state) - before)
        for odds, face in results.values()
        for chance, state, _ in trip.every(action, [dice], **{check: face})
    )


@rule("VOYAGE-5")
@loophole("VOYAGE-2")
@pytest.mark.parametrize(
    ("ship", "dice"), [("skiff", 1), ("caravel", 3), ("galleon", 5), ("warship", 5)]
)
def test_damage_ignores_weapons_and_thresholds(ship, dice):
    unarmed = {"class": ship, "weapons": {"ballista": 0, "cannon": 0}}
    trip = in_storm(12, ship=unarmed).do("strike", STRIKE=1, DAMAGE=7)
    assert [(roll.count, roll.sides) for roll in trip.events("ROLL")] == [(dice, 10)]
    assert trip.damage == 3


@rule("VOYAGE-16", "VOYAGE-38")
@worked("VV-4")
@pytest.mark.parametrize(("riggers", "mean"), [(1, "2.4"), (2, "0.72")])
def test_mean_damage_of_striking(riggers, mean):
    trip = in_storm(12, ["rigger"] * riggers, officers=[{}] * (riggers + 1))
    assert mean_change(trip, "strike", "STRIKE", "DAMAGE") == -Fraction(mean)


@rule("VOYAGE-38")
def test_extra_hands_give_one_advantage_in_a_storm():
    assert in_storm(12, ["rigger"] * 3).do("strike").checks("STRIKE")[0].edge == 1


@rule("VOYAGE-16", "VOYAGE-20")
@pytest.mark.parametrize(("hour", "drift"), [(1, 6), (8, 2), (11, 1), (12, 1)])
def test_a_struck_ship_drifts(hour, drift):
    trip = in_storm(hour).do("strike")
    assert (trip.place, len(trip.checks("STRIKE"))) == ((0, -drift), 1)


@rule("VOYAGE-20", "VOYAGE-21")
@loophole("VOYAGE-1")
def test_struck_sails_stay_down_and_are_rolled_for_each_watch():
    trip = in_storm(12).do("strike", AFTER_STORM=1).ready()
    assert (trip.state.round, len(trip.checks("STRIKE"))) == (3, 2)
    assert "sail_n_1" in trip.ready().legal
    assert in_storm(marks=COAST, dice={"SIGHT_LAND": 20}).do("strike", SIGHT_LAND=20).legal == [
        "strike",
        "shelter",
    ]


@rule("VOYAGE-17", "VOYAGE-20")
@pytest.mark.parametrize(("die", "damage"), [(11, 15), (12, 7)])
def test_a_hurricane(die, damage):
    trip = in_hurricane().do("strike", AFTER_STORM=1).ready(HURRICANE=die, DAMAGE=15)
    assert (trip.place, trip.damage, len(trip.checks("STRIKE"))) == ((0, -13), damage, 1)


@rule("VOYAGE-18", "VOYAGE-20")
def test_riding_a_hurricane_doubles_hexes_and_halved_damage():
    trip = in_hurricane().do("ride_n", RIDE=20, DAMAGE=4, AFTER_STORM=1).ready()
    trip.do("ride_n", RIDE=20, HURRICANE=20, DAMAGE=[4, 15])
    assert (trip.place, trip.damage) == ((0, -12), 2 + 2 + 14)
    assert [check.against for check in trip.checks("RIDE")] == [17, 18]


@rule("VOYAGE-18")
@worked("VV-5")
def test_mean_damage_of_riding_three_hours():
    trip, mean = in_storm(), 0
    for _ in range(3):
        mean += mean_change(trip, "ride_n", "RIDE", "DAMAGE")
        trip.do("ride_n", DAMAGE=3)
    assert (mean, trip.place) == (-Fraction("39.3"), (0, -12))
    assert trip.do("strike").checks("STRIKE")[0].against == 12


@rule("VOYAGE-21")
def test_riding_goes_only_with_the_wind():
    exact = {name for name in in_storm().legal if len(name) <= len("ride_ne")}
    assert exact == {"strike", "ride_n", "ride_ne", "ride_nw"}


@rule("VOYAGE-19", "VOYAGE-21")
@loophole("VOYAGE-5")
@pytest.mark.parametrize(("last", "sails"), [(14, 100), (15, 0)])
def test_half_the_hull_in_riding_damage_wrecks_the_sails_despite_repairs(last, sails):
    trip = Trip(storm_at(1)).man().do("hourly")
    trip.do(*["ride_n"] * 3, RIDE=1, DAMAGE=[30, 30, last], REPAIR=20, MENDED=30)
    assert trip.part(2).hp == sails
    assert trip.damage < 75
    assert (trip.state.round == 1) == (sails > 0)


@rule("VOYAGE-22")
def test_land_deals_damage_once_a_watch_and_the_edge_none():
    trip = in_storm(marks={(0, -2): "X"}).do("strike", DAMAGE=11)
    assert (trip.place, trip.damage) == ((0, -1), 11)
    trip = Trip(storm_at(1) | {"STORM_HEADING": 4}).ready().do("strike")
    assert (trip.place, trip.damage) == ((0, 3), 0)


@rule("VOYAGE-23")
@worked("VV-8")
def test_the_odds_of_sheltering_at_the_first_try():
    trip = Trip(storm_at(1), marks=COAST).man("lookout", "pilot")
    sighted = sum(c for c, state, _ in trip.every("rigger", ["SIGHT_LAND"]) if state.watch.sighted)
    tries = trip.do("rigger", SIGHT_LAND=20).every("shelter", ["SHELTER"])
    anchored = sum(chance for chance, state, _ in tries if hull(state) == 150)
    assert sighted * anchored == Fraction("0.2205")


@rule("VOYAGE-23", "VOYAGE-24")
def test_a_lighthouse_helps_and_an_anchor_holds_until_the_storm_is_over():
    dice = {"SIGHT_LAND": [7, 1]}
    assert "shelter" not in in_storm(1, SHORE_PARTY, dice, marks=COAST).legal
    trip = in_storm(1, SHORE_PARTY, dice, marks=COAST | {(1, -1): "P"})
    trip.do("shelter", SHELTER=12, AFTER_STORM=1).ready()
    assert (trip.state.round, trip.place, trip.damage) == (3, (0, 0), 0)
    assert not trip.checks("STRIKE")


@rule("VOYAGE-24")
def test_a_failed_anchorage_costs_the_hour_and_may_beach_the_ship():
    trip = in_storm(1, SHORE_PARTY, {"SIGHT_LAND": 20}, marks=COAST)
    trip.do("shelter", SHELTER=8, SIGHT_LAND=20)
    assert (trip.damage, trip.place, trip.state.watch.hour) == (10, (0, 0), 2)
    trip.do("shelter", SHELTER=7).ready(*SHORE_PARTY, REFLOAT=6)
    assert trip.legal == ["rest", "forage_food", "forage_repairs"]
    assert "sail_n_1" in trip.do("rest").ready(*SHORE_PARTY, REFLOAT=7).legal


@rule("VOYAGE-24")
def test_a_ship_resting_beside_land_is_at_anchor():
    trip = in_storm(5, marks=COAST)
    assert (trip.state.round, trip.place) == (2, (0, 0))


@rule("VOYAGE-36", "VOYAGE-37")
@worked("VV-6")
@pytest.mark.parametrize(("first", "mean"), [({}, "12.25"), (storm_at(12), "7.175")])
def test_mean_repair(first, mean):
    trip = Trip(first, ship={"class": "galleon", "hp": 100}, marks=COAST).man().do("repair_hull")
    assert mean_change(trip, "rest", "REPAIR", "MENDED") == Fraction(mean)


@rule("VOYAGE-39")
def test_a_repair_costs_a_supply_and_mends_one_part_at_the_watchs_end():
    trip = Trip(stores={"repairs": 2})
    trip.part(2).hp = 97
    assert trip.man().legal == ["pass", "repair_sails"]
    assert trip.do("repair_sails", "rest", REPAIR=1).state.stores.repairs == 1
    assert trip.man().do("repair_sails").part(2).hp == 97
    assert trip.do("rest").part(2).hp == 100
    trip.part().hp = 1
    assert trip.man().legal == ["pass"]


def patched(hour):
    """20 damage is ridden in that hour, and 9 temporary HP are patched on."""
    trip = Trip(storm_at(hour)).man().do("hourly", "rest")
    return trip.do("ride_n", RIDE=1, DAMAGE=20, REPAIR=20, MENDED=9)


@rule("VOYAGE-36", "VOYAGE-37", "VOYAGE-39")
def test_hourly_repairs_are_free_lost_first_and_capped():
    trip = patched(5)
    assert (trip.state.condition.temporary_hp, trip.state.stores.repairs) == (9, 3)
    assert trip.checks("REPAIR")[0].edge == -1
    trip.do("ride_n", RIDE=1, DAMAGE=12, REPAIR=20, MENDED=30)
    assert (trip.damage, trip.state.condition.temporary_hp) == (23, 23)


@rule("VOYAGE-36")
@pytest.mark.parametrize(("die", "mended"), [(6, 0), (7, 4), (17, 9)])
def test_converting_temporary_hp(die, mended):
    trip = patched(12).man().do("convert", REPAIR=die)
    assert (trip.damage, trip.state.condition.temporary_hp) == (20 - mended, 9 - mended)


@rule("VOYAGE-39")
@loophole("VOYAGE-5")
def test_temporary_hp_lapse_twelve_hours_after_the_first():
    trip = patched(2).do("ride_n", RIDE=1, DAMAGE=3, REPAIR=20, MENDED=5)
    trip.state.storm.hours_ridden, trip.state.watch.hour = 0, 12
    trip.do("ride_n", RIDE=20, DAMAGE=3, REPAIR=1, AFTER_STORM=1).ready()
    assert trip.do("ride_n", RIDE=20, DAMAGE=3).state.condition.temporary_hp == 9
    assert trip.do("ride_n", RIDE=20, DAMAGE=3).state.condition.temporary_hp == 0


@rule("VOYAGE-40", "VOYAGE-41")
def test_reefing_halves_the_move_and_strikes_the_sails():
    trip = Trip(storm_at(11)).watch("sail_n_6").do("reef", REEF=7)
    assert (trip.place, trip.state.round, trip.checks("STRIKE")) == ((0, -3), 2, [])
    assert Trip(storm_at(11)).watch("sail_n_6", LOOKOUT=1).state.stage == Stage.STORM


@rule("VOYAGE-40", "VOYAGE-41")
@pytest.mark.parametrize(
    ("face", "after"), [(3, (90, 2, 10)), (4, (100, 1, 10)), (5, (100, 1, 10)), (6, (100, 2, 9))]
)
def test_an_accident(face, after):
    trip = Trip(storm_at(11)).watch("sail_n_6").do("reef", REEF=6, ACCIDENT=face)
    assert (trip.part(2).hp, -trip.place[1], trip.state.ship.crew) == after
