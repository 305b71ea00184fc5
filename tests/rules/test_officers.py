from fractions import Fraction

import pytest

from naval_env import NavalError
from naval_env.battle.events import Purpose
from naval_env.battle.orders import OrderKind, Reason
from naval_env.battle.terms import Helm
from tests.harness import d20s, finish_round, hp, order, outcomes, sail, skip_to, vessel
from tests.rules.ships import (
    BLUE,
    PASS,
    RED,
    at_action,
    blue,
    bow,
    checks,
    duty,
    grapple,
    hurt,
    next_turn,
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
    why_not,
    wind,
)

POSTS = ("captain", "first_mate", "pilot", "master_gunner", "shipwright", "bosun", "surgeon")
CAPTAIN, MATE, PILOT, GUNNER, SHIPWRIGHT, BOSUN, SURGEON = (f"red_0_{post}" for post in POSTS)
IN_TURN = {f"red_0_{post}": 19 - 2 * place for place, post in enumerate(POSTS)}
FALTERING = {"morale_failure": "duel"}


def crewed(reds=None, blues=None, **keys):
    """Red's officers act in the order of POSTS."""
    return sea(reds, blues, IN_TURN, **keys)


def edges(events):
    return [shot.edge for shot in shots(events)]


@pytest.mark.rule("OFFICER-1")
def test_a_post_has_one_holder_and_the_cook_has_none():
    twins = [{"class": "fighter_5", "post": "captain"}] * 2
    with pytest.raises(NavalError, match="held already"):
        sea(red(party=twins))
    with pytest.raises(NavalError, match="cook"):
        sea(red(officers={"cook": "Ann"}))


@pytest.mark.rule("OFFICER-1", "OFFICER-2")
def test_a_vessel_with_every_post_empty_still_sails_and_fires():
    live = sea(red(officers=dict.fromkeys(POSTS, "none")))
    play(live, sail(1))
    assert len(shots(volley(live))) == 6
    assert live.acting == BLUE


@pytest.mark.rule("OFFICER-2")
def test_each_action_belongs_to_its_posts():
    live = crewed()
    live.edit(RED, hp=200, on_fire=True)
    at_action(live)
    play(live, PASS)
    allowed = {}
    for post in POSTS:
        assert live.acting == f"red_0_{post}"
        for kind in map(OrderKind, range(OrderKind.INSPIRE, OrderKind.SAVE_CREW)):
            if live.check(order(live, kind, BLUE)) == Reason.OK:
                allowed.setdefault(kind.name, set()).add(post)
        play(live, PASS)
    assert allowed == {
        "INSPIRE": {"captain", "first_mate"},
        "HELM": {"pilot"},
        "WEAK_SPOT": {"captain", "first_mate", "shipwright"},
        "MASTER_GUNNERY": {"master_gunner", "shipwright"},
        "REPAIR": {"shipwright", "bosun"},
        "FIGHT_FIRE": {"first_mate", "shipwright", "bosun"},
        "STEADY": {"captain", "first_mate"},
        "SET_AGAINST_BOARDING": {"first_mate", "bosun"},
    }


@pytest.mark.rule("OFFICER-2")
def test_an_officer_must_be_aboard_and_unengaged():
    live = crewed()
    put_aboard(live, CAPTAIN, BLUE)
    put_aboard(live, "blue_0_bosun", RED)
    assert why_not(live, CAPTAIN, OrderKind.INSPIRE) == Reason.NOT_ABOARD
    duty(live, MATE, OrderKind.USE, "blue_0_bosun", attack=2)
    assert why_not(live, MATE, OrderKind.INSPIRE) == Reason.ENGAGED


@pytest.mark.rule("OFFICER-2")
def test_a_routed_crew_can_only_be_rallied_steered_mended_and_doused():
    live = crewed()
    at_action(live)
    live.edit(RED, on_fire=True)
    hurt(live, RED, 150, morale=1)
    for kind in ("INSPIRE", "WEAK_SPOT", "STEADY", "SET_AGAINST_BOARDING"):
        assert why_not(live, MATE, OrderKind[kind], BLUE) == Reason.ROUTED
    assert why_not(live, MATE, OrderKind.FIGHT_FIRE) == Reason.OK
    assert why_not(live, PILOT, OrderKind.HELM) == Reason.OK
    assert why_not(live, SHIPWRIGHT, OrderKind.MASTER_GUNNERY) == Reason.ROUTED
    assert why_not(live, SHIPWRIGHT, OrderKind.REPAIR) == Reason.OK


@pytest.mark.rule("OFFICER-3")
def test_inspiring_is_harder_with_a_poor_or_shaken_crew():
    def asked(live, officer=CAPTAIN):
        return terms(only(d20s(duty(live, officer, OrderKind.INSPIRE, inspire=1), Purpose.INSPIRE)))

    live = crewed()
    live.edit(RED, crew_quality=0)
    assert asked(live) == (5, 10)
    assert not vessel(live, RED).inspired
    live.edit(RED, crew_quality=-1)
    assert asked(live, MATE) == (4, 15)
    live = crewed(rules=FALTERING)
    hurt(live, RED, 150, morale=5, falter=1)
    assert asked(live) == (5, 15)


@pytest.mark.rule("OFFICER-3")
@pytest.mark.loophole(3)
def test_inspiration_does_not_stack_and_is_spent_on_one_roll():
    live = crewed()
    duty(live, CAPTAIN, OrderKind.INSPIRE, inspire=5)
    assert why_not(live, MATE, OrderKind.INSPIRE) == Reason.ALREADY_IN_HAND
    assert only(checks(hurt(live, RED, 50, "helm"))).edge == 1
    assert only(checks(hurt(live, RED, 150))).edge == 0


@pytest.mark.rule("OFFICER-3")
@pytest.mark.loophole(3)
def test_inspiration_never_helps_the_guns_and_ends_with_the_next_turn():
    live = crewed()
    duty(live, CAPTAIN, OrderKind.INSPIRE)
    assert edges(volley(live)) == [0] * 6
    assert only(checks(hurt(live, RED, 150))).edge == 0


@pytest.mark.rule("OFFICER-3")
def test_inspiration_helps_an_approach_a_ram_or_a_ship_check():
    live = crewed(blues=piece("galleon", 20, 23, "east"))
    duty(live, CAPTAIN, OrderKind.INSPIRE)
    skip_to(live, RED)
    play(live, sail(2))
    for kind, purpose in ((OrderKind.BOARD, Purpose.APPROACH), (OrderKind.RAM, Purpose.RAM_ATTACK)):
        assert only(d20s(play(live.copy(), order(live, kind, BLUE)), purpose)).edge == 1
    live = crewed(blues=blue(squares=1))
    duty(live, CAPTAIN, OrderKind.INSPIRE)
    assert only(d20s(grapple(live, BLUE, RED), Purpose.FEND_OFF)).edge == 1


@pytest.mark.rule("OFFICER-4")
@pytest.mark.parametrize(
    ("strength", "tight", "dc"), [("moderate", 0, 10), ("moderate", 1, 15), ("strong", 0, 12)]
)
def test_the_margin_of_the_helm_check_sets_the_helm(strength, tight, dc):
    start = crewed(wind=wind("west", strength))
    skip_to(start, PILOT)
    good = Helm.TIGHT if tight else Helm.SUCCESS
    for margin, helm in ((0, good), (-1, Helm.FAILED), (-4, Helm.FAILED), (-5, Helm.BOTCHED)):
        if dc + margin - 5 >= 1:
            live = start.copy()
            duty(live, PILOT, OrderKind.HELM, option=tight, helm=dc + margin - 5)
            assert vessel(live, RED).helm == helm


@pytest.mark.rule("OFFICER-4")
def test_the_helm_needs_a_vessel_that_is_free_to_move_and_not_yet_helmed():
    assert why_not(sea(red(anchored=True)), PILOT, OrderKind.HELM) == Reason.CANNOT_STEER
    live = sea(initiative={RED: 2, PILOT: 20}, rules={"officer_turns": "duel"})
    assert why_not(live, PILOT, OrderKind.HELM) == Reason.ALREADY_IN_HAND


def steered(natural, **keys):
    live = crewed(red("warship"), **keys)
    duty(live, PILOT, OrderKind.HELM, option=1, helm=natural)
    skip_to(live, RED)
    return live


@pytest.mark.rule("OFFICER-4")
def test_a_failed_helm_halves_speed():
    live = steered(9)
    assert (live.check(sail(2, 1)), live.check(sail(3))) == (Reason.OK, Reason.TOO_FAR)
    play(live, sail(2))
    assert bow(live) == (20, 22)


@pytest.mark.rule("OFFICER-4")
@pytest.mark.parametrize(
    ("terrain", "ends"),
    [
        ([], (21, 22)),
        ([{"kind": "current", "flows": "west", "strength": "strong"}], (19, 22)),
        ([{"kind": "current", "flows": "west", "strength": "moderate"}], (21, 22)),
        ([patch("rocks", 21, 20)], (20, 22)),
    ],
)
def test_a_botched_helm_cannot_turn_and_drifts(terrain, ends):
    live = steered(5, terrain=terrain)
    assert (live.check(sail(0, 1)), live.check(sail(3))) == (Reason.CANNOT_TURN, Reason.TOO_FAR)
    play(live, sail(2))
    assert bow(live) == ends


@pytest.mark.rule("OFFICER-4")
def test_a_drift_meets_hazards_under_any_square():
    live = steered(5, terrain=[patch("reef", 21, 18)])
    play(live, PASS, reef=1)
    assert (bow(live), hp(live, RED)) == ((21, 20), 460)


@pytest.mark.rule("OFFICER-5")
@pytest.mark.loophole(3)
@pytest.mark.parametrize(("natural", "first"), [(11, 0), (12, 1)])
def test_a_weak_spot_gives_one_shot_advantage(natural, first):
    live = crewed()
    duty(live, CAPTAIN, OrderKind.WEAK_SPOT, BLUE, weak_spot=natural)
    again = why_not(live, MATE, OrderKind.WEAK_SPOT, BLUE)
    assert again == (Reason.ALREADY_IN_HAND if first else Reason.OK)
    assert edges(volley(live)) == [first, 0, 0, 0, 0, 0]


@pytest.mark.rule("OFFICER-5")
def test_a_new_mark_replaces_the_old_and_helps_only_against_its_target():
    live = crewed(blues=[blue(), piece("giant_shark", 16, 20)])
    duty(live, CAPTAIN, OrderKind.WEAK_SPOT, BLUE)
    duty(live, MATE, OrderKind.WEAK_SPOT, "blue_1_monster")
    assert set(edges(volley(live))) == {0}
    assert edges(volley(live, "blue_1_monster"))[:2] == [1, 0]


@pytest.mark.rule("OFFICER-5")
def test_a_weak_spot_needs_sight_and_also_helps_a_ram():
    assert why_not(crewed(terrain=["fog"]), CAPTAIN, OrderKind.WEAK_SPOT, BLUE) == Reason.NO_SIGHT
    live = crewed(blues=piece("galleon", 20, 23, "east"))
    duty(live, CAPTAIN, OrderKind.WEAK_SPOT, BLUE)
    skip_to(live, RED)
    play(live, sail(2))
    assert only(d20s(play(live, order(live, OrderKind.RAM, BLUE)), Purpose.RAM_ATTACK)).edge == 1


@pytest.mark.rule("OFFICER-6")
@pytest.mark.loophole(3)
def test_master_gunnery_covers_the_first_shot_that_a_weak_spot_does_not():
    live = crewed()
    duty(live, CAPTAIN, OrderKind.WEAK_SPOT, BLUE)
    assert d20s(duty(live, GUNNER, OrderKind.MASTER_GUNNERY), Purpose.SHOT) == []
    assert why_not(live, SHIPWRIGHT, OrderKind.MASTER_GUNNERY) == Reason.ALREADY_IN_HAND
    assert edges(volley(live)) == [1, 1, 0, 0, 0, 0]


@pytest.mark.rule("OFFICER-6")
@pytest.mark.loophole(3)
def test_master_gunnery_needs_a_mount_and_cannot_be_banked():
    unarmed = crewed(red(weapons={"cannon": 0, "ballista": 0}))
    assert why_not(unarmed, GUNNER, OrderKind.MASTER_GUNNERY) == Reason.NOTHING_TO_DO
    live = crewed()
    duty(live, GUNNER, OrderKind.MASTER_GUNNERY)
    skip_to(live, RED)
    next_turn(live)
    assert edges(volley(live)) == [0] * 6


@pytest.mark.rule("OFFICER-7")
def test_one_attempt_a_round_to_rally_a_vessel():
    live = crewed()
    at_action(live)
    hurt(live, RED, 150, morale=1)
    duty(live, CAPTAIN, OrderKind.RALLY, RED, rally=9)
    assert why_not(live, MATE, OrderKind.RALLY, RED) == Reason.ALREADY_TRIED
    assert why_not(live, PILOT, OrderKind.RALLY, RED) == Reason.WRONG_POST
    assert live.agent(RED).routed
    duty(live, MATE, OrderKind.RALLY, RED, rally=11)
    assert not live.agent(RED).routed
    assert why_not(live, CAPTAIN, OrderKind.RALLY, RED) == Reason.WRONG_TARGET


@pytest.mark.rule("OFFICER-7")
def test_a_captain_rallies_any_friendly_deck_that_it_stands_on():
    live = crewed([red(), piece("caravel", 10, 20)])
    hurt(live, "red_1_ship", 75, morale=1)
    assert why_not(live, CAPTAIN, OrderKind.RALLY, "red_1_ship") == Reason.NOT_IN_ZONE
    put_aboard(live, CAPTAIN, "red_1_ship")
    duty(live, CAPTAIN, OrderKind.RALLY, "red_1_ship")
    assert not live.agent("red_1_ship").routed


@pytest.mark.rule("OFFICER-7")
def test_a_leader_without_a_post_rallies_its_own_unit_only():
    leader = {"class": "fighter_5", "with": "archers", "leads": True}
    live = crewed(red(crew={"marines": 0, "archers": 20}, party=[leader]))
    at_action(live)
    hurt(live, "red_0_crew_2", 160, morale=1)
    hurt(live, RED, 150, morale=1)
    assert why_not(live, "red_0_pc_0", OrderKind.RALLY, RED) == Reason.WRONG_POST
    duty(live, "red_0_pc_0", OrderKind.RALLY, "red_0_crew_2")
    assert not live.agent("red_0_crew_2").routed


@pytest.mark.rule("OFFICER-8")
@pytest.mark.worked("BV-25")
def test_the_mean_of_a_bosuns_repairs():
    live = crewed(red(hp=200))
    skip_to(live, BOSUN)
    mend = order(live, OrderKind.REPAIR)
    ways = outcomes(live, lambda battle, rolls: battle.give(mend, rolls))
    assert sum(chance * (hp(battle, RED) - 200) for chance, battle, _ in ways) == Fraction(9, 2)


@pytest.mark.rule("OFFICER-8")
@pytest.mark.loophole(1)
def test_six_kits_each_spent_only_on_a_success():
    live = crewed(red(hp=200))
    duty(live, BOSUN, OrderKind.REPAIR, repair=10)
    for _ in range(3):
        assert d20s(duty(live, SHIPWRIGHT, OrderKind.REPAIR, repair_amount=5), Purpose.REPAIR) == []
        duty(live, BOSUN, OrderKind.REPAIR, repair=11, repair_amount=5)
    assert hp(live, RED) == 230
    assert why_not(live, SHIPWRIGHT, OrderKind.REPAIR) == Reason.NONE_LEFT


@pytest.mark.rule("OFFICER-8")
def test_repairs_stop_at_the_maximum_and_cannot_restore_a_wreck():
    live = crewed()
    live.edit(RED, parts={"helm": 45, "sails": 0})
    assert why_not(live, SHIPWRIGHT, OrderKind.REPAIR, RED) == Reason.NOTHING_TO_DO
    assert why_not(live, SHIPWRIGHT, OrderKind.REPAIR, RED, "sails") == Reason.NO_SUCH_PART
    duty(live, SHIPWRIGHT, OrderKind.REPAIR, RED, "helm")
    assert hp(live, RED, "helm") == 50


@pytest.mark.rule("OFFICER-9")
def test_fighting_a_fire():
    live = crewed()
    assert why_not(live, MATE, OrderKind.FIGHT_FIRE) == Reason.NOTHING_TO_DO
    live.edit(RED, on_fire=True)
    duty(live, MATE, OrderKind.FIGHT_FIRE, fight_fire=5)
    assert vessel(live, RED).on_fire
    duty(live, SHIPWRIGHT, OrderKind.FIGHT_FIRE, fight_fire=7)
    assert not vessel(live, RED).on_fire


@pytest.mark.rule("OFFICER-10")
@pytest.mark.loophole(1)
def test_a_shipwright_may_spend_spell_slots_in_place_of_kits():
    assert why_not(crewed(red(hp=200)), SHIPWRIGHT, OrderKind.REPAIR, option=1) == Reason.NO_SLOT
    tinker = {"like": "wizard_5", "casting": {"slots": [1, 0, 1]}}
    ours = red(hp=200, officers={"shipwright": {"class": "tinker"}})
    live = crewed(ours, characters={"tinker": tinker}, rules={"repair_kits": 0})
    for count in (2, 6):
        events = duty(live, SHIPWRIGHT, OrderKind.REPAIR, option=1, repair_amount=10)
        assert thrown(events, Purpose.REPAIR_AMOUNT) == [(count, 8)]
    assert hp(live, RED) == 220
    assert why_not(live, SHIPWRIGHT, OrderKind.REPAIR, option=1) == Reason.NO_SLOT


@pytest.mark.rule("OFFICER-11")
@pytest.mark.loophole(2)
def test_steadying_ends_shaken_then_recalls_shirkers_then_lifts_quality_to_one_over():
    live = crewed(rules=FALTERING)
    hurt(live, RED, 50, "helm", morale=1, shaken_turns=4)
    seen = []
    for _ in range(4):
        duty(live, CAPTAIN, OrderKind.STEADY, steady=10)
        ours = vessel(live, RED)
        seen.append((ours.shaken_turns > 0, ours.hands, ours.crew_quality))
    assert seen == [(False, 23, 3), (False, 30, 3), (False, 30, 4), (False, 30, 5)]
    assert why_not(live, CAPTAIN, OrderKind.STEADY) == Reason.NOTHING_TO_DO


@pytest.mark.rule("OFFICER-11")
def test_one_attempt_a_round_to_steady_the_crew():
    live = crewed()
    duty(live, CAPTAIN, OrderKind.STEADY, steady=9)
    assert vessel(live, RED).crew_quality == 4
    assert why_not(live, MATE, OrderKind.STEADY) == Reason.ALREADY_IN_HAND
    finish_round(live)
    assert why_not(live, MATE, OrderKind.STEADY) == Reason.OK
