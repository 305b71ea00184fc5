"""The three tables, and the handover to a battle."""

import pytest

from naval_env import LiveGame
from naval_env.battle.terms import PartSlot, Wind
from naval_env.storm.events import EventKind, Purpose
from naval_env.storm.harm import tend_wounded
from naval_env.storm.terms import Action, Fate, Stage, Station
from tests.harness import d20s, outcomes, scenario
from tests.rules.storms import (
    checks,
    legal,
    losses,
    of_kind,
    order,
    pass_until,
    play,
    points,
    quality,
    segment,
    storm,
    text,
    thrown,
)


def case(rule, *values):
    return pytest.param(*values, marks=pytest.mark.rule(rule), id=f"{rule} {values[4]}")


@pytest.mark.parametrize(
    ("phase", "face", "key", "who", "skill", "dc", "dice", "parts"),
    [
        case("STORM-27", "gale", 1, "rigging", "cook", "acrobatics", 13, ["2d10"], ["sails"]),
        case("STORM-27", "gale", 1, "rigging", "surgeon", "athletics", 13, ["2d10"], ["sails"]),
        case("STORM-29", "gale", 3, "water", "bosun", "rigging", 13, ["1d6"], ["hull"]),
        case("STORM-30", "gale", 4, "flotsam", "helmsman", "water vehicles", 14, ["3d6"], ["hull"]),
        case(
            "STORM-31", "tempest", 1, "mast", "bosun", "carpenters tools", 16, ["8d10"], ["sails"]
        ),
        case("STORM-34", "tempest", 4, "panic", "first_mate", "persuasion", 16, [], []),
        case("STORM-36", "tempest", 6, "lost", "quartermaster", "navigators tools", 16, [], []),
        case(
            "STORM-37",
            "subsiding",
            1,
            "debris",
            "cook",
            "perception",
            13,
            ["1d6", "1d4"],
            ["hull", "helm"],
        ),
    ],
)
def test_one_check_averts_the_damage(phase, face, key, who, skill, dc, dice, parts):
    for natural, failed in ((dc - 6, False), (dc - 7, True)):
        live = storm(phase=phase, officers=f"{{{who}: {{skills: {{{skill}: 6}}}}}}")
        events = segment(live, complication=face, **{key: natural})
        assert checks(events) == [(Station[who.upper()], Purpose[key.upper()], dc)]
        assert (thrown(events), list(losses(live))) == ((dice, parts) if failed else ([], []))


@pytest.mark.rule("STORM-17")
def test_anyone_is_the_best_then_the_earliest_and_an_empty_station_fails():
    for officers, who in (
        ("{}", Station.CAPTAIN),
        ("{helmsman: 6, cook: 6}", Station.COOK),
        ("{helmsman: 7, cook: 6}", Station.HELMSMAN),
    ):
        events = segment(storm(officers=officers))
        assert (checks(events)[0][0], len(d20s(events, Purpose.HAZARD))) == (who, 6)
    live = storm(officers="{helmsman: none}")
    assert (checks(segment(live, complication=4)), losses(live)) == ([], {"hull": 3})


@pytest.mark.rule("STORM-28", "STORM-42")
def test_the_wave_empties_a_station_until_the_storm_ends():
    live = storm(phase="gale")
    events = order(live, complication=2)
    events += play(live, wave=7)
    events += play(live, wave=6, slide=2)
    events += play(live, wave=6, slide=1) + play(live, rail=4)
    events += play(live, wave=6, slide=1) + play(live, rail=5)
    events += play(live)
    assert [(who, dc) for who, _, dc in checks(events)] == [
        *((0, 12), (1, 12), (2, 12), (2, 10), (3, 12), (3, 10), (6, 12))
    ]
    assert thrown(events, Purpose.SLIDE) == ["1d4"] * 3
    events = segment(live, complication=3)
    assert [test.actor for test in d20s(events, Purpose.HAZARD)] == [0, 1, 3, 4, 5]
    assert losses(live) == {"hull": 1}
    segment(live)
    assert (live.over, live.state.officers[Station.BOSUN].overboard) == (True, False)


@pytest.mark.rule("STORM-25")
def test_with_the_captain_overboard_she_holds_her_course_and_her_cargo():
    live = storm(phase="gale", rules="orders: on, jettison: on")
    order(live)
    play(live, complication=2)
    play(live, wave=1, slide=1)
    play(live, rail=1)
    events = pass_until(live, Stage.ORDER)
    assert (live.over, of_kind(events, EventKind.ORDERED)) == (True, [])
    assert (live.state.passage.distance, live.state.passage.cargo) == (300, 100)


@pytest.mark.rule("STORM-32")
@pytest.mark.worked("SV-8")
def test_a_squall_does_its_damage_once_if_either_fails():
    def squall(game, rolls):
        return game.act(Action.PASS, rolls)

    live = storm(phase="tempest")
    events = order(live, complication=2)
    both = live.copy()
    events += play(both, squall_command=1) + play(both, squall_helm=1)
    assert checks(events) == [(0, Purpose.SQUALL_COMMAND, 15), (6, Purpose.SQUALL_HELM, 15)]
    assert thrown(events) == ["6d10"]
    hit = 0
    for first, midway, _ in outcomes(live, squall):
        for second, after, _ in outcomes(midway, squall, lambda n, _: 6 if n.count == 6 else None):
            hit += first * second * (losses(after) == {"hull": 6})
    assert hit * 400 == 279
    play(live, squall_command=1)
    damages = outcomes(live, squall, lambda need, _: 19 if need.sides == 20 else None)
    mean = sum(chance * losses(after)["hull"] for chance, after, _ in damages)
    assert float(hit * mean) == 23.0175


@pytest.mark.rule("STORM-33", "STORM-43")
@pytest.mark.parametrize(
    ("failures", "lost"),
    [(0, {}), (2, {"oars": 10}), (3, {"oars": 15, "hull": 5}), (10, {"oars": 50, "hull": 40})],
)
def test_fire_burns_until_a_save_and_reaches_the_hull_in_round_three(failures, lost):
    live = storm(phase="tempest", officers="{cook: {skills: {dex save: 6}}}")
    events = order(live, complication=3)
    for _ in range(failures):
        events += play(live, fire=7, component=3, damage=5)
    events += pass_until(live, Stage.ORDER, fire=8)
    assert checks(events) == [(Station.COOK, Purpose.FIRE, 14)] * min(failures + 1, 10)
    assert (losses(live), set(thrown(events)) <= {"2d6"}) == (lost, True)


@pytest.mark.rule("STORM-43")
def test_a_random_component_is_one_that_is_left_or_else_the_hull():
    live = storm(phase="subsiding", parts="{helm: 0}")
    assert thrown(segment(live, debris=1, component=1), Purpose.COMPONENT) == ["1d3"]
    assert points(live)["sails"] == 99
    live = storm("skiff", "subsiding", parts="{oars: 0}")
    segment(live, debris=1, damage=3)
    assert points(live)["hull"] == 44


@pytest.mark.rule("STORM-23")
@pytest.mark.parametrize(
    ("phase", "face", "edge"), [("gale", 3, 1), ("tempest", 3, 1), ("gale", 4, 0)]
)
def test_battening_down_helps_against_water_and_fire_as_an_effort_would(phase, face, edge):
    live = storm(phase=phase, rules="efforts: on", warning=1)
    play(live, Action.BATTEN_DOWN)
    order(live)
    pass_until(live, Stage.CHECK, complication=face)
    assert (Action.EFFORT in legal(live)) == (not edge)
    assert of_kind(play(live), EventKind.TEST)[0].edge == edge


@pytest.mark.rule("STORM-34", "STORM-41")
def test_panic_costs_quality_and_hinders_the_next_crew_roll():
    live = storm(phase="tempest")
    events = segment(live, complication=4, panic=1, quality=3)
    assert (quality(live), thrown(events, Purpose.QUALITY)) == (1, ["1d4"])
    assert [d20s(told, Purpose.CREW)[0].edge for told in (events, segment(live))] == [0, -1]


@pytest.mark.rule("STORM-41")
def test_the_mast_does_not_destroy_damaged_sails_outright():
    live = storm(phase="tempest", parts="{sails: 41}")
    segment(live, mast=1, damage=40)
    assert points(live)["sails"] == 1


@pytest.mark.rule("STORM-36", "STORM-44")
def test_miles_off_course_cost_distance_but_never_take_the_reward_below_the_rest():
    live = storm(phase="tempest", rules="orders: on")
    assert thrown(segment(live, complication=6, lost=1, miles=3), Purpose.MILES) == ["1d4"]
    assert (live.state.passage.miles_off_course, live.state.passage.distance) == (300, 25)
    for _ in range(2):
        segment(live, action=Action.HEAVE_TO, complication=6, lost=1, miles=4)
    assert (live.state.passage.miles_off_course, live.state.result.reward) == (1100, 1)


@pytest.mark.rule("STORM-38", "STORM-44", "STORM-23")
@pytest.mark.parametrize(
    ("face", "cargo", "provisions"), [(1, 75, 100), (2, 100, 50), (3, 90, 100), (4, 90, 100)]
)
def test_the_stores_suffer_unless_they_were_checked(face, cargo, provisions):
    for action, left in ((Action.PREPARE, (cargo, provisions)), (Action.CHECK_STORES, (100, 100))):
        live = storm(phase="subsiding", warning=1)
        play(live, action)
        segment(live, complication=2, spoilage=face)
        assert (live.state.passage.cargo, live.state.passage.provisions) == left


@pytest.mark.rule("STORM-44")
def test_cargo_stops_at_nothing():
    live = storm(phase="subsiding", rules="spoiled_cargo: 60%")
    for _ in range(2):
        segment(live, complication=2)
    assert live.state.passage.cargo == 0


@pytest.mark.rule("STORM-39", "STORM-44")
@pytest.mark.parametrize(("surgeon", "healed"), [("+5", True), ("none", False)])
def test_the_wounded_lower_quality_until_a_surgeon_heals_them(surgeon, healed):
    live = storm("skiff", "subsiding", officers=f"{{surgeon: {surgeon}}}")
    events = segment(live, complication=3, wounded=5, days=2)
    assert thrown(events, Purpose.WOUNDED) + thrown(events, Purpose.DAYS) == ["1d6", "1d4"]
    segment(live)
    tend_wounded(live.state, 43)
    assert (live.state.passage.wounded.count, quality(live)) == (2, 2)
    tend_wounded(live.state, 1)
    assert (live.state.passage.wounded.count, quality(live)) == ((0, 4) if healed else (2, 2))


@pytest.mark.rule("STORM-40", "STORM-44")
def test_discoveries_and_portents_are_only_logged():
    live = storm(phase="subsiding")
    events = segment(live, complication=4, discovery=2)
    assert [found.detail for found in of_kind(events, EventKind.DISCOVERED)] == [1]
    assert (losses(live), quality(live)) == ({}, 4)
    assert thrown(segment(live, 10), Purpose.PORTENT) == []
    for face, portents in ((30, [2]), (31, [])):
        events = order(storm(rules="portent_chance: 30%"), 10, portent=[face, 3])
        assert [portent.detail for portent in of_kind(events, EventKind.PORTENT)] == portents


@pytest.mark.rule("STORM-35")
def test_without_battles_the_monster_strikes_the_hull():
    live = storm(phase="tempest")
    assert thrown(segment(live, complication=5, damage=17)) == ["4d10"]
    assert losses(live) == {"hull": 17}


def at_battle():
    live = storm(phase="tempest", handovers="on", parts="{hull: 400, sails: 60}")
    order(live, complication=5)
    return live


@pytest.mark.rule("STORM-35")
@pytest.mark.loophole("STORM-6")
def test_the_storm_waits_for_a_short_battle_and_takes_back_no_repairs():
    live = at_battle()
    state, request = live.state, live.state.request
    assert (state.decision.handover, legal(live)) == (True, {Action.PASS})
    assert live.scenario.labels[request.monster].lower() == "giant octopus"
    assert (request.gap, request.rounds, request.leaves_at) == (240, 5, 50)
    assert (request.wind, request.rain) == (Wind.STRONG, True)
    vessel = state.ship.vessel
    vessel.parts[PartSlot.HULL].hp, vessel.parts[PartSlot.SAILS].hp = 450, 35
    state.ship.crew, vessel.crew_quality = 38, 2
    state.officers[Station.BOSUN].filled = False
    live.resume()
    assert (losses(live), state.ship.crew) == ({"hull": 100, "sails": 65}, 38)
    assert (state.decision.handover, state.round) == (False, 2)
    events = order(live)
    assert (len(d20s(events, Purpose.HAZARD)), d20s(events, Purpose.CREW)[0].bonus) == (5, 2)


@pytest.mark.rule("STORM-35")
def test_a_ship_that_surrenders_is_lost():
    live = at_battle()
    live.state.request.lost = True
    live.resume()
    assert (live.state.passage.fate, live.state.result.reward) == (Fate.BEATEN, -1)


def test_a_handover_waits_even_when_nobody_is_a_person():
    loaded = scenario(text(rules="tempest_segments: 12", severity="mild", handovers="on"))
    games = [LiveGame(loaded, seed) for seed in range(4)]
    assert any(live.state.decision.handover for live in games)
    assert all(live.over != live.state.decision.handover for live in games)
