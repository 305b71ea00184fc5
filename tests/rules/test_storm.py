"""Segments, results, warnings and our additions. A Warship adds 39 to its eight d20s."""

from fractions import Fraction

import pytest

from naval_env import LiveGame, NavalError
from naval_env.battle.terms import PartSlot
from naval_env.storm.events import EventKind, Purpose
from naval_env.storm.terms import Action, Band, Fate, Phase, Stage, Station, Task
from tests.harness import _totals, d20s, outcomes, scenario
from tests.rules.storms import (
    band,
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
    spread,
    storm,
    text,
    thrown,
)

DISASTER, PARTIAL, GREAT = 20, 50, 110
"""Pips for each result in a standard gale."""
ORDERS = "orders: on"


def total(events):
    return of_kind(events, EventKind.TOTAL)[0].amount


@pytest.mark.rule("STORM-1", "STORM-2", "STORM-16")
@pytest.mark.parametrize(("severity", "hours"), [("light", 1), ("moderate", 4), ("fierce", 8)])
def test_four_segments_in_three_phases_each_with_a_complication(severity, hours):
    live = storm(severity=severity)
    for _ in range(4):
        segment(live, 150)
    assert live.over
    assert [e.detail for e in of_kind(live.events, EventKind.SEGMENT)] == [0, 1, 1, 2]
    assert thrown(live.events, Purpose.COMPLICATION) == ["1d4", "1d6", "1d6", "1d4"]
    assert live.state.passage.hours == 4 * hours


@pytest.mark.rule("STORM-3", "STORM-4", "STORM-5", "STORM-6")
def test_the_total_is_six_officers_best_skills_with_the_crew_and_the_ship():
    officers = """
  captain: {skills: {water vehicles: 7}}
  first mate: {modifier: 0, skills: {intimidation: 1, persuasion: 3}}
  bosun: {modifier: 0, skills: {carpenter's tools: 2, rigging: 8}}
  quartermaster: {modifier: 0, skills: {nature: 6, navigator's tools: 4}}
  surgeon: {skills: {medicine: -1}}
  cook: {modifier: 0, skills: {cook's utensils: 1, athletics: 9}}
  helmsman: +20"""
    events = order(storm("galleon", officers=officers), 8)
    assert [test.bonus for test in d20s(events, Purpose.HAZARD)] == [7, 3, 8, 6, -1, 9]
    assert total(events) == 8 + 32 + 4 + 3


@pytest.mark.rule("STORM-7", "STORM-8", "STORM-9")
@pytest.mark.parametrize(
    ("severity", "phase", "least"),
    [
        ("standard", "gale", 70),
        ("standard", "subsiding", 70),
        ("standard", "tempest", 105),
        ("mild", "tempest", 70),
        ("ferocious", "gale", 105),
    ],
)
def test_each_threshold_is_the_least_total_of_its_band(severity, phase, least):
    for lower in range(3):
        for extra in (0, 1):
            pips = least + 35 * lower - 1 + extra - 39
            assert band(order(storm(phase=phase, severity=severity), pips)) == lower + extra


@pytest.mark.rule("STORM-9")
def test_a_negative_total_is_a_disaster_and_a_ferocious_tempest_adds_both_shifts():
    events = order(storm(rules="officer_modifier: -10", severity="mild"), 8)
    assert (total(events), band(events)) == (-43, Band.DISASTER)
    (begun,) = of_kind(storm(phase="tempest", severity="ferocious").events, EventKind.SEGMENT)
    assert (begun.x, begun.y, begun.against) == (140, 175, 210)


@pytest.mark.rule("STORM-10")
def test_the_optional_adjustments():
    vacant = "{cook: none, helmsman: none}"
    assert band(order(storm(officers=vacant), 56)) == Band.PARTIAL_DISASTER
    assert band(order(storm(officers=vacant, rules="empty_station_shift: 15"), 56)) == Band.SUCCESS
    hampered = "{bosun: {tempest disadvantage: yes}}"
    for phase, edge in (("gale", 0), ("tempest", -1)):
        live = storm(phase=phase, officers=hampered, rules="extra_complications: 1")
        events = play(live, Action.HOLD) + pass_until(live, Stage.ORDER)
        assert [test.edge for test in d20s(events, Purpose.HAZARD)] == [0, 0, edge, 0, 0, 0]
        assert len(of_kind(events, EventKind.COMPLICATION)) == 1 - edge
    for phase, dc in (("gale", 13), ("subsiding", 10)):
        assert checks(segment(storm(phase=phase, rules="subsiding_dc_drop: 3")))[0][2] == dc


@pytest.mark.rule("STORM-11", "STORM-15")
@pytest.mark.loophole("STORM-1")
def test_great_successes_raise_quality_to_ten_and_earn_nothing():
    plain, great = storm(phase="gale"), storm(phase="gale")
    for expected in (8, 10, 10):
        segment(plain)
        assert thrown(segment(great, GREAT, quality=4), Purpose.QUALITY) == ["1d4"]
        assert (quality(plain), quality(great), losses(plain)) == (4, expected, {})
    assert great.over
    assert great.state.result.reward == plain.state.result.reward


@pytest.mark.rule("STORM-12", "STORM-14")
def test_a_partial_disaster_hits_each_part_apart_through_thresholds_and_slows_the_next_segment():
    live = storm("{class: warship, weapons: {cannon: 1, ballista: 1}}", "gale")
    assert thrown(segment(live, PARTIAL, damage=list(range(4, 12)))) == ["4d10"] * 8
    assert list(losses(live).values()) == list(range(4, 12))
    assert (quality(live), live.state.passage.distance) == (3, 100)
    segment(live)
    segment(live)
    assert live.state.passage.distance == 250


@pytest.mark.rule("STORM-13", "STORM-14", "STORM-15")
def test_a_disaster():
    live = storm(phase="gale")
    events = segment(live, DISASTER, damage=60, drowned=3)
    assert (thrown(events), thrown(events, Purpose.DROWNED)) == (["10d10"] * 5, ["1d4"])
    assert points(live) == {"hull": 440, "helm": 0, "sails": 40, "oars": 40, "ram": 40}
    assert (quality(live), live.state.ship.crew, live.state.passage.distance) == (2, 37, 0)
    assert [d20s(segment(live), Purpose.CREW)[0].edge for _ in range(2)] == [-1, 0]


@pytest.mark.rule("STORM-15")
@pytest.mark.loophole("STORM-5")
@pytest.mark.parametrize(
    ("damage", "drowned", "fate"),
    [(50, 1, Fate.SUNK), (10, 2, Fate.CREWLESS), (49, 1, Fate.AFLOAT)],
)
def test_a_ship_with_no_hull_or_crew_is_lost_at_once_for_less_than_any_survival(
    damage, drowned, fate
):
    live = storm("{class: skiff, crew_quality: -9}")
    events = order(live, DISASTER, damage=damage, drowned=drowned)
    assert (live.state.passage.fate, live.over) == (fate, fate != Fate.AFLOAT)
    if live.over:
        assert (live.state.result.reward, of_kind(events, EventKind.COMPLICATION)) == (-1, [])
    else:
        assert (quality(live), live.state.result.standing > 0) == (-10, True)


@pytest.mark.rule("STORM-4")
def test_a_skiffs_oars_are_its_sails_and_its_helm():
    live = storm("skiff", "gale", ORDERS)
    order(live, PARTIAL, damage=[4, 5])
    play(live, rigging=1, damage=6)
    assert losses(live) == {"hull": 4, "oars": 11}
    assert Action.PRESS in legal(live)
    assert Action.PRESS not in legal(storm("skiff", rules=ORDERS, parts="{oars: 0}"))


@pytest.mark.rule("STORM-18", "STORM-19")
@pytest.mark.parametrize(
    ("face", "key", "skill", "dc"),
    [
        (1, "skies", "nature", 10),
        (2, "winds", "survival", 10),
        (2, "winds", "navigators_tools", 10),
        (3, "omens", "perception", 12),
        (3, "omens", "religion", 12),
    ],
)
def test_a_sign_read_gives_hours_of_warning(face, key, skill, dc):
    for natural, hours in ((dc - 6, 3), (dc - 7, 0)):
        dice = {"sign": face, key: natural, "warning": 3}
        live = storm(warning=None, officers=f"{{cook: {{skills: {{{skill}: 6}}}}}}", dice=dice)
        assert checks(live.events) == [(Station.COOK, Purpose[key.upper()], dc)]
        assert live.state.readiness.hours_left == hours


@pytest.mark.rule("STORM-18", "STORM-19")
def test_a_passing_ship_needs_no_check():
    for live in (storm(warning=None, dice={"sign": 4}), storm(sign="passing ship")):
        assert (checks(live.events), thrown(live.events, Purpose.WARNING)) == ([], ["1d4"])
        assert live.state.stage == Stage.WARNING


@pytest.mark.rule("STORM-20", "STORM-22")
@pytest.mark.loophole("STORM-2")
@pytest.mark.parametrize(("hours", "bonus"), [(2, 2), (6, 4)])
def test_each_hour_adds_one_to_the_first_total_even_if_its_task_fails(hours, bonus):
    live = storm(phase="gale", warning=hours)
    for _ in range(hours):
        play(live, Action.BATTEN_DOWN, batten_down=1)
    assert not any(live.state.readiness.done)
    assert [total(segment(live)) for _ in range(2)] == [119 + bonus, 119]


@pytest.mark.rule("STORM-21", "STORM-23")
@pytest.mark.loophole("STORM-2")
@pytest.mark.parametrize(
    ("task", "first", "second", "skill", "dc"),
    [
        ("batten_down", "first_mate", "bosun", "sleight of hand", 13),
        ("strike_sails", "first_mate", "bosun", "acrobatics", 12),
        ("secure_helm", "bosun", "helmsman", "carpenters tools", 14),
        ("check_stores", "quartermaster", "cook", "investigation", 11),
    ],
)
def test_a_task_is_tried_by_its_best_officer_until_passed(task, first, second, skill, dc):
    action = Action[task.upper()]
    live = storm(warning=3, officers=f"{{captain: 20, {second}: {{skills: {{{skill}: 6}}}}}}")
    events = play(live, action, **{task: dc - 7})
    assert checks(events) == [(Station[second.upper()], Purpose[task.upper()], dc)]
    play(live, action, **{task: dc - 6})
    assert live.state.readiness.done[Task[task.upper()]]
    assert action not in legal(live)
    assert checks(play(storm(warning=1), action))[0][0] == Station[first.upper()]
    assert action not in legal(storm(warning=1, officers=f"{{{first}: none, {second}: none}}"))


@pytest.mark.rule("STORM-23", "STORM-14")
@pytest.mark.parametrize(
    ("action", "part"), [(Action.STRIKE_SAILS, "sails"), (Action.SECURE_HELM, "helm")]
)
def test_struck_sails_and_a_secured_helm_take_half(action, part):
    live = storm("caravel", rules=ORDERS, warning=1)
    play(live, action)
    assert (Action.PRESS in legal(live)) == (part == "helm")
    segment(live, PARTIAL, damage=21)
    assert losses(live) == dict.fromkeys(points(live), 21) | {part: 10}


@pytest.mark.rule("STORM-24")
def test_the_second_run_passed_drops_one_tempest_segment_once():
    live = storm(warning=5, rules="running: on, tempest_segments: 3")
    for natural, left in ((10, 3), (9, 3), (10, 2)):
        assert checks(play(live, Action.RUN, run=natural)) == [(Station.HELMSMAN, Purpose.RUN, 15)]
        assert live.state.remaining[Phase.TEMPEST] == left
    assert (live.state.passage.distance, live.state.readiness.bonus) == (100, 0)
    assert Action.RUN not in legal(live)
    assert Action.RUN not in legal(storm(warning=2, rules="running: on, tempest_segments: 1"))
    assert Action.RUN not in legal(storm(warning=2, additions="on", officers="{helmsman: none}"))


@pytest.mark.rule("STORM-25")
@pytest.mark.loophole("STORM-3")
@pytest.mark.parametrize(
    ("action", "bonus", "distance"),
    [(Action.HEAVE_TO, 10, 0), (Action.HOLD, 0, 1), (Action.PRESS, -10, 2)],
)
def test_the_order_trades_safety_for_distance_and_reward(action, bonus, distance):
    live = storm(phase="gale", rules=ORDERS, urgency=0.6)
    assert [total(segment(live, 80, action)) for _ in range(3)] == [119 + bonus] * 3
    assert live.state.result.reward == pytest.approx(1 + 0.6 * distance)


@pytest.mark.rule("STORM-25")
@pytest.mark.parametrize("part", ["sails", "helm"])
def test_a_crippled_ship_cannot_press_and_makes_half_way(part):
    live = storm(phase="gale", rules=ORDERS, parts=f"{{{part}: 1}}")
    segment(live, PARTIAL)
    assert (live.state.passage.distance, legal(live)) == (100, {Action.HOLD, Action.HEAVE_TO})
    segment(live)
    segment(live)
    assert live.state.passage.distance == 100 + 25 + 50


@pytest.mark.rule("STORM-26")
@pytest.mark.loophole("STORM-4")
def test_each_officer_has_one_effort_for_the_whole_storm():
    live = storm(phase="gale", rules="efforts: on", officers="{surgeon: none}")
    order(live, 61)
    asked = []
    for action in (Action.EFFORT, Action.PASS, Action.EFFORT, *[Action.PASS] * 3):
        asked.append(live.state.decision.agent)
        events = play(live, action)
    assert (asked, band(events), live.state.segment.total) == (
        [0, 1, 2, 3, 5, 6],
        Band.SUCCESS,
        105,
    )
    assert (live.acting, legal(live)) == ("red_0_captain", {Action.PASS})
    play(live)
    order(live)
    assert live.acting == "red_0_first_mate"


@pytest.mark.rule("STORM-26")
def test_an_effort_gives_advantage_on_a_complication():
    live = storm(phase="gale", rules="efforts: on")
    order(live)
    pass_until(live, Stage.CHECK)
    play(live, Action.EFFORT, rigging=[1, 8])
    assert (losses(live), live.state.officers[Station.CAPTAIN].efforts) == ({}, 0)


@pytest.mark.rule("STORM-26")
@pytest.mark.loophole("STORM-4")
def test_cargo_is_jettisoned_once_a_segment_while_a_quarter_is_left():
    live = storm(rules="jettison: on, gale_segments: 5")
    for left in (75, 50, 25, 0):
        order(live, 56)
        assert band(play(live, Action.JETTISON)) == Band.SUCCESS
        assert (live.state.passage.cargo, Action.JETTISON in legal(live)) == (left, False)
        play(live)
    assert band(order(live, 56)) == Band.PARTIAL_DISASTER
    with pytest.raises(NavalError):
        live.act(Action.JETTISON)


def test_the_reward_weighs_what_is_left_of_what_she_began_with():
    live = storm("{class: caravel, hp: 100}", "gale", "jettison: on", parts="{sails: 50}")
    order(live, 10)
    play(live, Action.JETTISON, damage=20, drowned=4)
    pass_until(live, Stage.ORDER)
    segment(live)
    segment(live)
    expected = 0.3 * 2 / 3 + 0.4 * 0.8 + 0.1 * 90 / 150 + 0.2 * 0.6 + 0.3 * 0.75
    assert live.state.result.reward == pytest.approx(expected)


@pytest.mark.rule("STORM-24", "STORM-25", "STORM-26")
def test_the_plain_dice_leave_nothing_to_decide():
    assert Action.RUN not in legal(storm(warning=2))
    assert LiveGame(scenario(text())).over
    assert not LiveGame(scenario(text(additions="on"))).over


def band_odds(live, action=Action.HOLD, dice=8):
    """Each sum of the d20s is played, and weighted by how often those dice give it."""
    odds, before = [Fraction(0)] * 4, live.batch.states.copy()
    for pips, chance in _totals(dice, 20):
        assert len(of_kind(live.act(action, spread(pips, dice)), EventKind.TEST)) == dice
        live.state.table.agents[Station.CAPTAIN].own_dice = False
        odds[band(live.act(Action.PASS))] += chance
        live.batch.states[:] = before
    return odds


PAUSED = "jettison: on, orders: on"


def near(value):
    return pytest.approx(value, abs=5e-7)


@pytest.mark.worked("SV-1")
def test_odds_in_the_gale():
    assert band_odds(storm(rules=PAUSED)) == near([0.000229, 0.130757, 0.710074, 0.158940])


@pytest.mark.worked("SV-2", "SV-3")
def test_odds_and_hull_damage_in_the_tempest():
    odds = band_odds(storm(phase="tempest", rules=PAUSED))
    assert odds == near([0.130986, 0.710074, 0.158529, 0.000411])

    def all_but_the_hull(need, rolls):
        return None if len(rolls) == 8 and need.purpose == Purpose.DAMAGE else need.count

    mean = 0
    for chance, pips in zip(odds, (50, 80, 120, 150), strict=True):
        for odd, live, _ in outcomes(
            storm(phase="tempest"),
            lambda game, rolls: game.act(Action.HOLD, rolls),
            lambda need, rolls, pips=pips: (
                spread(pips)[len(rolls)] if len(rolls) < 8 else all_but_the_hull(need, rolls)
            ),
        ):
            mean += chance * odd * (500 - live.state.ship.vessel.parts[PartSlot.HULL].hp)
    assert mean == near(22.825856)


@pytest.mark.worked("SV-4")
@pytest.mark.rule("STORM-5")
def test_odds_for_a_caravel_with_no_cook():
    live = storm("caravel", rules=PAUSED, officers="{cook: none}")
    assert band_odds(live, dice=7) == near([0.009686, 0.490314, 0.490314, 0.009686])


@pytest.mark.worked("SV-5")
def test_odds_after_four_hours_of_preparation():
    live = storm(rules=PAUSED, warning=4)
    for _ in range(4):
        play(live, Action.PREPARE)
    assert band_odds(live) == near([0.000061, 0.085335, 0.689374, 0.225230])


@pytest.mark.worked("SV-6")
@pytest.mark.parametrize(
    ("action", "chance"), [(Action.HEAVE_TO, 0.040213), (Action.PRESS, 0.304264)]
)
def test_odds_of_disaster_under_each_order_as_played_and_as_observed(action, chance):
    live = storm(phase="tempest", rules=PAUSED)
    seen = live.batch.observation_slices[f"orders.{action - Action.HOLD}.odds"]
    assert live.batch.last.observation[0, seen][Band.DISASTER] == pytest.approx(chance, abs=1e-6)
    assert band_odds(live, action)[Band.DISASTER] == near(chance)


@pytest.mark.worked("SV-7")
def test_one_disaster_usually_sinks_a_skiff():
    every = outcomes(
        storm("skiff"),
        lambda game, rolls: game.act(Action.HOLD, rolls),
        lambda need, rolls: None if len(rolls) == 8 else need.count,
    )
    sunk = sum(chance for chance, live, _ in every if live.state.passage.fate == Fate.SUNK)
    assert sunk == near(0.724937)
