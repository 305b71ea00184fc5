from collections import Counter
from fractions import Fraction

import pytest

from naval_env.battle.actions import Action
from naval_env.battle.events import EventKind, Purpose
from naval_env.battle.orders import OrderKind, Reason
from naval_env.battle.terms import Facing, Status
from tests.harness import (
    d20s,
    finish_round,
    order,
    outcomes,
    sail,
    skip_to,
    uneventful,
    vessel,
)
from tests.rules.ships import (
    BLUE,
    FLEE,
    ONE_CANNON,
    PASS,
    RED,
    SURRENDER,
    aim,
    at_action,
    blue,
    bow,
    checks,
    duty,
    grapple,
    hurt,
    next_turn,
    of_kind,
    offered,
    only,
    patch,
    piece,
    play,
    put_aboard,
    red,
    sea,
    shots,
    terms,
    thrown,
    volley,
)

TRIGGERS, FAILURE = {"morale_triggers": "duel"}, {"morale_failure": "duel"}
CAPTAIN = "red_0_captain"
CONSORT = piece("skiff", 50, 5)
"""Keeps a side in the battle when its first vessel is out."""


def routed(reds=None, blues=None, **keys):
    """Red has just been routed, at the start of its turn."""
    live = sea(reds, blues, **keys)
    hurt(live, RED, 100, "sails", morale=1)
    return live


def afflictions(live):
    ours = vessel(live, RED)
    return ours.shaken_turns > 0, ours.crew_quality, ours.hands


@pytest.mark.rule("MORALE-1")
@pytest.mark.parametrize(
    ("rules", "away", "bonus"),
    [(None, [], 4), (TRIGGERS, [], 7), (TRIGGERS, ["captain"], 6),
     (TRIGGERS, ["captain", "first_mate"], 4)],
)  # fmt: skip
def test_a_vessel_adds_its_quality_and_in_a_duel_its_best_leader_aboard(rules, away, bonus):
    live = sea(rules=rules)
    for post in away:
        put_aboard(live, f"red_0_{post}", BLUE)
    assert terms(only(checks(hurt(live, RED, 150)))) == (bonus, 15)


@pytest.mark.rule("MORALE-1")
def test_a_unit_adds_its_wisdom_and_its_vessels_quality():
    live = sea(red(crew={"marines": 0, "archers": 20}, crew_quality=2))
    assert terms(only(checks(hurt(live, "red_0_crew_2", 160)))) == (1 + 2, 15)


def chances(live, result):
    def pin(need, _rolls):
        return None if need.purpose == Purpose.MORALE else uneventful(need)

    found = Counter()
    for chance, battle, _ in outcomes(live, lambda b, rolls: b.damage(RED, 150, rolls=rolls), pin):
        found[result(battle)] += chance
    return found


@pytest.mark.rule("MORALE-1", "MORALE-6")
@pytest.mark.worked("BV-13")
@pytest.mark.parametrize(("quality", "twentieths"), [(4, 10), (0, 14), (-3, 17)])
def test_the_chance_of_a_rout(quality, twentieths):
    live = sea()
    live.edit(RED, crew_quality=quality)
    assert chances(live, lambda b: b.agent(RED).routed)[True] == Fraction(twentieths, 20)


@pytest.mark.rule("MORALE-1", "MORALE-7", "MORALE-8")
@pytest.mark.worked("BV-14")
@pytest.mark.parametrize(
    ("ship", "ordinary", "critical"),
    [
        (red(), 6, 1),
        (red(crew_quality=-2, officers={"captain": "none", "first_mate": "none"}), 9, 7),
    ],
)
def test_the_chances_of_faltering_and_of_surrender(ship, ordinary, critical):
    def result(battle):
        return battle.agent(RED).status, len(thrown(battle.events, Purpose.FALTER))

    found = chances(sea(ship, preset="duel"), result)
    assert found[Status.ACTIVE, 1] == Fraction(ordinary, 20)
    assert found[Status.SURRENDERED, 0] == Fraction(critical, 20)


@pytest.mark.rule("MORALE-2")
@pytest.mark.parametrize("rules", [None, TRIGGERS])
@pytest.mark.parametrize(
    ("name", "part", "points"),
    [(RED, "hull", 150), (RED, "helm", 50), (RED, "sails", 100), (CAPTAIN, "hull", 65),
     ("red_0_first_mate", "hull", 39)],
)  # fmt: skip
def test_triggers_of_both_presets(rules, name, part, points):
    live = sea(rules=rules)
    assert checks(hurt(live, name, points - 1, part)) == []
    assert len(checks(hurt(live, name, 1, part), live, RED)) == 1


@pytest.mark.rule("MORALE-2")
def test_the_last_cannon_is_a_trigger_but_a_ballista_or_the_pilot_is_not():
    live = sea(red(weapons={"cannon": 1, "ballista": 1}))
    events = hurt(live, RED, 50, "ballista_1") + hurt(live, "red_0_pilot", 27)
    assert checks(events + hurt(live, RED, 50, "port_cannon_1")) == []
    assert len(checks(hurt(live, RED, 50, "starboard_cannon_1"))) == 1


@pytest.mark.rule("MORALE-2", "MORALE-4")
def test_a_captain_who_falls_on_another_deck_shakes_the_crew_at_once():
    live = sea(red(party=["wizard_5"]), blue(party=["fighter_5"]))
    put_aboard(live, CAPTAIN, BLUE)
    live.edit(CAPTAIN, hp=1)
    events = duty(live, "blue_0_pc_0", OrderKind.USE, CAPTAIN)
    assert len(checks(events, live, RED)) == 1


@pytest.mark.rule("MORALE-2")
@pytest.mark.parametrize(("rules", "count"), [(None, 1), (TRIGGERS, 0)])
def test_only_a_fleet_checks_for_being_short_handed(rules, count):
    live = sea(rules=rules)
    assert checks(hurt(live, "red_0_crew_0", 11 * 14)) == []
    assert len(checks(hurt(live, "red_0_crew_0", 11))) == count


@pytest.mark.rule("MORALE-2")
@pytest.mark.parametrize(
    ("rules", "sailors", "count"), [(None, 15, 1), (None, 10, 0), (TRIGGERS, 15, 0)]
)
def test_only_a_fleet_checks_when_boarders_outnumber_it_by_half(rules, sailors, count):
    live = sea(red(crew={"sailors": sailors}), blue("caravel", crew={"boarders": 0}), rules=rules)
    put_aboard(live, "red_0_crew_0", BLUE)
    at_once = checks(live.events, live, BLUE)
    assert len(at_once) == count


@pytest.mark.rule("MORALE-2", "MORALE-4")
@pytest.mark.parametrize(
    ("firer", "target", "rolled", "count"),
    [
        (red("warship"), "galleon", 15, 1),
        (red("warship"), "galleon", 14, 0),
        (red(quality="legendary"), "galleon", 15, 0),
        (red(), "caravel", 15, 1),
    ],
)
def test_a_fleet_vessel_checks_when_hurt_by_a_class_half_as_big_again(firer, target, rolled, count):
    live = sea(firer, blue(target))
    assert len(checks(volley(live, shot=[19], damage=rolled))) == count


@pytest.mark.rule("MORALE-4")
@pytest.mark.parametrize(("monster", "count"), [("sea_serpent", 1), ("giant_shark", 0)])
def test_only_a_terrifying_monster_is_a_superior_foe(monster, count):
    live = sea(blues=piece(monster, 21, 20))
    events = duty(live, "blue_0_monster", OrderKind.USE, RED, attack=[19, 1], damage=20)
    assert len(of_kind(events, EventKind.DAMAGED)) == 1
    assert len(checks(events, live, RED)) == count


@pytest.mark.rule("MORALE-3")
@pytest.mark.parametrize(("rolled", "count"), [([50, 24], 0), ([50, 25], 1)])
def test_a_duel_vessel_checks_when_superior_foes_have_dealt_a_quarter(rolled, count):
    live = sea(red("warship"), rules=TRIGGERS)
    assert len(checks(volley(live, shot=[19, 19], damage=rolled))) == count


@pytest.mark.rule("MORALE-3", "GUN-8")
def test_damage_lost_on_a_wrecked_component_does_not_count_towards_the_quarter():
    live = sea(red("warship"), rules=TRIGGERS)
    assert checks(volley(live, BLUE, "ballista_1", shot=19, damage=[49, 49])) == []


@pytest.mark.rule("MORALE-3")
@pytest.mark.parametrize(
    ("rules", "boarder", "count"),
    [(TRIGGERS, "red_0_pc_0", 1), (TRIGGERS, CAPTAIN, 0), (None, "red_0_pc_0", 0)],
)
def test_a_duel_vessel_checks_for_boarders_at_the_end_of_the_round(rules, boarder, count):
    live = sea(red(party=["fighter_5"]), rules=rules)
    assert checks(put_aboard(live, boarder, BLUE)) == []
    finish_round(live)
    assert len(checks(live.events)) == count
    finish_round(live)
    assert len(checks(live.events)) == count


@pytest.mark.rule("MORALE-3", "MORALE-8")
def test_the_check_for_boarders_comes_before_a_capture():
    live = sea(red(party=["fighter_5"]), blue("skiff"), preset="duel")
    hurt(live, "blue_0_crew_0", 22)
    put_aboard(live, "red_0_pc_0", BLUE)
    next_turn(live, morale=1)
    assert live.agent(BLUE).status == Status.SURRENDERED


@pytest.mark.rule("MORALE-4")
@pytest.mark.loophole(11)
def test_a_trigger_fires_once_in_a_battle():
    live = sea()
    assert len(checks(hurt(live, RED, 150))) == 1
    assert checks(hurt(live, RED, 10) + live.heal(RED, 100) + hurt(live, RED, 100)) == []


@pytest.mark.rule("MORALE-4")
@pytest.mark.loophole(11)
def test_all_the_triggers_of_one_volley_make_one_check_at_its_end():
    events = volley(sea(red("warship")), shot=[19] * 5, damage=50)
    assert len(checks(events)) == 1
    assert of_kind(events, EventKind.TEST)[-1].detail == Purpose.MORALE


@pytest.mark.rule("MORALE-4")
def test_a_trigger_raised_in_a_rout_is_spent_without_a_roll():
    live = routed()
    events = hurt(live, RED, 150) + duty(live, CAPTAIN, OrderKind.RALLY, RED) + hurt(live, RED, 1)
    assert not live.agent(RED).routed
    assert checks(events) == []


HERO = red(party=[{"class": "fighter_5", "post": "bosun"}])


@pytest.mark.rule("MORALE-6")
@pytest.mark.parametrize(
    ("ship", "rules", "routs"),
    [
        (HERO, None, False),
        (HERO, {"heroes_hold": False}, True),
        (red(party=["fighter_5"]), None, True),
    ],
)
def test_a_pc_in_a_post_turns_a_rout_into_faltering(ship, rules, routs):
    live = sea(ship, rules=rules)
    hurt(live, RED, 150, morale=1, falter=2)
    assert (live.agent(RED).routed, vessel(live, RED).crew_quality) == (routs, 4 if routs else 3)


@pytest.mark.rule("MORALE-6")
def test_a_hero_prevents_a_surrender_by_the_dice_but_only_while_able():
    live = sea(HERO, rules=FAILURE)
    hurt(live, RED, 150, morale=1)
    assert (live.agent(RED).status, afflictions(live)) == (Status.ACTIVE, (True, 3, 23))
    hurt(live, "red_0_pc_0", 44)
    hurt(live, RED, 50, "helm", morale=1)
    assert live.agent(RED).status == Status.SURRENDERED


@pytest.mark.rule("MORALE-7")
@pytest.mark.parametrize(
    ("face", "expected"), [(1, (True, 4, 30)), (2, (False, 3, 30)), (3, (False, 4, 23))]
)
def test_the_three_ways_to_falter(face, expected):
    live = sea(rules=FAILURE)
    assert thrown(hurt(live, RED, 150, morale=2, falter=face), Purpose.FALTER) == [(1, 3)]
    assert (afflictions(live), live.agent(RED).routed) == (expected, False)


@pytest.mark.rule("MORALE-7")
def test_a_shaken_crew_has_disadvantage_on_checks_but_not_shots_for_its_next_turns():
    live = sea(blues=blue(squares=1), rules=FAILURE)
    skip_to(live, BLUE)
    events = hurt(live, RED, 150, morale=2, falter=1, shaken_turns=2)
    assert thrown(events, Purpose.SHAKEN_TURNS) == [(1, 4)]
    assert {shot.edge for shot in shots(volley(live))} == {0}
    assert only(checks(hurt(live, RED, 50, "helm"))).edge == -1
    assert only(d20s(grapple(live), Purpose.GRAPPLE)).edge == -1
    assert only(checks(hurt(live, RED, 100, "sails"), live, RED)).edge == 0


@pytest.mark.rule("MORALE-8")
@pytest.mark.loophole(12)
def test_a_critical_failure_on_a_sound_ship_is_all_three_effects_and_no_surrender():
    live = sea(rules=FAILURE)
    hurt(live, RED, 50, "helm", morale=1)
    assert (live.agent(RED).status, afflictions(live)) == (Status.ACTIVE, (True, 3, 23))


@pytest.mark.rule("MORALE-8")
def test_a_natural_one_is_critical_at_any_total_and_a_boarded_ship_surrenders():
    live = sea(red(crew_quality=10), rules=FAILURE)
    put_aboard(live, "blue_0_bosun", RED)
    hurt(live, RED, 50, "helm", morale=1)
    assert live.agent(RED).status == Status.SURRENDERED


@pytest.mark.rule("MORALE-9")
def test_a_routed_vessel_must_flee_and_cannot_attack():
    live = routed()
    assert live.check(sail(1)) == live.check(PASS) == Reason.MUST_FLEE
    play(live, FLEE)
    assert live.check(aim(live)) == Reason.ROUTED
    assert not live.agent("red_0_crew_0").routed


@pytest.mark.rule("MORALE-9")
@pytest.mark.parametrize(
    ("enemy", "facing", "ends"),
    [
        ((20, 10), Facing.NORTH, (20, 25)),
        ((30, 20), Facing.WEST, (15, 20)),
        ((10, 20), Facing.EAST, (25, 20)),
        ((20, 22), Facing.WEST, (15, 20)),
    ],
)
def test_flight_ends_as_far_from_the_enemy_as_it_can_and_prefers_port(enemy, facing, ends):
    live = sea(red("skiff"), piece("skiff", *enemy))
    hurt(live, RED, 25, morale=1)
    play(live, FLEE)
    assert (live.agent(RED).facing, bow(live)) == (facing, ends)


@pytest.mark.rule("MORALE-9")
def test_leaving_the_map_is_the_farthest_flight_of_all():
    live = routed(piece("galleon", 20, 59), piece("skiff", 22, 59))
    play(live, FLEE)
    assert live.agent(RED).status == Status.ESCAPED


@pytest.mark.rule("MORALE-9")
def test_a_routed_vessel_may_cut_loose_with_disadvantage():
    live = sea(blues=blue(squares=1))
    grapple(live)
    hurt(live, RED, 150, morale=[1])
    at_action(live)
    assert live.check(order(live, OrderKind.CAST_OFF, BLUE)) == Reason.ROUTED
    events = play(live, order(live, OrderKind.CUT_LOOSE, BLUE))
    assert only(d20s(events, Purpose.CUT_LOOSE)).edge == -1


@pytest.mark.rule("MORALE-10", "SETUP-10")
def test_after_three_turns_routed_a_vessel_is_abandoned_and_stays_in_the_way():
    live = sea([red(), CONSORT])
    skip_to(live, BLUE)
    hurt(live, RED, 150, morale=1)
    for _ in range(3):
        next_turn(live, BLUE)
        assert live.agent(RED).status == Status.ACTIVE
    next_turn(live, BLUE)
    assert live.agent(RED).status == live.agent("red_0_crew_0").status == Status.SCATTERED
    live.edit(RED, at="Y22", facing="east")
    assert live.check(sail(1)) == Reason.BLOCKED


@pytest.mark.rule("MORALE-10")
def test_a_rally_resets_the_count():
    live = routed()
    next_turn(live)
    next_turn(live)
    duty(live, CAPTAIN, OrderKind.RALLY, RED)
    hurt(live, RED, 150, morale=1)
    for _ in range(3):
        next_turn(live)
    assert (live.agent(RED).status, live.agent(RED).routed) == (Status.ACTIVE, True)


@pytest.mark.rule("MORALE-10", "OFFICER-7")
@pytest.mark.worked("BV-15")
def test_the_chance_that_a_galleon_scatters_though_its_captain_keeps_rallying():
    def stays_routed(live, call):
        """The chance of it, and one battle in which it does."""
        ways = [(p, b.copy()) for p, b, _ in outcomes(live, call) if b.agent(RED).routed]
        return sum(p for p, _ in ways), ways[0][1]

    live = sea()
    skip_to(live, BLUE)
    chance, live = stays_routed(live, lambda b, rolls: b.damage(RED, 150, rolls=rolls))
    rally = order(live, OrderKind.RALLY, RED)
    while next_turn(live, CAPTAIN) and not live.over:
        again, live = stays_routed(live, lambda b, rolls: b.give(rally, rolls))
        chance *= again
    assert (live.agent(RED).status, chance) == (Status.SCATTERED, Fraction(729, 16000))


@pytest.mark.rule("MORALE-11")
@pytest.mark.loophole(12)
@pytest.mark.parametrize(
    ("kind", "keys", "half"),
    [
        ("fort", {}, 200),
        ("galleon", {"anchored": True}, 150),
        ("galleon", {"crew": {"sailors": 0, "cannon_crew": 0}}, 150),
    ],
)
def test_what_cannot_flee_surrenders_after_one_turn_routed(kind, keys, half):
    name = "blue_0_fort" if kind == "fort" else BLUE
    live = sea(blues=blue(kind, **keys))
    hurt(live, name, half, morale=1)
    next_turn(live, name)
    assert live.agent(name).status == Status.ACTIVE
    next_turn(live, name)
    assert live.agent(name).status == Status.SURRENDERED


@pytest.mark.rule("MORALE-11")
def test_a_routed_ship_aground_surrenders_before_it_can_refloat():
    live = sea(terrain=[patch("sandbar", 20, 21)])
    play(live, sail(1), sandbar=1)
    hurt(live, RED, 150, morale=1)
    next_turn(live, refloat=1)
    next_turn(live, refloat=20)
    assert live.agent(RED).status == Status.SURRENDERED


def struck(**keys):
    """Red has surrendered, and it is blue's move."""
    live = sea([red(), CONSORT], **keys)
    play(live, SURRENDER)
    skip_to(live, BLUE)
    return live


@pytest.mark.rule("MORALE-13", "MORALE-14")
@pytest.mark.loophole(6)
def test_a_surrender_is_final_takes_in_all_aboard_and_is_respected():
    live = struck()
    assert {live.agent(n).status for n in (RED, CAPTAIN, "red_0_crew_0")} == {Status.SURRENDERED}
    assert at_action(live, BLUE).check(aim(live, RED)) == Reason.HAS_SURRENDERED
    next_turn(live, BLUE)
    assert (live.agent(RED).turn_round, live.agent(CAPTAIN).turn_round) == (1, 0)


@pytest.mark.rule("MORALE-13", "MORALE-14")
def test_an_attack_has_advantage_and_frees_the_ship_with_its_guns_unloaded():
    live = struck(blues=blue(weapons=ONE_CANNON), rules={"attack_surrendered": True})
    assert only(shots(volley(live, RED, firer=BLUE))).edge == 1
    assert live.agent(RED).status == live.agent(CAPTAIN).status == Status.ACTIVE
    assert [battery.loaded for battery in vessel(live, RED).batteries[:3]] == [0, 0, 0]
    assert len(shots(volley(live))) == 2


@pytest.mark.rule("MORALE-14")
@pytest.mark.loophole(7)
def test_neither_a_friend_nor_a_neutral_can_free_a_surrendered_ship():
    live = sea(
        [red(), piece("galleon", 16, 20)],
        neutral=piece("giant_shark", 21, 20),
        rules={"attack_surrendered": True},
    )
    play(live, SURRENDER)
    at_action(live, "red_1_ship")
    assert live.check(aim(live, RED)) == Reason.NOT_HOSTILE
    play(live, aim(live, RED), overrule=True)
    duty(live, "neutral_0_monster", OrderKind.USE, RED)
    assert live.agent(RED).status == Status.SURRENDERED


LEAVES = {Action.SURRENDER, Action.AHEAD_1}


@pytest.mark.rule("MORALE-14")
def test_policies_may_give_up_or_leave_only_when_desperate_but_a_dm_always_may():
    live = sea(piece("galleon", 20, 59))
    live.edit(RED, hp=151)
    assert not offered(live) & LEAVES
    assert live.check(SURRENDER) == live.check(sail(1)) == Reason.OK
    live.edit(RED, hp=150)
    assert offered(live) >= LEAVES
    boarded = sea()
    put_aboard(boarded, "blue_0_bosun", RED)
    assert Action.SURRENDER in offered(boarded)
    assert offered(routed()) == {Action.FLEE, Action.SURRENDER}


@pytest.mark.rule("MORALE-14")
@pytest.mark.parametrize(("edge", "expected"), [("north", True), ("south", False)])
def test_leaving_is_offered_at_the_edge_that_the_objective_names(edge, expected):
    live = sea(blues=piece("galleon", 40, 59), objective={"kind": "escape", "edge": edge})
    skip_to(live, BLUE)
    assert (Action.AHEAD_1 in offered(live)) == expected


@pytest.mark.rule("MORALE-14")
def test_surrender_is_never_a_decision_of_its_own():
    assert offered(sea(red(anchored=True, hp=100))) == {Action.PASS}
