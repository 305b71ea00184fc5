from fractions import Fraction

import pytest

from naval_env.battle.events import EventKind, Purpose
from naval_env.battle.orders import OrderKind as Do
from naval_env.battle.orders import Reason
from naval_env.battle.roster import living, tokens_of
from naval_env.battle.terms import Status
from tests.harness import finish_round, hp, order, outcomes, vessel
from tests.rules.decks import (
    BLUE,
    BLUE_0,
    BLUE_1,
    FOE,
    FRIEND,
    HERO,
    RED,
    RED_0,
    RED_1,
    RED_2,
    THIRD,
    abilities,
    battle,
    checks,
    conditions,
    deck_of,
    do,
    edges,
    edit,
    give,
    grapple,
    hurt,
    lost,
    next_round,
    put_aboard,
    ship,
    swim,
    thrown,
    turn_of,
    turns_left,
    use,
    why,
    why_use,
)

CAPTAIN, PILOT, SURGEON = (f"blue_0_{post}" for post in ("captain", "pilot", "surgeon"))


def brawl(red, blue, *boarders, **keys):
    """Red's first unit, or those named, stand on blue's deck."""
    return put_aboard(battle(red, blue, **keys), BLUE, *(boarders or [RED_0]))


def tokens(live, name):
    return tokens_of(live.state, live.agent(name))


def mean_loss(live, attacker, ability, target, fixed):
    turn_of(live, attacker)
    given = order(live, Do.USE, target, option=abilities(live, attacker).index(ability))
    results = outcomes(live, lambda b, rolls: b.give(given, rolls), fixed)
    return sum(chance * lost(after, target) for chance, after, _ in results)


@pytest.mark.rule("CREW-1", "CREW-2")
@pytest.mark.worked("BV-19")
@pytest.mark.parametrize(
    ("damage", "left"), [(54, (4, 16)), (55, (3, 15)), (111, (2, 10)), (166, (1, 5))]
)
def test_tokens_and_creatures_are_counted_from_one_pool(damage, left):
    live = battle(ship(sailors=20))
    hurt(live, RED_0, damage)
    assert live.agent(RED_0).max_hp == 220
    assert (tokens(live, RED_0), living(live.state, live.agent(RED_0))) == left


@pytest.mark.rule("CREW-2", "CREW-8")
@pytest.mark.parametrize(
    ("creatures", "wounds", "multiple"), [(10, 0, 10), (10, 54, 10), (10, 55, 5), (3, 0, 3)]
)
def test_a_hit_is_multiplied_by_whole_tokens(creatures, wounds, multiple):
    live = brawl(ship(marines=creatures, sailors=25), ship())
    edit(live, RED_0, hp=11 * creatures - wounds)
    use(live, RED_0, "spears", BLUE_0, attack=[9], damage=[3])
    assert lost(live, BLUE_0) == 4 * multiple


@pytest.mark.rule("CREW-3")
def test_hands_are_the_living_working_creatures_on_their_own_deck():
    live = battle([ship(sailors=20, cannon_crew=10, marines=10), ship(at="C40")])
    assert vessel(live, RED).hands == 30
    hurt(live, RED_0, 23)
    assert vessel(live, RED).hands == 28
    edit(live, RED_1, aboard="red_1_ship")
    assert (vessel(live, RED).hands, vessel(live, "red_1_ship").hands) == (18, 25)


@pytest.mark.rule("CREW-4")
def test_units_at_stations_have_no_turn_and_cannot_be_singled_out_but_archers_muster():
    live = battle(ship(archers=5, sailors=25, party=["wizard_5"]), ship(sailors=25, archers=5))
    assert {name for name in turns_left(live) if "crew" in name} == {RED_0, BLUE_1}
    assert why_use(live, RED_0, "longbows", BLUE_0) == Reason.AT_STATIONS
    assert why_use(live, RED_0, "longbows", BLUE_1) == Reason.OK
    assert why_use(live, HERO, "magic missile", BLUE_0) == Reason.AT_STATIONS
    assert why(live, RED, Do.FIRE, BLUE_0) == Reason.AT_STATIONS


@pytest.mark.rule("CREW-4")
def test_a_grapple_or_a_boarder_musters_a_deck_until_a_quiet_round_end():
    live = grapple(battle(ship(party=["rogue_5"])))
    do(live, RED, Do.CAST_OFF, BLUE)
    assert {RED_0, BLUE_0} <= set(turns_left(live))
    assert not {RED_0, BLUE_0} & set(turns_left(live))
    put_aboard(live, BLUE, HERO)
    assert {RED_0, BLUE_0} & set(turns_left(live)) == {BLUE_0}


@pytest.mark.rule("CREW-5", "CREW-7", "BOARD-7")
def test_even_a_miss_engages_both_until_one_is_gone():
    live = put_aboard(grapple(battle(ship(boarders=5, sailors=25))), BLUE, RED_0)
    use(live, RED_0, "maces", BLUE_0, attack=1)
    assert why_use(live, BLUE_0, "crossbows", RED_0) == Reason.ENGAGED
    assert why(live, RED_0, Do.CROSS, RED) == Reason.ENGAGED
    hurt(live, RED_0, 160)
    assert why(live, BLUE_0, Do.CROSS, RED) == Reason.OK


@pytest.mark.rule("CREW-6")
@pytest.mark.parametrize(
    ("design", "defenders", "front"), [("warship", 5, 2), ("warship", 20, 6), ("caravel", 20, 3)]
)
def test_the_front_line_is_capped_by_the_target_and_the_deck(design, defenders, front):
    red = ship(passengers=20 if design == "caravel" else 40, sailors=25)
    live = brawl(red, ship(design, boarders=defenders))
    use(live, RED_0, "clubs", BLUE_0, damage=[1])
    assert lost(live, BLUE_0) == 5 * front


@pytest.mark.rule("CREW-6")
def test_melee_needs_the_same_deck():
    assert why_use(grapple(battle()), RED_0, "cutlasses", BLUE_0) == Reason.OUT_OF_REACH


@pytest.mark.rule("CREW-6", "CREW-7")
@pytest.mark.loophole(9)
@pytest.mark.parametrize("weapon", ["cutlasses", "crossbows"])
def test_splitting_does_not_beat_a_targets_room_for_the_round(weapon):
    live = brawl(ship(sailors=15), ship(boarders=5, sailors=25))
    do(live, RED_0, Do.SPLIT)
    next_round(live)
    first = next(name for name in turns_left(live.copy()) if name in (RED_0, RED_1))
    second = RED_1 if first == RED_0 else RED_0
    use(live, first, weapon, BLUE_0, damage=1)
    if why_use(live, second, weapon, BLUE_0) != Reason.NO_ROOM:
        use(live, second, weapon, BLUE_0, damage=1)
    assert lost(live, BLUE_0) == 2 * 5 * 2
    next_round(live)
    assert why_use(live, second, weapon, BLUE_0) == Reason.OK


@pytest.mark.rule("CREW-6", "CREW-7", "CREW-8")
@pytest.mark.parametrize(("weapon", "rolls"), [("cutlasses", 5), ("crossbows", 10)])
def test_each_creature_rolls_for_itself_against_a_medium_singular(weapon, rolls):
    live = brawl(ship(), ship(party=["fighter_10"]))
    events = use(live, RED_0, weapon, FOE, attack=[17, 17] + [16] * (rolls - 2), damage=[1, 4])
    assert checks(events, Purpose.ATTACK) == [(3, 20)] * rolls
    assert lost(live, FOE) == 2 + 5


@pytest.mark.rule("CREW-6", "CREW-8")
@pytest.mark.parametrize(("size", "front"), [("large", 2), ("huge", 3), ("gargantuan", 4)])
def test_bigger_singulars_have_more_room_and_take_multiplied_hits(size, front):
    ogre = {"ogre": {"size": size, "ac": 11, "hp": 99}}
    live = brawl(ship(), ship(npcs=["ogre"]), characters=ogre)
    use(live, RED_0, "cutlasses", "blue_0_npc_0", attack=[19], damage=[1])
    assert lost(live, "blue_0_npc_0") == 2 * 5 * front


@pytest.mark.rule("CREW-6", "CREW-8")
@pytest.mark.worked("BV-20")
def test_mean_damage_of_boarders_against_marines():
    live = brawl(ship(boarders=10, sailors=25), ship(marines=20, sailors=25))
    edit(live, BLUE_0, max_hp=440, hp=440)  # The worked value is not capped at the pool.

    def first_only(need, rolls):
        return 19 if need.purpose == Purpose.MORALE else 1 if rolls and need.sides == 20 else None

    def second_only(need, rolls):
        return 19 if need.purpose == Purpose.MORALE else None if rolls else 1

    assert (
        sum(mean_loss(live, RED_0, "maces", BLUE_0, one) for one in (first_only, second_only)) == 53
    )


@pytest.mark.rule("CREW-7", "CREW-8", "CREW-14")
@pytest.mark.worked("BV-21")
def test_mean_damage_of_sailors_shooting_at_a_phalanx():
    live = brawl(ship(), ship(marines=10, sailors=25))
    do(live, BLUE_0, Do.PHALANX)
    shot = live.copy()
    use(shot, RED_0, "crossbows", BLUE_0, damage=[1])
    assert lost(shot, BLUE_0) == 2 * 5 * 4
    turn_of(live, RED_0)
    given = order(live, Do.USE, BLUE_0, option=1)
    # Damage is linear in the dice and the worked value is not capped, so the engine's reported
    # damage is averaged at the two ends of each roll.
    mean = 0
    for highest in (False, True):

        def fixed(need, _rolls, highest=highest):
            if need.purpose == Purpose.DAMAGE:
                return need.count * (need.sides if highest else 1)
            return None if need.purpose == Purpose.ATTACK else 19

        for chance, _, events in outcomes(live, lambda b, rolls: b.give(given, rolls), fixed):
            mean += chance * sum(int(e.amount) for e in events if e.kind == EventKind.DAMAGED) / 2
    assert mean == Fraction(713, 40)


@pytest.mark.rule("CREW-7")
@pytest.mark.parametrize(("square", "edge"), [("R20", 0), ("S20", -1), ("AG20", -1)])
def test_shots_at_another_deck_meet_half_cover_and_long_range(square, edge):
    live = battle(ship(archers=5, sailors=25), ship(at=square, archers=5, sailors=25))
    events = use(live, RED_0, "longbows", BLUE_0, attack=1)
    assert (checks(events, Purpose.ATTACK), edges(events)) == ([(4, 15)] * 2, [edge] * 2)


@pytest.mark.rule("CREW-7")
def test_shots_need_range_and_sight():
    red = ship(archers=5, sailors=25)
    far = battle(red, ship(at="AH20", archers=5))
    assert why_use(far, RED_0, "longbows", BLUE_0) == Reason.OUT_OF_RANGE
    hidden = battle(red, ship(at="R20", archers=5), terrain=[{"kind": "island", "at": "P10-P30"}])
    assert why_use(hidden, RED_0, "longbows", BLUE_0) == Reason.NO_SIGHT


@pytest.mark.rule("CREW-8")
@pytest.mark.loophole(17)
def test_massed_arrows_meet_a_threshold_singly_and_count_at_most_twice():
    live = battle(
        ship(archers=40, sailors=25), ship("caravel", sailors=10), rules={"hull_sources": "fleet"}
    )
    use(live, RED_0, "longbows", BLUE, damage=[7, 8])
    assert hp(live, BLUE) == 150 - 2 * 10
    use(live, RED_0, "longbows", BLUE, "sails", damage=[1, 2])
    assert hp(live, BLUE, "sails") == 100 - 2 * (3 + 4)


@pytest.mark.rule("CREW-8")
@pytest.mark.parametrize(
    ("quality", "change"), [(10, 2), (7, 1), (6, 0), (2, 0), (1, -1), (-10, -4)]
)
def test_crew_quality_sways_only_working_units_attacks(quality, change):
    live = brawl(ship(sailors=25, marines=5), ship(), RED_0, RED_1)
    edit(live, RED, crew_quality=quality)
    assert checks(use(live, RED_0, "cutlasses", BLUE_0, attack=1), Purpose.ATTACK) == [
        (3 + change, 12)
    ]
    assert checks(use(live, RED_1, "spears", BLUE_0, attack=1), Purpose.ATTACK) == [(3, 12)]


@pytest.mark.rule("CREW-9")
def test_a_charge_gives_advantage_on_the_first_attack_and_needs_a_free_start():
    live = brawl(ship(boarders=10, sailors=25), ship())
    assert edges(do(live, RED_0, Do.CHARGE, BLUE_0, attack=1)) == [1, 0]
    turn_of(live, RED_0)
    hurt(live, BLUE_0, 275)
    assert why(live, RED_0, Do.CHARGE, BLUE, "helm") == Reason.ENGAGED


@pytest.mark.rule("CREW-9")
def test_a_short_deck_allows_a_charge_only_straight_after_crossing():
    live = grapple(battle(ship(boarders=10, sailors=25), ship("caravel", sailors=10)))
    do(live, RED_0, Do.CROSS, BLUE)
    assert why(live, RED_0, Do.CHARGE, BLUE_0) == Reason.OK
    next_round(live)
    assert why(live, RED_0, Do.CHARGE, BLUE_0) == Reason.CANNOT_CHARGE


@pytest.mark.rule("CREW-9")
def test_neither_a_phalanx_nor_anyone_on_a_cluttered_deck_charges():
    live = brawl(ship(marines=10, sailors=25), ship())
    formed = live.copy()
    do(formed, RED_0, Do.PHALANX)
    assert why(formed, RED_0, Do.CHARGE, BLUE_0) == Reason.CANNOT_CHARGE
    do(live, RED, Do.FIRE, BLUE, option=1, shot=[20, 1], damage=20, crit_effect=[4])
    assert why(live, RED_0, Do.CHARGE, BLUE_0) == Reason.CANNOT_CHARGE


@pytest.mark.rule("CREW-10", "CREW-19")
@pytest.mark.parametrize("name", [RED_0, HERO])
def test_a_dash_is_a_second_crossing_and_ends_the_turn(name):
    live = grapple(battle(ship(party=["wizard_5"])))
    do(live, name, Do.CROSS, BLUE, crossing=2)
    assert live.acting == name
    do(live, name, Do.CROSS, BLUE)
    assert deck_of(live, name) == BLUE
    assert live.acting != name


@pytest.mark.rule("CREW-11")
def test_disengaging_frees_both_sides_and_leaves_only_a_crossing():
    live = put_aboard(grapple(battle(ship(boarders=5, sailors=25))), BLUE, RED_0)
    assert why(live, RED_0, Do.DISENGAGE) == Reason.NOT_ENGAGED
    use(live, BLUE_0, "cutlasses", RED_0, attack=1)
    assert not edges(do(live, RED_0, Do.DISENGAGE))
    assert why_use(live, RED_0, "maces", BLUE_0) == Reason.NOT_NOW
    do(live, RED_0, Do.CROSS, RED)
    assert (deck_of(live, RED_0), live.agent(BLUE_0).engagements) == (RED, 0)


@pytest.mark.rule("CREW-11", "CREW-18")
def test_a_unit_cannot_carry_an_engaged_member_out_of_a_melee():
    red = ship(boarders=5, sailors=25, party=[{"class": "fighter_5", "with": "boarders"}])
    live = put_aboard(grapple(battle(red)), BLUE, RED_0)
    use(live, HERO, "longsword", BLUE_0, attack=1)
    assert why(live, RED_0, Do.CROSS, RED) == Reason.ENGAGED


@pytest.mark.rule("CREW-13")
def test_half_the_tokens_leave_whole_and_first_act_next_round():
    live = battle(ship(archers=25, sailors=25))
    edit(live, RED_0, hp=330)
    do(live, RED_0, Do.SPLIT)
    old, new = live.agent(RED_0), live.agent(RED_2)
    assert (old.hp, old.max_hp, new.hp, new.max_hp) == (170, 240, 160, 160)
    assert new.initiative == old.initiative
    assert RED_2 not in turns_left(live)
    assert RED_2 in turns_left(live)


@pytest.mark.rule("CREW-13")
def test_a_split_needs_two_tokens_a_free_slot_and_no_melee():
    live = brawl(ship(boarders=40, marines=5), ship(), RED_0, RED_1)
    do(live, RED_0, Do.SPLIT)
    assert why(live, RED_1, Do.SPLIT) == Reason.CANNOT_SPLIT
    engaged = live.copy()
    use(engaged, BLUE_0, "cutlasses", RED_0, attack=1)
    assert why(engaged, RED_0, Do.SPLIT) == Reason.ENGAGED
    do(live, RED_0, Do.SPLIT)
    assert (tokens(live, RED_0), why(live, RED_0, Do.SPLIT)) == (2, Reason.CANNOT_SPLIT)


def two_halves():
    live = battle(ship(archers=40, sailors=25))
    do(live, RED_0, Do.SPLIT)
    next_round(live)
    return live


@pytest.mark.rule("CREW-12")
def test_regrouping_joins_two_of_a_kind_when_one_is_weakened():
    live = two_halves()
    assert why(live, RED_0, Do.REGROUP, RED_2) == Reason.NOTHING_TO_DO
    hurt(live, RED_2, 30)
    assert why(live, RED_0, Do.REGROUP, RED_1) == Reason.CANNOT_REGROUP
    do(live, RED_0, Do.REGROUP, RED_2)
    assert (live.agent(RED_0).hp, live.agent(RED_0).max_hp) == (610, 640)
    assert not {RED_0, RED_2} & set(turns_left(live))


@pytest.mark.rule("CREW-12")
def test_regrouping_needs_one_deck_and_no_melee():
    live = two_halves()
    hurt(live, RED_2, 30)
    put_aboard(live, BLUE, RED_2)
    assert why(live, RED_0, Do.REGROUP, RED_2) == Reason.NOT_IN_ZONE
    put_aboard(live, BLUE, RED_0)
    use(live, BLUE_0, "cutlasses", RED_2, attack=1)
    assert why(live, RED_0, Do.REGROUP, RED_2) == Reason.ENGAGED


@pytest.mark.rule("CREW-12", "MAGIC-24")
def test_regrouping_does_not_shake_off_a_condition():
    live = two_halves()
    edit(live, RED_2, hp=300, conditions="blinded", rounds=5)
    do(live, RED_0, Do.REGROUP, RED_2)
    assert conditions(live, RED_0) == {"blinded"}


@pytest.mark.rule("CREW-12", "CREW-13")
@pytest.mark.loophole(8)
def test_spent_morale_survives_a_regroup_and_a_split():
    live = two_halves()
    assert len(checks(hurt(live, RED_2, 160), Purpose.MORALE)) == 1
    do(live, RED_0, Do.REGROUP, RED_2)
    do(live, RED_0, Do.SPLIT)
    assert not {RED_0, RED_2} & set(turns_left(live))
    edit(live, RED_2, hp=320, max_hp=320)
    assert not checks(hurt(live, RED_2, 160), Purpose.MORALE)


@pytest.mark.rule("CREW-14")
def test_a_phalanx_needs_shields_and_is_formed_once_before_moving():
    live = grapple(battle(ship(marines=10, sailors=25)))
    moved = live.copy()
    do(live, RED_0, Do.PHALANX)
    assert why(live, RED_0, Do.PHALANX) == Reason.BONUS_USED
    assert why_use(live, RED_0, "thrown spears", BLUE_0) == Reason.OK
    assert why(live, RED_1, Do.PHALANX) == Reason.NO_SHIELDS
    do(moved, RED_0, Do.CROSS, BLUE)
    assert why(moved, RED_0, Do.PHALANX) == Reason.NOT_NOW


@pytest.mark.rule("CREW-14")
def test_a_phalanx_crosses_slowly_and_foils_only_missiles_until_dropped():
    live = grapple(battle(ship(marines=10, sailors=25), ship(sailors=25, boarders=5)))
    do(live, RED_0, Do.PHALANX)
    do(live, RED_0, Do.CROSS, BLUE)
    assert live.acting != RED_0
    assert edges(use(live, BLUE_0, "crossbows", RED_0, attack=1)) == [-1]
    assert edges(use(live, BLUE_1, "maces", RED_0, attack=1)) == [0, 0]
    do(live, RED_0, Do.PHALANX)
    assert edges(use(live, BLUE_0, "crossbows", RED_0, attack=1)) == [0]


@pytest.mark.rule("CREW-16")
@pytest.mark.loophole(19)
def test_officers_are_screened_from_guns_and_distant_units_until_they_attack():
    blue = ship(party=[{"class": "fighter_5", "post": "captain"}])
    live = battle(ship(archers=5, sailors=25), blue, {FOE: 1})
    assert why(live, RED, Do.FIRE, FOE) == Reason.SCREENED
    assert why_use(live, RED_0, "longbows", FOE) == Reason.SCREENED
    use(live, FOE, "longbow", RED_0, attack=1)
    assert why(live, RED, Do.FIRE, FOE) == Reason.OK
    assert why_use(live, RED_0, "longbows", FOE) == Reason.OK
    next_round(live)
    assert why(live, RED, Do.FIRE, FOE) == Reason.SCREENED


@pytest.mark.rule("CREW-16")
def test_an_able_unit_screens_officers_and_components_from_boarding_units():
    live = brawl(ship(boarders=5, sailors=25), ship(posts=["captain"]))
    assert why_use(live, RED_0, "maces", CAPTAIN) == Reason.SCREENED
    assert why_use(live, RED_0, "maces", BLUE, "helm") == Reason.SCREENED
    hurt(live, BLUE_0, 275)
    assert why_use(live, RED_0, "maces", CAPTAIN) == Reason.OK
    assert why_use(live, RED_0, "maces", BLUE, "helm") == Reason.OK


@pytest.mark.rule("CREW-16")
def test_against_a_singular_an_officer_has_only_half_cover():
    live = brawl(ship(party=["rogue_5"]), ship(posts=["captain"]), HERO)
    assert checks(use(live, HERO, "rapier", CAPTAIN, attack=1), Purpose.ATTACK) == [(7, 17)]


@pytest.mark.rule("CREW-16", "CREW-17")
def test_fighting_through_a_unit_lifts_its_screen_until_the_end_of_the_next_turn():
    blue = ship(party=[{"class": "wizard_5", "with": "sailors"}])
    live = brawl(ship(party=["rogue_5"]), blue, HERO)
    use(live, HERO, "shortbow", BLUE_0, damage=1)
    assert why_use(live, HERO, "rapier", FOE) == Reason.SCREENED
    use(live, HERO, "rapier", BLUE_0, damage=1)
    assert why_use(live, HERO, "rapier", FOE) == Reason.OK
    assert why_use(live, HERO, "rapier", BLUE, "helm") == Reason.OK
    next_round(live)
    assert why_use(live, HERO, "rapier", FOE) == Reason.SCREENED


@pytest.mark.rule("CREW-18")
def test_the_first_to_join_leads_from_the_front_and_later_ones_hide_until_they_strike():
    first, second = "blue_0_npc_0", "blue_0_npc_1"
    blue = ship(npcs=["fighter_5", "rogue_5"])
    live = brawl(ship(boarders=5, sailors=25), blue, initiative={first: 15, second: 5})
    do(live, first, Do.JOIN, BLUE_0)
    assert why_use(live, first, "longsword", RED_0) == Reason.OK
    do(live, second, Do.JOIN, BLUE_0)
    assert why_use(live, RED_0, "maces", first) == Reason.OK
    assert why_use(live, RED_0, "maces", second) == Reason.SCREENED
    use(live, second, "rapier", RED_0, attack=1)
    assert why_use(live, RED_0, "maces", second) == Reason.OK
    next_round(live)
    assert why_use(live, RED_0, "maces", second) == Reason.SCREENED


@pytest.mark.rule("CREW-18")
def test_an_embedded_singular_crosses_with_its_unit_until_it_leaves():
    live = grapple(battle(ship(party=[{"class": "rogue_5", "with": "sailors"}])))
    do(live, RED_0, Do.CROSS, BLUE, crossing=[19])
    assert deck_of(live, HERO) == BLUE
    assert why(live, HERO, Do.CROSS, RED) == Reason.EMBEDDED
    do(live, HERO, Do.LEAVE)
    assert why(live, HERO, Do.JOIN, RED_0) == Reason.NOT_NOW
    do(live, RED_0, Do.CROSS, RED)
    assert (deck_of(live, RED_0), deck_of(live, HERO)) == (RED, BLUE)
    assert why(live, HERO, Do.JOIN, RED_0) == Reason.NOT_IN_ZONE
    assert why(live, HERO, Do.JOIN, BLUE_0) == Reason.WRONG_TARGET


@pytest.mark.rule("INIT-4")
def test_a_leader_gives_its_unit_its_initiative_and_takes_one_less_on_leaving():
    red = ship(party=[{"class": "rogue_5", "with": "sailors", "leads": True}])
    live = grapple(battle(red, initiative={HERO: 3}))
    assert live.agent(RED_0).initiative == 7
    do(live, HERO, Do.LEAVE)
    assert live.agent(HERO).initiative == 6


@pytest.mark.rule("INIT-4", "INIT-6")
@pytest.mark.loophole(10)
def test_hopping_between_units_changes_the_order_only_next_round():
    live = battle(
        ship(archers=5, sailors=25, party=["rogue_5"]), initiative={HERO: 14, RED_0: 1, BLUE: 9}
    )
    do(live, HERO, Do.JOIN, RED_0)
    assert turns_left(live) == [BLUE, RED_0]
    assert turns_left(live.copy())[-1] == BLUE
    do(live, HERO, Do.LEAVE)
    assert HERO not in turns_left(live)


@pytest.mark.rule("CREW-19")
def test_a_singular_makes_all_its_attacks_at_one_target_unmultiplied():
    live = brawl(ship(party=["fighter_5"]), ship(), HERO)
    events = use(live, HERO, "longsword", BLUE_0, attack=[5, 20], damage=[3, 9])
    assert thrown(events) == [(1, 8, 6), (2, 8, 6)]
    assert lost(live, BLUE_0) == 9 + 15
    assert edges(use(live, HERO, "longbow", BLUE_0, attack=1)) == [-1, -1]


@pytest.mark.rule("CREW-19")
def test_dodging_lasts_until_the_next_turn():
    live = brawl(ship(party=["fighter_5"]), ship(party=["rogue_5"]), HERO)
    do(live, HERO, Do.DODGE)
    assert edges(use(live, FOE, "rapier", HERO, attack=1)) == [-1]
    turn_of(live, HERO)
    assert edges(use(live, FOE, "rapier", HERO, attack=1)) == [0]


@pytest.mark.rule("CREW-19")
def test_a_sneak_attack_needs_advantage_or_a_friend_engaged_with_the_target():
    live = brawl(
        ship(marines=5, sailors=25, party=["rogue_5"]), ship(sailors=25, marines=5), RED_0, HERO
    )
    assert thrown(use(live, HERO, "rapier", BLUE_0, damage=1)) == [(1, 8, 4)]
    assert thrown(use(live, HERO, "rapier", BLUE_0, damage=1)) == [(1, 8, 4)]
    use(live, RED_0, "spears", BLUE_1, attack=1)
    assert thrown(use(live, HERO, "rapier", BLUE_1, damage=3)) == [(1, 8, 4), (3, 6, 0)]
    edit(live, BLUE_0, conditions="prone")
    assert thrown(use(live, HERO, "rapier", BLUE_0, damage=3)) == [(1, 8, 4), (3, 6, 0)]


@pytest.mark.rule("CREW-19")
def test_a_rogue_busy_with_one_foe_still_sneaks_a_shot_at_a_friends():
    live = brawl(
        ship(marines=5, sailors=25, party=["rogue_5"]), ship(sailors=25, marines=5), RED_0, HERO
    )
    use(live, RED_0, "spears", BLUE_1, attack=1)
    use(live, HERO, "rapier", BLUE_0, attack=1)
    assert thrown(use(live, HERO, "shortbow", BLUE_1, damage=3)) == [(1, 6, 4), (3, 6, 0)]


@pytest.mark.rule("CREW-20")
def test_pcs_and_officers_fall_where_npcs_die():
    live = battle(
        ship(party=["rogue_5"]), ship(posts=["pilot"], party=["wizard_5"], npcs=["wizard_5"])
    )
    for name in (PILOT, FOE, "blue_0_npc_0"):
        hurt(live, name, 32)
    assert [live.agent(name).status for name in (PILOT, FOE, "blue_0_npc_0")] == [
        Status.DOWN,
        Status.DOWN,
        Status.LOST,
    ]
    assert why_use(live, HERO, "shortbow", FOE) == Reason.IS_DOWN


@pytest.mark.rule("CREW-20")
@pytest.mark.parametrize(
    ("saves", "status", "left"),
    [
        ([9, 9, 9], Status.LOST, 0),
        ([1, 9], Status.LOST, 0),
        ([10, 1, 10, 10], Status.DOWN, 0),
        ([9, 20], Status.ACTIVE, 1),
    ],
)
def test_death_saves(saves, status, left):
    live = battle(blue=ship(party=["wizard_5"]))
    hurt(live, FOE, 32)
    tape = list(saves)
    for _ in range(6):
        finish_round(live, lambda _need: tape.pop(0))
    assert (tape, live.agent(FOE).status, live.agent(FOE).hp) == ([], status, left)


def squad():
    red = ship(party=["wizard_5", "cleric_5", "rogue_5"])
    return grapple(battle(red, initiative={HERO: 15, FRIEND: 12, THIRD: 2}))


@pytest.mark.rule("CREW-21")
def test_a_squad_crosses_on_its_first_members_word_with_its_best_bonus():
    live = squad()
    assert checks(do(live, HERO, Do.CROSS, BLUE, crossing=[2]), Purpose.CROSSING) == [(10, 10)]
    assert [deck_of(live, name) for name in (HERO, FRIEND, THIRD)] == [BLUE] * 3
    assert why(live, FRIEND, Do.CROSS, RED) == Reason.SQUAD_MOVED
    assert why_use(live, FRIEND, "mace", BLUE_0) == Reason.OK


@pytest.mark.rule("CREW-21")
def test_one_engaged_member_holds_a_squad_until_it_leaves():
    live = squad()
    do(live, HERO, Do.CROSS, BLUE, initiative=[15, 10, 1])
    use(live, THIRD, "rapier", BLUE_0, attack=1)
    next_round(live)
    assert why(live, HERO, Do.CROSS, RED) == Reason.ENGAGED
    do(live, THIRD, Do.LEAVE)
    do(live, HERO, Do.CROSS, RED)
    assert [deck_of(live, name) for name in (HERO, FRIEND, THIRD)] == [RED, RED, BLUE]


@pytest.mark.rule("INIT-5", "INIT-6")
def test_a_squad_that_leaves_its_ship_acts_just_after_it_in_roll_order():
    live = squad()
    do(live, HERO, Do.CROSS, BLUE, initiative=[1, 9, 2])
    assert [name for name in turns_left(live) if "pc" in name] == [FRIEND, THIRD]
    assert live.agent(FRIEND).initiative == live.agent(RED).initiative - 1
    names = turns_left(live)
    assert names[names.index(FRIEND) :][:3] == [FRIEND, THIRD, HERO]


@pytest.mark.rule("INIT-5")
def test_a_squad_that_leaves_a_unit_acts_just_after_it():
    red = ship(archers=5, sailors=25, party=["wizard_5", "rogue_5"])
    live = battle(red, initiative={HERO: 15, FRIEND: 1})
    do(live, HERO, Do.JOIN, RED_0)
    next_round(live)
    do(live, HERO, Do.LEAVE, initiative=[2, 1])
    next_round(live)
    assert turns_left(live) == [RED, RED_0, FRIEND, HERO, BLUE]


@pytest.mark.rule("CREW-22", "CREW-10")
def test_a_swimmer_makes_a_square_a_move_and_climbs_an_adjacent_deck():
    live = battle([ship(party=["fighter_5"]), ship(at="J20")], ship(at="Z40"))
    hurt(live, RED, 500)
    assert why(live, HERO, Do.CROSS, "red_1_ship") == Reason.NOT_GRAPPLED
    assert live.check(swim(live, HERO, -2, 0)) == Reason.TOO_FAR
    give(live, HERO, swim(live, HERO, -1, 1))
    give(live, HERO, swim(live, HERO, -1, 0))
    assert live.acting != HERO
    assert checks(do(live, HERO, Do.CROSS, "red_1_ship", crossing=[3]), Purpose.CROSSING) == [
        (7, 10)
    ]
    assert deck_of(live, HERO) == "red_1_ship"


@pytest.mark.rule("CREW-22")
def test_units_do_not_take_to_the_water():
    live = grapple(battle())
    turn_of(live, RED_0)
    assert live.check(swim(live, RED, -1, 0)) == Reason.NOT_ITS_ORDER


@pytest.mark.rule("CREW-23")
def test_a_command_is_a_bonus_action_worth_one_on_the_units_next_roll():
    red = ship(boarders=5, sailors=25, posts=["captain", "pilot"], party=["rogue_5"])
    live = grapple(battle(red, initiative={HERO: 15}))
    do(live, HERO, Do.COMMAND, RED_0)
    assert why(live, HERO, Do.COMMAND, RED_1) == Reason.BONUS_USED
    assert why_use(live, HERO, "shortbow", BLUE_0) == Reason.OK
    assert why(live, "red_0_pilot", Do.COMMAND, RED_1) == Reason.WRONG_POST
    assert why(live, "red_0_captain", Do.COMMAND, RED_0) == Reason.ALREADY_IN_HAND
    do(live, "red_0_captain", Do.COMMAND, RED_1)
    assert checks(do(live, RED_0, Do.CROSS, BLUE), Purpose.CROSSING) == [(3, 10)]
    assert checks(use(live, RED_0, "maces", BLUE_0, attack=1), Purpose.ATTACK) == [(4, 12)] * 2
    lapsed = live.copy()
    assert checks(use(live, RED_1, "crossbows", BLUE_0, attack=1), Purpose.ATTACK) == [(4, 14)]
    next_round(lapsed)
    assert checks(use(lapsed, RED_1, "crossbows", BLUE_0, attack=1), Purpose.ATTACK) == [(3, 14)]


@pytest.mark.rule("CREW-23")
def test_a_command_reaches_mustered_units_within_sixty_feet():
    red = [ship(party=["rogue_5"]), ship(at="K20", archers=5), ship(at="J20", archers=5)]
    live = battle(red)
    assert why(live, HERO, Do.COMMAND, RED_0) == Reason.AT_STATIONS
    assert why(live, HERO, Do.COMMAND, "red_1_crew_0") == Reason.OK
    assert why(live, HERO, Do.COMMAND, "red_2_crew_0") == Reason.OUT_OF_RANGE


@pytest.mark.rule("OFFICER-13")
def test_a_surgeon_wakes_a_singular_or_restores_one_creature_for_a_dressing():
    live = battle(blue=ship(posts=["captain", "surgeon"]), rules={"dressings": 2})
    assert why(live, SURGEON, Do.SAVE_CREW, CAPTAIN) == Reason.NOTHING_TO_DO
    hurt(live, CAPTAIN, 65)
    hurt(live, BLUE_0, 30)
    assert checks(do(live, SURGEON, Do.SAVE_CREW, CAPTAIN, medicine=[4]), Purpose.MEDICINE) == [
        (5, 10)
    ]
    events = do(live, SURGEON, Do.SAVE_CREW, CAPTAIN, medicine=[5], healing=[3])
    assert thrown(events, Purpose.HEALING) == [(1, 8, 2)]
    assert (live.agent(CAPTAIN).hp, live.agent(CAPTAIN).status) == (5, Status.ACTIVE)
    do(live, SURGEON, Do.SAVE_CREW, BLUE_0)
    assert lost(live, BLUE_0) == 19
    assert why(live, SURGEON, Do.SAVE_CREW, BLUE_0) == Reason.NONE_LEFT


@pytest.mark.rule("OFFICER-13")
def test_a_surgeon_has_six_dressings_for_living_friends_aboard():
    live = battle(
        ship(party=["rogue_5"]), [ship(posts=["surgeon"], npcs=["rogue_5"]), ship(at="O20")]
    )
    hurt(live, HERO, 5)
    hurt(live, "blue_1_crew_0", 5)
    hurt(live, "blue_0_npc_0", 38)
    edit(live, HERO, aboard=BLUE)
    assert vessel(live, BLUE).dressings == 6
    assert why(live, SURGEON, Do.SAVE_CREW, HERO) == Reason.NOT_FRIENDLY
    assert why(live, SURGEON, Do.SAVE_CREW, "blue_1_crew_0") == Reason.NOT_IN_ZONE
    assert why(live, SURGEON, Do.SAVE_CREW, "blue_0_npc_0") == Reason.NO_SUCH_TARGET


@pytest.mark.rule("OFFICER-14")
def test_officers_may_cross_fight_and_cast():
    live = grapple(battle(blue=ship(posts=["pilot", "spellcaster"])))
    do(live, PILOT, Do.CROSS, RED)
    use(live, PILOT, "cutlass", RED_0, damage=[4])
    use(live, "blue_0_spellcaster", "fire bolt", RED_0, damage=[10])
    assert (deck_of(live, PILOT), lost(live, RED_0)) == (RED, 16)
