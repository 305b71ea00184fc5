"""The chart, the wind, moving, magic and stations."""

from collections import Counter
from fractions import Fraction

import pytest

from naval_env.voyage.hexes import LAND, MILES
from naval_env.voyage.terms import Breeze, Stage
from tests.rules.voyages import CALM, HEAVY, Trip, in_storm, storm_at

rule, worked, loophole = pytest.mark.rule, pytest.mark.worked, pytest.mark.loophole
SKY = ("WIND", "STORM_RISK", "CALM")


@rule("VOYAGE-1")
def test_clear_weather_shows_adjacent_hexes_only():
    trip = Trip(marks={(1, -3): "U", (2, -3): "U"})
    assert not trip.events("ISLAND_FOUND")
    trip.watch("sail_n_4")
    assert [event.x for event in trip.events("ISLAND_FOUND")] == [5]
    assert MILES == 15


@rule("VOYAGE-2")
@pytest.mark.parametrize(
    ("point", "step"),
    {"n": (0, -1), "ne": (1, -1), "se": (1, 0), "s": (0, 1), "sw": (-1, 1), "nw": (-1, 0)}.items(),
)
def test_a_wind_is_named_for_where_it_blows_to(point, step):
    assert Trip(wind_to=point).watch(f"sail_{point}_3").place == (3 * step[0], 3 * step[1])


@rule("VOYAGE-3")
def test_the_better_of_two_skills_is_used():
    officers = [{"lore": 1, "naturecraft": 2}, {"perception": 8}, {}, {}]
    trip = Trip(officers=officers).watch("sail_n_1")
    assert (trip.checks("PLOT")[0].bonus, trip.checks("LOOKOUT")[0].bonus) == (2, 8)
    assert Trip().watch("sail_n_1").checks("PLOT")[0].bonus == 5


@rule("VOYAGE-4", "VOYAGE-38")
@pytest.mark.parametrize(("stressed", "edge", "kept"), [(False, 2, 18), (True, 1, 7)])
def test_advantage_adds_up_and_cancels(stressed, edge, kept):
    trip = Trip(ship={"class": "caravel", "hp": 100}).man(*["carpenter"] * 3).do("repair_hull")
    trip.state.condition.stressed = stressed
    check = trip.do("rest", REPAIR=[2, 7, 18]).checks("REPAIR")[0]
    assert (check.edge, check.natural) == (edge, kept)


def weather(sky):
    return "storm" if sky.storm_hour else Breeze(sky.wind.strength).name.lower()


@rule("VOYAGE-6", "VOYAGE-7")
@worked("VV-1")
@pytest.mark.parametrize(
    ("season", "odds"),
    [
        ("spring", "1/12 5/12 5/12 1/12"),
        ("autumn", "1/12 5/12 5/12 1/12"),
        ("winter", "5/18 5/9 1/6 0"),
        ("summer", "1/36 11/36 5/12 1/4"),
    ],
)
def test_the_odds_of_each_wind(season, odds):
    trip, found = Trip({"WIND": 4 if season != "winter" else 6}, season=season).ready(), Counter()
    for chance, state, _ in trip.every("rest", SKY):
        found[weather(state.sky)] += chance
    assert [found[name] for name in ("storm", "heavy", "light", "calm")] == [
        Fraction(each) for each in odds.split()
    ]


@rule("VOYAGE-7")
def test_a_calm_may_repeat_and_the_wind_may_shift():
    assert weather(Trip(CALM).watch("rest", CALM=3).state.sky) == "calm"
    assert weather(Trip(CALM).watch("rest", CALM=4).state.sky) == "light"
    assert [Trip({"SHIFT": face}).state.wind.heading for face in (1, 2, 5, 6)] == [5, 0, 0, 1]


@rule("VOYAGE-8")
def test_a_new_storm_has_a_heavy_wind_and_is_seen_an_hour_ahead():
    trip = Trip(storm_at(3) | {"STORM_HEADING": 4})
    assert (trip.state.wind.strength, trip.state.wind.heading) == (Breeze.HEAVY, 3)
    assert not trip.events("STORM_SEEN")
    assert Trip(storm_at(2)).events("STORM_SEEN")[0].amount == 2


@rule("VOYAGE-9")
@pytest.mark.parametrize(
    ("hour", "plot", "hexes"), [(7, 10, 3), (2, 10, 1), (2, 1, 0), (12, 10, 6)]
)
def test_the_move_before_a_storm_is_cut_short(hour, plot, hexes):
    trip = Trip(storm_at(hour)).watch("sail_n_6", PLOT=plot).do("pass", PUSH=3)
    assert trip.place == (plot == 1, -hexes)
    assert trip.state.watch.hour == hour


@rule("VOYAGE-10", "VOYAGE-11")
@pytest.mark.parametrize(
    ("season", "shares"),
    [("spring", "0 1/4 1/2 1/4"), ("winter", "1/4 1/4 1/2 0"), ("summer", "0 1/6 1/3 1/2")],
)
def test_the_weather_after_a_storm(season, shares):
    found = Counter()
    for chance, state, _ in in_storm(12, season=season).every("strike", ["AFTER_STORM"]):
        found["hurricane" if state.sky.hurricane else weather(state.sky)] += chance
        assert state.sky.storm_hour in (0, 1)
        assert state.wind.heading == 0
    assert [found[name] for name in ("hurricane", "storm", "heavy", "light")] == [
        Fraction(each) for each in shares.split()
    ]


@rule("VOYAGE-12", "VOYAGE-13")
@worked("VV-2")
@pytest.mark.parametrize(
    ("ship", "wind", "free", "close"),
    [("galleon", {}, 3, 2), ("galleon", HEAVY, 5, 2), ("skiff", {}, 5, 3), ("skiff", HEAVY, 8, 4)],
)
def test_hexes_a_watch(ship, wind, free, close):
    trip = Trip(wind, ship=ship).ready()
    assert [trip.furthest(f"sail_{point}") for point in ("n", "se", "s")] == [free, close, 0]
    assert trip.furthest("sail_ne") == min(free, 4)  # The chart's edge is four hexes off.


@rule("VOYAGE-12", "VOYAGE-13")
def test_in_a_calm_a_ship_can_only_row():
    trip = Trip(CALM).ready()
    assert not [name for name in trip.legal if name.startswith("sail")]
    assert trip.furthest("row_s") == 2


@rule("VOYAGE-13")
def test_a_line_ends_unharmed_before_land():
    assert Trip(marks={(0, -3): "X"}).ready().furthest("sail_n") == 2
    trip = Trip(marks={(0, -3): "U"}).watch("sail_n_4")
    assert (trip.place, trip.damage) == ((0, -2), 0)


@rule("VOYAGE-13")
@pytest.mark.parametrize(("part", "barred"), [(1, "sail"), (2, "sail"), (3, "row")])
def test_a_wrecked_part_bars_its_move(part, barred):
    trip = Trip(ship="warship")
    trip.part(part).hp = 0
    assert {name.split("_")[0] for name in trip.ready().legal} == {"sail", "row", "rest"} - {barred}


@rule("VOYAGE-14", "VOYAGE-15")
def test_the_third_rowing_watch_brings_stress_until_a_rest():
    trip = Trip()
    for _ in range(3):
        trip.watch("row_n_2")
    assert [check.edge for check in trip.checks("PLOT")] == [0, 0, -1]
    assert trip.watch("sail_n_1").watch("sail_n_1").state.condition.stressed
    assert not trip.watch("rest").state.condition.stressed


@rule("VOYAGE-15")
@loophole("VOYAGE-4")
@pytest.mark.parametrize(
    ("between", "stressed"), [(["sail_n_1"], True), (["sail_n_1"] * 2, False), (["rest"], False)]
)
def test_one_watch_of_sailing_does_not_rest_the_rowers(between, stressed):
    trip = Trip()
    for order in ("row_n_1", "row_n_1", *between, "row_n_1"):
        trip.watch(order)
    assert trip.state.condition.stressed == stressed


@rule("VOYAGE-15")
def test_a_storm_spoils_a_rest():
    trip = in_storm(12)
    trip.state.condition.stressed = True
    assert trip.do("strike").state.condition.stressed


@rule("VOYAGE-25")
@pytest.mark.parametrize(("level", "points"), [(4, 1), (5, 2), (10, 3), (15, 4), (20, 4)])
def test_a_casters_points(level, points):
    legal = Trip(officers=[{}, {"wind_caster": level}]).legal
    assert max(sum(int(c) for c in name if c.isdigit()) for name in legal) == points


@rule("VOYAGE-25", "VOYAGE-26")
def test_sustained_changes_add_up_and_apply_to_each_new_wind():
    trip = Trip().do("cast_clockwise_1_stronger_1")
    assert (trip.state.wind.strength, trip.state.wind.heading) == (Breeze.HEAVY, 1)
    trip.watch("rest", SHIFT=6, **HEAVY).do("cast_clockwise_2")
    assert (trip.state.wind.strength, trip.state.wind.heading) == (Breeze.HEAVY, 4)
    trip.watch("rest").do("pass")
    assert (trip.state.wind.strength, trip.state.wind.heading) == (Breeze.LIGHT, 1)


@rule("VOYAGE-25", "VOYAGE-26")
@worked("VV-7")
@loophole("VOYAGE-3")
def test_casting_again_is_a_sustain_and_risks_a_storm():
    trip, spared = Trip().do("cast_clockwise_1"), 1
    for _ in range(3):
        trip.watch("rest")
        casts = trip.every("cast_clockwise_1", ["SUSTAIN"])
        spared *= sum(chance for chance, state, _ in casts if not state.sky.storm_hour)
        trip.do("cast_clockwise_1")
    assert 1 - spared == Fraction(13, 18)


@rule("VOYAGE-25", "VOYAGE-26")
def test_a_conjured_storm_hits_in_hour_two_and_ends_the_spell():
    trip = Trip().do("cast_weaker_1").watch("rest").do("sustain", SUSTAIN=1)
    state = trip.watch("rest", STORM_HEADING=3).state
    assert (state.watch.hour, state.wind.heading, state.spell.casts) == (2, 2, 0)
    assert Trip(storm_at(1)).state.stage == Stage.STATIONS


@rule("VOYAGE-27", "VOYAGE-28")
def test_each_officer_has_one_station_and_the_captain_is_always_there():
    trip = Trip().man("lookout", "rigger")
    assert trip.live.acting == "red_0_officer_3"
    assert trip.legal == ["bosun", "pilot", "rigger", "carpenter"]
    assert trip.do("pilot").live.acting == "red_0_captain"
    assert trip.do("sail_n_1").checks("PLOT")[0].actor == 0


@rule("VOYAGE-28")
def test_the_best_rigger_rolls_or_else_a_deckhand():
    trip = in_storm(12, ["rigger"] * 3, officers=[{}, {}, {"finesse": 9}, {}]).do("strike")
    assert (trip.checks("STRIKE")[0].actor, trip.checks("STRIKE")[0].bonus) == (2, 9)
    trip = in_storm(12, ["pilot", "carpenter", "carpenter"]).do("strike")
    assert trip.checks("STRIKE")[0].bonus == 0
    assert not trip.checks("LOOKOUT")


@rule("VOYAGE-29")
@worked("VV-3")
def test_the_captains_check():
    found = Counter()
    for chance, _, events in Trip().ready().every("sail_n_4", ["PLOT"]):
        moved = next(event.amount for event in events if event.against and event.x >= 0)
        luck = next(event.bonus for event in events if event.sides == 20)
        found[moved, luck] += chance * 20
    assert found == {(3, -1): 6, (4, 0): 5, (4, 1): 5, (4, 2): 4}


@rule("VOYAGE-29", "VOYAGE-30")
def test_a_failure_pushes_the_ship_unless_land_is_there():
    assert Trip().watch("sail_n_1", PLOT=1, PUSH=3).place == (1, -1)
    assert Trip(marks={(1, -1): "X"}).watch("sail_n_1", PLOT=1, PUSH=3).place == (0, -1)
    assert not Trip().watch("rest").checks("PLOT")


@rule("VOYAGE-31", "VOYAGE-32")
@pytest.mark.parametrize(("die", "dice"), [(6, 0), (7, 1), (11, 1), (12, 2), (16, 2), (17, 3)])
def test_the_bosun_gives_each_d4_to_a_different_station(die, dice):
    trip = Trip().man("bosun", "lookout", "rigger", MORALE=die)
    while trip.state.stage == Stage.BOSUN:
        trip.do(trip.legal[0])
    assert len({event.detail for event in trip.events("BOOSTED")}) == dice
    assert trip.do("sail_n_1", BOOST=4).checks("PLOT")[0].bonus == (9 if dice else 5)


@rule("VOYAGE-32")
def test_a_d4_helps_only_the_next_check():
    trip = Trip(storm_at(1)).man("bosun", "lookout", "rigger").do("boost_rigger", *["ride_n"] * 2)
    assert [check.bonus for check in trip.checks("RIDE")] == [8, 5]


@rule("VOYAGE-31")
def test_the_bosun_suspends_stress_but_not_twice_running():
    trip, stations = Trip(), ("bosun", "lookout", "rigger")
    trip.state.condition.stressed = True
    assert "calm_crew" not in Trip().man(*stations, MORALE=12).legal
    trip.man(*stations, MORALE=12).do("calm_crew", "sail_n_1")
    assert trip.checks("PLOT")[0].edge == 0
    assert "calm_crew" not in trip.man(*stations, MORALE=20).legal
    assert trip.state.condition.stressed


@rule("VOYAGE-33", "VOYAGE-34")
@pytest.mark.parametrize(
    ("die", "shown", "charted"), [(6, 0, 0), (7, 1, 0), (11, 1, 0), (12, 1, 1)]
)
def test_what_the_lookout_sees(die, shown, charted):
    trip = Trip(storm_at(9), marks={(0, -2): "U"}).man(LOOKOUT=die)
    assert [event.amount for event in trip.events("STORM_SEEN")] == [9] * shown
    assert trip.state.chart.ground[trip.state.cell - 2] & LAND == charted
