import pytest

from naval_env import LiveBattle
from naval_env.battle.events import EventKind, Purpose
from naval_env.battle.orders import OrderKind, Reason
from naval_env.battle.terms import Facing, Wind
from tests.harness import d20s, finish_round, hp, order, sail, scenario, skip_to, vessel
from tests.rules.ships import (
    BLUE,
    ONE_CANNON,
    RED,
    aim,
    at_action,
    blue,
    bow,
    duty,
    next_turn,
    of_kind,
    only,
    patch,
    piece,
    play,
    put_aboard,
    red,
    sea,
    shots,
    terms,
    text,
    thrown,
    volley,
    wind,
)


def factors(live):
    """Red's Speed Factor facing north, east, south and west."""
    return list(vessel(live, RED).speed_factors)


@pytest.mark.rule("WEATHER-1")
def test_a_scenario_sets_the_wind_and_the_rain():
    state = sea(wind=wind("east", "strong"), rain=True).state
    assert (state.sea.wind_from, state.sea.wind, state.sea.rain) == (Facing.EAST, Wind.STRONG, True)


@pytest.mark.rule("WEATHER-2")
@pytest.mark.parametrize(
    ("strength", "astern", "abeam", "ahead"),
    [("calm", 1, 1, 1), ("light", 4, 3, 2), ("moderate", 5, 4, 2), ("strong", 6, 5, 2)],
)
def test_sails_answer_to_the_wind_and_oars_do_not(strength, astern, abeam, ahead):
    sailing, rowing = sea(red("caravel")), sea(red("skiff"))
    for live in (sailing, rowing):
        live.set_weather(wind_from="south", wind=strength)
    assert factors(sailing) == [astern, abeam, ahead, abeam]
    assert factors(rowing) == [5] * 4


@pytest.mark.rule("WEATHER-3")
@pytest.mark.parametrize(("strength", "change"), [("weak", 0), ("moderate", 1), ("strong", 2)])
def test_a_current_helps_hinders_or_runs_across(strength, change):
    live = sea(red("skiff"), terrain=[patch("current", 20, 20, flows="east", strength=strength)])
    assert factors(live) == [5, 5 + change, 5, 5 - change]


@pytest.mark.rule("WEATHER-3")
def test_the_current_that_counts_is_under_the_pivot_as_the_move_begins():
    live = sea(terrain=[patch("current", 20, 20, flows="north", strength="strong")])
    assert live.check(sail(4)) == Reason.TOO_FAR
    play(live, sail(1))
    duty(live, "red_0_pilot", OrderKind.HELM)
    skip_to(live, RED)
    assert live.check(sail(5)) == Reason.OK


def weather_by_round(rules):
    """Wind, strength, rain and current, through a long and peaceful battle."""
    stream = {"kind": "current", "flows": "north"}
    boats = [piece("skiff", x, 20, officers={"pilot": "none"}, anchored=True) for x in (5, 50)]
    keys = {"terrain": [stream], "rules": {"round_limit": 150, **rules}}
    live = LiveBattle(scenario(text(red=boats[0], blue=boats[1], **keys)), people=[RED])
    while not live.over:
        sky = live.state.sea
        before = sky.wind_from, sky.wind, sky.rain, live.state.patches[0].flow
        seen = len(live.events)
        finish_round(live)
        after = sky.wind_from, sky.wind, sky.rain, live.state.patches[0].flow
        faces = [event.part for event in of_kind(live.events[seen:], EventKind.WEATHER)]
        yield faces[0] if faces else None, before, after


@pytest.mark.rule("WEATHER-4")
def test_shifting_weather_changes_one_thing_on_a_one_to_six():
    rounds = list(weather_by_round({"shifting_weather": True}))
    for face, (source, strength, rain, flow), after in rounds:
        assert after == (
            (source + {1: 1, 2: -1}.get(face, 0)) % 4,
            min(max(strength + {3: 1, 4: -1}.get(face, 0), Wind.CALM), Wind.STRONG),
            rain != (face == 5),
            (flow + (face == 6)) % 4,
        )
    assert {face for face, _, _ in rounds} == {None, 1, 2, 3, 4, 5, 6}
    assert 25 <= sum(face is not None for face, _, _ in rounds) <= 65


@pytest.mark.rule("WEATHER-4")
def test_the_weather_holds_by_default():
    assert all(before == after for _, before, after in weather_by_round({"round_limit": 30}))


@pytest.mark.rule("WEATHER-5")
def test_rain_spoils_shots_and_arrows():
    live = sea(red(party=["fighter_5"]), blue(party=["fighter_5"]), rain=True)
    assert {shot.edge for shot in shots(volley(live))} == {-1}
    events = duty(live, "red_0_pc_0", OrderKind.USE, "blue_0_pc_0", option=1, attack=2)
    assert {attack.edge for attack in d20s(events, Purpose.ATTACK)} == {-1}


@pytest.mark.rule("WEATHER-6", "WEATHER-1")
@pytest.mark.parametrize("column", [20, 21, 23])
def test_fog_anywhere_on_the_line_blocks_it_beyond_sixty_feet(column):
    live = at_action(sea(blues=blue(squares=3), terrain=[patch("fog", column, 10, column, 30)]))
    assert live.check(aim(live)) == Reason.NO_SIGHT


@pytest.mark.rule("WEATHER-6")
def test_fog_is_half_cover_within_sixty_feet_and_nothing_on_one_deck():
    ours = red(weapons=ONE_CANNON, party=["fighter_5"])
    live = sea(ours, blue(squares=2, party=["rogue_5"]), terrain=["fog"])
    assert only(shots(volley(live))).against == 17
    put_aboard(live, "red_0_pc_0", BLUE)
    events = duty(live, "red_0_pc_0", OrderKind.USE, "blue_0_pc_0", option=1, attack=2)
    assert {attack.against for attack in d20s(events, Purpose.ATTACK)} == {16}


@pytest.mark.rule("WEATHER-7")
def test_each_kind_of_hazard_is_rolled_once_a_move_with_advantage_from_the_helm():
    live = sea(terrain=[patch("reef", 20, 21, 20, 30), patch("sandbar", 20, 23)])
    rolls = of_kind(play(live, sail(3)), EventKind.TEST)
    assert [(e.detail, e.bonus, e.edge) for e in rolls] == [
        (Purpose.REEF, 5, 1),
        (Purpose.SANDBAR, 5, 1),
    ]
    next_turn(live)
    assert only(d20s(play(live, sail(2)), Purpose.REEF)).edge == 0


@pytest.mark.rule("WEATHER-7")
def test_with_no_able_pilot_the_crew_steers():
    live = sea(red(officers={"pilot": "none"}, crew_quality=2), terrain=[patch("reef", 20, 21)])
    assert only(d20s(play(live, sail(1)), Purpose.REEF)).bonus == 2


@pytest.mark.rule("WEATHER-7")
@pytest.mark.parametrize(
    ("kind", "move", "x", "y", "rolls"),
    [
        ("galleon", sail(0, 1), 21, 19, 1),
        ("galleon", sail(0, 1), 18, 19, 0),
        ("skiff", sail(-1), 20, 19, 1),
        ("galleon", sail(-1), 20, 20, 0),
    ],
)
def test_the_bow_may_also_enter_a_hazard_by_turning_or_backing(kind, move, x, y, rolls):
    live = sea(red(kind), terrain=[patch("reef", x, y)])
    assert len(d20s(play(live, move), Purpose.REEF)) == rolls


@pytest.mark.rule("WEATHER-7", "WEATHER-8")
@pytest.mark.parametrize(("natural", "lost"), [(4, 3), (5, 0)])
def test_debris_scrapes_the_hull_whatever_its_threshold(natural, lost):
    live = sea(terrain=[patch("debris", 20, 21)])
    events = play(live, sail(2), debris=natural, damage=3)
    assert thrown(events, Purpose.DAMAGE) == [(2, 6)] * bool(lost)
    assert (hp(live, RED), bow(live)) == (300 - lost, (20, 22))


@pytest.mark.rule("WEATHER-8")
@pytest.mark.parametrize(("natural", "lost", "y"), [(9, 40, 21), (10, 0, 23)])
def test_a_reef_ends_the_move(natural, lost, y):
    live = sea(terrain=[patch("reef", 20, 21)])
    play(live, sail(3), reef=natural)
    assert (hp(live, RED), bow(live), vessel(live, RED).hands) == (300 - lost, (20, y), 30)


@pytest.mark.rule("WEATHER-8")
@pytest.mark.parametrize("kind", ["reef", "sandbar"])
def test_a_move_cut_short_allows_no_ram(kind):
    live = sea(blues=piece("skiff", 20, 23), terrain=[patch(kind, 20, 22)])
    play(live, sail(2), **{kind: 1})
    assert live.check(order(live, OrderKind.RAM, BLUE)) == Reason.NO_RUN_UP


@pytest.mark.rule("WEATHER-8", "MOVE-11", "SETUP-8")
def test_a_sandbar_holds_a_ship_until_a_strength_check_refloats_it():
    live = sea(terrain=[patch("sandbar", 20, 21)])
    assert only(d20s(play(live, sail(3), sandbar=7), Purpose.SANDBAR)).against == 13
    assert (bow(live), hp(live, RED)) == ((20, 21), 300)
    assert terms(only(d20s(next_turn(live, refloat=3), Purpose.REFLOAT))) == (5 + 4, 13)
    assert live.check(sail(-1)) == Reason.HELD_FAST
    next_turn(live, refloat=4)
    assert live.check(sail(-1)) == Reason.OK


@pytest.mark.rule("WEATHER-8")
def test_a_skiff_ignores_sandbars():
    live = sea(red("skiff"), terrain=[patch("sandbar", 20, 21)])
    play(live, sail(3), sandbar=1)
    assert bow(live) == (20, 23)


@pytest.mark.rule("WEATHER-9")
@pytest.mark.parametrize(
    ("natural", "lost", "reason"), [(9, 20, Reason.HELD_FAST), (10, 0, Reason.OK)]
)
def test_a_whirlpool_under_any_square_may_cost_the_move(natural, lost, reason):
    live = sea(terrain=[patch("whirlpool", 20, 17)])
    next_turn(live, whirlpool=natural)
    assert (hp(live, RED), live.check(sail(1))) == (300 - lost, reason)
    assert at_action(live).check(aim(live)) == Reason.OK


@pytest.mark.rule("WEATHER-10")
def test_a_storm_is_strong_wind_and_rain_and_nothing_more():
    live = sea(wind=wind("west", "strong"), rain=True)
    assert factors(live)[0] == 4
    assert {shot.edge for shot in shots(volley(live))} == {-1}
    assert {event.kind for event in next_turn(live)} == {EventKind.STOPPED, EventKind.ROUND}
