from fractions import Fraction

import pytest

from naval_env.battle.events import Purpose
from naval_env.battle.orders import OrderKind, Reason
from tests.harness import d20s, hp, order, outcomes, sail, uneventful, vessel
from tests.rules.ships import (
    BLUE,
    RED,
    at_action,
    blue,
    bow,
    next_turn,
    only,
    patch,
    piece,
    play,
    red,
    sea,
    terms,
    thrown,
    wind,
)

DUEL = {"ram_style": "duel"}


def charge(rammer="warship", target="galleon", **keys):
    """Red has run two squares, and the target lies across its bow."""
    ship = red(rammer) if isinstance(rammer, str) else rammer
    live = sea(ship, piece(target, 20, 23, "east"), **keys)
    play(live, sail(2))
    return live


def ram(live, target=BLUE, entangle=0):
    return order(live, OrderKind.RAM, target, option=entangle)


@pytest.mark.rule("RAM-1")
@pytest.mark.parametrize(
    ("move", "x", "y", "reason"),
    [
        (sail(2), 20, 23, Reason.OK),
        (sail(1), 20, 22, Reason.NO_RUN_UP),
        (sail(2), 20, 24, Reason.NOT_AHEAD),
        (sail(2), 21, 22, Reason.NOT_AHEAD),
        (sail(2, 1, 1), 23, 21, Reason.NO_RUN_UP),
        (sail(1, 1, 2), 24, 20, Reason.OK),
    ],
)
def test_a_ram_needs_a_straight_run_that_ends_at_the_target(move, x, y, reason):
    live = sea(red("warship"), piece("skiff", x, y))
    play(live, move)
    assert live.check(ram(live)) == reason


@pytest.mark.rule("RAM-1")
@pytest.mark.loophole(13)
def test_the_rammer_stays_put_and_cannot_ram_again_from_a_standstill():
    live = charge()
    play(live, ram(live))
    assert bow(live) == (20, 22)
    assert live.acting != RED
    next_turn(live)
    assert at_action(live).check(ram(live)) == Reason.NO_RUN_UP


@pytest.mark.rule("RAM-1")
def test_booms_and_surfaced_monsters_can_be_rammed_but_not_friends_or_divers():
    def reason(target, reds=(), blues=(), **keys):
        live = sea([red("warship"), *reds], [blue(), *blues], **keys)
        play(live, sail(2))
        return live.check(ram(live, target))

    assert reason("blue_1_boom", terrain=[patch("boom", 20, 23)]) == Reason.OK
    assert reason("blue_1_monster", blues=[piece("giant_shark", 20, 23)]) == Reason.OK
    diver = piece("giant_shark", 20, 23, depth="submerged")
    assert reason("blue_1_monster", blues=[diver]) == Reason.WRONG_TARGET
    assert reason("red_1_ship", reds=[piece("skiff", 20, 23)]) == Reason.NOT_HOSTILE


@pytest.mark.rule("RAM-2")
@pytest.mark.parametrize(
    ("rammer", "rules", "purpose", "expected"),
    [
        (red("warship", quality="good"), None, Purpose.RAM_ATTACK, (8, 15)),
        (red("warship"), DUEL, Purpose.RAM_CHECK, (7, 8)),
        (red(quality="good"), None, Purpose.RAM_ATTACK, (3, 15)),
        (red(), DUEL, Purpose.RAM_CHECK, (5, 8)),
        (red(officers={"pilot": "none"}, crew_quality=1), None, Purpose.RAM_ATTACK, (1, 15)),
    ],
)
def test_what_a_ram_adds_and_must_beat(rammer, rules, purpose, expected):
    live = charge(rammer, rules=rules)
    assert terms(only(d20s(play(live, ram(live)), purpose))) == expected


@pytest.mark.rule("RAM-2", "RAM-4")
def test_with_its_ram_destroyed_a_warship_uses_its_pilot_and_its_hull():
    live = charge()
    live.edit(RED, parts={"ram": 0})
    assert only(d20s(play(live, ram(live), ram_damage=4), Purpose.RAM_ATTACK)).bonus == 3
    assert hp(live, RED) == 500 - 24


@pytest.mark.rule("RAM-2")
@pytest.mark.worked("BV-10")
@pytest.mark.parametrize(("rules", "expected"), [(None, Fraction(13, 20)), (DUEL, 1)])
def test_the_chance_that_a_warship_hits_a_galleon(rules, expected):
    def pin(need, rolls):
        return uneventful(need) if rolls else None

    live = charge(rules=rules)
    ways = outcomes(live, lambda battle, rolls: battle.give(ram(live), rolls), pin)
    assert sum(chance for chance, battle, _ in ways if hp(battle, BLUE) < 300) == expected


@pytest.mark.rule("RAM-2")
def test_a_ram_has_no_critical_damage_and_a_miss_does_nothing():
    live = charge(rules={"crit_effects": True})
    events = play(live, ram(live), ram_attack=20, ram_damage=2)
    assert (thrown(events, Purpose.RAM_DAMAGE), hp(live, BLUE)) == ([(1, 4)], 276)
    assert thrown(events, Purpose.CRIT_EFFECT) == []
    live = charge()
    play(live, ram(live), ram_attack=7)
    assert (hp(live, BLUE), hp(live, RED, "ram")) == (300, 100)


def blows(rammer, target, part, **keys):
    """What each face of the d4 costs the target, and the rammer's `part`."""
    dealt, taken = [], []
    for face in range(1, 5):
        live = charge(rammer, target, **keys)
        before = hp(live, BLUE), hp(live, RED, part)
        play(live, ram(live), ram_damage=face)
        dealt.append(before[0] - hp(live, BLUE))
        taken.append(before[1] - hp(live, RED, part))
    return dealt, taken


@pytest.mark.rule("RAM-3", "RAM-4")
@pytest.mark.worked("BV-08")
@pytest.mark.parametrize(("target", "least"), [("caravel", 12), ("galleon", 0), ("warship", 0)])
def test_a_warship_rams_at_120_feet(target, least):
    assert blows("warship", target, "ram") == ([least, 24, 36, 48], [0, 12, 18, 24])


@pytest.mark.rule("RAM-3", "RAM-4")
@pytest.mark.worked("BV-09")
def test_a_galleon_rams_a_warship_at_90_feet():
    assert blows("galleon", "warship", "hull") == ([0, 0, 27, 36], [0, 0, 0, 18])


@pytest.mark.rule("RAM-3", "GUN-11")
def test_the_speed_that_counts_is_that_of_the_final_facing():
    live = sea(red("warship"), piece("galleon", 24, 20), wind=wind("west"))
    play(live, sail(0, 1, 2))
    play(live, ram(live), ram_damage=2)
    assert (hp(live, BLUE), vessel(live, BLUE).hands) == (300 - 15 * 2, 29)


@pytest.mark.rule("RAM-4", "RAM-5")
@pytest.mark.loophole(14)
def test_a_skiff_deals_half_to_a_ship_and_takes_its_whole_recoil():
    assert blows("skiff", "galleon", "hull") == ([0, 15, 22, 30], [7, 15, 22, 30])
    assert blows("skiff", "skiff", "hull")[0][:3] == [15, 30, 45]


@pytest.mark.rule("RAM-6")
@pytest.mark.parametrize(
    ("rules", "entangle", "natural", "grappled"),
    [(DUEL, 1, 19, True), (DUEL, 0, 19, False), (DUEL, 1, 2, False), (None, 1, 19, False)],
)
def test_in_a_duel_a_ram_that_hits_may_go_on_to_a_grapple(rules, entangle, natural, grappled):
    live = charge("galleon", rules=rules)
    events = play(live, ram(live, entangle=entangle), ram_check=natural, grapple=20, fend_off=1)
    assert vessel(live, RED).grappled == grappled
    assert d20s(events, Purpose.APPROACH) == []
